import csv
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from harness.records.errors import InputError
from harness.records.ledger import Fact, Ledger
from harness.records.result import CaseResult
from harness.release.compare import compare
from harness.report import words
from harness.report.build import write_comparison, write_report
from harness.report.pages.comparison import comparison_page
from tests.report import examples, long_answer
from tests.report.examples import BAD, GOOD, WRONG, diagnosed, run, scored, suite, sweep


def written(made, folder):
    write_report(made, folder)
    return [(folder / name).read_text("utf-8") for name in ("report.html", "report.md")]


def table(folder, name):
    with (folder / "tables" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def labels(folder, name):
    return [node.text for node in ElementTree.parse(folder / "plots" / f"{name}.svg").findall(".//{*}text")]


def test_a_diagnosis_is_written_in_every_form(tmp_path):
    for text in written(run([diagnosed()]), tmp_path):
        for part in ("mixed in a passage", "5 of 5", "uncalibrated", "Nothing is cited", "harness diagnose cases.yaml"):
            assert part in text
    assert [(row["claim"], row["verdict"]) for row in table(tmp_path, "claims")][1] == (WRONG, "not_found")
    assert table(tmp_path, "hypotheses")[0]["passages"] == "hr-12"
    assert [(r["count"], r["of"]) for r in table(tmp_path, "variants") if r["variant"] == "ablation"] == [("0", "5")]
    assert "0 of 5" in labels(tmp_path, "claim-by-variant")


def test_the_same_run_gives_the_same_bytes(tmp_path):
    assert written(suite(4), tmp_path / "a") == written(suite(4), tmp_path / "b")


@pytest.mark.parametrize("size", [1, 2])
def test_scores_stand_beside_the_calibration_and_imported_scores(tmp_path, size):
    cases = [scored(str(n), BAD, scores={"ragas": 0.73}) for n in range(size)]
    for text in written(run(cases, "score", calibration=examples.calibration()), tmp_path):
        assert "0.73" in text
        assert "balanced accuracy 0.81" in text
        assert "uncalibrated" not in text


@pytest.mark.parametrize("finished", [0, 1])
def test_an_incomplete_run_says_so_and_never_reads_as_clean(tmp_path, finished):
    failed = CaseResult(id="lost", case=diagnosed().case, status="error", error="The judge timed out")
    made = run([failed, *[scored("fine", GOOD)] * finished], expected=5, errors=1, stopped="The cap was reached")
    for text in written(made, tmp_path):
        assert f"{finished} of 5 cases finished. The cap was reached" in text
        assert "The judge timed out" in text
        assert ("No problem found in 1 answer" if finished else "No case finished") in text


def test_a_refusal_has_no_score(tmp_path):
    refusal = GOOD.model_copy(update={"outcome": "abstained", "claims": (), "faithfulness": None})
    assert "# The model declined to answer" in written(run([scored("a", refusal)], "score"), tmp_path)[1]
    assert table(tmp_path, "cases")[0]["faithfulness"] == ""


def test_a_faithful_answer_to_another_question_is_not_clean(tmp_path):
    answer = examples.ledger(examples.SUPPORTED, relevant=False)
    assert "# Does not answer the question" in written(run([scored("a", answer)], "score"), tmp_path)[1]


def test_a_nearly_perfect_score_is_not_rounded_up():
    assert [words.score(value) for value in (0.999, 1, None)] == ["0.99", "1.00", "–"]


def test_markup_stays_text_in_tables_plots_and_markdown(tmp_path):
    _, markdown = written(run([examples.marked_up()]), tmp_path)
    assert table(tmp_path, "cases")[0]["case"].startswith("'=1+1")
    assert "$\\frac$" in " ".join(labels(tmp_path, "claim-by-variant"))
    assert "\x1b" not in markdown
    assert markdown.count('<b id="made">') == 1  # In the answer's fenced block.


def test_a_sweep_shows_its_decision_plots_and_claim_differences(tmp_path):
    for text in written(sweep({"tight": 2, "loose": 20}), tmp_path):
        assert "Best: tight" in text
        assert "Claim differences" in text
    assert {"0.93", "0.33", "Distractors added"} <= set(labels(tmp_path, "arm-by-variant"))
    assert "loose" in labels(tmp_path, "quality-by-cost")
    assert float(table(tmp_path, "differences")[0]["value"]) == pytest.approx(-0.6)
    assert [row["arm"] for row in table(tmp_path, "by-arm")] == ["tight", "loose"]


def test_a_comparison_lists_the_claims_that_changed(tmp_path):
    write_comparison(compare([sweep({"a": bad}) for bad in (2, 10, 20)]), tmp_path)
    assert {(row["effect"], row["after_text"]) for row in table(tmp_path, "changes")} == {("worse", WRONG)}
    assert "worsening" in (tmp_path / "report.html").read_text("utf-8")


def test_a_calibration_shows_its_confusion_matrix_and_disagreements(tmp_path):
    for text in written(run([], "calibrate", calibration=examples.calibration()), tmp_path):
        assert "balanced accuracy 0.81" in text
        assert WRONG in text
    assert "150" in labels(tmp_path, "confusion")


def test_the_first_fix_is_that_of_the_first_cause_in_any_order_of_the_file(tmp_path):
    cases = [long_answer.diagnosed(), diagnosed("a"), diagnosed("b"), *(diagnosed(n, "inconclusive") for n in "xyz")]
    for order in (cases, cases[::-1]):
        text = written(run(order), tmp_path)[1]
        assert "**Fix first:** The model mixed in a passage about something else (2 cases)." in text
        assert "**What to do:** Keep sources on different subjects apart" in text
        assert "**Its cases:** a, b" in text


def test_a_fix_that_did_not_help_is_not_the_first_to_make(tmp_path):
    failed = diagnosed().fix.model_copy(update={"symptom_gone": False})
    made = run([diagnosed("a", fix=failed), diagnosed("b", fix=failed), long_answer.diagnosed()])
    assert "**Fix first:** The answer follows an outdated source" in written(made, tmp_path)[1]


def test_a_fix_that_loses_a_needed_fact_is_not_counted_as_working(tmp_path):
    lossy = diagnosed().fix.model_copy(update={"facts_kept": False})
    made = run([diagnosed("a", fix=lossy), diagnosed("b")])
    assert "A fix was tried on 2 cases, and worked on 1." in written(made, tmp_path)[1]


def test_the_quadrant_does_not_praise_a_supported_answer_that_is_wrong(tmp_path):
    stale = GOOD.model_copy(update={"claims": (GOOD.claims[0].model_copy(update={"stale": True}),)})
    write_report(run([scored("a", stale), scored("b", GOOD)], "score"), tmp_path)
    assert {"2 answers", "1 with a problem"} <= set(labels(tmp_path, "quadrant"))


def test_a_sweep_case_that_fails_two_repeats_of_three_reads_as_faulty(tmp_path):
    replays = examples.variant("replay", "replay", "Unchanged", examples.CONTEXT, 2, 3, healthy=True)
    sound = {"answer": GOOD, "symptoms": (), "variants": [replays], "fix": None}
    made = run([diagnosed("a", "no_fault", arm=arm, **sound) for arm in "xy"], "sweep", arms=("x", "y"))
    for text in written(made, tmp_path):
        assert "Faulty, 2 of 3" in text
        assert "Clean" not in text
        assert "No fault found" not in text


def test_what_was_only_noticed_does_not_make_a_case_faulty(tmp_path):
    made = run([diagnosed(cause="no_fault", symptoms=(), noticed=diagnosed().symptoms, fix=None)])
    html, markdown = written(made, tmp_path)
    assert markdown.startswith("# No fault found")
    assert all("Also noticed" in text for text in (html, markdown))
    assert table(tmp_path, "cases")[0]["problems"] == "0"


def test_a_right_answer_may_leave_out_a_side_remark(tmp_path):
    remark = Fact(text="The portal is open all night.", source="reference", match="absent")
    answer = GOOD.model_copy(update={"facts": (remark,), "correct": True})
    assert written(run([scored("a", answer)], "score"), tmp_path)[1].startswith("# Every claim is supported\n")


def test_a_fix_that_shortens_the_prompt_saves_tokens():
    assert words.fix(diagnosed().fix.model_copy(update={"extra_tokens": -437})).endswith(
        "saves about 437 tokens a request."
    )


def test_a_refusal_is_set_against_the_fact_that_it_should_give(tmp_path):
    fact = Fact(text="Leave is 16 weeks.", source="required", match="absent")
    refusal = Ledger(text="I cannot say.", outcome="abstained", faithfulness=None, facts=[fact])
    markdown = written(run([scored("a", refusal)], "score"), tmp_path)[1]
    assert markdown.startswith("# Gave no answer. Should say “Leave is 16 weeks”.")


def test_markdown_has_the_filler_and_what_a_trace_lacks(tmp_path):
    case = long_answer.CASE.model_copy(update={"replay_gaps": ("The temperature was not recorded.",)})
    for text in written(run([long_answer.diagnosed(case=case)]), tmp_path):
        for part in ("Said 90 days. Should say 12 months.", "(Continued.)", "was not recorded.", "A one-off?"):
            assert part in text


def test_a_sweep_counts_an_answer_once_and_names_its_finalists(tmp_path):
    markdown = written(sweep({"loose": 28, "tight": 2, "close": 5}), tmp_path)[1]
    assert "## What changed from close to tight" in markdown
    assert [row["Case"] for row in table(tmp_path, "changed-answers")] == ["leave-2", "leave-3", "leave-4"]
    assert [(row["Passage"], row["Cases"]) for row in table(tmp_path, "culprits")] == [("hr-12", "28")]


def test_a_plot_says_how_many_pairs_it_leaves_out_and_a_trend_names_its_arm():
    many = comparison_page(compare([sweep({"a": bad, "b": bad + 1}) for bad in (2, 9, 16, 23)]))
    sections = {section.name: section for section in many.sections}
    assert "The plot has the first 15 of 28." in sections["differences"].note
    assert {"Success, a", "Success, b"} <= {row[0] for row in sections["trends"].rows}


def test_a_calibration_that_was_not_saved_leads_with_that(tmp_path):
    unsaved = examples.calibration().model_copy(update={"unsaved": "Too few labels."})
    assert written(run([], "calibrate", calibration=unsaved), tmp_path)[1].startswith(
        "# This calibration was not saved"
    )


def test_a_folder_that_cannot_be_written_is_a_clear_error(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="Cannot write"):
        write_report(run([diagnosed()]), tmp_path / "file")


def test_scoring_one_case_loads_no_heavy_library(tmp_path):
    code = (
        "import sys, pathlib; from tests.report.examples import *; from harness.report import build, terminal\n"
        "build.write_report(run([scored('a', BAD)], 'score'), pathlib.Path(sys.argv[1]))\n"
        "print(*{'matplotlib', 'pandas'} & set(sys.modules))"
    )
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path], cwd=root, text=True).strip() == ""
