import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.cases.cells import parse_cell

TRICKY = st.text("ab '\"\\[]{},\n(=.") | st.text()


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(TRICKY, max_size=5))
def test_every_printed_form_gives_the_list_back(items):
    for cell in (repr(items), json.dumps(items), str(np.array(items, dtype=object))):
        assert parse_cell(cell) == items


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.sampled_from(["[", "{", "['", "[{'a': ", "[D("]), TRICKY)
def test_any_text_is_kept_parsed_or_refused(start, rest):
    try:
        value = parse_cell(start + rest)
    except ValueError as error:
        assert "broken or cut off" in str(error)
    else:
        assert value == start + rest or isinstance(value, list | dict)


@pytest.mark.parametrize("text", ["[1] First passage.", "[sic] he said", "[Title](http://a.test) text", "{name} is"])
def test_prose_that_opens_with_a_bracket_is_text(text):
    assert parse_cell(text) == text


@pytest.mark.parametrize("text", ["['a', 'b", "['a' ... 'z']", "['a', ...]", "[‘a’, ‘b’]", "['a'" + " " * 100_000])
def test_a_damaged_list_is_refused(text):
    with pytest.raises(ValueError, match="cut off"):
        parse_cell(text)


def test_printed_documents_are_read_without_being_run():
    assert parse_cell("[Document(metadata={'page': -1}, page_content='x')]") == [
        {"metadata": {"page": -1}, "page_content": "x"}
    ]
