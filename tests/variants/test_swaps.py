import random
import re

import pytest

from harness.variants.swaps import altered


@pytest.mark.parametrize(
    ("sentence", "query", "gone", "pattern"),
    [
        ("Members may borrow 12 books.", "How many books may members borrow?", "12", r"Members may borrow \d+ books\."),
        ("A day pass costs £4.50.", "What does a day pass cost?", "4.50", r"A day pass costs £\d\.\d\d\."),
        ("Plan 7 ends on 31 March 2031.", "When does Plan 7 end?", "March", r"Plan 7 ends on 27 \w+ 2031\."),
        ("The bridge opened in 1932.", "When did the bridge open?", "1932", r"The bridge opened in 19\d\d\."),
        ("Refunds are signed by Ana Ruiz.", "Who signs refunds?", "Ana", r"Refunds are signed by \w+ \w+\."),
        ("The depot is in Leeds.", "Where is the depot?", "Leeds", r"The depot is in \w+\."),
        (
            "The gym is open to night workers only.",
            "Who may use the gym?",
            "night",
            r"The gym is open to \w+ \w+ only\.",
        ),
        ("Dogs are allowed inside.", "Are dogs allowed inside?", "are allowed", r"Dogs are not allowed inside\."),
        ("Dogs are not allowed inside.", "Are dogs allowed inside?", "not", r"Dogs are allowed inside\."),
    ],
)
def test_the_answer_gets_another_value_of_its_type(sentence, query, gone, pattern):
    other = next(altered(sentence, sentence, query, [], random.Random(0)))
    assert gone not in other
    assert re.fullmatch(pattern, other)
