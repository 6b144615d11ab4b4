"""Compares one sentence with a claim, as replies to a question: the same, another, or about something else."""

import asyncio
import json
import math
import re
from pathlib import Path

from harness.faithfulness.claims.qualifiers import qualified
from harness.faithfulness.claims.words import negated
from harness.faithfulness.local.evidence import Context, Statement, Unit
from harness.faithfulness.local.questions import PLAIN_ANSWER, AnswerFinder, Question
from harness.models.inference import Inference, log_odds
from harness.records.ledger import Match

WEIGHTS_FILE = Path(__file__).with_name("match_weights.json")
WEIGHTS: dict[str, dict[Match, dict[str, float]]] = json.loads(WEIGHTS_FILE.read_bytes())
"""By `form`, the log odds of `same` and of `other` against `absent`. Written by judge_fit_matches.py."""

_MOST_READ, _MOST_HOLDING, _LONG = 3, 5, 16
_REPLY = re.compile(r"(?:it|they|you|that|this|yes|no|because)\b", re.I)


class Matcher:
    """The question fills in what the claim or the sentence leaves unsaid."""

    def __init__(self, inference: Inference) -> None:
        self._inference, self._reader = inference, AnswerFinder(inference)

    async def matches(self, question: Question, claim: Statement, context: Context) -> dict[Unit, Match]:
        """The match of each sentence that is worth reading."""
        read = await self.candidates(question, claim, context)
        return dict(zip(read, await asyncio.gather(*(self.match(question, claim, unit) for unit in read)), strict=True))

    async def candidates(self, question: Question, claim: Statement, context: Context) -> list[Unit]:
        """The first sentence, where a direct reply stands, those most like the claim, and those that hold its value."""
        value, ranked = question.bare(claim), await context.ranked(_hypothesis(question, claim))
        holding = [unit for unit in ranked if value and unit.own.holds(value)]
        likely = list(dict.fromkeys([*context.units[:1], *ranked]))
        return list(dict.fromkeys([*likely[:_MOST_READ], *holding[:_MOST_HOLDING]]))

    async def match(self, question: Question, claim: Statement, unit: Unit) -> Match:
        """A match that is less likely than not is `undecided`."""
        if unit.own.wording == claim.wording or question.offers(claim, unit.own):
            return "same"
        found = await self.signals(question, claim, unit)
        odds: dict[Match, float] = {"absent": 1.0}
        for match, weights in WEIGHTS[form(question, claim, unit)].items():
            odds[match] = math.exp(sum(weights[name] * value for name, value in found.items()))
        # A shorter reply makes the claim only if it drops no figure and no qualifier.
        narrowed = len(qualified(claim.text)) > 1 and found["entails_claim"] < 0 and not question.bare(unit.own)
        needed = claim.values if question.bare(claim) else claim.figures
        if narrowed or not all(unit.gives(value) or question.gives(value) for value in needed):
            del odds["same"]
        elif found["answers_question"] >= PLAIN_ANSWER and found["entailed_by_claim"] > 0 and found["holds_value"]:
            return "same"  # It follows from the claim, and gives the claim's value as the answer.
        best = max(odds, key=odds.__getitem__)
        return best if odds[best] >= sum(odds.values()) / 2 else "undecided"

    async def signals(self, question: Question, claim: Statement, unit: Unit) -> dict[str, float]:
        """What is known of one sentence as a reply to the question.

        After the question, "Twice a week." contradicts a claim. But so does a sentence about another drug, and one
        with the claim's value seems to entail it. The other signals tell a reply from a change of subject.
        """
        text: Statement = unit
        own = unit.own
        if question.bare(own):  # What matters then is whether the claim gives that value as the answer.
            claim, text, own = own, claim, claim
        value, hypothesis = question.bare(claim), _hypothesis(question, claim)
        forward, backward, answering = await asyncio.gather(
            self._inference.entails(f"{question.text} {text.text}", hypothesis.text),
            self._inference.entails(f"{question.text} {claim.text}", own.text),
            self._reader.odds(question, text),
        )
        lacking = [one for one in claim.values if not (text.gives(one) or question.gives(one))]
        fresh = [one for one in own.values if not (claim.gives(one) or question.gives(one))]
        unnamed = [one for one in (*question.values, *claim.values) if question.gives(one) and not text.gives(one)]
        mine, theirs = hypothesis.stems - text.stems, own.stems - hypothesis.stems
        return {
            "bias": 1.0,
            "entails_claim": log_odds(forward.yes),
            "contradicts_claim": log_odds(forward.no),
            "bears_on_claim": log_odds(max(forward)),
            "entailed_by_claim": log_odds(backward.yes),
            "contradicted_by_claim": log_odds(backward.no),
            "answers_question": min(max(answering, -10), 10),
            "opens_as_reply": bool(question.bare(own) or _REPLY.match(own.text)),
            "long_claim": len(claim.text.split()) > _LONG,
            # Each of the two may put words of its own in the place of the question's.
            "sentence_strays": math.log1p(min(len(mine & question.stems), len(theirs & own.topic - question.stems))),
            "claim_strays": math.log1p(min(len(theirs & question.stems), len(mine & claim.topic - question.stems))),
            "replaced_name": all(any(one.kind == "name" for one in side) for side in (fresh, unnamed)),
            "holds_value": own.holds(value) if value else bool(claim.values) and not lacking,
            "adds_value": bool(fresh),
            "denial": negated(claim.text) != negated(own.text),
        }


def form(question: Question, claim: Statement, unit: Unit) -> str:
    """Which weights apply."""
    return "value" if question.bare(claim) or question.bare(unit.own) else "sentence"


def _hypothesis(question: Question, claim: Statement) -> Statement:
    return Statement(f"{question.text} {claim.text}") if question.bare(claim) else claim
