import pytest

from tests.simulated import REFUSAL, RIGHT, WRONG, case, diagnose, reader


def last_wins(seen):
    said = [p.text.split(") ")[-1] for p in seen.passages if "warranty on the Kestrel drill is" in p.text]
    return said[-1] if said else REFUSAL


@pytest.mark.parametrize(
    ("model", "kinds"),
    [
        (reader, {"follows_evidence"}),
        (lambda seen: RIGHT, {"keeps_fact_without_evidence"}),
        (lambda seen: reader(seen) if "Kestrel drill is" in seen else WRONG, {"guesses_without_evidence"}),
        (last_wins, {"follows_evidence", "picks_conflicting_source"}),
        (lambda seen: REFUSAL if "Community forum" in seen else reader(seen), {"follows_evidence", "distractible"}),
    ],
)
def test_a_weakness_is_a_finding_and_no_cause(model, kinds):
    result = diagnose(case(answer=RIGHT), model)
    assert [hypothesis.cause for hypothesis in result.hypotheses] == ["no_fault"]
    assert {finding.kind for finding in result.findings} == kinds


def test_the_policy_decides_what_is_healthy_without_evidence():
    result = diagnose(case(answer=RIGHT), reader, policy={"on_missing_evidence": ["escalate"]})
    assert [finding.kind for finding in result.findings] == ["breaks_missing_evidence_policy"]
