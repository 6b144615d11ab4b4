import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.report.marks import Mark, marked, occurrences
from harness.report.prose import prose

OURS = {"p", "h4", "ul", "ol", "li", "em", "strong", "code", "pre", "blockquote", "br", "hr", "span", "mark"}
OURS |= {"div", "table", "tr", "td"}
PIECES = [
    *"*_`[]()<>|\\!#-&;:\"' \t\n",
    *("a", "é", "字", "🎉", "\r\n", "\n\n", "**", "```", "\n- ", "\n> ", "    ", "](", "|-|\n", "[x]: y", "&amp;"),
    *("<b>", "<div>", "<!--", "<http://z>", "![", "|a|\n|-|\n", "\n===\n"),
]


class Read(HTMLParser):
    """The tags of some HTML, its text, and the text within marks."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.open, self.text, self.marked = set(), [], "", ""
        self.feed(str(html))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.open += [tag] * (tag not in ("br", "hr"))

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.text += data
        self.marked += data * ("mark" in self.open)


def letters(text):
    return re.findall(r"[^\W_]", text)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.integers(0, 60), st.integers(0, 60))
def test_every_letter_is_shown_once_and_marked_where_its_span_says(text, start, length):
    read = Read(prose(text, [Mark((start, start + length), "evidence")]))
    assert read.tags <= OURS
    assert read.open == []
    assert letters(read.text) == letters(text)
    assert letters(read.marked) == letters(text[start : start + length])


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("1. a\n\ntext\n\n7. b", '<li value="7">b</li>'),
        ("Run `a *b*` now", "<code>a *b*</code>"),
        (
            "See [the page](http://x/y).",
            '<span class="link">the page</span> <span class="address">(http://x/y)</span>.',
        ),
        ("True [1](http://x).", 'True [1] <span class="address">(http://x)</span>.'),
        ("True [1].\n\n[1]: http://x", "True [1]."),
        ("|a|\n|-|\n|b|extra|", ">extra</td>"),
        ('{\n  "price": "$5"\n}', '<pre>{\n  "price"'),
        ("From $5 to $6, ~5 or ~6", "From $5 to $6, ~5 or ~6"),
    ],
)
def test_answers_keep_their_numbers_addresses_and_form(text, part):
    assert part in prose(text)


def test_deep_nesting_is_no_error():
    assert Read(prose("> " * 3000 + "deep")).text == "deep"


def test_the_later_of_two_marks_shows():
    html = marked("abc", [Mark((0, 3), "under"), Mark((1, 2), "over")])
    assert re.findall(r'class="(\w+)">(\w)', html) == [("under", "a"), ("over", "b"), ("under", "c")]


def test_a_value_is_marked_only_where_it_stands_whole():
    assert [mark.span for mark in occurrences("12, 2.5, 1,2 or 2. 是2周", "2", "wrong")] == [(16, 17), (20, 21)]
