"""Gives one statement its verdict."""

import asyncio
import re
from collections.abc import Sequence

from harness.faithfulness.local.arithmetic import worked_out
from harness.faithfulness.local.edits import limits
from harness.faithfulness.local.evidence import Context, Statement, Unit, readable
from harness.faithfulness.local.matching import matches
from harness.faithfulness.local.questions import PLAIN_ANSWER, Question, answer_odds
from harness.faithfulness.local.siblings import misplaced, own_records
from harness.faithfulness.local.support import SURE, Dispute, Examination, examine, probability, signals
from harness.records.ledger import Claim, Verdict
from harness.text.values import Value, states
from harness.text.words import content_words, negated, words

SUPPORTED, AMBIGUOUS = 0.45, 0.3
_ROUNDED = re.compile(r"\b(?:about|around|roughly|approximately|nearly|almost|over|under|than|least|up to) $", re.I)
_DENIED: dict[Verdict, dict[str, object]] = {
    "supported": {"verdict": "contradicted", "reason": "The evidence says yes.", "support": None, "conflicts": ()},
    "contradicted": {"verdict": "supported", "reason": "The evidence says no.", "exact": False},
}


async def verdict(question: Question, text: str, context: Context, reply: bool = False) -> Claim:
    """A `reply` is the direct answer to the question, so it may be a bare value."""
    if not context.units:
        return Claim(text=text, verdict="not_found", reason="The context is empty.")
    if question.denied_by(text):  # The model reads a statement better than "It is not true that ...".
        asked = await verdict(question, question.proposition or "", context)
        if asked.verdict in _DENIED:
            return asked.model_copy(update=_DENIED[asked.verdict])
    statement = Statement(readable(question.restate(text)))
    if claim := worked_out(question, statement, context):
        return claim
    # A reference answer may be a bare value too.
    bare = (reply and question.bare(statement)) or (len(context.units) == 1 and question.bare(context.units[0].own))
    context = own_records(question, statement, context)
    statement = context.reworded(statement)
    return await (_replied if bare else _stated)(question, statement, context)


async def _replied(question: Question, statement: Statement, context: Context) -> Claim:
    """A bare value is supported by a sentence that gives it as the answer to this question."""
    found = await matches(question, statement, context)
    disputes = [Dispute.between(statement, unit) for unit, match in found.items() if match == "other"]
    value = question.bare(statement)
    if agreeing := [unit for unit, match in found.items() if match == "same" and (not value or unit.holds(value))]:
        return misplaced(question, statement, agreeing, list(found), ()) or _supported(statement, agreeing, disputes)
    unanswered = Claim(text=statement.text, verdict="not_found", reason="No passage gives this as the answer.")
    return _contradicted(statement, disputes) or unanswered


async def _stated(question: Question, statement: Statement, context: Context) -> Claim:
    """The weights decide, unless a figure has no source, a word is changed, or the evidence is for something else."""
    found = await examine(question, statement, context)
    lacking = [value for value in statement.figures if not _accounted(value, question, statement, context, found)]
    fault = f"No passage gives {lacking[0].text}." if lacking else found.edit
    if not (statement.stems or found.alone):
        fault = "It cannot be read without knowing what it replies to."
    support = 0.0 if fault else round(probability(signals(question, statement, context, found)), 3)
    # Shared words cannot outweigh a sentence that says otherwise, where the model is seldom wrong.
    if support >= SUPPORTED and not (found.disputes and statement.short and found.view.yes < 0.5):
        if claim := misplaced(question, statement, found.used, found.closest, [one.unit for one in found.disputes]):
            return claim
        fault = await _limited(question, statement, found.used, context)
        fault = fault or await _borrowed(question, statement, found.used, context)
        if not fault:
            return _supported(statement, found.used, found.disputes, support)
        # "Full-time employees" are fewer than employees, but "hotel guests" may be all the guests.
        support = AMBIGUOUS if statement.stems <= found.used[0].stems else 0.0
    doubt: Verdict = "ambiguous" if support >= AMBIGUOUS else "not_found"
    unproven = Claim(text=statement.text, verdict=doubt, reason=fault or _gap(statement, found.used), support=support)
    return _contradicted(statement, found.disputes) or unproven


async def _limited(question: Question, statement: Statement, used: Sequence[Unit], context: Context) -> str | None:
    """The fault of a statement that drops a limit which all its evidence has, and which nothing implies."""
    said, dropped = content_words(" ".join((statement.text, *question.subjects))), {}
    for unit in used:
        for limit, limited in limits(statement, unit):
            if content_words(limit) - said and (await context.inference.entails(statement.text, limited)).yes < 0.5:
                dropped[unit] = f'{unit.passage} says this only with the words "{limit}".'
    return dropped[used[0]] if dropped.keys() == set(used) else None


async def _borrowed(question: Question, statement: Statement, used: Sequence[Unit], context: Context) -> str | None:
    """The fault of an answer that is taken from a sentence about another product, policy or drug."""
    subject = question.stems & statement.stems | (set() if statement.names else question.names)
    holder = max(used, key=lambda unit: len((statement.stems - question.stems) & unit.stems))
    unsaid = subject.difference(*(unit.stems for unit in context.units if unit.passage == holder.passage))
    prose = not (holder.record or question.bare(holder.own) or re.search(r"[<|={]", holder.own.text))
    if not (unsaid and question.factual and statement.short) or not prose:
        return None
    mine, theirs = await asyncio.gather(*(answer_odds(context.inference, question, one) for one in (statement, holder)))
    # A sentence that only has a synonym for the subject follows from the statement.
    synonym = (await context.inference.entails(statement.text, holder.own.text)).yes >= SURE
    elsewhere = question.names_another(holder) or (mine >= PLAIN_ANSWER and theirs <= 0 and not synonym)
    return f"{holder.passage} says this of something else." if elsewhere else None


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
    reason = f"Follows from {', '.join(sources)}." + (f" {conflicts[0].passage} says otherwise." if conflicts else "")
    evidence = tuple(unit.evidence for unit in used)
    return Claim(
        text=statement.text, verdict="supported", reason=reason, evidence=evidence, conflicts=conflicts, support=support
    )


def _contradicted(statement: Statement, disputes: Sequence[Dispute]) -> Claim | None:
    if not (disputes := [one for one in disputes if one.exact] or disputes):
        return None
    evidence, first = tuple(one.unit.evidence for one in disputes), disputes[0]
    return Claim(text=statement.text, verdict="contradicted", reason=first.reason, evidence=evidence, exact=first.exact)


def _gap(statement: Statement, used: Sequence[Unit]) -> str:
    unsaid = statement.stems.difference(*(unit.stems for unit in used))
    lacking = [word for word in dict.fromkeys(words(statement.text)) if content_words(word) & unsaid]
    closest = f"The closest passage, {used[0].passage}, "
    return closest + (f"says nothing of: {', '.join(lacking[:6])}." if lacking else "does not say this.")
