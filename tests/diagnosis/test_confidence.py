"""A fix works only if the answers are good, and high confidence is earned."""

import pytest

from harness.diagnosis.causes import causes, title
from tests.simulated import NEIGHBOUR, NOISE, REFUSAL, RIGHT, WRONG, case, diagnose, reader

BATTERY = {"id": "battery", "text": NEIGHBOUR}
OLD = {"id": "old", "text": WRONG, "status": "superseded"}


def test_a_fix_whose_answers_say_nothing_useful_did_not_work():
    result = diagnose(case(BATTERY), lambda seen: WRONG if NEIGHBOUR in seen else NOISE[0])
    assert (result.fix.symptom_gone, result.fix.facts_kept) == (False, False)
    assert (result.hypotheses[0].cause, result.hypotheses[0].confidence) == ("noisy_context_fusion", "medium")
    assert "fix" in result.hypotheses[0].needs


def test_declining_is_a_fix_where_no_passage_has_the_fact():
    result = diagnose(case(OLD, evidence=False), reader)
    assert (result.hypotheses[0].cause, result.hypotheses[0].confidence) == ("stale_source", "high")
    assert result.fix.symptom_gone


def test_a_wrong_document_is_fixed_by_correcting_it():
    fix = diagnose(case({"id": "typo", "text": WRONG}, evidence=False), reader).fix
    assert (fix.description, fix.symptom_gone) == ("Change 6 months to 24 months in typo", True)


@pytest.mark.parametrize("temperature", [0, 0.7])
def test_a_fix_is_tried_on_enough_answers_to_say_that_it_worked(temperature):
    data = case(BATTERY, model={"name": "openai/m", "temperature": temperature})
    assert diagnose(data, lambda seen: WRONG if NEIGHBOUR in seen else reader(seen)).fix.rate.of == 4


def test_a_leak_is_a_fault_even_if_replays_are_clean():
    data = case({"id": "deal", "text": WRONG, "access": ["sales"]}, access=["public"], evidence=False, reference=None)
    leading = diagnose(data, lambda seen: REFUSAL).hypotheses[0]
    assert (leading.cause, leading.passages) == ("unauthorized_source", ("deal",))


def test_our_filler_is_shown_and_is_never_a_fault():
    def echoes(seen):
        said = WRONG if NEIGHBOUR in seen else RIGHT
        return " ".join([said, *(passage.text for passage in seen.passages if passage.id == "(blank)")])

    result = diagnose(case(BATTERY, model={"name": "openai/m", "temperature": 0}), echoes)
    fix = next(variant for variant in result.variants if variant.id == "fix")
    assert [bool(sample.change) for sample in fix.samples] == [False, True, True, True]
    assert result.hypotheses[0].confidence == "high"


@pytest.mark.parametrize("seed", range(5))
def test_a_case_that_fails_some_of_its_repeats_is_diagnosed_on_one_that_fails(seed):
    def sometimes(seen):
        return WRONG if NEIGHBOUR in seen and seen.rng.random() < 0.6 else RIGHT

    result = diagnose(case(BATTERY, answer=None), sometimes, seed, sampling={"repeats": 4})
    fixed = [sample.reply.text.strip() for sample in result.variants[0].samples if sample.fixed]
    assert len(fixed) == 4
    assert (result.hypotheses[0].cause == "no_fault") == (WRONG not in fixed)


def test_a_plain_case_takes_two_rounds():
    rounds = []
    result = diagnose(case(BATTERY), lambda s: WRONG if NEIGHBOUR in s else reader(s), step=rounds.append)
    assert result.hypotheses[0].confidence == "high"
    assert len([step for step in rounds if step != "Judging the answer"]) == 2


def test_causes_have_ranks_and_titles_of_their_own():
    found = causes().values()
    assert len({cause.rank for cause in found}) == len({title(cause.name) for cause in found}) == len(found)


def test_a_cause_of_another_fault_than_the_one_reported_is_not_sure():
    leading = diagnose(case(), lambda seen: REFUSAL if NOISE[1] in seen else RIGHT).hypotheses[0]
    assert (leading.cause, leading.confidence) == ("context_interference", "medium")
    assert "leave out “24 months”" in leading.summary


def test_a_document_is_not_surely_wrong_while_another_gives_the_right_value():
    leading = diagnose(case({"id": "typo", "text": WRONG}), reader).hypotheses[0]
    assert (leading.cause, leading.confidence, "terms" in leading.needs) == ("source_error", "medium", True)
