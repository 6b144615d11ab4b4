from hypothesis import given, settings
from hypothesis import strategies as st

from harness.records.passage import Passage, labelled
from harness.records.prompt import Prompt, render


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.sampled_from(["{query}", "{context}", "{text}", "{", "}", "${x}", "a"])).map("".join))
def test_text_is_never_read_as_a_template(text):
    (message,) = render(Prompt(user="{context}|{query}|{other}"), text, [Passage(id="a", text=text)])
    assert message.content == f"[1] {text}|{text}|{{other}}"


def test_surviving_passages_keep_their_labels():
    _, second = labelled([Passage(id="a", text="A"), Passage(id="b", text="B")])
    assert [p.label for p in labelled([Passage(id="c", text="C"), second])] == ["3", "2"]
