import random
import re

import pytest

from harness.variants.phrases import phrase_of
from harness.variants.swaps import denied, other_values


def others(value, query="What is it?", nearby=(), seed=0):
    return list(other_values(phrase_of(value), query, nearby, random.Random(seed)))


@pytest.mark.parametrize(
    ("value", "query", "pattern"),
    [
        ("12 books", "How many books may members borrow?", r"1[01] books"),
        ("£4.50", "What does a day pass cost?", r"£[34]\.\d\d"),
        ("31 March 2031", "When does Plan 7 end?", r"27 (January|February|June) 2031"),
        ("1932", "When did the bridge open?", r"19(29|30|31)"),
        ("Ana Ruiz", "Who signs refunds?", r"\w+ \w+"),
        ("Leeds", "Where is the depot?", r"\w+"),
    ],
)
def test_a_value_gets_another_of_its_sort(value, query, pattern):
    found = others(value, query)
    assert found
    assert all(other != value and re.fullmatch(pattern, other) for other in found)


@pytest.mark.parametrize("seed", range(5))
def test_an_age_stays_believable(seed):
    assert all(14 <= int(age.split()[0]) < 18 for age in others("18 years", seed=seed))


def test_a_product_gets_a_sibling_and_never_a_persons_name():
    nearby = ["Ask Maria Lopez about it. We also sell Cloud Object Storage."]
    assert others("Cloud Block Storage", "Which product do I need?", nearby) == ["Cloud Object Storage"]
    assert others("Watson Discovery", "Which product do I need?", nearby) == []


@pytest.mark.parametrize(
    ("sentence", "opposite"),
    [
        ("Dogs are allowed inside.", "Dogs are not allowed inside."),
        ("Dogs are not allowed inside.", "Dogs are allowed inside."),
    ],
)
def test_a_fact_with_no_value_is_denied(sentence, opposite):
    assert denied(sentence) == opposite
