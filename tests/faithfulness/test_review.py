import pytest

from harness.faithfulness.claims.split import split_claims
from harness.faithfulness.review import apply_review
from harness.records.case import Review, ReviewedClaim
from harness.records.ledger import Claim

ANSWER = "All staff get 16 paid weeks [1] from 1 September [2]. Dogs are welcome."
FIRST = "All staff get 16 paid weeks from 1 September."
VERDICTS = {"s": "supported", "n": "not_found", "c": "contradicted", "a": "ambiguous"}
SPANS = [(0, 9), (10, 27), (32, 48), (54, 71)]


def reviewed(judged, *labels):
    claims = [
        Claim(text=ANSWER[slice(*span)], span=span, verdict=VERDICTS[letter])
        for span, letter in zip(SPANS, judged, strict=True)
    ]
    return apply_review(claims, Review(claims=[ReviewedClaim(**label) for label in labels]), ANSWER)


@pytest.mark.parametrize(
    ("judged", "label", "expected"),
    [
        ("nsss", {"text": FIRST, "verdict": "contradicted"}, "Csss"),
        ("asss", {"text": "x", "span": (0, 53), "verdict": "not_found"}, "Nsss"),
        ("sssn", {"text": FIRST, "verdict": "not_found"}, "NNNn"),
        ("nscn", {"text": FIRST, "verdict": "supported"}, "SSSn"),
        ("snss", {"text": "All staff", "verdict": "not_found"}, "Nnss"),
        ("ssss", {"text": "Dogs", "verdict": "not_found"}, "sssN"),
        ("sssn", {"text": "Dogs", "verdict": "supported"}, "sssn"),
        ("ssss", {"text": "dogs are welcome [3]", "verdict": "not_found"}, "sssN"),
        ("ssss", {"text": "Welcome are dogs", "verdict": "not_found"}, "sssN"),
        ("ssss", {"text": "The office has a pool.", "verdict": "not_found"}, "ssssN"),
    ],
)
def test_a_review_overrides_the_claims_it_covers(judged, label, expected):
    claims = reviewed(judged, label)
    assert "".join(c.verdict[0].upper() if c.reviewed else c.verdict[0] for c in claims) == expected
    assert all(c.judge_verdict == VERDICTS[letter] for c, letter in zip(claims, judged, strict=False) if c.reviewed)


def test_a_rejection_wins_over_a_wider_pass_and_brings_its_risk():
    labels = {"text": "All staff", "verdict": "not_found", "risk": "low"}, {"text": FIRST, "verdict": "supported"}
    first, second, *_ = reviewed("ssss", *labels)
    assert (first.verdict, first.risk, second.verdict) == ("not_found", "low", "supported")


def test_a_label_in_other_words_does_not_land_on_a_sentence_with_another_value():
    answer = "Carers get 16 weeks of leave. Carers get 12 days of leave in their first year."
    claims = [Claim(text=d.text, span=d.span, verdict="supported") for d in split_claims(answer, "q")]
    review = Review(claims=[ReviewedClaim(text="Carers get 12 days of leave", verdict="not_found")])
    assert [claim.verdict for claim in apply_review(claims, review, answer)] == ["supported", "not_found"]


def test_a_label_that_copies_a_claim_covers_no_claim_nested_in_it():
    wide, nested = (
        Claim(text=FIRST, span=(0, 53), verdict="not_found"),
        Claim(text="x", span=(0, 9), verdict="not_found"),
    )
    review = Review(claims=[ReviewedClaim(text=FIRST, span=(0, 53), verdict="supported")])
    assert [claim.verdict for claim in apply_review([wide, nested], review, ANSWER)] == ["supported", "not_found"]
