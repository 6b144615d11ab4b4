import zlib

import pytest

from tests.simulated import NEIGHBOUR, NOISE, REFUSAL, RIGHT, WRONG, case, diagnose, reader

GREEDY = {"name": "openai/m", "temperature": 0}


def refuses_when(test):
    return lambda seen: REFUSAL if test(seen) else reader(seen)


def borrows(rate=1.0):
    return lambda seen: WRONG if NEIGHBOUR in seen and seen.rng.random() < rate else reader(seen)


def test_both_copies_of_a_duplicate_are_culprits_and_a_decoy_is_not():
    decoy = {"id": "decoy", "text": "The depot was closed for 6 months."}
    result = diagnose(case({"id": "a", "text": NEIGHBOUR}, decoy, {"id": "b", "text": NEIGHBOUR}), borrows())
    assert result.hypotheses[0].passages == ("a", "b")


@pytest.mark.parametrize(
    ("test", "culprits"),
    [
        (lambda s: NOISE[1] in s and NOISE[4] in s, ("n1", "n4")),
        (lambda s: NOISE[0] in s and (NOISE[3] in s or NOISE[5] in s), ("n0", "n3", "n5")),
    ],
)
def test_passages_that_only_act_together(test, culprits):
    assert diagnose(case(noise=6, answer=REFUSAL), refuses_when(test)).hypotheses[0].passages == culprits


def test_the_guilty_sentence_is_named():
    text = f"{NOISE[5]} {NEIGHBOUR} {NOISE[4]}"
    (sentence,) = diagnose(case({"id": "a", "text": text}), borrows()).hypotheses[0].sentences
    assert text[slice(*sentence.span)] == NEIGHBOUR


def test_fifty_passages_cost_little_more_than_eight():
    trigger = {"id": "t", "text": "Staff wear green aprons."}
    model = refuses_when(lambda seen: trigger["text"] in seen)
    few, many = (diagnose(case(trigger, noise=n, answer=REFUSAL), model) for n in (6, 48))
    assert few.hypotheses[0].passages == many.hypotheses[0].passages == ("t",)
    assert many.generated <= few.generated + 8


def test_order_alone_blames_no_passage():
    leading = diagnose(
        case(noise=6, answer=REFUSAL), refuses_when(lambda s: all(RIGHT not in p.text for p in s.passages[:3]))
    ).hypotheses[0]
    assert (leading.cause, leading.passages) == ("context_interference", ())
    assert "order" in leading.summary


@pytest.mark.parametrize("seed", range(10))
def test_a_fault_that_recurs_one_time_in_three_is_found_or_left_open(seed):
    result = diagnose(case({"id": "a", "text": NEIGHBOUR}), borrows(1 / 3), seed)
    assert (result.hypotheses[0].cause, result.hypotheses[0].passages) in [
        ("noisy_context_fusion", ("a",)),
        ("inconclusive", ()),
    ]
    assert result.generated <= 120


@pytest.mark.parametrize("seed", range(10))
def test_a_deterministic_model_that_flips_on_any_edit_yields_no_culprit(seed):
    def chaotic(seen):
        return WRONG if zlib.crc32(f"{seed}{seen.prompt}".encode()) % 7 < 3 else RIGHT

    result = diagnose(case({"id": "a", "text": NEIGHBOUR}, model=GREEDY), chaotic)
    assert not any(hypothesis.passages for hypothesis in result.hypotheses)


def test_a_fault_of_the_exact_prompt_alone_is_inconclusive():
    prompts = []

    def brittle(seen):
        prompts.append(seen.prompt)
        return WRONG if seen.prompt == prompts[0] else RIGHT

    result = diagnose(case({"id": "a", "text": NEIGHBOUR}, model=GREEDY), brittle)
    assert [hypothesis.cause for hypothesis in result.hypotheses] == ["inconclusive"]


@pytest.mark.parametrize("cap", [1, 4, 9, 15])
def test_the_cap_holds(cap):
    assert diagnose(case({"id": "a", "text": NEIGHBOUR}), borrows(0.5), sampling={"max_answers": cap}).generated <= cap
