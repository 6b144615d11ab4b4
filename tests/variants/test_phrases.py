import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.variants.phrases import key_phrases, phrase_of


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It costs **$12** a month, or 30 **days** free.", ["$12", "30 **days"]),
        (
            "1. Send form DE 428C to the Department of Health and Human Services.",
            ["DE 428C", "Department of Health and Human Services"],
        ),
        ("Set `max_age` or pass --no-cache, then see example.org/help.", ["max_age", "--no-cache", "example.org/help"]),
        ("They pay a “late fee” in the U.S. [3].", ["late fee"]),
        ("It holds 10K rows since 3 March 2024.", ["10K", "3 March 2024"]),
    ],
)
def test_the_phrases_of_a_sentence(text, expected):
    assert [text[slice(*phrase.span)] for phrase in key_phrases(text)] == expected


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("12 months", "It lasts twelve months.", True),
        ("12 months", "It lasts 12 days.", False),
        ("13 years", "You must be 13 or older.", True),
        ("5 days", "Step 5 is optional.", False),
        ("100", "1000 connections, or 100.5", False),
        ("28 September 2010", "It came out on September 28.", True),
        ("28 September 2010", "It came out in 2010.", False),
        ("1986", "She hosted it in 1983-86.", True),
        ("Hurricane King", "Hurricane Easy came first.", False),
        ("miner fee", "Miner fees are small.", True),
        ("miner fee", "Ask a miner. Fees vary.", False),
        ("DE 428C", "Use DE 428T.", False),
        ("十二个月", "保修期为十二个月。", True),
    ],
)
def test_a_phrase_is_found_in_any_spelling_and_in_nothing_else(phrase, text, found):
    assert phrase_of(phrase).within(text) is found


PIECES = [
    "**",
    "$4.50",
    " ",
    "\n",
    "1. ",
    "May 3",
    "Ana Ruiz",
    "`a_b`",
    "[2]",
    "of",
    "and",
    "2010-12",
    "“x y”",
    "é",
    ".",
]


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_phrases_lie_in_their_text_in_order_and_never_overlap(text):
    spans = [phrase.span for phrase in key_phrases(text)]
    ends = [place for span in spans for place in span]
    assert ends == sorted(ends)
    assert all(0 <= start < end <= len(text) for start, end in spans)
