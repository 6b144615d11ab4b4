"""A gate's result as JUnit XML for a CI system, and as Markdown for a pull request."""

from xml.etree import ElementTree

from harness.records.release import Fault, Gate, GateResult
from harness.report import words
from harness.report.escape import line, markdown, markdown_table

_TEXT = 300
_COMMENT = 60_000
"""GitHub refuses a comment of more than 65,536 characters."""
_ORDER = ("failed", "passed", "skipped")


def junit(result: GateResult) -> str:
    """One test a gate. A run that does not pass always has a failing test."""
    suite = ElementTree.Element("testsuite", name="harness gate")
    for gate in result.gates:
        test = ElementTree.SubElement(suite, "testcase", classname="harness.gate", name=line(gate.title))
        if gate.status == "passed":
            ElementTree.SubElement(test, "system-out").text = line(gate.summary)
        else:
            tag = "failure" if gate.status == "failed" else "skipped"
            ElementTree.SubElement(test, tag, message=line(gate.summary)).text = "\n".join(map(_fault, gate.faults))
    if not result.passed and suite.find("testcase/failure") is None:
        test = ElementTree.SubElement(suite, "testcase", classname="harness.gate", name="checked")
        ElementTree.SubElement(test, "failure", message=line(result.summary))
    counted = {"tests": "testcase", "failures": "*/failure", "errors": "*/error", "skipped": "*/skipped"}
    suite.attrib |= {name: str(len(suite.findall(path))) for name, path in counted.items()}
    root = ElementTree.Element("testsuites", suite.attrib)
    root.append(suite)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'


def pull_request(result: GateResult) -> str:
    """Markdown that fits in one comment: the verdict, every gate, and the faults behind those that failed."""
    gates = sorted(result.gates, key=lambda gate: _ORDER.index(gate.status))
    rows = [(gate.title, "FAILED" if gate.status == "failed" else gate.status, gate.summary) for gate in gates]
    blocks = [
        f"## Release gate: {result.status}",
        markdown(line(result.summary, 1000)),
        markdown(f"Judge: {words.judge(result.judge, result.judge_accuracy)}."),
        *map(markdown, result.notes),
        markdown_table(("Gate", "Status", "Result"), rows),
        *(_faults(gate) for gate in gates if gate.status == "failed" and gate.faults),
    ]
    text = "\n\n".join(blocks)
    if len(text) > _COMMENT:
        text = text[:_COMMENT].rpartition("\n")[0] + "\n\nThe rest is left out. The JUnit file lists every gate."
    return text + "\n"


def failures(result: GateResult) -> str:
    """Plain text: the verdict, then each failed gate with its faults."""
    lines = [line(result.summary)]
    for gate in result.gates:
        if gate.status == "failed":
            lines += [line(f"{gate.title}: {gate.summary}"), *(f"  {_fault(fault)}" for fault in gate.faults)]
    return "\n".join([*lines, *result.notes])


def _faults(gate: Gate) -> str:
    rows = [(_case(fault), line(fault.text, _TEXT), line(fault.reason, _TEXT)) for fault in gate.faults]
    return f"### {markdown(gate.title)}\n\n{markdown_table(('Case', 'What', 'Why'), rows)}"


def _fault(fault: Fault) -> str:
    return f'{_case(fault)}: "{line(fault.text, _TEXT)}" {line(fault.reason, _TEXT)}'


def _case(fault: Fault) -> str:
    return line(fault.case, _TEXT) + (" (known)" if fault.known else "")
