import io
from xml.etree import ElementTree

import pytest
from rich.console import Console

from harness.config.settings import Settings
from harness.release.gate import gate
from harness.report.gate import failures, junit, pull_request, show_gate
from tests.release.runs import BAD, GOOD, REFUSAL, claim, ledger, result, run, sweep

ODD = "</failure> <b>bold</b> | [link](x) \x00\x1b[31m ]]> é"
FAILED = gate(run(result("a<1>", ledger(claim("not_found", ODD)))), Settings())


def test_junit_has_a_test_for_each_gate_and_keeps_text_as_text():
    suite = ElementTree.fromstring(junit(FAILED)).find("testsuite")
    skipped = sum(each.status == "skipped" for each in FAILED.gates)
    assert [int(suite.get(name)) for name in ("tests", "failures", "skipped")] == [len(FAILED.gates), 1, skipped]
    assert "</failure> <b>bold</b>" in suite.find("testcase[@name='unsupported_high']/failure").text


def test_junit_fails_exactly_when_the_gate_does_not_pass():
    for candidate, failed in ((run(GOOD), "0"), (run(), "1"), (run(GOOD, expected=2), "1")):
        assert ElementTree.fromstring(junit(gate(candidate, Settings()))).get("failures") == failed


def test_markdown_leads_with_what_failed_and_keeps_text_as_text():
    text = pull_request(FAILED)
    assert text.startswith("## Release gate: failed")
    assert text.index("FAILED") < text.index("| passed") < text.index("| skipped")
    assert "uncalibrated" in text
    assert r"\<b\>bold\</b\> \| \[link\](x)" in text
    assert "\x1b" not in text


def test_markdown_fits_in_one_comment():
    many = sweep(**{f"arm {number}": [BAD] * 20 for number in range(60)})
    assert len(pull_request(gate(many, Settings()))) < 65_536


@pytest.mark.parametrize("before", [GOOD, REFUSAL])
@pytest.mark.parametrize("tolerance", [0, 0.9])
def test_every_output_names_every_newly_failing_case(before, tolerance):
    ids = [f"case-{number:02}" for number in range(30)]
    old = run(*(result(name, before) for name in ids), *(result(f"{name}x", BAD) for name in ids))
    new = run(*(result(name, BAD) for name in ids), *(result(f"{name}x", GOOD) for name in ids))
    found = gate(new, Settings(gates={"tolerance": {"unsupported_high": tolerance}}), old)
    console = Console(record=True, file=io.StringIO(), width=100)
    show_gate(found, console)
    assert found.passed == bool(tolerance)
    for text in (console.export_text(), junit(found), pull_request(found), failures(found)):
        assert "Newly failing cases (30)" in text
        assert [name for name in ids if name not in text] == []


def test_the_terminal_keeps_text_as_text():
    console = Console(record=True, file=io.StringIO(), width=300)
    show_gate(FAILED, console)
    text = console.export_text()
    assert "[link](x)" in text
    assert "\x1b" not in text
