"""Compares one sentence with a claim, as replies to a question: the same, another, or about something else."""

import asyncio
import json
import math
import re
from dataclasses import replace
from pathlib import Path

from harness.faithfulness.claims.qualifiers import qualified
from harness.faithfulness.local.evidence import Context, Statement, Unit
from harness.faithfulness.local.questions import PLAIN_ANSWER, Question, answer_odds
from harness.models.inference import Inference, log_odds
from harness.records.ledger import Match
from harness.text.words import negated

WEIGHTS_FILE = Path(__file__).with_name("match_weights.json")
WEIGHTS: dict[str, dict[Match, dict[str, float]]] = json.loads(WEIGHTS_FILE.read_bytes())
"""By form, the log odds of `same` and of `other` against `absent`. Written by judge_fit_matches.py."""
_MOST_READ, _MOST_HOLDING = 3, 5
_REPLY = re.compile(r"(?:it|they|you|that|this|yes|no|because)\b", re.I)


async def matches(question: Question, claim: Statement, context: Context) -> dict[Unit, Match]:
    """Of the first sentence, where a direct reply stands, those most like the claim, and those that hold its value."""
    value, ranked = question.bare(claim), await context.ranked(_hypothesis(question, claim))
    likely = list(dict.fromkeys([context.units[0], *ranked]))[:_MOST_READ]
    read = likely + [unit for unit in ranked if value and unit.own.holds(value)][:_MOST_HOLDING]
    shown = (_about(question, unit, context) if value else unit for unit in read)
    found = await asyncio.gather(*(match(context.inference, question, claim, unit) for unit in shown))
    return dict(zip(read, found, strict=True))


async def match(inference: Inference, question: Question, claim: Statement, unit: Unit) -> Match:
    """A match that is less likely than not is `undecided`."""
    if unit.own.wording == claim.wording or question.offers(claim, unit.own):
        return "same"
    form, found = await signals(inference, question, claim, unit)
    odds: dict[Match, float] = {"absent": 1.0}
    for label, weights in WEIGHTS[form].items():
        odds[label] = math.exp(sum(weight * found[name] for name, weight in weights.items()))
    # A shorter reply makes the claim only if it drops no figure and no qualifier.
    narrowed = len(qualified(claim.text)) > 1 and found["entails_claim"] < 0 and form == "sentence"
    if narrowed or question.lacks(unit.lacks(claim.values if question.bare(claim) else claim.figures)):
        del odds["same"]
    elif found["answers_question"] >= PLAIN_ANSWER and found["entailed_by_claim"] > 0 and found["holds_value"]:
        return "same"  # It follows from the claim, and gives the claim's value as the answer.
    best = max(odds, key=odds.__getitem__)
    return best if odds[best] >= sum(odds.values()) / 2 else "undecided"


async def signals(
    inference: Inference, question: Question, claim: Statement, unit: Unit
) -> tuple[str, dict[str, float]]:
    """The pair's form, `value` if either is a bare value and else `sentence`, and what is known of it.

    After the question, "Twice a week." contradicts a claim. But so does a sentence about another drug, and one
    with the claim's value seems to entail it. The other signals tell a reply from a change of subject.
    """
    # With a bare value for a sentence, what matters is whether the claim gives that as the answer.
    claim, text, own = (unit.own, claim, claim) if question.bare(unit.own) else (claim, unit, unit.own)
    value, hypothesis = question.bare(claim), _hypothesis(question, claim)
    forward, backward, answering = await asyncio.gather(
        inference.entails(f"{question.text} {text.text}", hypothesis.text),
        inference.entails(f"{question.text} {claim.text}", own.text),
        answer_odds(inference, question, text),
    )
    lacking = question.lacks(text.lacks(claim.values))
    fresh, unnamed = question.lacks(claim.lacks(own.values)), text.lacks(question.values)
    mine, theirs = hypothesis.stems - text.stems, own.stems - hypothesis.stems
    return "value" if value else "sentence", {
        "bias": 1.0,
        "entails_claim": log_odds(forward.yes),
        "contradicts_claim": log_odds(forward.no),
        "bears_on_claim": log_odds(max(forward)),
        "entailed_by_claim": log_odds(backward.yes),
        "contradicted_by_claim": log_odds(backward.no),
        "answers_question": min(max(answering, -10), 10),
        "opens_as_reply": bool(question.bare(own) or _REPLY.match(own.text)),
        # Each of the two may put words of its own in the place of the question's.
        "sentence_strays": math.log1p(min(len(mine & question.stems), len(theirs & own.topic - question.stems))),
        "claim_strays": math.log1p(min(len(theirs & question.stems), len(mine & claim.topic - question.stems))),
        "replaced_name": all(any(one.kind == "name" for one in side) for side in (fresh, unnamed)),
        "holds_value": own.holds(value) if value else bool(claim.values) and not lacking,
        "adds_value": bool(fresh),
        "denial": negated(claim.text) != negated(own.text),
    }


def _about(question: Question, unit: Unit, context: Context) -> Unit:
    """A sentence that names nothing, under the question's names if its passage opens with them."""
    opening = next(one for one in context.units if one.passage == unit.passage)
    names = question.names <= opening.stems and question.understood(unit.text)
    return replace(unit, text=f"{names}: {unit.text}") if names else unit


def _hypothesis(question: Question, claim: Statement) -> Statement:
    return Statement(f"{question.text} {claim.text}") if question.bare(claim) else claim
