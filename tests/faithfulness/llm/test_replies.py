import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.faithfulness.llm import prompt, replies
from harness.faithfulness.llm.tasks import LABELS, Ruling, Task, source

TEXT = "Primary carers get 16 weeks — on “full” pay."
CLAIM = Task("claim", "q", "Carers get 16 weeks.", sources=(source(TEXT),))
SHEET = prompt.write([CLAIM, Task("answer", "q", "Yes."), Task("match", "q", "Yes.", "No.")])
WORDS = st.sampled_from(["c1", "a1", "m1", "p1", "for", "against", "verdict", "reason", "16 weeks", *LABELS["claim"]])
VALUES = st.recursive(
    WORDS | st.text(max_size=8) | st.none() | st.floats(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=4),
    max_leaves=12,
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text() | VALUES.map(lambda value: json.dumps({"c1": value})), st.integers(0, 300))
def test_any_reply_gives_each_task_a_valid_finding_or_a_fault(text, cut):
    results = replies.read(text[:cut], SHEET)
    assert list(results) == list(SHEET.tasks.values())
    for task, result in results.items():
        if isinstance(result, Ruling):
            assert result.label in LABELS[task.kind]
            assert result.label != "supported" or result.backing
            assert all(0 <= quote.start < quote.end <= len(TEXT) for quote in result.backing + result.against)


def test_a_reply_cut_anywhere_gives_the_whole_finding_or_none():
    text = json.dumps({"c1": {"verdict": "supported", "for": {"p1": ["Primary carers", "16 weeks"]}}, "a1": "yes"})
    whole = replies.read(text, SHEET)[CLAIM]
    results = {replies.read(text[:cut], SHEET)[CLAIM] for cut in range(len(text))}
    assert {result for result in results if isinstance(result, Ruling)} == {whole}


def test_a_quote_may_differ_in_case_punctuation_and_gaps():
    text = json.dumps({"c1": {"verdict": "Supported", "for": {"p9": 'primary CARERS ... weeks - on "full" pay'}}})
    quotes = replies.read(text, SHEET)[CLAIM].backing
    assert [TEXT[quote.start : quote.end] for quote in quotes] == ["Primary carers", "weeks — on “full” pay"]


@pytest.mark.parametrize(
    ("passage", "quote", "span"),
    [
        (TEXT, "e", None),
        (TEXT, "imary care", None),
        (TEXT, "6 weeks", None),
        ("Send an e-mail.", "e", None),
        ("Leave is unpaid.", "paid", None),
        ("Unpaid leave follows paid leave.", "paid leave", (21, 31)),
        ("Отпуск неоплачиваемый.", "оплачиваемый", None),
        ("छुट्टी सोलह हफ़्ते है।", "छुट", None),
        ("छुट्टी सोलह हफ़्ते है।", "छुट्टी, सोलह", (0, 11)),
        ("It takes 5 days.", "5", (9, 10)),
        ("育児休暇は16週間です。", "休暇は16週", (2, 8)),
        ("育児休暇は16週間です。", "6週間", None),
        ("请联系HR部门。", "HR", (3, 5)),
        ("ลาคลอดได้สิบหกสัปดาห์", "สิบหก", (9, 14)),
        ("휴가는 16주입니다.", "16주", (4, 7)),
    ],
)
def test_a_quote_consists_of_whole_words(passage, quote, span):
    task = CLAIM._replace(sources=(source(passage),))
    text = json.dumps({"c1": {"verdict": "supported", "for": {"p1": quote}}})
    result = replies.read(text, prompt.write([task]))[task]
    assert (result.backing[0][1:] if isinstance(result, Ruling) else None) == span


def test_two_verdicts_for_one_id_are_a_fault():
    assert isinstance(replies.read('{"c1": "not_found", "c1": "refusal"}', SHEET)[CLAIM], replies.Flaw)


def test_a_verdict_inside_a_string_is_not_read():
    text = json.dumps({"a1": {"verdict": "no", "reason": '{"c1": "refusal"}'}})
    assert all(isinstance(replies.read(text[:cut], SHEET)[CLAIM], replies.Flaw) for cut in range(len(text) + 1))


def test_deep_nesting_is_a_fault():
    assert isinstance(replies.read('{"c1":' + "[" * 100_000, SHEET)[CLAIM], replies.Flaw)
