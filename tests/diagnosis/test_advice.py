"""A chat model's reading of the complaint counts only where the texts bear it out."""

import asyncio
import random

import pytest

from harness.cases.load import load_cases
from harness.config.settings import Settings
from harness.diagnosis.advice import Advice
from harness.diagnosis.complaint import Location
from harness.diagnosis.focus import Focus
from harness.diagnosis.inspection import Inspection
from harness.diagnosis.preparing import Writing, _conflict
from harness.diagnosis.resolving import resolve
from harness.diagnosis.verdicts import Verdicts
from harness.experiment.judging import Judging
from harness.faithfulness.assessor import Assessor
from harness.records.ledger import Ledger
from harness.variants.phrases import KeyFact, Phrase
from tests.simulated import REFUSAL, RIGHT, case


def resolved(data, **advice):
    async def run():
        (loaded,) = load_cases(data)
        assessor = Assessor(Settings.model_validate({"judge": {"kind": "tests.doubles:WordJudge"}}), None)
        judging = Judging(loaded, assessor)
        seen = Inspection(loaded, await assessor.assess(loaded, loaded.answer, recorded=True), judging.verdicts)
        return await judging.decided(lambda: resolve(seen, None, Advice(**advice)))

    return asyncio.run(run())


def test_a_reading_that_fits_is_followed_in_any_language():
    data = case(reference=None, feedback="Unsinn, es sind 24 Monate")
    (found,) = resolved(data, complaint="wrong", said="6 months", should_say="24 Monate", fact="Es sind 24 Monate.")
    assert (found.said.text, found.facts[0].text, found.packed) == ("6 months", "Es sind 24 Monate.", True)


@pytest.mark.parametrize(
    "advice",
    [
        {"complaint": "wrong", "said": "24 months"},
        {"complaint": "wrong", "said": "24 months", "should_say": "24 months"},
        {"complaint": "wrong", "said": "a week", "should_say": "24 months"},
        {"complaint": "missing", "fact": "Shipping is free on Sundays."},
        {"complaint": "missing", "should_say": "24 months", "fact": RIGHT},
    ],
)
def test_no_reading_makes_a_right_answer_wrong(advice):
    assert resolved(case(answer=RIGHT), **advice) == []


@pytest.mark.parametrize("data", [case(), case(answer=REFUSAL)])
def test_no_reading_excuses_a_refusal_or_a_contradicted_value(data):
    assert resolved(data, complaint="none")[0].facts[0].value.text == "24 months"


NOTE = "Ada Brook on account 99812 was told wrongly, the drill has 24 months"


@pytest.mark.parametrize("fact", [NOTE, "The drill of Ada Brook has 24 months.", RIGHT.replace("24", "36")])
def test_a_fact_that_echoes_the_note_or_has_another_value_is_replaced(fact):
    data = case(evidence=False, reference=None, feedback=NOTE)
    (found,) = resolved(data, complaint="wrong", said="6 months", should_say="24 months", fact=fact)
    assert found.facts[0].text == RIGHT


def test_a_conflicting_copy_differs_from_the_fact_when_the_value_is_worded_otherwise():
    (loaded,) = load_cases(case(answer=REFUSAL))
    seen = Inspection(loaded, Ledger(text=REFUSAL, outcome="abstained", faithfulness=None), Verdicts())
    fact = KeyFact("The drill is covered for two years.", Phrase("Kestrel drill is", "words"))
    focus = Focus(fact, Location("context", (seen.passage("terms"),)))
    found = _conflict(seen, focus, [], Writing(other_value="Osprey saw is"), random.Random(0))
    assert (found["fact"], found["rival"]) == (RIGHT, RIGHT.replace("Kestrel drill", "Osprey saw"))
