"""Gives one statement its verdict."""

import asyncio
import re
from collections.abc import Sequence

from harness.faithfulness.claims.framing import reported
from harness.faithfulness.claims.words import content_words, negated, words
from harness.faithfulness.local.arithmetic import worked_out
from harness.faithfulness.local.edits import limits
from harness.faithfulness.local.evidence import Context, Statement, Unit, premise, readable
from harness.faithfulness.local.matching import Matcher
from harness.faithfulness.local.questions import PLAIN_ANSWER, AnswerFinder, Question
from harness.faithfulness.local.siblings import misplaced, own_records
from harness.faithfulness.local.support import SURE, Dispute, Examination, examine, probability, signals
from harness.faithfulness.values import Value, states
from harness.models.inference import Inference
from harness.records.ledger import Claim, Verdict

SUPPORTED, AMBIGUOUS = 0.45, 0.3
_ROUNDED = re.compile(r"\b(?:about|around|roughly|approximately|nearly|almost|over|under|than|least|up to) $", re.I)
_OPPOSITE: dict[Verdict, Verdict] = {"supported": "contradicted", "contradicted": "supported"}


class Verifier:
    """Selects evidence from a context of any length, and weighs it."""

    def __init__(self, inference: Inference) -> None:
        self._inference, self._matcher, self._reader = inference, Matcher(inference), AnswerFinder(inference)

    async def verdict(self, question: Question, text: str, context: Context, reply: bool = True) -> Claim:
        """A `reply` is the direct answer to the question, so it may be a bare value."""
        if not context.units:
            return Claim(text=text, verdict="not_found", reason="The context is empty.")
        if question.denied_by(text):  # The model reads a statement better than "It is not true that ...".
            asked = await self.verdict(question, question.proposition or "", context)
            if asked.verdict in _OPPOSITE:
                return asked.model_copy(update={"verdict": _OPPOSITE[asked.verdict], "exact": False, "support": None})
        statement = Statement(readable(question.restate(text)))
        if claim := worked_out(question, statement, context):
            return claim
        # A reference answer may be a bare value too.
        bare = (reply and question.bare(statement)) or (len(context.units) == 1 and question.bare(context.units[0].own))
        context = context.only(own_records(question, statement, context.units))
        statement = context.reworded(Statement(reported(statement.text)))
        return await (self._replied if bare else self._stated)(question, statement, context)

    async def _replied(self, question: Question, statement: Statement, context: Context) -> Claim:
        """A bare value is supported by a sentence that gives it as the answer to this question."""
        found = await self._matcher.matches(question, statement, context)
        disputes = [_dispute(statement, unit) for unit, match in found.items() if match == "other"]
        if agreeing := [unit for unit, match in found.items() if match == "same"]:
            return misplaced(question, statement, agreeing, list(found)) or _supported(statement, agreeing, disputes)
        if disputes:
            return _contradicted(statement, disputes)
        return Claim(text=statement.text, verdict="not_found", reason="No passage gives this as the answer.")

    async def _stated(self, question: Question, statement: Statement, context: Context) -> Claim:
        found = await examine(self._inference, question, statement, context)
        disputes = found.disputes
        lacking = [value for value in statement.figures if not _accounted(value, question, statement, context, found)]
        support = 0.0 if lacking or found.edit else probability(signals(question, statement, context, found))
        if support >= SUPPORTED:
            used = await self._needed(statement, found)
            fault = (
                misplaced(question, statement, used, found.closest, [one.unit for one in disputes])
                or await self._limited(question, statement, used)
                or await self._borrowed(question, statement, used, context)
            )
            if not fault:
                return _supported(statement, used, disputes, round(support, 3))
            return (
                _contradicted(statement, disputes)
                if disputes and fault.verdict != "contradicted" and not fault.evidence
                else fault
            )
        if disputes:
            return _contradicted(statement, disputes)
        reason = f"No passage gives {lacking[0].text}." if lacking else found.edit or _gap(statement, found)
        verdict: Verdict = "ambiguous" if support >= AMBIGUOUS else "not_found"
        return Claim(text=statement.text, verdict=verdict, reason=reason, support=round(support, 3))

    async def _needed(self, statement: Statement, found: Examination) -> Sequence[Unit]:
        """A short statement's joint premise without the passages that only share a word with it."""
        used = found.used
        joint = statement.short and not found.alone
        for passage in dict.fromkeys(unit.passage for unit in used if joint):
            rest = [unit for unit in used if unit.passage != passage]
            if rest and (await self._inference.entails(premise(rest), statement.text)).yes >= 0.5:
                used = rest
        return used

    async def _borrowed(
        self, question: Question, statement: Statement, used: Sequence[Unit], context: Context
    ) -> Claim | None:
        """The verdict on an answer that is taken from a sentence about another product, policy or drug."""
        subject = question.stems & statement.stems | (set() if statement.names else question.names)
        answer = statement.stems - question.stems
        holder = max(used, key=lambda unit: len(answer & unit.stems))
        unsaid = subject.difference(*(unit.stems for unit in context.units if unit.passage == holder.passage))
        if not (unsaid and question.factual and statement.short) or holder.record or question.bare(holder.own):
            return None
        mine, theirs = await asyncio.gather(self._reader.odds(question, statement), self._reader.odds(question, holder))
        # A sentence that has a synonym for the subject follows from the statement.
        synonym = (await self._inference.entails(statement.text, holder.own.text)).yes >= SURE
        if not question.names_another(holder) and (theirs > 0 or mine < PLAIN_ANSWER or synonym):
            return None
        reason = f"{holder.passage} says this of something else."
        return Claim(text=statement.text, verdict="not_found", reason=reason, support=0.0)

    async def _limited(self, question: Question, statement: Statement, used: Sequence[Unit]) -> Claim | None:
        """The verdict on a statement that drops a limit which all its evidence has, and which nothing implies."""
        said, dropped = content_words(" ".join((statement.text, *question.subjects))), {}
        for unit in used:
            for limit, limited in limits(statement, unit):
                unsaid = not content_words(limit) <= said
                if unsaid and (await self._inference.entails(statement.text, limited)).yes < 0.5:
                    dropped[unit] = limit
        if len(dropped) < len(used):
            return None
        reason = f'{used[0].passage} says this only with the words "{dropped[used[0]]}".'
        # "Full-time employees" are fewer than employees, but "hotel guests" may be all the guests.
        verdict: Verdict = "ambiguous" if statement.stems <= used[0].stems else "not_found"
        return Claim(text=statement.text, verdict=verdict, reason=reason)


def _dispute(statement: Statement, unit: Unit) -> Dispute:
    for value in statement.values:
        if not unit.gives(value) and (rivals := statement.rivals(value, unit.own)):
            return Dispute(unit, f"The evidence gives {rivals[0].text}, not {value.text}.", exact=True)
    return Dispute(unit)


def _accounted(value: Value, question: Question, statement: Statement, context: Context, found: Examination) -> bool:
    """Whether a figure has a source. A plain number may be part of a name ("Windows 10"), or of wording ("the two")."""
    if value.kind == "number" and (value.text.isalpha() or (question.gives(value) and not question.proposition)):
        return True
    if any(context.gives(same) for same in statement.figures if states(same, value)):
        return True
    # An entailed statement may round or deny a figure, or spell out "a year".
    derived = _ROUNDED.search(statement.text, 0, value.span[0]) or re.fullmatch(r"1 \w+|12 month", value.key)
    return found.view.yes >= SURE and bool(derived or question.gives(value) or negated(statement.text))


def _supported(
    statement: Statement, used: Sequence[Unit], disputes: Sequence[Dispute], support: float | None = None
) -> Claim:
    sources = dict.fromkeys(unit.passage for unit in used)
    conflicts = tuple(one.unit.evidence for one in disputes if one.unit.passage not in sources)
    conflict = f" {conflicts[0].passage} says otherwise." if conflicts else ""
    return Claim(
        text=statement.text,
        verdict="supported",
        reason=f"Follows from {', '.join(sources)}.{conflict}",
        evidence=tuple(unit.evidence for unit in used),
        conflicts=conflicts,
        support=support,
    )


def _contradicted(statement: Statement, disputes: Sequence[Dispute]) -> Claim:
    disputes = [one for one in disputes if one.exact] or disputes
    evidence, first = tuple(one.unit.evidence for one in disputes), disputes[0]
    return Claim(text=statement.text, verdict="contradicted", reason=first.reason, evidence=evidence, exact=first.exact)


def _gap(statement: Statement, found: Examination) -> str:
    unsaid = statement.stems.difference(*(unit.stems for unit in found.used))
    lacking = [word for word in dict.fromkeys(words(statement.text)) if content_words(word) & unsaid]
    closest = f"The closest passage, {found.used[0].passage}, "
    return closest + (f"says nothing of: {', '.join(lacking[:6])}." if lacking else "does not say this.")
