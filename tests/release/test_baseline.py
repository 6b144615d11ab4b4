"""Whether these cases got worse."""

import pytest

from harness.config.settings import Settings
from harness.records.calibration import JudgeIdentity
from harness.records.result import Sample
from harness.records.retrieval import Retrieval
from harness.release.gate import gate
from tests.release.runs import BAD, GOOD, REFUSAL, claim, ledger, result, run, sampled, stable, sweep, variant

NEEDS = {"required": ["30 days"]}
OTHER_CONTEXT = {"context": [{"id": "q", "text": "Parking is free."}]}
RIGHT, DECLINES = ledger(claim(), fact="same"), ledger(fact="absent")


def check(candidate, baseline, **gates):
    return gate(candidate, Settings(gates=gates), baseline)


def failed(found):
    return [each.name for each in found.gates if each.status == "failed"]


def newly_failing(found):
    return sorted({failure.case for each in found.gates for failure in each.newly_failing})


def changes(found):
    return {each.name: each.change for each in found.gates if each.change not in (None, "same")}


def test_four_of_32_sampled_cases_that_break_whole_fail_and_are_named():
    found = check(sweep(a=sampled(*[BAD] * 4, *[GOOD] * 28)), sweep(a=sampled(*[GOOD] * 32)))
    assert (failed(found), newly_failing(found)) == (["unsupported_high"], list("0123"))


def test_cases_that_break_whole_fail_even_within_the_tolerance():
    for system in (sampled, stable):
        found = check(sweep(a=system(*[REFUSAL] * 3, *[GOOD] * 297)), sweep(a=system(*[GOOD] * 300)))
        assert failed(found) == ["abstention"]


def test_a_stable_system_may_use_its_tolerance_and_is_told_so():
    found = check(sweep(a=stable(REFUSAL, *[GOOD] * 99)), sweep(a=stable(*[GOOD] * 100)))
    assert (found.passed, newly_failing(found)) == (True, ["0"])
    assert "Worse, though within the tolerance, on abstention" in found.summary


def test_a_stable_system_that_is_reworded_is_not_taken_to_sample():
    reworded = ledger(claim(text="You have 30 days."))
    found = check(sweep(a=stable(reworded, *[BAD] * 5, *[reworded] * 24)), sweep(a=stable(BAD, *[GOOD] * 29)))
    assert (failed(found), newly_failing(found)) == (["unsupported_high"], list("12345"))
    assert any("same answers" in note for note in found.notes)


def test_a_run_that_repeats_nothing_is_compared_case_by_case_and_says_so():
    found = check(run(BAD, GOOD), run(GOOD, BAD))
    assert not found.passed
    assert any("not known whether the system samples" in note for note in found.notes)


@pytest.mark.parametrize(("change", "passes"), [(None, True), ("Filler was added.", False)])
def test_an_unjudged_replay_shows_sampling_unless_its_request_had_filler(change, passes):
    replay = variant("replay", BAD)
    second = Sample(repeat=1, reply={"text": "Other words."}, change=change)
    replay = replay.model_copy(update={"samples": (*replay.samples, second)})
    assert check(run(result(0, BAD, variants=[replay]), job="sweep"), sweep(a=stable(GOOD))).passed == passes


@pytest.mark.parametrize(("repeats", "change"), [(1, "undecided"), (2, "worse")])
def test_a_stable_systems_new_fault_under_a_variant_is_sure_only_if_that_request_was_repeated(repeats, change):
    def perturbed(healthy):
        variants = [variant("replay", GOOD, GOOD), variant("distractor", *[GOOD] * repeats, healthy=healthy)]
        return run(result("a", GOOD, variants=variants), job="sweep")

    found = check(perturbed(False), perturbed(True))
    assert (found.passed, changes(found)) == (change != "worse", {"distractor_resistance": change})


def test_an_llm_judge_that_changes_its_mind_on_an_unchanged_answer_fails_nothing():
    judge, flagged = JudgeIdentity(kind="llm", model="any"), ledger(claim("not_found", GOOD.text))
    assert check(run(flagged, judge=judge), run(GOOD, judge=judge)).passed
    assert not check(run(BAD, judge=judge), run(GOOD, judge=judge)).passed


def test_what_the_samples_cannot_decide_is_said_with_the_run_that_would():
    found = check(sweep(a=sampled(BAD, GOOD, repeats=2)), sweep(a=sampled(GOOD, GOOD, repeats=2)))
    assert (found.passed, changes(found), newly_failing(found)) == (True, {"unsupported_high": "undecided"}, ["0"])
    assert any("sampling.repeats=5" in note for note in found.notes)
    assert not check(sweep(a=sampled(BAD, GOOD, repeats=5)), sweep(a=sampled(GOOD, GOOD, repeats=5))).passed


@pytest.mark.parametrize("system", [sampled, stable])
def test_33_wrong_answers_that_become_12_are_better(system):
    found = check(sweep(a=system(*[BAD] * 4, *[GOOD] * 28)), sweep(a=system(*[BAD] * 11, *[GOOD] * 21)))
    assert (found.passed, changes(found)) == (True, {"unsupported_high": "better"})
    assert "Better than the baseline" in found.summary


def test_more_faults_in_answers_that_were_faulty_already_are_worse():
    worse = ledger(*[claim("not_found")] * 3)
    assert not check(sweep(a=sampled(*[worse] * 4)), sweep(a=sampled(*[BAD] * 4))).passed


def test_declining_where_the_context_lacks_the_fact_is_better_than_inventing():
    invents = ledger(claim("not_found"), fact="same")
    before, after = (sweep(NEEDS, answerable=False, a=sampled(*[each] * 13)) for each in (invents, DECLINES))
    found = check(after, before)
    assert (found.passed, changes(found)["missing_evidence"]) == (True, "better")
    assert next(each for each in found.gates if each.name == "context_recall").count == 13


def test_a_wrong_value_is_the_answers_fault_even_where_the_context_lacks_the_right_one():
    found = check(sweep(NEEDS, answerable=False, a=[ledger(claim(), fact="other", outcome="partial")]), None)
    assert failed(found) == ["required_facts"]


def test_a_context_that_loses_the_fact_fails_retrieval_and_not_the_answer():
    after = run(result("a", DECLINES, NEEDS | OTHER_CONTEXT, retrieval=Retrieval(recall=0)))
    assert failed(check(after, run(result("a", RIGHT, NEEDS)))) == ["context_recall"]


@pytest.mark.parametrize("judged", [None, False])
def test_refusing_what_the_baseline_answered_soundly_fails_with_no_reference(judged):
    after = sweep(answerable=judged, a=stable(*[REFUSAL] * 4, *[GOOD] * 4))
    assert failed(check(after, sweep(a=stable(*[GOOD] * 8)))) == ["abstention"]


@pytest.mark.parametrize(
    ("command", "gates", "passes"),
    [
        ("harness score cases.jsonl", {}, False),
        ("harness score cases.jsonl", {"subset": True}, True),
        ("harness score cases.jsonl --id 0 --id=1", {}, True),
        ("harness score cases.jsonl --tag part=small", {}, True),
        ("harness score cases.jsonl --tag all=yes", {}, False),
    ],
)
def test_a_run_must_hold_the_baselines_cases_unless_a_subset_was_asked_for(command, gates, passes):
    results = [result(n, GOOD, {"tags": {"all": "yes", "part": "small" if n < 2 else "rest"}}) for n in range(10)]
    found = check(run(*results[:2], command=command), run(*results), **gates)
    assert (found.passed, failed(found)) == (passes, [] if passes else ["coverage"])
