"""Catches a value taken from a sentence about something else: another product, policy or drug."""

import asyncio
from collections.abc import Sequence

from harness.faithfulness.local.evidence import Context, Statement, Unit, share
from harness.faithfulness.local.questions import PLAIN_ANSWER, AnswerFinder, Question
from harness.models.inference import Inference


class Lending:
    """Entailment models forgive a swapped subject, above all beside a sentence that names the right one."""

    def __init__(self, inference: Inference) -> None:
        self._inference, self._reader = inference, AnswerFinder(inference)

    async def borrows(
        self, question: Question, statement: Statement, cover: Sequence[Unit], context: Context, near: Sequence[Unit]
    ) -> bool:
        """Whether the one sentence that has the statement's answer is about something else."""
        answer = statement.stems - question.stems
        given = [value for value in statement.values if not question.gives(value)]
        holders = [unit for unit in cover if all(map(unit.own.gives, given))]
        unit = max(holders, key=lambda unit: len(answer & unit.stems), default=None)
        if unit is None or not answer or not (given or (question.factual and share(answer, unit.stems) >= 0.6)):
            return False
        if any((answer - unit.stems) & other.stems for other in cover) and not given:
            return False
        if given and unit in near and (await self._inference.entails(unit.text, statement.text)).no >= 0.5:
            return True
        if not (unsaid := displaced(question, statement, unit)):
            return False
        beside = set().union(*(other.stems for other in context.units if other.passage == unit.passage))
        if unsaid <= beside:
            return False
        named_elsewhere = any((unsaid - beside) & other.stems for other in cover)
        view = await self._inference.entails(unit.text, statement.text)
        if view.yes < 0.5:
            return question.factual and (named_elsewhere or len(cover) == 1)
        return await self._other(question, statement, unit, near)

    async def _other(self, question: Question, statement: Statement, unit: Unit, near: Sequence[Unit]) -> bool:
        """Whether a sentence that lacks a word of the subject has another subject, and not a synonym."""
        if not (question.factual and (unsaid := displaced(question, statement, unit))):
            return False
        back, mine, theirs = await asyncio.gather(
            self._inference.entails(statement.text, unit.own.text),
            self._reader.odds(question, statement),
            self._reader.odds(question, unit),
        )
        if back.yes >= 0.9 or mine < PLAIN_ANSWER:
            return False
        # A source that words two sentences alike, but for the subject, means two things by them.
        twin = any(unsaid <= other.stems and share(unit.own.pairs, other.pairs) >= 0.4 for other in near)
        return twin or theirs < 0 or back.no >= 0.5


def displaced(question: Question, statement: Statement, unit: Unit) -> set[str]:
    """The question's words that the statement has and the sentence lacks, if it has words of its own instead."""
    return (statement.stems & question.stems) - unit.stems if unit.own.stems - statement.stems else set()
