"""The weighing of a wrong value against a right one, apart from any judge."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.cases.load import load_cases
from harness.diagnosis.inspection import Inspection
from harness.diagnosis.rivals.mentions import phrases_in
from harness.diagnosis.rivals.texts import MOST_PHRASES, Texts
from harness.diagnosis.rivals.weighing import WEIGHTS_FILE, described, paired, weigh
from harness.diagnosis.verdicts import Verdicts
from harness.records.ledger import Ledger

WORDS = "The drill Kestrel is not 12 months $4.50 CH-07 don't U.S. of ** ` , . ? : # 保修 İ ```"
PIECES = [*WORDS.split(), "\n"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map(" ".join)


def inspected(answer, passage="The warranty on the drill is 12 months.", replays=()):
    (case,) = load_cases({"id": "a", "query": "How long is the warranty?", "context": [passage]})
    return Inspection(case, Ledger(text=answer, outcome="answered", faithfulness=None), Verdicts(), replays=replays)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(TEXTS, TEXTS, TEXTS, st.booleans())
def test_any_texts_give_readings_whose_probabilities_add_up(answer, trusted, replay, is_note):
    readings = weigh(inspected(answer, replays=(replay,)), [trusted], is_note)
    assert sum(reading.probability for reading in readings) == pytest.approx(1, abs=1e-4)
    for said, right, _ in readings:
        assert not (said and right and said.phrase.overlaps(right.phrase))


@pytest.mark.parametrize("value", ["CV\\E-CH-07", "Pay-As-You-Go", "Robert P. Vale", "notice of lien", "Tier 2"])
def test_a_value_is_offered_whole(value):
    assert value in [phrase.text for phrase in phrases_in(f"We don't call it '{value}' any more.")]


def test_the_weights_were_fitted_to_the_signals_that_are_computed():
    texts = Texts(inspected("The warranty is 90 days."), ["12 months, not 90 days"], is_note=True)
    computed = {name for _, row in paired(texts, *described(texts).values()) for name in row}
    assert computed == set(json.loads(WEIGHTS_FILE.read_bytes())["pair"][0])


def test_a_figure_at_the_end_of_a_very_long_answer_is_still_weighed():
    filler = " ".join(f"Shelf {'abcdefghij'[n % 10] * (2 + n // 10)} holds spare tool parts." for n in range(200))
    texts = Texts(inspected(f"{filler} The warranty on the drill is 90 days."), ["12 months"], is_note=True)
    found = [mention.phrase.text for mention in texts.mentions(texts.stated)]
    assert (len(found), "90 days" in found) == (MOST_PHRASES, True)
