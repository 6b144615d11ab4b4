"""Gives one statement its verdict."""

import asyncio
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

from harness.faithfulness.claims.framing import reported
from harness.faithfulness.claims.words import DISCOURSE, content_words, negated, words
from harness.faithfulness.local.arithmetic import worked_out
from harness.faithfulness.local.disputes import UNIVERSAL, Dispute, dispute, holds, rivals, same_value
from harness.faithfulness.local.edits import Edit, edit
from harness.faithfulness.local.evidence import Context, Statement, Unit, premise, readable, share, units
from harness.faithfulness.local.lending import Lending
from harness.faithfulness.local.population import overreach
from harness.faithfulness.local.questions import AnswerFinder, Question
from harness.faithfulness.local.siblings import misplaced, own_records
from harness.faithfulness.local.signals import probability, signals
from harness.faithfulness.values import Value
from harness.models.inference import Entailed, Inference
from harness.records.ledger import Claim, Verdict
from harness.records.passage import Passage

SUPPORTED = 0.3
AMBIGUOUS = 0.2
_SURE, _STRICT, _VERY_SHORT = 0.9, 0.45, 6
_SAME_PHRASES, _NEAR_COPY = 0.6, 0.75
_ROUNDED = re.compile(r"\b(?:about|around|roughly|approximately|nearly|almost|over|under|than|least|up to) $", re.I)
_NAMED = re.compile(r"\b[A-Z]\w+ $")
_ONE_PERIOD = re.compile(r"1 \w+|12 month")
_NEAR_WORDS, _NEAR_MEANING, _NEAR_PER_PASSAGE = 0.6, 0.8, 2
_UNRELATED, _FEW_WORDS = 0.35, 0.4
"""Below this likeness and this share of known words, no model need read a statement."""
_MOST_NEAR, _MOST_DOUBTERS, _MOST_COMPARED = 8, 3, 24
"""Sentences that are read alone, examined as disputes, and compared by rule. They bound the time that a claim takes."""


@dataclass(frozen=True)
class Examination:
    """What was found for a statement. `used` is its best premise, and `copies` each entail it alone."""

    signals: dict[str, float]
    used: Sequence[Unit]
    copies: Sequence[Unit]
    disputes: Sequence[Dispute]
    fault: str | None
    closest: Sequence[Unit]


class Verifier:
    """Selects evidence from a context of any length, and weighs it."""

    def __init__(self, inference: Inference) -> None:
        self._inference, self._reader = inference, AnswerFinder(inference)
        self._lending = Lending(inference)

    async def context(self, passages: Sequence[Passage]) -> Context:
        """The passages, ready to be searched."""
        found = [unit for passage in passages for unit in units(passage)]
        return Context(found, await self._inference.embed([unit.text for unit in found]))

    async def verdict(self, question: Question, text: str, context: Context, reply: bool = True) -> Claim:
        """A `reply` is the direct answer to the question, so it may be a bare value."""
        statement = Statement(readable(question.restate(text)))
        if not context.units:
            return Claim(text=text, verdict="not_found", reason="The context is empty.")
        whole, context = context, context.only(own_records(question, statement, context.units))
        if claim := worked_out(question, statement, whole):
            return claim.model_copy(update={"text": text})
        if reply and (value := question.bare(statement)):
            return await self._bare(question, statement, value, context)
        if len(whole.units) == 1 and (claim := await self._against_bare(question, statement, context.units[0])):
            return claim
        if question.denied_by(text) and (claim := await self._denial(question, context)):
            return claim.model_copy(update={"text": text})
        statement = context.reworded(Statement(reported(statement.text)))
        found = await self.examine(question, statement, context)
        support = 0.0 if found.fault else probability(found.signals)
        exact = [one for one in found.disputes if one.exact]
        if support >= _needed_support(statement, found) and (found.copies or not exact):
            used = found.copies or await self._needed(statement, found.used)
            wider = await asyncio.gather(*(overreach(self._inference, question, statement, unit) for unit in used))
            if claim := (wider[0] if all(wider) else None) or misplaced(
                question, statement, used, found.closest, [one.unit for one in found.disputes]
            ):
                return claim.model_copy(update={"text": text})
            return _supported(text, used, found.disputes, support)
        if found.disputes:
            return _contradicted(text, exact or found.disputes)
        verdict: Verdict = "ambiguous" if support >= AMBIGUOUS else "not_found"
        reason = found.fault or _gap(statement, found.used)
        return Claim(text=text, verdict=verdict, reason=reason, support=round(support, 3))

    async def examine(self, question: Question, statement: Statement, context: Context) -> Examination:
        """Read each sentence that is close to the statement; if none settles it, several together."""
        ranked = context.ranked(statement, (await self._inference.embed([statement.text]))[0])
        near, closest = _near(statement, ranked), [unit for unit, _ in ranked[:_MOST_COMPARED]]
        if ranked[0][1] < _UNRELATED and share(statement.stems, context.stems) < _FEW_WORDS:
            return Examination(signals(question, statement, context, Entailed(0.0, 0.0)), closest[:1], (), (), None, ())
        # A sentence of which the statement is an edit cannot support it, whatever the model makes of the two.
        edits = {unit: change for unit in near if (change := edit(statement, unit))}
        edited = {unit.passage for unit in edits}
        others = [unit for unit, _ in ranked if unit.passage not in edited]
        alone = [unit for unit in near if unit not in edits] if near else others[: 1 if statement.short else 0]
        read = dict(zip(alone, await asyncio.gather(*(self._entails(u, statement) for u in alone)), strict=True))
        copies = [unit for unit, view in read.items() if view.yes >= _SURE]
        premises = [([unit], view) for unit, view in read.items()]
        borrowed = False
        if others and not copies:
            cover = context.cover(statement, others)
            borrowed = statement.short and await self._lending.borrows(question, statement, cover, context, alone)
            if not borrowed:
                premises.append((cover, await self._together(statement, cover, context, others)))
        used, view = max(premises, key=lambda pair: pair[1].yes, default=([ranked[0][0]], Entailed(0.0, 0.0)))
        fault = None
        if unseen := [one for one in statement.figures if not _accounted(one, question, statement, context, view)]:
            fault = f"No passage gives {unseen[0].text}."
        elif name := _stranger(question, statement, context, used):
            fault = f"No passage names {name.text}."
        elif edits and view.yes < _SURE:
            fault = next(iter(edits.values())).reason
        elif borrowed or (not copies and any(_recast(statement, u, read[u], view) for u in near if u in read)):
            # Shared words cannot vouch for a sentence with another subject, or for a value taken from its neighbour.
            fault = _gap(statement, used)
        disputes = await self._disputes(question, statement, edits, read)
        return Examination(signals(question, statement, context, view), used, copies, disputes, fault, closest)

    async def _denial(self, question: Question, context: Context) -> Claim | None:
        """A bare no is right if the sentences on the subject contradict what is asked, and none bears it out."""
        asked = context.reworded(Statement(question.proposition or ""))
        near = _near(asked, context.ranked(asked, (await self._inference.embed([asked.text]))[0]))
        views = await asyncio.gather(*(self._entails(unit, asked) for unit in near))
        against = [
            u for u, view in zip(near, views, strict=True) if view.no >= _SURE and len(asked.topic - u.stems) < 2
        ]
        return _supported(asked.text, against, [], None) if against and all(view.yes < 0.5 for view in views) else None

    async def _disputes(
        self, question: Question, statement: Statement, edits: Mapping[Unit, Edit], read: Mapping[Unit, Entailed]
    ) -> list[Dispute]:
        doubters = [unit for unit, view in read.items() if view.no >= 0.5][:_MOST_DOUBTERS]
        found = await asyncio.gather(*(dispute(self._inference, question, statement, unit) for unit in doubters))
        edited = [Dispute(unit, change.reason, change.exact) for unit, change in edits.items() if change.contradicts]
        return [*edited, *filter(None, found)]

    async def _together(
        self, statement: Statement, cover: list[Unit], context: Context, ranked: Sequence[Unit]
    ) -> Entailed:
        """The view of the sentences that cover the statement's words, or if need be of a wider choice."""
        view = await self._inference.entails(premise(cover), statement.text)
        # More sentences would only give a short statement more values to borrow.
        if view.yes >= 0.5 or (statement.short and statement.values):
            return view
        wider = context.widened(cover, ranked)
        return max(view, await self._inference.entails(premise(wider), statement.text))

    async def _needed(self, statement: Statement, cover: Sequence[Unit]) -> Sequence[Unit]:
        """A short statement's cover without the passages that only share a word with it."""
        for passage in dict.fromkeys(unit.passage for unit in cover if statement.short):
            rest = [unit for unit in cover if unit.passage != passage]
            if rest and (await self._inference.entails(premise(rest), statement.text)).yes >= 0.5:
                cover = rest
        return cover

    async def _entails(self, unit: Unit, statement: Statement) -> Entailed:
        if unit.own.wording == statement.wording:
            return Entailed(1.0, 0.0)
        return await self._inference.entails(unit.text, statement.text)

    async def _bare(self, question: Question, statement: Statement, value: Statement, context: Context) -> Claim:
        """A bare value is supported by a sentence that gives it as the answer to this question."""
        asked = sorted(context.units, key=lambda unit: -len(question.stems & unit.stems))
        holding = [unit for unit in asked if holds(unit.own, value)]
        near = list(dict.fromkeys([*holding[:_MOST_NEAR], *asked[:3]]))
        given = await asyncio.gather(*(self._reader.value(question, unit) for unit in near))
        agreeing, disputes = [], []
        for unit, other in zip(near, given, strict=True):
            rival = other and _rival(value, other, unit)
            if rival and (rival.exact or negated(unit.own.text) or not holds(unit, value)):
                disputes.append(rival)
            elif unit.own.wording == statement.wording or (holds(unit, value) and (other or question.offers(value))):
                agreeing.append(unit)
        closest = max((share(question.stems, one.unit.stems) for one in disputes), default=0.0)
        sure = await asyncio.gather(*(self._about(question, statement, value, unit, closest) for unit in agreeing))
        if agreeing := list(compress(agreeing, sure)):
            elsewhere = misplaced(question, statement, agreeing, asked[:_MOST_COMPARED], [one.unit for one in disputes])
            return elsewhere or _supported(statement.text, agreeing, disputes, None)
        if disputes:
            return _contradicted(statement.text, disputes)
        return Claim(text=statement.text, verdict="not_found", reason="No passage gives this as the answer.")

    async def _about(self, question: Question, reply: Statement, value: Statement, unit: Unit, rival: float) -> bool:
        """The reader takes any city for the capital, so a sentence with few of the question's words must prove more.

        `rival` is the share of those words in the closest sentence that gives another answer.
        """
        shared = share(question.stems, unit.stems)
        if shared > 0.5 or question.offers(value) or question.bare(unit.own) or unit.own.wording == reply.wording:
            return True
        return (
            rival < shared + 0.5
            and (await self._inference.entails(unit.text, f"{question.text} {value.text}.")).yes >= 0.3
        )

    async def _against_bare(self, question: Question, statement: Statement, unit: Unit) -> Claim | None:
        """A reference answer may be a bare value. It bears on a statement that answers the question."""
        given = question.bare(unit.own)
        if not given or negated(statement.text) or not (value := await self._reader.value(question, statement)):
            return None
        if holds(statement, given) or (same_value(value, given) and all(map(statement.gives, given.figures))):
            return _supported(statement.text, [unit], [], None)
        rival = _rival(value, given, unit)
        return rival and _contradicted(statement.text, [rival])


def _rival(claimed: Statement, given: Statement, unit: Unit) -> Dispute | None:
    if not rivals(claimed, given):
        return None
    return Dispute(unit, f"The evidence gives {given.text}, not {claimed.text}.", bool(given.values and claimed.values))


def _near(statement: Statement, ranked: Sequence[tuple[Unit, float]]) -> list[Unit]:
    """The sentences of each passage that could be a copy of the statement or a rival to it."""
    near: list[Unit] = []
    taken: Counter[str] = Counter()
    texts: set[str] = set()
    for unit, likeness in ranked:
        shared = max(share(statement.topic, unit.stems), share(statement.stems, unit.stems))
        close = likeness >= _NEAR_MEANING or (likeness >= 0.5 and shared >= _NEAR_WORDS)
        room = taken[unit.passage] < _NEAR_PER_PASSAGE and (len(texts) < _MOST_NEAR or unit.text in texts)
        if (close and room) or unit.own.wording == statement.wording:
            texts.add(unit.text)
            near.append(unit)
            taken[unit.passage] += 1
    return near


def _recast(statement: Statement, unit: Unit, alone: Entailed, best: Entailed) -> bool:
    """Whether the statement is this sentence with a word changed, and no summary of several."""
    copied, denied = share(statement.pairs, unit.own.pairs), alone.no >= 0.5
    if best.yes >= 0.5:
        one_for_one = len(statement.stems - unit.stems) == len(unit.own.stems - statement.stems) == 1
        return copied >= _NEAR_COPY and (denied or (one_for_one and best.yes < _SURE))
    return denied and (statement.short or copied >= _SAME_PHRASES)


def _needed_support(statement: Statement, found: Examination) -> float:
    """Without entailment, shared words say little for a denial, a rule for all, or a short statement of fact."""
    short = len(statement.stems) <= _VERY_SHORT or (statement.short and statement.figures)
    exacting = short or negated(statement.text) or UNIVERSAL.search(statement.text)
    return _STRICT if exacting and found.signals["entailment"] < 0 else SUPPORTED


def _stranger(question: Question, statement: Statement, context: Context, used: Sequence[Unit]) -> Value | None:
    """A name that no passage has, in the place of the evidence's own. An abbreviation of that is the same name."""
    others = [one.key for unit in used for one in unit.own.values if one.kind == "name" and not statement.gives(one)]
    spellings = {*others, *("".join(word[0] for word in name.split()) for name in others)}
    copied = others and share(statement.topic, set().union(*(unit.stems for unit in used))) >= _NEAR_COPY
    for name in (one for one in statement.values if one.kind == "name" and copied):
        new = content_words(name.text) - context.stems - question.stems - DISCOURSE
        if new and new == content_words(name.text) and not any(one.startswith(name.key[:2]) for one in spellings):
            return name
    return None


def _accounted(value: Value, question: Question, statement: Statement, context: Context, view: Entailed) -> bool:
    """Whether a figure has a source. An entailed statement may round or deny one, or spell out "a year"."""
    # The 10 of "Windows 10" is part of a name that the question gave.
    named = _NAMED.search(statement.text, 1, value.span[0]) or not question.proposition
    if value.kind == "number" and question.gives(value) and named:
        return True
    derived = _ROUNDED.search(statement.text, 0, value.span[0]) or _ONE_PERIOD.fullmatch(value.key)
    return context.gives(value) or (
        view.yes >= _SURE and bool(derived or question.gives(value) or negated(statement.text))
    )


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
    lacking = [word for word in dict.fromkeys(words(statement.text)) if content_words(word) & statement.stems - said]
    closest = f"The closest passage, {used[0].passage}, "
    return closest + (f"says nothing of: {', '.join(lacking[:6])}." if lacking else "does not say this.")
