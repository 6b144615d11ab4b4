"""Decides whether an answer makes a claim."""

import asyncio
import re

from harness.faithfulness.claims.qualifiers import VERB
from harness.faithfulness.claims.words import content_words, negated
from harness.faithfulness.local.disputes import UNIVERSAL, holds, rivals, same_value
from harness.faithfulness.local.evidence import Context, Statement, Unit, share
from harness.faithfulness.local.inference import Inference
from harness.faithfulness.local.lending import displaced
from harness.faithfulness.local.questions import Question, Reader
from harness.faithfulness.local.verdicts import Verifier
from harness.records.ledger import Match

_MOST_READ = 4
_ASTRAY = -3.0
"""Below these log odds of answering, a text that holds the value speaks of something else."""


class Matcher:
    """The answer stands as the context. The question fills in what the answer leaves unsaid."""

    def __init__(self, inference: Inference) -> None:
        self._inference, self._reader, self._verifier = inference, Reader(inference), Verifier(inference)

    async def match(self, question: Question, text: str, answer: Context) -> Match:
        """`same` if any part of the answer makes the claim, whatever else it says."""
        claim = Statement(question.restate(text))
        if not answer.units:
            return "absent"
        if value := question.bare(claim):
            return await self._value(question, value, answer)
        verdict = await self._verifier.verdict(question, claim.text, answer, reply=False)
        if verdict.verdict == "supported":
            return "same"
        if verdict.verdict == "contradicted":
            return "other"
        mine = await self._reader.value(question, claim)
        if mine and mine.stems <= question.stems and " or " not in question.text:
            mine = None  # The reader picked words of the question, which every answer shares.
        replies = await self._replies(question, answer) if mine else []
        for unit, value in replies:
            if mine and same_value(mine, value) and await self._shortens(question, claim, unit):
                return "same"
        if mine and any(_rivals(mine, value, unit) for unit, value in replies):
            return "other"
        return "undecided" if verdict.verdict == "ambiguous" else "absent"

    async def _value(self, question: Question, value: Statement, answer: Context) -> Match:
        holding = [unit.own for unit in answer.units if holds(unit.own, value)]
        if any(not negated(own.text) for own in holding):
            astray = (
                question.pointed
                and question.fits(value)
                and await self._reader.best_odds(question, answer.units) < _ASTRAY
            )
            return "absent" if astray and not any(map(question.bare, holding)) else "same"
        views = await asyncio.gather(*(self._inference.entails(own.text, f"{value.text}.") for own in holding))
        if holding:
            only_denies = all(len(own.stems - question.stems - value.stems) <= 1 for own in holding)
            return "other" if only_denies or all(view.no > 0.5 for view in views) else "same"
        replies = await self._replies(question, answer)
        if any(same_value(value, given) for _, given in replies):
            return "same"
        return "other" if any(_rivals(value, given, unit) for unit, given in replies) else "absent"

    async def _replies(self, question: Question, answer: Context) -> list[tuple[Unit, Statement]]:
        """The sentences that answer the question, each with what it gives."""
        first, *rest = answer.units
        asked = [unit for unit in rest if question.stems & unit.stems]
        read = [first, *sorted(asked, key=lambda unit: -len(question.stems & unit.stems))[:_MOST_READ]]
        given = await asyncio.gather(*(self._reader.value(question, unit) for unit in read))
        return [(unit, value) for unit, value in zip(read, given, strict=True) if value]

    async def _shortens(self, question: Question, claim: Statement, unit: Unit) -> bool:
        """Whether a sentence with the claim's answer only leaves out what does not limit the claim."""
        if negated(claim.text) != negated(unit.own.text):
            return False
        if UNIVERSAL.search(claim.text) and not UNIVERSAL.search(unit.text):
            return False
        if not all(unit.gives(value) or question.gives(value) for value in claim.figures):
            return False
        if question.bare(unit.own):
            return True
        subject, *predicate = re.split(rf"\b{VERB}", claim.text, maxsplit=1)
        if predicate and share(content_words(subject), unit.stems | question.stems) < 0.6:
            return False
        if not displaced(question, claim, unit) and share(unit.own.topic, claim.stems | question.stems) >= 0.75:
            return True
        return (await self._inference.entails(claim.text, unit.own.text)).yes >= 0.5


def _rivals(mine: Statement, value: Statement, unit: Unit) -> bool:
    return rivals(mine, value) and not holds(unit.own, mine)
