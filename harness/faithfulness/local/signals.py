"""Weighs entailment, word coverage and exact checks into the probability that a statement is supported."""

import json
import math
from pathlib import Path

from harness.faithfulness.claims.words import DISCOURSE, content_words
from harness.faithfulness.local.evidence import Context, Statement
from harness.faithfulness.local.questions import Question
from harness.models.inference import Entailed, log_odds

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS: dict[str, float] = json.loads(WEIGHTS_FILE.read_bytes())
"""Written by experiments/benchmarks/judge_fit.py."""


def signals(question: Question, statement: Statement, context: Context, view: Entailed) -> dict[str, float]:
    """What is known of a statement, given the model's `view` of its best premise."""
    # "Nineteen km" is not new to a context that says "19 kilometres".
    given = content_words(" ".join(value.text for value in statement.figures if context.gives(value)))
    given -= content_words(" ".join(value.modifier for value in statement.figures))
    unseen = statement.stems - context.stems - question.stems - DISCOURSE - given
    names = [value for value in statement.values if value.kind == "name" and content_words(value.text) & unseen]
    return {
        "bias": 1.0,
        "entailment": log_odds(view.yes),
        "entailment_if_short": log_odds(view.yes) * statement.short,
        "contradiction": log_odds(view.no),
        "unseen_words": math.log1p(len(unseen)),
        "unseen_share": len(unseen) / max(1, len(statement.stems)),
        "unseen_name": float(bool(names)),
    }


def probability(found: dict[str, float]) -> float:
    """That a person would call the statement supported, were as many unsupported as supported."""
    return 1 / (1 + math.exp(-sum(WEIGHTS[name] * value for name, value in found.items())))
