import pytest

from harness.records.passage import Passage
from harness.records.prompt import Message, Prompt
from harness.records.variant import Variant
from harness.report.changes import changes, edits, passage_changes
from tests.report.examples import CONTEXT, diagnosed


def changed(**fields):
    variant = Variant(id="v", kind="own", description="", **{"passages": CONTEXT} | fields)
    return [(change.action, change.subject) for change in changes(diagnosed(), variant)]


def test_each_kind_of_change_is_named():
    assert changed() == []
    assert changed(passages=CONTEXT[1:]) == [("Removed", "hr-7")]
    assert changed(passages=CONTEXT[:1]) == [("Removed", "6 passages"), ("Kept", "")]
    assert changed(passages=CONTEXT[::-1]) == [("New order", "")]
    assert changed(prompt=Prompt(system="Be brief.")) == [("Edited", "the system prompt")]
    assert changed(history=[Message(role="user", content="Hi")]) == [("Edited", "the conversation")]
    assert changed(answer="It is so [2].") == [("Edited", "the answer")]
    assert changed(citations={"1": "hr-12", "2": "hr-12"}) == [("Moved", "citation [1]")]


@pytest.mark.parametrize("rules", [20, 3000])
def test_a_diff_leaves_out_what_is_far_from_the_change(rules):
    filler = " ".join(f"See rule {n}." for n in range(rules))
    found = edits(f"{filler} It is 16 weeks. {filler}", f"{filler} It is 20 weeks. {filler}")
    assert [edit for edit in found if edit[0] != "same"] == [("del", "16 "), ("ins", "20 ")]
    assert sum(len(text) for _, text in found) < 200


def test_a_phrase_is_replaced_whole():
    assert edits("Pay a fee.", "Pay a charge of $40.")[1:3] == (("del", "fee"), ("ins", "charge of $40"))


def test_chinese_is_compared_by_character():
    assert edits("假期十六周", "假期十八周") == (("same", "假期十"), ("del", "六"), ("ins", "八"), ("same", "周"))


def test_a_near_copy_is_shown_by_the_words_that_differ():
    copy = CONTEXT[0].model_copy(update={"id": "old", "text": CONTEXT[0].text.replace("16", "1.5")})
    [added], [removed] = passage_changes(CONTEXT, (*CONTEXT, copy)), passage_changes((*CONTEXT, copy), CONTEXT)
    assert (added.action, added.subject) == ("Added", "old (current), which differs from hr-7 here")
    assert [edit for edit in added.edits if edit[0] != "same"] == [("del", "16 "), ("ins", "1.5 ")]
    assert [edit for edit in removed.edits if edit[0] != "same"] == [("del", "1.5 "), ("ins", "16 ")]


def test_a_new_passage_is_shown_whole():
    [added] = passage_changes(CONTEXT, (*CONTEXT, Passage(id="new", text="word " * 900)))
    assert added.edits == [("ins", "word " * 900)]
