import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.faithfulness.claims.sentences import sentences
from harness.faithfulness.claims.split import split_claims
from harness.faithfulness.claims.words import content_words


def said(answer):
    return [answer[slice(*draft.span)] for draft in split_claims(answer, "What applies?")]


def texts(answer):
    return [draft.text for draft in split_claims(answer, "What applies?")]


@pytest.mark.parametrize(
    ("answer", "spans"),
    [
        ("All staff get 16 paid weeks from 1 September [1].", ["All staff", "get 16 paid weeks", "from 1 September"]),
        ("You get a full cash refund if it is faulty.", ["You get a full cash refund", "if it is faulty"]),
        ("Staff get 16 weeks and a $500 bonus.", ["Staff get 16 weeks", "and a $500 bonus"]),
        ("The new policy starts on 1 March.", ["The new policy starts on 1 March."]),
        ("The fee is $5, and the limit is 20.", ["The fee is $5", "the limit is 20."]),
        ("Ann, Bo Li, and Cy Roe are the owners.", ["Ann, Bo Li, and Cy Roe are the owners."]),
        ("It was built by Ann, Bo, and Cy and was sold.", ["It was built by Ann, Bo, and Cy", "and was sold"]),
        ("The sources don't say, but it is 100.", ["The sources don't say", "it is 100."]),
        ("首都は東京です。人口は多い。", ["首都は東京です。", "人口は多い。"]),
        ("## Leave\n- Paid in full\n2. Taken in one block", ["Paid in full", "Taken in one block"]),
        ("Paris", ["Paris"]),
        ("Leave is paid [1].\n\nSources:\n[1] Staff handbook", ["Leave is paid [1]."]),
        ("What applies?\nLeave is paid.", ["Leave is paid."]),
    ],
)
def test_each_claim_points_at_its_own_words(answer, spans):
    assert said(answer) == spans


@pytest.mark.parametrize(
    ("answer", "claims"),
    [
        ("According to passage 2, leave is **paid** [2].", ["leave is paid."]),
        ("Note: oil the grate (step 4).", ["oil the grate."]),
        ("The figures are based on the passages.", ["The figures are based on the passages."]),
        ("### Basic\n- Price: $5\n- Includes 3 seats", ["Basic: Price: $5", "Basic: Includes 3 seats"]),
        ("- Basic plan\n  - $5 a month\n- Free trial", ["Basic plan: $5 a month", "Free trial"]),
        ("## Key points\n- Free trial", ["Free trial"]),
        ("## Pro is free forever\nAsk for it.", ["Pro is free forever", "Ask for it."]),
        ("The Pro plan is new. It has SSO.", ["The Pro plan is new.", "The Pro plan has SSO."]),
        ("The Pro plan has an add-on. It costs $5.", ["The Pro plan has an add-on.", "It costs $5."]),
        ("# Pro\n## Price\n- $5\n# Solo\n- $3", ["Pro: Price: $5", "Solo: $3"]),
        ("The Pro plan is new. It is wise to ask.", ["The Pro plan is new.", "It is wise to ask."]),
        (
            "| Plan | SSO |\n|-|-|\n| Solo | ❌ |\n| Pro | ✔️ |",
            ["The Solo plan does not have SSO.", "The Pro plan has SSO."],
        ),
        ("Leave is long. (Source: hr.pdf, page 4) Pay is full.", ["Leave is long.", "Pay is full."]),
        ("It is on Monday, but I can't see the time.", ["It is on Monday", "I can't see the time."]),
        ("Eligible staff are:\n- engineers", ["Eligible staff are: engineers"]),
        ("| Plan | Price |\n|---|---|\n| Basic | $5 |", ["For plan Basic, the price is $5."]),
        ("Ann Lee joined early. She runs sales.", ["Ann Lee joined early.", "Ann Lee runs sales."]),
        ("All staff get free lunch.", ["All staff get free lunch.", "Some get free lunch."]),
    ],
)
def test_claims_can_be_read_alone(answer, claims):
    assert texts(answer) == claims


def test_a_sentence_keeps_its_marker_and_survives_hard_wrapping():
    text = "Dr. Lee signs. (Source 2) Every request for leave of any kind must be sent\nto the people team."
    assert [text[slice(*span)] for span in sentences(text)] == [text[:25], text[26:]]


def test_content_words_ignore_inflection_and_function_words():
    assert content_words("The releases weren't approved") == content_words("approving a release")


PIECES = ["All staff get", "16 weeks", "if", "from 1 May", "[1]", "**", "but it", "I do not", "and a", *",. \n-:。#"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, "|", "\n|---|\n"])).map(" ".join))
def test_every_span_lies_within_its_sentence(answer):
    for draft in split_claims(answer, "q"):
        assert 0 <= draft.sentence[0] <= draft.span[0] < draft.span[1] <= draft.sentence[1] <= len(answer)
