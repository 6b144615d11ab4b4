import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.faithfulness.claims.split import qualifiers, split, split_claims
from harness.text.sentences import sentences
from harness.text.words import blanked, content_words, has_words


def said(answer):
    parts = (part for draft in split_claims(answer, "What applies?") for part in qualifiers(answer, draft) or [draft])
    return [answer[start:end] for start, end in sorted(part.span for part in parts)]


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
        ("Do not copy it. 2. Use a search.", ["Do not copy it.", "Use a search."]),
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
            ["Solo: SSO: No", "Pro: SSO: Yes"],
        ),
        ("Leave is long. (Source: hr.pdf, page 4) Pay is full.", ["Leave is long.", "Pay is full."]),
        ("It is on Monday, but I can't see the time.", ["It is on Monday", "I can't see the time."]),
        ("Eligible staff are:\n- engineers", ["Eligible staff are: engineers"]),
        ("| Plan | Price |\n|---|---|\n| Basic | $5 |", ["Basic: Price: $5"]),
        ("Ann Lee joined early. She runs sales.", ["Ann Lee joined early.", "Ann Lee runs sales."]),
        ("Anyone who is eligible to vote can fill it out.", ["Anyone who is eligible to vote can fill it out."]),
        ("You may serve if you're a **U.S. citizen**.", ["You may serve if you're a U.S. citizen."]),
        (
            "You may not serve if:\n\n1. You are on parole for a crime",
            ["You may not serve if: You are on parole for a crime"],
        ),
        (
            "Pro allows 500 users and is free:\n- Click the button that is marked Upgrade.",
            ["Pro allows 500 users and is free", "Click the button that is marked Upgrade."],
        ),
        ("Take it.\nSource: the label. It is safe at 4000 mg.", ["Take it.", "It is safe at 4000 mg."]),
        ("Sources:\n- hr.pdf\n\nDogs fly.", ["Dogs fly."]),
        ("Run:\n```py\nc = httpx.Client()\nc.get(url)\n```", ["```py\nc = httpx.Client()\nc.get(url)\n```"]),
        ("It is \\(3 \\times 10^{-4}\\) 😊, or $5 to $6.", ["It is 3 ×10^-4, or $5 to $6."]),
        (
            '{"answer": "It is \\"free\\".\\nCaf\\u00e9s pay.", "seats": 4, "sources": [1]}',
            ['It is "free".', "Cafés pay.", "seats: 4"],
        ),
        (
            "Ab dem 1. September gibt es z. B. 16 Wochen. Das gilt für alle.",
            ["Ab dem 1. September gibt es z. B. 16 Wochen.", "Das gilt für alle."],
        ),
    ],
)
def test_claims_can_be_read_alone(answer, claims):
    assert texts(answer) == claims


def test_a_sentence_keeps_its_marker_and_survives_hard_wrapping():
    text = "Dr. Lee signs. (Source 2) Every request for leave of any kind must be sent\nto the people team."
    assert [text[slice(*span)] for span in sentences(text)] == [text[:25], text[26:]]


def test_content_words_ignore_inflection_and_function_words():
    assert content_words("The releases weren't approved") == content_words("approving a release")


@pytest.mark.parametrize(
    ("answer", "claims"),
    [
        ("<think>Most last 1 year.</think>It lasts 3 years.", ["It lasts 3 years."]),
        ("Most last 1 year, so be brief\n</think>\n\nIt lasts 3 years.", ["It lasts 3 years."]),
        ("<think>Most last 1 year. Wait, the", []),
        ("It is wrapped in <think> tags. It lasts.", ["It is wrapped in <think> tags.", "It lasts."]),
        ("It lasts. It ends with </think> as a rule.", ["It lasts.", "It ends with </think> as a rule."]),
    ],
)
def test_thinking_is_no_part_of_the_answer(answer, claims):
    assert texts(answer) == claims


@pytest.mark.parametrize("answer", ["B", "(b)", "The correct answer is B) Mondays.", "**Answer:** B"])
def test_a_letter_is_read_as_its_option(answer):
    assert [draft.text for draft in split_claims(answer, "When?\nA) Sundays\nB) Mondays")] == ["Mondays."]


def test_what_is_no_claim_is_classed():
    answer = (
        "<think>Hm.</think>\n## Fees\n| Plan | Fee |\n|-|-|\n| Pro | $5 |\n\nSources:\n1. [Fees](https://example.org)"
    )
    assert [(aside.kind, answer[slice(*aside.span)][:6]) for aside in split(answer, "q").asides] == [
        ("reasoning", "<think"),
        ("heading", "Fees"),
        ("heading", "| Plan"),
        ("citation", "Source"),
        ("citation", "[Fees]"),
    ]


PIECES = ["All staff get", "16 weeks", "if", "from 1 May", "[1]", "**", "but it", "I do not", "and a", *",. \n-:。#>|"]
PIECES += [
    "\n|---|\n",
    "\n\n",
    "\n```",
    "\n```sh\n",
    "\n- ",
    "\n  1. ",
    "\nSources:",
    "</think>",
    "\n<think>",
    "\r",
    "\n==\n",
]
ANSWERS = st.lists(st.sampled_from(PIECES)).map(" ".join)


@settings(derandomize=True, max_examples=500, deadline=None)
@given(ANSWERS | st.text() | st.dictionaries(st.sampled_from(["answer", "sources", "fee"]), ANSWERS).map(json.dumps))
def test_no_word_falls_between_the_claims_and_the_asides(answer):
    drafts, asides = split(answer, "q")
    for draft in drafts:
        assert 0 <= draft.sentence[0] <= draft.span[0] < draft.span[1] <= draft.sentence[1] <= len(answer)
    left = blanked(answer, [draft.sentence for draft in drafts] + [aside.span for aside in asides])
    numbering_and_escapes = r"\b(?:\d\d?|[a-z])[.)、]|\\n"
    assert not has_words(re.sub(numbering_and_escapes, "", left))
