"""Word-by-word checks, which need no model."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.faithfulness.local.edits import edit
from harness.faithfulness.local.evidence import Statement, units
from harness.records.passage import Passage

SOURCE = (
    "Under the new lease, most tenants may repaint the walls before the annual inspection, and the agent "
    "doesn't charge more than $40 for 2 visits."
)


def found(statement, source=SOURCE):
    (unit,) = units(Passage(id="p", text=source))
    return edit(Statement(statement), unit)


@pytest.mark.parametrize(
    ("old", "new", "reason", "contradicts"),
    [
        ("most", "all", 'The evidence says "most", not "all".', False),
        ("may", "must", 'The evidence says "may", not "must".', False),
        ("before", "after", 'The evidence says "before", not "after".', True),
        ("doesn't", "does", "The evidence says the opposite.", True),
        ("may", "may never", "The evidence says the opposite.", True),
        ("$40", "$45", "The evidence gives $40, not $45.", True),
    ],
)
def test_one_changed_word_in_a_long_sentence_is_named(old, new, reason, contradicts):
    assert found(SOURCE.replace(old, new))[:2] == (reason, contradicts)


def test_a_figure_from_the_other_end_of_the_sentence_is_a_swap():
    source = "The installer needs at least 8 GB of memory and 3 GB of free disk space."
    assert found("The installer needs at least 3 GB of memory.", source).exact


@pytest.mark.parametrize(
    ("statement", "source"),
    [
        ("Guests must not smoke on the terrace.", "Guests may not smoke on the terrace."),
        ("Guests can't smoke on the terrace.", "Guests cannot smoke on the terrace."),
        ("A ticket can only be changed if it is unused.", "A ticket cannot be changed unless it is unused."),
        ("The tablet is taken with food at night.", "The tablet is taken with or without food at night."),
        ("The hall is booked for two weeks each spring.", "The hall is booked for 14 days each spring."),
        ("In June the daily high is 25 degrees on the coast.", "In May the daily high is 19 degrees on the coast."),
        ("The daily dose is 250 mg for children.", "The daily dose is 500 mg for adults and 250 mg for children."),
        ("The firm earned $7 million in 2023.", "The firm earned $5 million in 2022 and $7 million in 2023."),
        ("Take this medicine with food.", "Do not take this medicine without food."),
        ("You pay if you cancel after the renewal date.", "You pay if you do not cancel before the renewal date."),
        ("The blue line runs every 5 minutes at night.", "The red line runs every 9 minutes at night."),
    ],
)
def test_another_wording_or_another_subject_is_no_edit(statement, source):
    assert found(statement, source) is None


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(st.sampled_from([*SOURCE.rstrip(".").split(), "not", "won't", "all", "14 days"]), min_size=1, max_size=30)
)
def test_a_sentence_is_no_edit_of_itself(words):
    for unit in units(Passage(id="p", text=" ".join(words))):
        assert edit(unit.own, unit) is None
