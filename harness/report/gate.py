"""A gate's result for a terminal, for a failed test, as JUnit XML, and as Markdown for a pull request."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree import ElementTree

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from harness.records.release import Gate, GateResult, NewFailure
from harness.report import words
from harness.report.escape import line, markdown, markdown_table

_TEXT = 300
_IN_TERMINAL, _IN_COMMENT = 10, 20
"""How many rows of a listing are shown. The other cases are only named."""
_COMMENT = 60_000
"""GitHub refuses a comment of more than 65,536 characters."""
_STYLES = {"failed": "bold red", "passed": "green", "skipped": "dim", "incomplete": "bold yellow"}


class _Listing(NamedTuple):
    """A table whose first column is a case, and whose last two say what is wrong and why."""

    title: str
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]

    def rest(self, shown: int) -> str:
        """The cases of the rows that are not shown."""
        cases = dict.fromkeys(row[0] for row in self.rows[shown:])
        return f"Also: {', '.join(cases)}." if cases else ""

    def lines(self) -> list[str]:
        return [f"{self.title}:", *(f"  {case}: {' | '.join(cells)}" for case, *cells in self.rows)]


def show_gate(result: GateResult, console: Console) -> None:
    """Print the verdict, the gates that ran, and the cases behind it."""
    console.print(Text(line(result.summary), _STYLES[result.status]))
    for note in (*result.notes, _judge(result)):
        console.print(Text(line(note)))
    table = Table("Gate", "Status", "Result", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="cyan")
    for gate in _ordered(result):
        cells = ((gate.title, ""), (gate.status, _STYLES[gate.status]), (gate.summary, ""))
        table.add_row(*(Text(line(text), style, overflow="fold") for text, style in cells))
    console.print("", table, sep="")
    for listing in _listings(result.gates):
        console.print(Text(f"\n{listing.title}", "bold"))
        for case, *about, what, why in listing.rows[:_IN_TERMINAL]:
            console.print(Text.assemble((case, "cyan"), *(f"  {cell}" for cell in about)))
            console.print(Padding.indent(Text(f"“{line(what, 160)}” {line(why, 160)}"), 2))
        if rest := listing.rest(_IN_TERMINAL):
            console.print(Text(rest))


def junit(result: GateResult) -> str:
    """One test a gate. A run that does not pass always has a failing test."""
    suite = ElementTree.Element("testsuite", name="harness gate")
    for gate in result.gates:
        test = ElementTree.SubElement(suite, "testcase", classname="harness.gate", name=line(gate.title))
        summary, cases = line(gate.summary), [text for listing in _listings([gate]) for text in listing.lines()]
        if gate.status == "passed":
            ElementTree.SubElement(test, "system-out").text = "\n".join([summary, *cases])
        else:
            tag = "failure" if gate.status == "failed" else "skipped"
            ElementTree.SubElement(test, tag, message=summary).text = "\n".join(cases)
    if not result.passed and suite.find("testcase/failure") is None:
        test = ElementTree.SubElement(suite, "testcase", classname="harness.gate", name="checked")
        ElementTree.SubElement(test, "failure", message=line(result.summary))
    ElementTree.SubElement(suite, "system-out").text = "\n".join(map(line, (result.summary, *result.notes)))
    counted = {"tests": "testcase", "failures": "*/failure", "errors": "*/error", "skipped": "*/skipped"}
    suite.attrib |= {name: str(len(suite.findall(path))) for name, path in counted.items()}
    root = ElementTree.Element("testsuites", suite.attrib)
    root.append(suite)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'


def pull_request(result: GateResult) -> str:
    """Markdown that fits in one comment: the verdict, every gate, and the cases behind it."""
    rows = [(g.title, "FAILED" if g.status == "failed" else g.status, g.summary) for g in _ordered(result)]
    blocks = [
        f"## Release gate: {result.status}",
        markdown(line(result.summary, 1000)),
        markdown(_judge(result)),
        *map(markdown, result.notes),
        markdown_table(("Gate", "Status", "Result"), rows),
    ]
    for listing in _listings(result.gates):
        table = markdown_table(listing.header, listing.rows[:_IN_COMMENT])
        blocks += filter(None, (f"### {markdown(listing.title)}", table, markdown(listing.rest(_IN_COMMENT))))
    text = "\n\n".join(blocks)
    if len(text) > _COMMENT:
        text = text[:_COMMENT].rpartition("\n")[0] + "\n\nThe rest is left out. The JUnit file lists every gate."
    return text + "\n"


def failures(result: GateResult) -> str:
    """Plain text: the verdict, each failed gate, and the cases behind it."""
    failed = (line(f"{gate.title}: {gate.summary}") for gate in result.gates if gate.status == "failed")
    cases = (text for listing in _listings(result.gates) for text in listing.lines())
    return "\n".join([line(result.summary), *failed, *cases, *result.notes])


def _listings(gates: Sequence[Gate]) -> Iterator[_Listing]:
    """The newly failing cases, once each however many gates they trip. Then the failed gates' other faults."""
    by_case: dict[tuple[str | None, str], list[tuple[str, NewFailure]]] = defaultdict(list)
    for gate in gates:
        for failure in gate.newly_failing:
            by_case[gate.arm, failure.case].append((gate.name, failure))
    worst = {key: max((failure for _, failure in found), key=lambda f: f.rise) for key, found in by_case.items()}
    rows = [
        _cells(
            f"{case} ({arm})" if arm else case,
            "{} of {} → {} of {} faulty".format(*failure.before, *failure.now),
            ", ".join(dict.fromkeys(name for name, _ in by_case[arm, case])),
            failure.text,
            failure.reason,
        )
        for (arm, case), failure in sorted(worst.items(), key=lambda item: -item[1].rise)
    ]
    if rows:
        yield _Listing(f"Newly failing cases ({len(rows):,})", ("Case", "Answers", "Gates", "What", "Why"), rows)
    for gate in gates:
        listed = {failure.case for failure in gate.newly_failing}
        faults = [fault for fault in gate.faults if fault.case not in listed]
        if gate.status == "failed" and faults:
            rows = [_cells(f"{f.case} (known)" if f.known else f.case, f.text, f.reason) for f in faults]
            yield _Listing(line(gate.title), ("Case", "What", "Why"), rows)


def _cells(*texts: str) -> tuple[str, ...]:
    return tuple(line(text, _TEXT) for text in texts)


def _ordered(result: GateResult) -> list[Gate]:
    return sorted(result.gates, key=lambda gate: list(_STYLES).index(gate.status))


def _judge(result: GateResult) -> str:
    return f"Judge: {words.judge(result.judge, result.judge_accuracy)}."
