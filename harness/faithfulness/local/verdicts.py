"""Gives one statement its verdict."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from harness.faithfulness.claims.words import content_words, words
from harness.faithfulness.local.disputes import Dispute, dispute, holds, same_value
from harness.faithfulness.local.evidence import Context, Statement, Unit, premise, share, units
from harness.faithfulness.local.inference import Entailed, Inference
from harness.faithfulness.local.questions import Question, Reader
from harness.faithfulness.local.signals import probability, signals
from harness.records.ledger import Claim, Verdict
from harness.records.passage import Passage

SUPPORTED = 0.5
AMBIGUOUS = 0.4
_SURE = 0.9
_NEAR_WORDS, _NEAR_MEANING, _NEAR_PER_PASSAGE = 0.6, 0.8, 2


@dataclass(frozen=True)
class Examination:
    """What was found for a statement. `used` is its best premise, and `copies` each entail it alone."""

    signals: dict[str, float]
    used: Sequence[Unit]
    copies: Sequence[Unit]
    disputes: Sequence[Dispute]
    fault: str | None


class Verifier:
    """Selects evidence from a context of any length, and weighs it."""

    def __init__(self, inference: Inference) -> None:
        self._inference, self._reader = inference, Reader(inference)

    async def context(self, passages: Sequence[Passage]) -> Context:
        """The passages, ready to be searched."""
        found = [unit for passage in passages for unit in units(passage)]
        return Context(found, await self._inference.embed([unit.text for unit in found]))

    async def verdict(self, question: Question, text: str, context: Context, reply: bool = True) -> Claim:
        """A `reply` is the direct answer to the question, so it may be a bare value."""
        statement = Statement(question.restate(text))
        if not context.units:
            return Claim(text=text, verdict="not_found", reason="The context is empty.")
        if reply and (value := question.bare(statement)):
            return await self._bare(question, statement, value, context)
        found = await self.examine(question, statement, context)
        support = 0.0 if found.fault else probability(found.signals)
        exact = [one for one in found.disputes if one.exact]
        if support >= SUPPORTED and (found.copies or not exact):
            return _supported(text, found.copies or found.used, found.disputes, support)
        if found.disputes:
            return _contradicted(text, exact or found.disputes)
        verdict: Verdict = "ambiguous" if support >= AMBIGUOUS else "not_found"
        reason = found.fault or _gap(statement, found.used)
        return Claim(text=text, verdict=verdict, reason=reason, support=round(support, 3))

    async def examine(self, question: Question, statement: Statement, context: Context) -> Examination:
        """Read each sentence that is close to the statement; if none settles it, several together."""
        ranked = context.ranked(statement, (await self._inference.embed([statement.text]))[0])
        near = _near(statement, ranked)
        views = await asyncio.gather(*(self._entails(unit, statement) for unit in near))
        copies = [unit for unit, view in zip(near, views, strict=True) if view.yes >= _SURE]
        view, used = max(zip(views, ([unit] for unit in near), strict=True), key=lambda pair: pair[0].yes)
        if not copies and len(cover := context.cover(statement, [unit for unit, _ in ranked])) > 1:
            together = await self._inference.entails(premise(cover), statement.text)
            view, used = (together, cover) if together.yes > view.yes else (view, used)
        supporting = {unit.passage for unit in copies}
        doubters = [u for u, view in zip(near, views, strict=True) if view.no >= 0.5 and u.passage not in supporting]
        disputes = await asyncio.gather(*(dispute(self._inference, question, statement, unit) for unit in doubters))
        lacking = [value.text for value in statement.figures if not context.gives(value)]
        return Examination(
            signals(question, statement, context, used, view, ranked[0][1]),
            used,
            copies,
            [one for one in disputes if one],
            f"No passage gives {lacking[0]}." if lacking and view.yes < _SURE else None,
        )

    async def _entails(self, unit: Unit, statement: Statement) -> Entailed:
        if unit.own.wording == statement.wording:
            return Entailed(1.0, 0.0)
        return await self._inference.entails(unit.text, statement.text)

    async def _bare(self, question: Question, statement: Statement, value: Statement, context: Context) -> Claim:
        """A bare value is supported by a sentence that gives it as the answer to this question."""
        asked = sorted(context.units, key=lambda unit: -len(question.stems & unit.stems))[:3]
        near = list(dict.fromkeys([*(unit for unit in context.units if holds(unit.own, value)), *asked]))
        given = await asyncio.gather(*(self._reader.value(question, unit) for unit in near))
        agreeing, disputes = [], []
        for unit, other in zip(near, given, strict=True):
            if unit.own.wording == statement.wording or (other and same_value(value, other) and holds(unit, value)):
                agreeing.append(unit)
            elif other and not holds(unit, value) and bool(other.figures) == bool(value.figures):
                exact = bool(other.values and value.values)
                disputes.append(Dispute(unit, f"The evidence gives {other.text}, not {value.text}.", exact))
        if agreeing:
            return _supported(statement.text, agreeing, disputes, None)
        if disputes:
            return _contradicted(statement.text, disputes)
        return Claim(text=statement.text, verdict="not_found", reason="No passage gives this as the answer.")


def _near(statement: Statement, ranked: Sequence[tuple[Unit, float]]) -> list[Unit]:
    """The best sentence, and those of each passage that could be a copy of the statement or a rival to it."""
    near: list[Unit] = []
    taken: Counter[str] = Counter()
    for unit, likeness in ranked:
        close = likeness >= _NEAR_MEANING or (likeness >= 0.5 and share(statement.topic, unit.stems) >= _NEAR_WORDS)
        if not near or (close and taken[unit.passage] < _NEAR_PER_PASSAGE) or unit.own.wording == statement.wording:
            near.append(unit)
            taken[unit.passage] += 1
    return near


def _supported(text: str, used: Sequence[Unit], disputes: Sequence[Dispute], support: float | None) -> Claim:
    sources = dict.fromkeys(unit.passage for unit in used)
    conflicts = tuple(one.unit.evidence for one in disputes if one.unit.passage not in sources)
    conflict = f" {conflicts[0].passage} says otherwise." if conflicts else ""
    return Claim(
        text=text,
        verdict="supported",
        reason=f"Follows from {', '.join(sources)}.{conflict}",
        evidence=tuple(unit.evidence for unit in used),
        conflicts=conflicts,
        support=support and round(support, 3),
    )


def _contradicted(text: str, disputes: Sequence[Dispute]) -> Claim:
    evidence = tuple(one.unit.evidence for one in disputes)
    first = disputes[0]
    return Claim(text=text, verdict="contradicted", reason=first.reason, evidence=evidence, exact=first.exact)


def _gap(statement: Statement, used: Sequence[Unit]) -> str:
    said = set().union(*(unit.stems for unit in used))
    lacking = [word for word in dict.fromkeys(words(statement.text)) if content_words(word) - said]
    closest = f"The closest passage, {used[0].passage}, "
    return closest + (f"says nothing of: {', '.join(lacking[:6])}." if lacking else "does not say this.")
