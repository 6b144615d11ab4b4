import re
from pathlib import Path

import pytest

from harness.records.calibration import JudgeIdentity
from harness.records.errors import InputError
from harness.release.compare import compare, compare_arms
from harness.release.metrics import tables
from tests.release.runs import BAD, GOOD, REFUSAL, claim, ledger, result, run, sampled, stable, sweep, variant


def success(found):
    return next(each for each in found.differences if each.metric == "success")


def test_a_clearly_better_arm_wins():
    found = compare_arms(sweep(a=[BAD] * 20, b=[GOOD] * 20))
    assert (found.winner, success(found).value, success(found).better) == ("b", 1, "b")
    unsupported = next(each for each in found.differences if each.metric == "unsupported")
    assert (unsupported.value, unsupported.better) == (-0.5, "b")


def test_a_few_cases_can_decide_for_themselves_but_not_for_new_questions():
    found = compare_arms(sweep(a=sampled(BAD, BAD, BAD, GOOD), b=sampled(*[GOOD] * 4)))
    assert (found.winner, found.finalists, success(found).better) == ("b", ("a", "b"), None)
    assert "wins on these cases" in found.decision
    assert re.match("For new questions.* no clear difference.* cases would decide it", found.notes[0])


def test_a_lead_that_may_be_chance_names_the_repeats_that_would_show_it():
    found = compare_arms(sweep(a=sampled(BAD, GOOD), b=sampled(GOOD, GOOD)))
    assert found.winner is None
    assert "sampling.repeats=5" in found.decision
    assert compare_arms(sweep(a=sampled(BAD, GOOD, repeats=5), b=sampled(GOOD, GOOD, repeats=5))).winner == "b"


@pytest.mark.parametrize(("lead", "winner"), [(2, None), (3, "b")])
def test_stable_arms_are_compared_case_by_case(lead, winner):
    assert compare_arms(sweep(a=stable(*[BAD] * lead, GOOD), b=stable(*[GOOD] * (lead + 1)))).winner == winner


def test_arms_that_each_break_other_cases_have_no_winner():
    a, b = sampled(*[BAD] * 6, *[GOOD] * 5), sampled(*[GOOD] * 6, *[BAD] * 5)
    assert compare_arms(sweep(a=a, b=b)).winner is None


def test_declining_without_evidence_beats_inventing():
    case, invents = {"required": ["30 days"]}, ledger(claim("not_found"), fact="same")
    arms = {"invents": [invents] * 10, "declines": [ledger(fact="absent")] * 10}
    lacking = sweep(case, answerable=False, **arms)
    held = sweep(case, answerable=True, **arms)
    assert tables(lacking).arms()["success"].tolist() == [0, 1]
    assert tables(held).arms()["success"].tolist() == [0, 0]


def test_a_context_that_lacks_what_another_holds_is_no_success():
    def results(arm, found):
        answer, context = (GOOD, {}) if found else (REFUSAL, {"context": []})
        case = {"required": ["30 days"], **context}
        return [result(n, answer, case, arm=arm, answerable=found) for n in range(8)]

    narrow, wide = results("narrow", False), results("wide", True)
    arms = run(*narrow, *wide, job="sweep", arms=("narrow", "wide"))
    assert tables(run(*narrow)).arms()["success"].tolist() == [1]
    assert tables(arms).arms()["success"].tolist() == [0, 1]
    assert compare_arms(arms).winner == "wide"
    found = compare([run(*wide), run(*narrow)])
    assert (found.winner, found.changes[0].effect, found.entries[-1].faulty) == ("run 1", "worse", 1)


def test_an_arm_that_loses_many_answers_cannot_win():
    found = compare_arms(sweep(cut=[GOOD] * 14 + [None] * 22, whole=[BAD] * 10 + [GOOD] * 26))
    assert found.winner is None
    assert "22 of its 36 answers failed or were cut off" in " ".join((found.decision, *found.notes))


def test_a_leader_is_not_helped_by_the_answers_that_it_lost():
    rest = [GOOD] * 80
    assert compare_arms(sweep(a=[GOOD] * 8 + [None] * 8 + rest, b=[BAD] * 8 + [GOOD] * 8 + rest)).winner is None


def test_equal_arms_keep_an_interval_and_say_what_would_tell_them_apart():
    found = success(compare_arms(sweep(a=[GOOD] * 8, b=[GOOD] * 8)))
    assert found.low < 0 < found.high
    assert found.cases_needed > 100


def test_more_arms_need_more_evidence():
    others = {name: [BAD] * 6 for name in "bcd"}
    assert compare_arms(sweep(a=[GOOD] * 6, b=[BAD] * 6)).winner == "a"
    assert compare_arms(sweep(a=[GOOD] * 6, **others)).winner is None


def test_a_winner_must_beat_every_arm():
    found = compare_arms(sweep(a=[GOOD] * 30, b=[GOOD] * 29 + [BAD], c=[BAD] * 30))
    assert found.winner is None
    assert found.decision.endswith("Clearly behind a: c.")


@pytest.mark.parametrize("unanswerable", [0, 36, 40])
def test_an_arm_that_refuses_everything_never_wins(unanswerable):
    cases = [{"gold": []} if n < unanswerable else {} for n in range(40)]
    found = compare_arms(sweep(cases, refuses=[REFUSAL] * 40, invents=[BAD] * 40))
    assert found.winner is None
    assert any("refuses most" in note for note in found.notes)


def test_refusing_only_what_has_no_answer_wins():
    cases = [{"gold": []}] * 30 + [{}] * 5
    assert compare_arms(sweep(cases, careful=[REFUSAL] * 30 + [GOOD] * 5, eager=[GOOD] * 35)).winner == "careful"


def test_failed_answers_are_left_out_of_the_pairs_and_noted():
    found = compare_arms(sweep(a=[GOOD, GOOD, GOOD], b=[GOOD, None, BAD], c=[None] * 3))
    assert (success(found).cases, success(found).value, found.winner) == (2, -0.5, None)
    assert any(note.startswith("b: 1 of 3") for note in found.notes)


def test_one_arm_has_scores_and_no_winner():
    found = compare_arms(run(GOOD, BAD))
    assert (found.winner, found.differences, found.scores[0].value) == (None, (), 0.5)


def test_changes_name_the_claim_its_context_and_the_reason():
    edited = ledger(claim("contradicted", "Returns are free for 60 days."), fact="other")
    before = run(result("x", BAD), result("y", ledger(claim(), fact="same")), result("z", GOOD), folder=Path("old"))
    after = run(result("z", GOOD), result("y", edited, {"context": [{"id": "q", "text": "New."}]}), result("x", GOOD))
    worse, fact, better = compare([before, after]).changes
    assert (worse.case, worse.effect, worse.context_changed, worse.context[0].id) == ("y", "worse", True, "q")
    assert (worse.before.verdict, worse.after.reason) == ("supported", "judged contradicted")
    assert (fact.kind, fact.before.verdict, fact.after.verdict) == ("fact", "present", "missing")
    assert (better.case, better.effect, better.after, better.context_changed) == ("x", "better", None, False)


def test_changes_follow_variants_and_outcomes():
    def swept(removal):
        return run(result("a", GOOD, variants=[variant("replay", GOOD), variant("removal", removal)]), job="sweep")

    found = compare([swept(REFUSAL), swept(ledger(claim("not_found")))]).changes
    assert [(c.variant, c.kind, c.effect) for c in found] == [("removal", k, "worse") for k in ("claim", "outcome")]


def test_arms_of_two_sweeps_are_matched_by_name():
    found = compare([sweep(a=[GOOD], b=[BAD]), sweep(b=[BAD], a=[BAD])])
    assert [(change.a, change.b) for change in found.changes] == [("run 1: a", "run 2: a")]


def test_a_sweep_shows_the_claims_that_separate_its_arms():
    reworded = ledger(claim(text="You have 30 days."))
    (change,) = compare_arms(sweep(a=[GOOD, GOOD, GOOD], b=[reworded, BAD, None])).changes
    assert (change.case, change.b, change.effect, change.before.verdict) == ("1", "a", "better", "not_found")


def test_three_runs_give_a_trend():
    runs = [run(*[BAD] * bad, *[GOOD] * (20 - bad), folder=Path(f"v{bad}")) for bad in (0, 5, 15)]
    trend = compare(runs).trends[0]
    assert (trend.names, trend.values, trend.direction) == (("v0", "v5", "v15"), (1, 0.75, 0.25), "worsening")
    assert compare([runs[0]] * 3).trends[0].direction == "no clear trend"
    assert compare(runs[:2]).trends == ()


def test_different_judges_are_compared_only_on_request():
    other = run(GOOD, judge=JudgeIdentity(kind="test", model="rules", settings={"threshold": "0.9"}))
    with pytest.raises(InputError, match=r"different judges.*threshold"):
        compare([run(GOOD), other])
    found = compare([run(GOOD), other], allow_different_judges=True)
    assert (len(found.judges), "different judges" in found.notes[-1]) == (2, True)


@pytest.mark.parametrize("runs", [[run(GOOD)], [run(GOOD), run(result("other", GOOD))], [run(GOOD), run()]])
def test_runs_that_cannot_be_paired_are_refused(runs):
    with pytest.raises(InputError):
        compare(runs)
