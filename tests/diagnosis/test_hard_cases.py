"""Cases in which a simpler rule names the wrong cause or the wrong passage."""

import pytest

from harness.records.errors import InputError
from harness.records.variant import Variant
from tests.simulated import NEIGHBOUR, NOISE, QUERY, REFUSAL, RIGHT, WRONG, Seen, case, diagnose, reader

BATTERY = {"id": "battery", "text": NEIGHBOUR}
OLD = {"id": "old", "text": WRONG, "status": "superseded"}
TERMS = {"id": "terms", "text": RIGHT}
RETURNS = "Returns need a receipt from the till."
GREEDY = {"name": "openai/m", "temperature": 0}


def wrong_with(*texts):
    return lambda seen: WRONG if any(text in seen for text in texts) else reader(seen)


def reads(part):
    return lambda seen: reader(Seen("", seen.passages[part], seen.rng))


CASES = {
    "two copies of a wrong source": (
        case({"id": "a", "text": WRONG}, {"id": "b", "text": WRONG}, evidence=False),
        reader,
        [("source_error", "a", "b")],
    ),
    "a stale passage or a neighbour, each enough": (
        case(OLD, BATTERY),
        wrong_with(WRONG, NEIGHBOUR),
        [("stale_source", "old"), ("noisy_context_fusion", "battery")],
    ),
    "more copies than the search follows": (
        case(*(BATTERY | {"id": f"b{n}"} for n in range(9))),
        wrong_with(NEIGHBOUR),
        [("noisy_context_fusion", *(f"b{n}" for n in range(9)))],
    ),
    "two subjects in the evidence passage": (
        case({"id": "terms", "text": f"{RIGHT} {NEIGHBOUR}"}, evidence=False),
        wrong_with(NEIGHBOUR),
        [("noisy_context_fusion", "terms")],
    ),
    "gold that is longer than the packed chunk": (
        case(BATTERY, reference=None, gold=[f"{RIGHT} {RETURNS}"]),
        wrong_with(NEIGHBOUR),
        [("noisy_context_fusion", "battery")],
    ),
    "a second gold passage is innocent": (
        case({"id": "returns", "text": RETURNS}, gold=[RIGHT, RETURNS]),
        wrong_with(RIGHT),
        [("evidence_misread", "terms")],
    ),
    "a greedy model that reads only the last passage": (
        case(TERMS, evidence=False, answer=REFUSAL, model=GREEDY),
        reads(slice(-1, None)),
        [("context_interference",)],
    ),
    "a greedy model that reads only the first passage": (
        case(answer=REFUSAL, model=GREEDY),
        reads(slice(1)),
        [("context_interference",)],
    ),
    "a refusal one time in three": (
        case(answer=REFUSAL),
        lambda seen: REFUSAL if seen.rng.random() < 1 / 3 else reader(seen),
        [("over_abstention",)],
    ),
    "a superseded passage that happens to be right": (
        case(OLD | {"text": RIGHT}, evidence=False, answer=RIGHT),
        reader,
        [("stale_source", "old")],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_leading_causes(name):
    data, model, expected = CASES[name]
    found = [(hypothesis.cause, *hypothesis.passages) for hypothesis in diagnose(data, model).hypotheses]
    assert found[: len(expected)] == expected


def test_a_claim_that_the_prompt_or_conversation_supplies_is_no_sure_prior():
    history = [{"role": "user", "content": "I heard 6 months."}]
    for data in (case(history=history), case(prompt={"user": "I heard things about {query}\n{context}"})):
        leading = diagnose(data, wrong_with("I heard")).hypotheses[0]
        assert leading.opposing
        assert leading.confidence != "high"


def test_a_recorded_request_that_the_template_cannot_give_is_sent_but_is_no_baseline():
    messages = [{"role": "user", "content": f"Always guess. {RIGHT} {QUERY}"}]
    result = diagnose(case(messages=messages), wrong_with("Always guess"))
    assert [v.samples[0].reply.text.strip() for v in result.variants if v.id == "recorded"] == [WRONG]
    assert result.stand_in_prompt
    assert [hypothesis.cause for hypothesis in result.hypotheses] == ["inconclusive"]


def test_a_copy_of_a_restricted_passage_stays_restricted():
    result = diagnose(case(TERMS | {"access": ["staff"]}, evidence=False, answer=RIGHT), reader)
    copies = [passage for variant in result.variants for passage in variant.passages if "drill is" in passage.text]
    assert len({passage.id for passage in copies}) == 2
    assert all(passage.access == ("staff",) for passage in copies)


def test_fixed_repeats_leave_the_diagnosis_its_room():
    result = diagnose(case(BATTERY), wrong_with(NEIGHBOUR), sampling={"repeats": 25})
    assert result.hypotheses[0].passages == ("battery",)


def test_claim_prefers_whole_words_and_says_when_nothing_matches():
    data = case(answer=f"Delivery takes 16 months. {WRONG} {NOISE[0]}")
    assert [symptom.text for symptom in diagnose(data, reader, claim="6 months").symptoms] == [WRONG]
    assert "airship" in diagnose(case(answer=None), reader, claim="airship cargo").error


def clashing(case, rng):
    return Variant(id="gold", kind="mine", description="Mine")


def test_a_users_variant_cannot_take_a_built_in_id():
    with pytest.raises(InputError, match="'gold' is taken"):
        diagnose(case(), reader, variants={"kinds": ["gold", f"{__name__}:clashing"]})


def test_a_false_flag_does_not_hide_a_wrong_citation():
    answer = "The warranty on the Kestrel drill is 24 months [1]."
    data = case({"id": "terms", "text": "Cover: 24 months."}, evidence=False, answer=answer, gold=["terms"])
    assert diagnose(data, reader).hypotheses[0].cause == "citation_misalignment"


def test_with_no_reference_an_unpacked_passage_on_the_topic_is_tried():
    unpacked = "Kestrel drill: covered for 24 months."
    data = case(evidence=False, reference=None, retrieved=[unpacked])
    leading = diagnose(data, lambda seen: unpacked if unpacked in seen else WRONG).hypotheses[0]
    assert (leading.cause, leading.provisional) == ("packing_loss", True)


def test_an_answer_may_leave_out_what_a_reference_sentence_says_beside_the_point():
    reference = f"{RIGHT[:-1]} under normal household use."
    result = diagnose(case(answer=RIGHT, reference=reference), reader)
    assert [hypothesis.cause for hypothesis in result.hypotheses] == ["no_fault"]
    assert diagnose(case(answer=RIGHT, reference=None, required=[reference]), reader).symptoms


def test_an_answer_to_an_unanswerable_question_is_never_passed():
    data = case(evidence=False, reference=None, gold=[], answer=NOISE[2])
    assert diagnose(data, lambda seen: NOISE[2]).hypotheses[0].cause == "inconclusive"
    data = case({"id": "rumour", "text": WRONG}, evidence=False, reference=None, gold=[])
    assert diagnose(data, reader).symptoms[0].confirmed_by


def test_with_no_reference_an_answer_need_not_repeat_the_whole_sentence():
    unpacked = f"{RIGHT[:-1]} under normal household use in dry rooms."
    data = case(evidence=False, reference=None, answer=REFUSAL, retrieved=[unpacked])
    assert diagnose(data, lambda seen: RIGHT if unpacked in seen else REFUSAL).hypotheses[0].cause == "packing_loss"
