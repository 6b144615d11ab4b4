"""Word-by-word checks, which need no model."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.faithfulness.local.edits import edit, limits
from harness.faithfulness.local.evidence import Statement, units
from harness.records.passage import Passage

SOURCE = "Under the new lease, most tenants may repaint the walls before the annual inspection by the agent."


def unit(source):
    (found,) = units(Passage(id="p", text=source))
    return found


@pytest.mark.parametrize(("old", "new"), [("most", "all"), ("may", "must"), ("before", "after")])
def test_one_changed_word_in_a_long_sentence_is_named(old, new):
    assert edit(Statement(SOURCE.replace(old, new)), unit(SOURCE)) == f'The evidence says "{old}", not "{new}".'


def test_any_other_word_counts_only_if_the_model_doubts_it():
    changed = Statement(SOURCE.replace("walls", "doors"))
    assert [bool(edit(changed, unit(SOURCE), entailed)) for entailed in (True, False)] == [False, True]


@pytest.mark.parametrize(
    ("statement", "source"),
    [
        ("Guests must not smoke on the terrace.", "Guests may not smoke on the terrace."),
        ("You pay if you cancel after the renewal date.", "You pay if you do not cancel before the renewal date."),
    ],
)
def test_another_wording_is_no_edit(statement, source):
    assert edit(Statement(statement), unit(source)) is None


@pytest.mark.parametrize(
    ("statement", "source", "limited"),
    [
        ("Staff get 16 weeks.", "Primary carers get 16 weeks.", ["Primary carers get 16 weeks."]),
        ("Delivery is free.", "Delivery is free only on Mondays.", ["Delivery is free only on Mondays."]),
        ("The drill has a case.", "A case for the drill bits is included.", ["The drill bits has a case."]),
        ("The average high is 79.", "The average high is 79, and the low only 56.", []),
        ("Nurses must wear a badge.", "Nurses and doctors must wear a badge.", []),
    ],
)
def test_a_dropped_limit_is_put_back(statement, source, limited):
    assert [text for _, text in limits(Statement(statement), unit(source))] == limited


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from([*SOURCE.rstrip(".").split(), "not", "all", "14 days"]), min_size=1, max_size=30))
def test_a_sentence_is_no_edit_of_itself(words):
    for one in units(Passage(id="p", text=" ".join(words))):
        assert edit(one.own, one, entailed=False) is None
