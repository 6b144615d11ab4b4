"""Decides whether an answer makes a claim."""

import asyncio
import json
import math
import re
from pathlib import Path

from harness.faithfulness.claims.qualifiers import qualified
from harness.faithfulness.claims.words import negated
from harness.faithfulness.local.disputes import holds
from harness.faithfulness.local.evidence import Context, Statement, Unit
from harness.faithfulness.local.questions import PLAIN_ANSWER, AnswerFinder, Question
from harness.faithfulness.local.verdicts import Verifier
from harness.models.inference import Inference, log_odds
from harness.records.ledger import Match

WEIGHTS_FILE = Path(__file__).with_name("match_weights.json")
WEIGHTS: dict[Match, dict[str, float]] = json.loads(WEIGHTS_FILE.read_bytes())
"""The log odds of `same` and of `other` against `absent`. Written by experiments/benchmarks/judge_fit_matches.py."""

_MOST_READ, _LONG = 3, 16
_REPLY = re.compile(r"(?:it|they|you|that|this|yes|no|because)\b", re.I)
_FIRST: tuple[Match, ...] = ("same", "other", "undecided", "absent")


class Matcher:
    """The answer stands as the context. The question fills in what the answer leaves unsaid."""

    def __init__(self, inference: Inference) -> None:
        self._inference, self._reader, self._verifier = inference, AnswerFinder(inference), Verifier(inference)

    async def match(self, question: Question, text: str, answer: Context) -> Match:
        """`same` if any part of the answer makes the claim, whatever else it says."""
        claim = answer.reworded(Statement(question.restate(text)))
        if settled := await self.settled(question, claim, answer):
            return settled
        read = await self.candidates(question, claim, answer)
        found = await asyncio.gather(*(self._weighed(question, claim, unit) for unit in read))
        return min(found, key=_FIRST.index, default="absent")

    async def settled(self, question: Question, claim: Statement, answer: Context) -> Match | None:
        """The match, if the answer plainly supports or contradicts the claim without help from the question."""
        if any(unit.own.wording == claim.wording for unit in answer.units):
            return "same"
        if question.bare(claim) or all(question.bare(unit.own) for unit in answer.units):
            return None
        verdict = (await self._verifier.verdict(question, claim.text, answer, reply=False)).verdict
        return "same" if verdict == "supported" else "other" if verdict == "contradicted" else None

    async def candidates(self, question: Question, claim: Statement, answer: Context) -> list[Unit]:
        """The first sentence, where a direct reply stands, and those most like the claim, or that hold its value."""
        if len(answer.units) <= _MOST_READ:
            return list(answer.units)
        sought = _hypothesis(question, claim)
        ranked = answer.ranked(sought, (await self._inference.embed([sought.text]))[0])
        value = question.bare(claim)
        order = sorted((unit for unit, _ in ranked), key=lambda unit: not (value and holds(unit.own, value)))
        return list(dict.fromkeys([answer.units[0], *order]))[:_MOST_READ]

    async def signals(self, question: Question, claim: Statement, unit: Unit) -> dict[str, float]:
        """What is known of one sentence as a reply to the question.

        After the question, "Twice a week." contradicts a claim. But so does a sentence about another drug, and one
        with the claim's value seems to entail it. The other signals tell a reply from a change of subject.
        """
        value, hypothesis = question.bare(claim), _hypothesis(question, claim)
        forward, backward, answering = await asyncio.gather(
            self._inference.entails(f"{question.text} {unit.text}", hypothesis.text),
            self._inference.entails(f"{question.text} {claim.text}", unit.own.text),
            self._reader.odds(question, unit),
        )
        lacking = [one for one in claim.values if not (unit.gives(one) or question.gives(one))]
        fresh = [one for one in unit.own.values if not (claim.gives(one) or question.gives(one))]
        unnamed = [one for one in (*question.values, *claim.values) if question.gives(one) and not unit.gives(one)]
        unsaid, added = (hypothesis.stems & question.stems) - unit.stems, unit.own.topic - claim.stems - question.stems
        return {
            "bias": 1.0,
            "entails_claim": log_odds(forward.yes),
            "contradicts_claim": log_odds(forward.no),
            "bears_on_claim": log_odds(max(forward)),
            "entailed_by_claim": log_odds(backward.yes),
            "contradicted_by_claim": log_odds(backward.no),
            "answers_question": min(max(answering, -10), 10),
            "bare_reply": bool(question.bare(unit.own)),
            "opens_as_reply": bool(_REPLY.match(unit.own.text)),
            "long_claim": len(claim.text.split()) > _LONG,
            "replaced_words": math.log1p(min(len(unsaid), len(added))),
            "replaced_name": all(any(one.kind == "name" for one in side) for side in (fresh, unnamed)),
            "holds_value": holds(unit.own, value) if value else bool(claim.values) and not lacking,
            "denial": negated(claim.text) != negated(unit.own.text),
        }

    async def _weighed(self, question: Question, claim: Statement, unit: Unit) -> Match:
        found = await self.signals(question, claim, unit)
        if question.bare(claim) and found["holds_value"]:
            if found["denial"] and not found["replaced_words"] and found["entails_claim"] < 0:
                return "other"
            # A required fact such as "full pay" need not be the answer to a broad question. It only has to be said.
            if not (found["denial"] or question.pointed) and found["contradicted_by_claim"] < 0:
                return "same"
        plain = found["answers_question"] >= PLAIN_ANSWER
        odds: dict[Match, float] = {"absent": 1.0}
        for match, weights in WEIGHTS.items():
            odds[match] = math.exp(sum(weights[name] * value for name, value in found.items()))
        # A shorter reply makes the claim only if it drops no figure and no qualifier.
        narrowed = len(qualified(claim.text)) > 1 and found["entails_claim"] < 0 and not found["bare_reply"]
        if narrowed or not all(unit.gives(value) or question.gives(value) for value in claim.figures):
            del odds["same"]
        elif plain and found["entailed_by_claim"] > 0 and found["holds_value"] and not found["replaced_words"]:
            return "same"  # It follows from the claim, and gives the claim's value as the answer.
        best = max(odds, key=odds.__getitem__)
        return best if odds[best] >= sum(odds.values()) / 2 else "undecided"


def _hypothesis(question: Question, claim: Statement) -> Statement:
    return Statement(f"{question.text} {claim.text}") if question.bare(claim) else claim
