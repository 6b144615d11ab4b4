import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from harness.report.escape import cell, line, markdown, markdown_block, markdown_table

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
TEXTS = st.lists(st.sampled_from([*"\\`*_[]()<>|~&$#!-+=.:@ \n\t\x1b1a字", "&amp;", "```", "12."]), max_size=12).map(
    "".join
)
seeded = settings(derandomize=True, max_examples=300, deadline=None)


def shown(token):
    assert {child.type for child in token.children} <= {"text"}
    return "".join(child.content for child in token.children).replace("\u2060", "")


@seeded
@given(TEXTS.filter(line))
def test_markdown_shows_text_as_it_is(text):
    opening, paragraph, _ = PARSER.parse(markdown(text))
    assert (opening.type, shown(paragraph)) == ("paragraph_open", line(text))
    cells = [token for token in PARSER.parse(markdown_table(("a", "b"), [(text, "end")])) if token.type == "inline"]
    assert list(map(shown, cells)) == ["a", "b", line(text), "end"]


@seeded
@given(TEXTS)
def test_no_text_closes_its_block(text):
    assert [token.type for token in PARSER.parse(markdown_block(text))] == ["fence"]


def test_mentions_and_addresses_do_not_become_links():
    assert not {"@team", "#12", "https://a", "www.a"} & set(
        markdown("@team #12 https://a www.a").replace("\\", "").split()
    )


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "  =1", "\t1", "＝1"])
def test_a_formula_becomes_text(text):
    assert cell(text) == f"'{text}"


def test_other_cells_are_unchanged():
    assert [cell(value) for value in ("a=b", -1.5, None, "两行\n字")] == ["a=b", -1.5, None, "两行\n字"]
