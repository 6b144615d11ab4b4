"""Keeps a value with its own subject, where sources say like things of several: plans, branches, rows of a table.

An entailment model finds "It costs $12" in a sentence about any plan.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from rapidfuzz.distance import Indel

from harness.faithfulness.local.evidence import Context, Statement, Unit, share
from harness.faithfulness.local.questions import Question
from harness.records.ledger import Claim
from harness.text.units import converted
from harness.text.values import Value, states, stems_of
from harness.text.words import A_VERB, content_words, words

_JOINT = re.compile(r"[,;] (?:and |but |while |whereas )?| (?:and|but|while|whereas) ")
_FIGURE_OR_NAME = re.compile(r"\d[\d.,:]*|\b(?!The )[A-Z]\w+(?: [A-Z]\w+)+")
_LETTER = re.compile(r"(?<=\w )[A-Z]\b|^[A-Z]$")
# Two sources that differ in one of these are two versions of one fact.
_VERSIONS = content_words("old new current previous former earlier later updated revised original now today")
_PARALLEL = 0.6


def own_records(question: Question, statement: Statement, context: Context) -> Context:
    """The context without the records beside those that the statement, or else its question, names or describes."""
    names = {unit.record: _marks(unit.record) for unit in context.units if unit.record}
    held = defaultdict[str, set[str]](set)
    for unit in (unit for unit in context.units if unit.record):
        held[unit.record] |= (unit.own.stems - _marks(unit.field)) & question.stems
    tries = [*((names, text) for text in (statement.text, *question.subjects)), (held, question.text)]
    for marks, text in tries if names else ():
        common = set.intersection(*marks.values()) if len(marks) > 1 else set()
        shares = {name: share(own - common, _marks(text)) for name, own in marks.items() if own - common}
        if best := max(shares.values(), default=0):
            fields = {unit.field for unit in context.units if shares.get(unit.record) == best}
            beside = (unit for unit in context.units if unit.record and shares.get(unit.record) != best)
            return context.without({unit for unit in beside if unit.field in fields})
    return context


def misplaced(
    question: Question, statement: Statement, used: Sequence[Unit], near: Sequence[Unit], against: Sequence[Unit]
) -> Claim | None:
    """The verdict on a statement whose evidence is about something else than it is. `against` contradict it."""
    others = [part for unit in dict.fromkeys((*used, *near)) for part in parts(unit)]
    for value in question.lacks(statement.values):
        holders = [part for unit in used for part in parts(unit) if any(states(one, value) for one in part.own.values)]
        faults = [_fault(question, statement, value, holder, others) for holder in holders]
        if faults and all(faults):
            return faults[0]
    for rival in against if not statement.values else ():
        # The statement's own words are what the two disagree on, and no subject.
        if all(_meant(question, statement, unit, rival, statement.text) == rival for unit in used):
            reason = "The evidence says otherwise, and says this of something else."
            return Claim(text=statement.text, verdict="contradicted", reason=reason, evidence=(rival.evidence,))
    return None


@lru_cache(maxsize=16_384)
def parts(unit: Unit) -> tuple[Unit, ...]:
    """A sentence that gives figures to several things, as one unit for each: "Adults pay $18 and students $11"."""
    pieces = [Statement(piece) for piece in _JOINT.split(unit.own.text)]
    kinds = {piece.figures[-1].kind if piece.figures and piece.topic != piece.stems else None for piece in pieces}
    if len(pieces) == 1 or len(kinds) > 1 or None in kinds:
        return (unit,)
    return tuple(replace(unit, text=" ".join((*unit.setting, piece.text)), own=piece) for piece in pieces)


def parallel(one: Unit, other: Unit) -> bool:
    """Whether two units say a like thing: fields of one name or record, or sentences of one pattern."""
    if one.record or other.record:
        return one.field == other.field or one.record == other.record
    patterns = [words(_FIGURE_OR_NAME.sub("0", unit.own.text)) for unit in (one, other)]
    alike = Indel.distance(*patterns) <= 2 or Indel.normalized_similarity(*patterns) >= _PARALLEL
    return alike or one.evidence == other.evidence


def distinct(one: Unit, other: Unit) -> set[str]:
    """The words that tell what one unit is about, beside another."""
    amounts = stems_of(value for value in one.own.figures if value.kind != "date")
    return _marks(one.text) - _marks(other.text) - amounts - content_words(" ".join(A_VERB.findall(one.text)))


def _meant(question: Question, statement: Statement, holder: Unit, rival: Unit, disputed: str) -> Unit | None:
    """Which of two like units the first subject that tells them apart is about. The holder, if they are not alike."""
    mine, theirs = distinct(holder, rival) - _marks(disputed), distinct(rival, holder) - _marks(disputed)
    theirs &= _marks(rival.own.text) | question.names
    named = mine & holder.names and theirs & rival.names & question.names
    if not (mine and theirs and (parallel(holder, rival) or (named and holder.own.topic & rival.own.topic))):
        return holder
    for said in map(_marks, (statement.text, *question.subjects)):
        if said & (mine | theirs):
            return holder if said & mine else rival
    # Nothing says which is meant. That matters if the two differ in a word for whom or where each is.
    group = re.sub(rf"{A_VERB.pattern}.*?(?= (?:for|in|on|at|to) |$)", "", holder.own.text)
    restricted = max(len(mine), len(theirs)) <= 2 and mine <= _marks(group) - _VERSIONS
    return None if restricted and not holder.record else holder


def _fault(question: Question, statement: Statement, value: Value, holder: Unit, others: list[Unit]) -> Claim | None:
    doubt = None
    for rival in (unit for unit in others if not unit.own.gives(value)):
        alike = [one for one in holder.lacks(statement.rivals(value, rival.own)) if converted(1, one.unit, value.unit)]
        # The name of a record, or of what was asked about, is a subject and no value.
        subjects = _marks(" ".join((rival.record, *question.subjects)))
        alike = [one for one in alike if one.kind != "name" or not content_words(one.text) <= subjects]
        meant = _meant(question, statement, holder, rival, f"{value.text} {alike[0].text}") if alike else holder
        if meant == rival:
            reason = f"The evidence gives {alike[0].text}. {value.text} is said of something else."
            evidence = (rival.evidence,)
            return Claim(text=statement.text, verdict="contradicted", reason=reason, evidence=evidence, exact=True)
        if not meant and value.amount is not None:
            reason = f"{holder.passage} gives {value.text} for one case, and {rival.passage} gives {alike[0].text}."
            doubt = Claim(text=statement.text, verdict="ambiguous", reason=reason, evidence=(holder.evidence,))
    return doubt


@lru_cache(maxsize=16_384)
def _marks(text: str) -> set[str]:
    """Its content words, and the letter of a name such as "plan A"."""
    return content_words(text) | set(_LETTER.findall(text))
