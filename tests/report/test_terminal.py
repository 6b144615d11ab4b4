import io

from rich.console import Console

from harness.records.passage import Passage
from harness.release.compare import compare
from harness.report.progress import progress
from harness.report.terminal import show
from tests.report import examples
from tests.report.examples import BAD, diagnosed, run, scored, suite, sweep


def printed(shown):
    console = Console(file=io.StringIO(), width=160)
    show(shown, console)
    return console.file.getvalue()


def test_a_diagnosis_is_short_and_leads_with_the_complaint():
    symptom = diagnosed().symptoms[0].model_copy(update={"said": "90 days", "should_say": "12 months"})
    made = run([diagnosed(stand_in_prompt=True, symptoms=[symptom])], judge_reason="It passed the exam.")
    lines = printed(made).splitlines()
    assert lines[0] == "Said 90 days. Should say 12 months."
    assert "It passed the exam." in printed(made)
    assert lines[1].startswith("Stand-in prompt.")
    assert len(lines) < 24


def test_a_suite_is_as_short_for_many_cases_as_for_few():
    few, many = printed(suite(20)), printed(suite(200))
    assert many.startswith("199 of 200 answers have a problem")
    assert len(many.splitlines()) == len(few.splitlines()) < 35


def test_every_other_result_leads_with_its_conclusion():
    assert printed(sweep({"tight": 2, "loose": 20})).startswith("Best: tight")
    assert printed(compare([sweep({"a": 2}), sweep({"a": 2})])).startswith("No clear winner")
    assert printed(examples.calibration()).startswith("The judge matches the labels with balanced accuracy 0.81")


def test_dates_in_no_clear_order_are_named():
    dated = [Passage(id=day, text="Leave", title="Leave", effective=day) for day in ("01/02/2025", "02/01/2025")]
    text = printed(run([scored("a", BAD, (*examples.CONTEXT, *dated))], "score"))
    assert "Unclear dates. " in text
    assert "01/02/2025 and 02/01/2025" in text


def test_markup_and_escape_codes_stay_text():
    for made in (run([examples.marked_up()]), run([examples.marked_up(), diagnosed()])):
        text = printed(made)
        assert "[bold]x[/]" in text
        assert "\x1b" not in text


def test_progress_shows_on_a_terminal_and_nowhere_else(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    consoles = [Console(file=io.StringIO(), force_terminal=terminal, width=120) for terminal in (True, False)]
    for console in consoles:
        with progress("Scoring", console) as hook:
            hook(2, 5, "[bold]case[/]")
    assert "2/5" in consoles[0].file.getvalue()
    assert "[bold]case[/]" in consoles[0].file.getvalue()
    assert consoles[1].file.getvalue() == ""
