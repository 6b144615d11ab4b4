"""Tells a real contradiction from a sentence about something else, which entailment models also call one."""

import asyncio
import re
from itertools import islice, product
from typing import NamedTuple

from harness.faithfulness.claims.words import affirmed, negated
from harness.faithfulness.local.evidence import Statement, Unit, share
from harness.faithfulness.local.questions import AnswerFinder, Question
from harness.faithfulness.values import Value, differs, swapped
from harness.models.inference import Inference

UNIVERSAL = re.compile(r"\b(?:all|every(?:one|body)?|any(?:one|body)|always)\b", re.I)
_LIMITED = re.compile(r"\b(?:only|except|solely)\b", re.I)
_SURE = 0.9
_MOST_SWAPS = 3


class Dispute(NamedTuple):
    """A sentence that contradicts a statement. It is `exact` if it gives another value for the same thing."""

    unit: Unit
    reason: str
    exact: bool = False


async def dispute(inference: Inference, question: Question, statement: Statement, unit: Unit) -> Dispute | None:
    """How the sentence contradicts the statement, if it speaks of the same thing and does."""
    view = await inference.entails(unit.text, statement.text)
    lacking = [value for value in statement.values if not unit.gives(value)]
    if view.yes >= 0.5 or any(value.kind == "name" and question.gives(value) for value in lacking):
        return None
    # If the statement follows once it has the sentence's values, then only the values differ.
    others = [[given for given in unit.own.values if displaces(given, value, statement)] for value in lacking]
    for swap in islice(product(*others), _MOST_SWAPS if 0 < len(lacking) <= 2 else 0):
        if (await inference.entails(unit.text, swapped(statement.text, lacking, swap))).yes >= _SURE:
            reason = f"The evidence gives {swap[0].text}, not {lacking[0].text}."
            return Dispute(unit, reason, exact=True)
    universal, limited = UNIVERSAL.search(statement.text), _LIMITED.search(unit.own.text)
    opposed = negated(statement.text) != negated(unit.own.text)
    # What holds for some says nothing of all, unless it holds for them alone.
    if view.no < _SURE or (universal and not (opposed or limited or UNIVERSAL.search(unit.text))):
        return None
    unsaid = statement.topic - unit.stems
    if opposed and (await inference.entails(affirmed(unit.text), affirmed(statement.text))).yes >= _SURE:
        return Dispute(unit, "The evidence says the opposite.")
    if share(statement.topic, unit.stems) >= 0.65 and not unsaid & question.stems:
        denied = opposed and not (unsaid and unit.own.topic - statement.stems)
        reworded = not lacking and (not unsaid or (len(unsaid) == 1 and not (statement.figures or opposed)))
        if denied or reworded or (universal and limited):
            return Dispute(unit, "The evidence says otherwise.")
    if not (question.stems & statement.stems):
        return None
    reader = AnswerFinder(inference)
    mine, theirs = await asyncio.gather(reader.value(question, statement), reader.value(question, unit))
    alike = share(statement.topic, unit.stems) >= 0.5
    if mine and theirs and (rivals(mine, theirs) or (alike and (opposed or not same_value(mine, theirs)))):
        return Dispute(unit, f"The evidence says otherwise: {theirs.text}.")
    return None


def same_value(one: Statement, other: Statement) -> bool:
    """Whether two short answers are one: "$7" and "7 dollars per order", but not "sales staff" and "all staff"."""
    if one.figures and other.figures:
        return holds(one, other) or holds(other, one) or all(map(other.gives, one.figures))
    return bool(UNIVERSAL.search(one.text)) == bool(UNIVERSAL.search(other.text)) and (
        holds(one, other) or holds(other, one)
    )


def rivals(one: Statement, other: Statement) -> bool:
    """Whether two short answers are of one kind, and differ."""
    return bool(one.figures) == bool(other.figures) and not same_value(one, other)


def holds(text: Statement, value: Statement) -> bool:
    """Whether the text has all the figures and words of a short answer."""
    return all(map(text.gives, value.figures)) and value.unfigured <= text.stems


def displaces(given: Value, claimed: Value, statement: Statement) -> bool:
    """Whether a value stands against one of the statement's, and is not itself among them."""
    return differs(given, claimed) and not statement.gives(given)
