"""Gives a claim its risk from the configured rules."""

import re
from collections.abc import Mapping, Sequence

from harness.config.judging import RiskRule
from harness.records.ledger import Risk
from harness.text.values import values


def risk_of(text: str, tags: Mapping[str, str], rules: Sequence[RiskRule]) -> Risk:
    """The risk of the first rule whose every condition holds. Unassigned is high."""
    for rule in rules:
        if (
            rule.tag.items() <= tags.items()
            and (rule.pattern is None or re.search(rule.pattern, text, re.IGNORECASE))
            and (rule.value is None or any(value.kind == rule.value for value in values(text)))
        ):
            return rule.risk
    return "high"
