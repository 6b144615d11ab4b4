import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.records.prompt import Prompt
from harness.records.variant import Variant
from harness.report.changes import changes, edits
from harness.report.marks import pieces
from tests.report.examples import CONTEXT, diagnosed


def changed(**fields):
    variant = Variant(id="v", kind="own", description="", **{"passages": CONTEXT} | fields)
    return [(change.action, change.subject) for change in changes(diagnosed(), variant)]


def test_each_kind_of_change_is_named():
    assert changed() == []
    assert changed(passages=CONTEXT[1:]) == [("Removed", "hr-7")]
    assert changed(passages=CONTEXT[:1]) == [("Removed", "6 passages"), ("Kept", "")]
    assert changed(passages=CONTEXT[::-1]) == [("Order", "")]
    assert changed(prompt=Prompt(system="Be brief.")) == [("Edited", "system prompt")]
    assert changed(citations={"1": "hr-12", "2": "hr-12"}) == [("Moved", "citation [1]")]


@pytest.mark.parametrize(("rules", "unit"), [(20, "{} "), (3000, "It is {} weeks. ")])
def test_a_diff_leaves_out_what_is_far_from_the_change(rules, unit):
    filler = " ".join(f"See rule {n}." for n in range(rules))
    found = edits(f"{filler} It is 16 weeks. {filler}", f"{filler} It is 20 weeks. {filler}")
    assert [edit for edit in found if edit[0] != "same"] == [("del", unit.format(16)), ("ins", unit.format(20))]
    assert sum(len(text) for _, text in found) < 200


def test_chinese_is_compared_by_character():
    assert edits("假期十六周", "假期十八周") == [("same", "假期十"), ("del", "六"), ("ins", "八"), ("same", "周")]


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=12), st.lists(st.tuples(st.integers(0, 14), st.integers(0, 14)), max_size=5))
def test_pieces_keep_the_text_and_show_the_last_mark(text, spans):
    found = pieces(text, [(span, number) for number, span in enumerate(spans)])
    last = [max((n for n, (a, b) in enumerate(spans) if a <= place < b), default=None) for place in range(len(text))]
    assert [(letter, piece.mark) for piece in found for letter in piece.text] == list(zip(text, last, strict=True))
