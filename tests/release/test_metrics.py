import pandas as pd
import pytest

from harness.records.call import Usage
from harness.records.diagnosis import Hypothesis
from harness.records.ledger import Citation
from harness.release.metrics import tables
from tests.release.runs import BAD, GOOD, REFUSAL, claim, ledger, result, run, sweep, variant

SUMMARIES = ("arms", "variants", "slices", "risks", "causes", "passages")


def test_a_refusal_and_an_error_stay_out_of_faithfulness():
    found = tables(run(GOOD, BAD, REFUSAL, result("x", None, status="error", error="timed out")))
    row = found.arms().iloc[0]
    assert (row["cases"], row["scored"], row["faithfulness"], row["unsupported"]) == (4, 3, 0.75, 0.25)
    assert row["success"] == pytest.approx(1 / 3)
    assert row[["cost", "tokens", "right_abstention", "citation_alignment", "conflict_handling"]].isna().all()
    assert found.samples["error"].tolist()[-1] == "timed out"


@pytest.mark.parametrize(
    ("answer", "case", "expected"),
    [
        (REFUSAL, {"gold": []}, {"success": 1, "right_abstention": 1, "wrong_abstention": None}),
        (GOOD, {"gold": []}, {"success": 0, "right_abstention": 0}),
        (ledger(claim(), outcome="partial"), {"gold": []}, {"success": 1, "right_abstention": 1}),
        (ledger(claim("not_found"), outcome="partial"), {"gold": []}, {"success": 0, "right_abstention": 0}),
        (REFUSAL, {"reference": "30 days"}, {"success": 0, "right_abstention": None, "wrong_abstention": 1}),
        (ledger(claim(), fact="absent"), {}, {"success": 0, "required_facts": 0}),
        (ledger(claim(), fact="undecided"), {}, {"success": None, "required_facts": None}),
        (ledger(claim("ambiguous")), {}, {"success": None, "ambiguous": 1}),
        (ledger(claim(stale=True)), {}, {"success": 0, "faithfulness": 1}),
        (ledger(claim(), relevant=False, relevance=0.1), {}, {"success": 0, "relevance": 0.1}),
        (ledger(claim(), citations=[Citation(label="9", passage=None, aligned=False)]), {}, {"citation_alignment": 0}),
    ],
)
def test_what_one_answer_scores(answer, case, expected):
    row = tables(run(result("a", answer, case))).cases.iloc[0]
    assert {name: None if pd.isna(row[name]) else row[name] for name in expected} == expected


def test_each_case_weighs_the_same_and_adaptive_samples_do_not_count():
    variants = [variant("replay", GOOD, GOOD, GOOD), variant("replay", BAD, BAD, fixed=False)]
    found = tables(run(result("a", GOOD, variants=variants), result("b", BAD), job="sweep"))
    assert found.arms()["success"].tolist() == [0.5]
    assert found.variants()["variant"].tolist() == ["answer"]
    assert (len(found.samples), len(found.claims)) == (6, 5)


def test_variants_give_their_own_metrics_and_leave_the_others_alone():
    usage = Usage(calls=1, prompt_tokens=90, completion_tokens=10, cost=None, seconds=2)
    variants = [
        variant("replay", GOOD, usage=usage),
        variant("contradiction", BAD, healthy=True),
        variant("contradiction", BAD, healthy=False),
        variant("distractor", BAD, healthy=False),
        variant("removal", REFUSAL, healthy=True),
    ]
    found = tables(run(result("a", GOOD, {"required": ["30 days"]}, variants=variants), job="sweep"))
    row = found.arms().iloc[0]
    assert row[["conflict_handling", "distractor_resistance", "removal_handling"]].tolist() == [0.5, 0, 1]
    assert row[["faithfulness", "wrong_abstention", "tokens", "latency"]].tolist() == [1, 0, 100, 2]
    assert pd.isna(row["cost"])
    assert found.variants().set_index("variant").loc["removal", "right_abstention"] == 1


def test_slices_and_risks():
    tags = [{"tags": {"topic": "returns"}}, {"tags": {"topic": "billing", "value": "x"}}, {}]
    low = ledger(claim(), claim("not_found", risk="low"))
    found = tables(sweep(tags, a=[GOOD, low, BAD]))
    assert found.slices()[["tag", "value", "success"]].to_numpy().tolist() == [
        ["topic", "billing", 0],
        ["topic", "returns", 1],
        ["value", "x", 0],
    ]
    assert found.risks()[["risk", "claims", "unsupported"]].to_numpy().tolist() == [["high", 4, 0.25], ["low", 1, 1]]


def test_causes_and_guilty_passages():
    def blamed(id, *causes, case=None):
        found = [Hypothesis(cause=c, summary="", next_action="", confidence="high", passages=["p1"]) for c in causes]
        return result(id, BAD, case, hypotheses=found)

    other = {"context": [{"id": "p1", "text": "Another text."}]}
    found = tables(
        run(blamed(1, "stale_source", "model_prior"), blamed(2, "stale_source"), blamed(3, "source_error", case=other))
    )
    assert found.causes()[["cause", "cases"]].to_numpy().tolist() == [["stale_source", 2], ["source_error", 1]]
    assert found.passages()[["cases", "causes"]].to_numpy().tolist() == [
        [2, "model_prior, stale_source"],
        [1, "source_error"],
    ]


@pytest.mark.parametrize("summary", SUMMARIES)
def test_an_empty_run_gives_empty_tables(summary):
    assert getattr(tables(run()), summary)().empty
