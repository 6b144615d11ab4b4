from hypothesis import given, settings
from hypothesis import strategies as st

from harness.records.ledger import Evidence
from harness.records.passage import Passage, labelled
from harness.records.prompt import Prompt
from harness.variants.controls import with_blank
from harness.variants.instructions import instructions, replaced
from harness.variants.pieces import cut, sentences_of, text_of

SENTENCES = ["Alpha is first.", "Bravo costs 3 pounds.", "查理在这里。", "Is delta late?", "Echo left!"]


@settings(derandomize=True, max_examples=60)
@given(st.permutations(SENTENCES), st.sets(st.integers(0, 4)), st.sampled_from([" ", "\n", "\n\n"]))
def test_a_cut_takes_the_chosen_sentences_and_no_others(order, chosen, gap):
    passage = Passage(id="p", text=gap.join(order), label="7")
    pieces = [piece for place, piece in enumerate(sentences_of(passage)) if place in chosen]
    gone = {text_of(piece, passage) for piece in pieces}
    left = cut([passage], pieces)
    assert [s for s in order if any(s in p.text for p in left)] == [s for s in order if s not in gone]
    assert all(p.label == "7" and p.text for p in left)


def test_neutral_changes_differ_from_each_other_and_keep_the_order():
    context = labelled(Passage(id=name, text=name) for name in "abc")
    changed = [with_blank(context, repeat, context)[0] for repeat in range(1, 46)]
    assert len(set(changed)) == 45
    assert all([p for p in passages if p in context] == list(context) for passages in changed)


def test_replacing_instructions_keeps_the_frame():
    prompt = Prompt(system="Be bold. Guess if unsure.", user="Notes:\n{context}\n\nQ: {query}\nReply in one line.")
    assert [each.text for each in instructions(prompt)] == ["Be bold.", "Guess if unsure.", "Reply in one line."]
    strict = replaced(prompt, "Use the notes.")
    assert "Guess" not in strict.system
    assert strict.user == "Notes:\n{context}\n\nQ: {query}"


def test_a_cut_leaves_no_empty_step_and_no_scrap():
    passage = Passage(id="p", text="1. Open the portal.\n2. Call before 5 p.m. ET.\n3. Pay the fee.")
    start = passage.text.index("Call")
    (left,) = cut([passage], [Evidence(passage="p", span=(start, start + len("Call before 5 p.m.")))])
    assert left.text == "1. Open the portal.\n3. Pay the fee."
