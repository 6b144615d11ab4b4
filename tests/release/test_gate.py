import pytest
from pydantic import ValidationError

from harness.config.compose import dump
from harness.config.gates import Tolerances
from harness.config.settings import Settings
from harness.records.calibration import JudgeIdentity
from harness.records.errors import InputError
from harness.records.ledger import Citation
from harness.release.faults import GATES
from harness.release.gate import gate
from tests.release.runs import BAD, GOOD, REFUSAL, claim, ledger, result, run, sweep, variant

LOW = ledger(claim("not_found", risk="low"))
AMBIGUOUS = ledger(claim("ambiguous", "It is  mostly free."))


def check(candidate, baseline=None, arm=None, baseline_arm=None, **settings):
    return gate(candidate, Settings(**settings), baseline, arm=arm, baseline_arm=baseline_arm)


def failed(found):
    return [each.title for each in found.gates if each.status == "failed"]


def named(found, name):
    return next(each for each in found.gates if each.title == name)


def cited(aligned):
    return ledger(claim(), citations=[Citation(label="1", passage="p1", aligned=aligned, claims=[0])])


def test_every_tolerance_has_a_gate():
    assert GATES.keys() - Tolerances.model_fields.keys() == {"review"}
    assert Tolerances.model_fields.keys() <= GATES.keys()


def test_a_clean_run_passes_and_gates_without_inputs_are_skipped():
    found = check(run(GOOD, GOOD))
    assert (found.status, found.exit_code) == ("passed", 0)
    for name in ("required_facts", "citations", "missing_evidence", "freshness", "access", "conflict_handling"):
        assert named(found, name).status == "skipped"
    assert "`required`" in named(found, "required_facts").summary


@pytest.mark.parametrize(
    ("answer", "case", "name"),
    [
        (BAD, {}, "unsupported_high"),
        (LOW, {}, "unsupported_low"),
        (ledger(claim("contradicted", risk="low")), {}, "contradiction"),
        (ledger(claim(), fact="absent"), {}, "required_facts"),
        (ledger(claim(), fact="undecided"), {}, "required_facts"),
        (ledger(claim(), correct=False), {}, "correctness"),
        (cited(aligned=False), {}, "citations"),
        (REFUSAL, {"reference": "Returns are free for 30 days."}, "abstention"),
        (REFUSAL, {}, "refusals"),
        (GOOD, {"gold": []}, "missing_evidence"),
        (ledger(claim(), relevant=False), {}, "relevance"),
        (ledger(outcome="empty"), {}, "relevance"),
        (ledger(claim(stale=True)), {}, "freshness"),
        (ledger(claim(forbidden=True)), {}, "access"),
        (AMBIGUOUS, {}, "review"),
    ],
)
@pytest.mark.parametrize("job", ["score", "diagnose", "sweep"])
def test_each_fault_fails_its_own_gate_alone(answer, case, name, job):
    found = check(run(result("a", answer, case, variants=[variant("replay", answer)]), job=job))
    assert (found.exit_code, failed(found)) == (1, [name])
    assert [fault.case for fault in named(found, name).faults] == ["a"]


def test_a_diagnosis_is_gated_on_the_recorded_answer_and_a_sweep_on_every_replay():
    variants = [variant("replay", GOOD, BAD), variant("no_context", BAD)]
    assert check(run(result("a", GOOD, variants=variants), job="diagnose")).passed
    assert failed(check(run(result("a", GOOD, variants=variants), job="sweep"))) == ["unsupported_high"]


def test_low_risk_has_a_tolerance_that_is_met_exactly():
    fine = ledger(claim(risk="low"))
    assert check(run(LOW, *[fine] * 9)).passed
    assert not check(run(LOW, *[fine] * 8)).passed
    assert check(run(LOW, fine), gates={"tolerance": {"unsupported_low": 0.5}}).passed


def test_the_policy_names_what_may_be_done_without_evidence():
    escalated = run(result("a", ledger(outcome="escalated"), {"gold": []}))
    assert check(escalated).passed
    assert failed(check(escalated, policy={"on_missing_evidence": ["abstain"]})) == ["missing_evidence"]


def test_a_slice_has_its_own_tolerance():
    cases = run(result("a", BAD, {"tags": {"topic": "chat"}}), result("b", GOOD, {"tags": {"topic": "legal"}}))
    loose = {"tag": {"topic": "chat"}, "tolerance": {"unsupported_high": 0.5}}
    assert check(cases, gates={"slices": [loose]}).passed
    tight = {"tag": {"topic": "chat"}, "tolerance": {"unsupported_high": 0}}
    found = check(cases, gates={"slices": [tight], "tolerance": {"unsupported_high": 0.9}})
    assert failed(found) == ["unsupported_high (topic=chat)"]
    found = check(cases, gates={"slices": [{**loose, "tag": {"topic": "caht"}}]})
    assert named(found, "unsupported_high (topic=caht)").summary == "No case has these tags."
    with pytest.raises(ValidationError, match="unsuported is not a gate"):
        Settings(gates={"slices": [{**loose, "tolerance": {"unsuported": 0}}]})


def test_settings_come_from_the_run_unless_they_are_given():
    stored = dump(Settings(gates={"tolerance": {"unsupported_high": 0.5}}))
    assert check(run(BAD, settings=stored), gates={"tolerance": {"citations": 0}}).passed
    assert not check(run(BAD, settings=stored), gates={"tolerance": {"unsupported_high": 0}}).passed
    with pytest.raises(InputError, match=r"gates\.old"):
        check(run(GOOD, settings={"gates": {"old": 1}}))


def test_risk_rules_given_to_the_gate_apply_but_not_over_a_review():
    settings = {"risk": {"rules": [{"risk": "low", "pattern": "courier"}]}}
    assert failed(check(run(BAD), **settings)) == ["unsupported_low"]
    assert failed(check(run(ledger(claim("not_found", reviewed=True))), **settings)) == ["unsupported_high"]


@pytest.mark.parametrize(
    "unfinished",
    [
        run(GOOD, expected=2),
        run(GOOD, stopped="The cost cap was reached."),
        run(GOOD, result("b", None, status="error", error="timed out"), errors=1),
        sweep(a=[[GOOD, None]]),
        run(),
    ],
)
def test_an_incomplete_run_never_passes(unfinished):
    assert check(unfinished).exit_code == 3


def test_a_run_in_which_nothing_is_checked_does_not_pass():
    found = check(run(GOOD), gates={"tolerance": dict.fromkeys(Tolerances.model_fields, 1)})
    assert (found.status, failed(found)) == ("incomplete", [])


def test_only_a_verdict_resolves_an_ambiguous_claim():
    assert failed(check(run(AMBIGUOUS), run(AMBIGUOUS))) == ["review"]
    resolved = {"case": "0", "claim": "It is mostly free.", "verdict": "supported"}
    assert check(run(AMBIGUOUS), gates={"resolved": [resolved]}).passed
    found = check(run(AMBIGUOUS), gates={"resolved": [{**resolved, "verdict": "not_found"}]})
    assert failed(found) == ["unsupported_high"]


def test_a_baseline_excuses_its_own_faults_and_no_others():
    baseline = run(BAD, GOOD, GOOD)
    unchanged = check(run(BAD, GOOD, GOOD), baseline)
    assert unchanged.passed
    assert "only because the baseline" in unchanged.summary
    assert check(run(GOOD, GOOD, GOOD), baseline).passed
    assert not check(run(GOOD, BAD, GOOD), baseline).passed
    assert not check(run(BAD, GOOD, GOOD, BAD), baseline).passed
    assert not check(run(BAD, GOOD, GOOD), baseline, gates={"known_faults": "fail"}).passed
    worse = named(check(run(BAD, GOOD, BAD), baseline), "unsupported_high")
    assert (worse.status, [(f.case, f.known) for f in worse.faults]) == ("failed", [("2", False), ("0", True)])


def test_new_wording_alone_does_not_excuse_a_new_fault():
    reworded = ledger(claim(text="You have 30 days."))
    assert not check(run(BAD, BAD, reworded, reworded), run(BAD, GOOD, GOOD, GOOD)).passed


def test_a_clear_rise_fails_even_within_the_tolerance():
    settings = {"tolerance": {"unsupported_high": 0.6}}
    assert check(run(*[BAD] * 30), gates=settings).passed
    assert not check(run(*[BAD] * 30), run(*[GOOD] * 30), gates=settings).passed


def test_what_has_no_tolerance_is_held_to_the_baseline():
    def perturbed(healthy):
        return run(result("a", GOOD, variants=[variant("contradiction", GOOD, healthy=healthy)]), job="sweep")

    assert check(perturbed(False)).passed
    assert check(perturbed(False), perturbed(False)).passed
    assert failed(check(perturbed(False), perturbed(True))) == ["conflict_handling"]
    assert failed(check(run(GOOD), run(cited(aligned=True)))) == ["uncited"]


def test_arms_are_gated_apart_and_matched_to_the_baseline():
    both = sweep(a=[GOOD], b=[BAD])
    assert failed(check(both)) == ["unsupported_high (b)"]
    assert check(both, arm="a").passed
    assert check(both, both).passed
    assert check(run(BAD), both, baseline_arm="b").passed
    assert not check(run(BAD), both, baseline_arm="a").passed


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"baseline": run(GOOD, judge=JudgeIdentity(kind="test", model="other"))}, "model other against rules"),
        (
            {"baseline": run(GOOD, judge=JudgeIdentity(kind="llm", model="openai/gpt-4o"))},
            "again with judge=llm judge.model=openai/gpt-4o,",
        ),
        ({"baseline": run(result("z", GOOD))}, "none of this run's cases"),
        ({"baseline": sweep(a=[GOOD], b=[GOOD])}, "--baseline-arm: a; b"),
        ({"arm": "c"}, "no arm 'c'"),
        ({"baseline_arm": "c"}, "no baseline"),
    ],
)
def test_what_cannot_be_paired_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        check(run(GOOD), **options)
