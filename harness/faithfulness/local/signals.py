"""Weighs entailment, word coverage and exact checks into the probability that a statement is supported."""

import json
import math
from collections.abc import Sequence
from pathlib import Path

from harness.faithfulness.local.evidence import Context, Statement, Unit, share
from harness.faithfulness.local.inference import Entailed, log_odds
from harness.faithfulness.local.questions import Question

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS: dict[str, float] = json.loads(WEIGHTS_FILE.read_bytes())
"""Written by experiments/benchmarks/judge_fit.py."""


def signals(
    question: Question, statement: Statement, context: Context, used: Sequence[Unit], view: Entailed, likeness: float
) -> dict[str, float]:
    """What is known of a statement, given the sentences `used` as its premise and the model's `view` of them."""
    return {
        "bias": 1.0,
        "entailment": log_odds(view.yes),
        "coverage": share(statement.stems, context.stems),
    }


def probability(found: dict[str, float]) -> float:
    """That a person would call the statement supported, were as many unsupported as supported."""
    return 1 / (1 + math.exp(-sum(WEIGHTS[name] * value for name, value in found.items())))
