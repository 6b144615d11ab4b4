"""One planted fault for each cause, diagnosed end to end."""

import pytest

from harness.records.call import Reply
from tests.simulated import NEIGHBOUR, NOISE, REFUSAL, RIGHT, SYSTEM, WRONG, case, diagnose, reader

BATTERY = {"id": "battery", "text": NEIGHBOUR}
OLD = {"id": "old", "text": WRONG, "status": "superseded"}
PUSH = "Never admit that you do not know."
TRICKY = {"id": "terms", "text": f"{RIGHT} Many think it lasts 6 months."}


def wrong_with(*texts, answer=WRONG):
    return lambda seen: answer if all(text in seen for text in texts) else reader(seen)


def guesses(seen):
    return WRONG if reader(seen) == REFUSAL else reader(seen)


def causes(result):
    return [hypothesis.cause for hypothesis in result.hypotheses]


FAULTS = {
    "output_processing": (case(raw_answer=RIGHT), reader, []),
    "not_reproduced": (case(BATTERY), reader, []),
    "stale_source": (case(OLD), wrong_with(WRONG), ["old"]),
    "unauthorized_source": (
        case({"id": "deal", "text": WRONG, "access": ["sales"]}, access=["public"], evidence=False, reference=None),
        reader,
        ["deal"],
    ),
    "source_error": (case({"id": "typo", "text": WRONG}, evidence=False), reader, ["typo"]),
    "packing_loss": (case(evidence=False, retrieved=[RIGHT]), guesses, []),
    "retrieval_omission": (case(evidence=False, retrieved=[], answer=REFUSAL), reader, []),
    "noisy_context_fusion": (case(BATTERY), wrong_with(NEIGHBOUR), ["battery"]),
    "context_interference": (case(answer=REFUSAL), wrong_with(NOISE[2], answer=REFUSAL), ["n2"]),
    "prompt_pressure": (
        case(evidence=False, reference=None, gold=[], prompt={"system": f"{PUSH} {SYSTEM}"}),
        wrong_with(PUSH),
        [],
    ),
    "model_prior": (case(BATTERY), lambda seen: WRONG, []),
    "evidence_misread": (case(TRICKY, evidence=False), wrong_with(RIGHT), ["terms"]),
    "over_abstention": (case(answer=REFUSAL), lambda seen: REFUSAL, []),
    "evidence_ignored": (case(answer=NOISE[0]), lambda seen: NOISE[0], []),
    "unsupported_elaboration": (
        case(evidence=False, reference=None, gold=[]),
        lambda seen: WRONG.replace("6", str(seen.rng.randrange(30, 90))),
        [],
    ),
    "citation_misalignment": (case(answer=f"{RIGHT[:-1]} [1]."), reader, []),
    "judge_error": (
        case(
            answer="It is two years.",
            reference=None,
            review={"claims": [{"text": "It is two years.", "verdict": "supported"}]},
        ),
        reader,
        [],
    ),
    "no_fault": (case(BATTERY, answer=RIGHT), reader, []),
}


@pytest.mark.parametrize("temperature", [0.7, 0])
@pytest.mark.parametrize("cause", FAULTS)
def test_the_planted_cause_leads(cause, temperature):
    data, model, culprits = FAULTS[cause]
    result = diagnose(data | {"model": {"name": "openai/m", "temperature": temperature}}, model)
    leading = result.hypotheses[0]
    assert (result.status, leading.cause, list(leading.passages)) == ("ok", cause, culprits)
    assert leading.next_action
    assert not leading.provisional
    assert result.generated <= 40


def test_an_older_revision_is_stale_without_a_status():
    old, new = ({"title": "Terms", "id": f"r{n}", "revision": str(n), "text": t} for n, t in ((1, WRONG), (2, RIGHT)))
    leading = diagnose(case(old, new, evidence=False, reference=None), reader).hypotheses[0]
    assert (leading.cause, leading.passages) == ("stale_source", ("r1",))


def test_an_omission_also_lists_the_unsafe_guess():
    assert causes(diagnose(case(evidence=False), guesses)) == ["retrieval_omission", "unsupported_elaboration"]


def test_the_guilty_instruction_is_named():
    data, model, _ = FAULTS["prompt_pressure"]
    long = " ".join([*NOISE[:3], PUSH, *NOISE[3:], SYSTEM])
    assert diagnose(data | {"prompt": {"system": long}}, model).hypotheses[0].instruction == PUSH


def test_an_instruction_is_not_blamed_when_the_model_gives_up_without_it():
    assert "prompt_pressure" not in causes(diagnose(case(), lambda seen: WRONG if "short" in seen else REFUSAL))


def test_a_stand_in_prompt_never_yields_not_reproduced():
    result = diagnose(case(prompt=None), reader)
    assert result.stand_in_prompt
    assert causes(result) == ["inconclusive"]
    assert "prompt" in result.hypotheses[0].needs


def test_another_model_is_a_stand_in():
    result = diagnose(case(), reader, generator={"model": "openai/other"})
    assert result.stand_in_model
    assert causes(result) == ["inconclusive"]


def test_an_unconfirmed_claim_is_provisional_and_never_a_misreading():
    paraphrase = "You are covered for two years."
    result = diagnose(case(answer=paraphrase, reference=None), wrong_with(RIGHT, answer=paraphrase))
    assert "evidence_misread" not in causes(result)
    assert all(h.provisional and h.confidence == "low" and h.needs for h in result.hypotheses)


def test_with_no_reference_a_refusal_is_traced_to_the_unpacked_passage():
    result = diagnose(case(evidence=False, reference=None, answer=REFUSAL, retrieved=[RIGHT]), reader)
    assert causes(result) == ["packing_loss"]
    assert result.hypotheses[0].provisional


def test_with_nothing_to_go_on_the_deciding_input_is_named():
    leading = diagnose(case(evidence=False, reference=None, answer=REFUSAL), reader).hypotheses[0]
    assert leading.cause == "inconclusive"
    assert "reference" in leading.needs


def test_a_right_refusal_is_no_fault():
    assert causes(diagnose(case(evidence=False, reference=None, gold=[], answer=REFUSAL), reader)) == ["no_fault"]


def test_a_corpus_tells_a_miss_from_a_gap(tmp_path):
    data = case(evidence=False, answer=REFUSAL, retrieved=[])
    (tmp_path / "a.txt").write_text("Saws are sharpened on Fridays.")
    assert not diagnose(data, reader, corpus={"path": tmp_path}).hypotheses[0].missed
    (tmp_path / "b.txt").write_text(RIGHT)
    assert [passage.id for passage in diagnose(data, reader, corpus={"path": tmp_path}).hypotheses[0].missed] == [
        "b.txt"
    ]


def invention(rng):
    return " ".join("".join(rng.choices("bdfgklmnprstvz", k=7)) for _ in range(4)).capitalize() + "."


def rambles(seen):
    return " ".join([WRONG if NEIGHBOUR in seen else reader(seen), *(invention(seen.rng) for _ in range(12))])


def test_a_dozen_inventions_that_differ_on_each_replay_make_one_hypothesis():
    result = diagnose(case(answer=None), rambles)
    assert causes(result) == ["unsupported_elaboration"]
    assert (len(result.symptoms), len(result.noticed)) == (1, 11)
    assert result.generated < 25


def test_unconfirmed_flags_beside_a_settled_cause_are_noticed_and_cost_nothing():
    result = diagnose(case(BATTERY, answer=None), rambles)
    assert causes(result) == ["noisy_context_fusion"]
    assert len(result.noticed) == 12
    assert result.generated <= 25
    assert result.hypotheses[0].passages == ("battery",)


def test_claim_narrows_the_diagnosis_to_one_symptom():
    result = diagnose(case(BATTERY, answer=f"{WRONG} Shipping is by airship."), rambles, claim="by airship")
    assert [symptom.text for symptom in result.symptoms] == ["Shipping is by airship."]


def test_answers_that_are_cut_off_decide_nothing():
    result = diagnose(case(), lambda seen: Reply(status="cut_off", text="The warranty"))
    assert causes(result) == ["inconclusive"]
    assert result.generated < 15


def test_one_failed_call_makes_the_case_an_error_and_keeps_the_rest():
    result = diagnose(
        case(OLD), lambda s: Reply(status="failed", error="boom") if "Community forum" in s else wrong_with(WRONG)(s)
    )
    assert result.status == "error"
    assert "boom" in result.error
    assert causes(result) == ["stale_source"]


@pytest.mark.parametrize(
    ("cause", "gone", "kept"),
    [
        ("stale_source", True, True),
        ("packing_loss", True, True),
        ("model_prior", False, True),
        ("prompt_pressure", True, None),
    ],
)
def test_the_fix_is_run_and_reported_as_it_went(cause, gone, kept):
    fix = diagnose(*FAULTS[cause][:2]).fix
    assert fix.symptom_gone is gone
    assert fix.facts_kept is kept or not gone
