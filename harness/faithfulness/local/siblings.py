"""Keeps a value with its own subject, where sources say like things of several: plans, branches, rows of a table.

An entailment model finds "It costs $12" in a sentence about any plan.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from rapidfuzz.distance import Indel, Levenshtein

from harness.faithfulness.claims.words import A_VERB, STOP_WORDS, content_words, words
from harness.faithfulness.local.evidence import Statement, Unit, share
from harness.faithfulness.local.questions import Question
from harness.faithfulness.units import converted
from harness.faithfulness.values import Value, states
from harness.records.ledger import Claim

_JOINT = re.compile(r"[,;] (?:and |but |while |whereas )?| (?:and|but|while|whereas) ")
_LETTER = re.compile(r"(?<=\w )[A-Z]\b|^[A-Z]$")
# Two sources that differ in one of these are two versions of one fact.
_VERSIONS = content_words("old new current previous former earlier later updated revised original now today")
_PARALLEL = 0.6


def own_records(question: Question, statement: Statement, found: Sequence[Unit]) -> list[Unit]:
    """The units without the records that stand beside those which the statement, or else its question, names."""
    names = {unit.record: _marks(unit.record) for unit in found if unit.record}
    common = set.intersection(*names.values()) if len(names) > 1 else set()
    for said in map(_marks, (statement.text, *question.subjects)) if names else ():
        shares = {name: share(marks - common, said) for name, marks in names.items() if (marks - common) & said}
        if shares:
            best = max(shares.values())
            named = {name for name in shares if shares[name] == best}
            fields = {unit.field for unit in found if unit.record in named}
            return [unit for unit in found if unit.record in named or not unit.record or unit.field not in fields]
    return list(found)


def misplaced(
    question: Question, statement: Statement, used: Sequence[Unit], near: Sequence[Unit], against: Sequence[Unit] = ()
) -> Claim | None:
    """The verdict on a statement whose value the evidence gives to something else than it is about."""
    subjects = [_marks(text) for text in (statement.text, *question.subjects)]
    others = [part for unit in dict.fromkeys((*used, *near)) for part in parts(unit)]
    for value in (value for value in statement.values if not question.gives(value)):
        holders = [part for unit in used for part in parts(unit) if any(states(one, value) for one in part.own.values)]
        faults = [_fault(question, statement, subjects, value, holder, others) for holder in holders]
        if faults and all(faults):
            return faults[0]
    for rival in against if not statement.values else ():
        # The statement's own words are what the two disagree on, and no subject.
        if all(_speaks_of(question, subjects[1:], unit, rival, subjects[0]) == rival for unit in used):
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
    clauses = (one.passage, one.span) == (other.passage, other.span)
    return clauses or Indel.normalized_similarity(_pattern(one), _pattern(other)) >= _PARALLEL


def distinct(one: Unit, other: Unit) -> set[str]:
    """The words that tell what one unit is about, beside another."""
    amounts = " ".join(value.text for value in one.own.figures if value.kind != "date")
    return _marks(one.text) - _marks(other.text) - content_words(f"{amounts} {' '.join(A_VERB.findall(one.text))}")


def _speaks_of(
    question: Question, subjects: list[set[str]], holder: Unit, rival: Unit, values: set[str]
) -> Unit | None:
    """Which of two like units the first subject that tells them apart is about. The holder, if they are not alike."""
    mine, theirs = distinct(holder, rival) - values, distinct(rival, holder) - values
    theirs &= _marks(rival.own.text) | question.names
    named = mine & holder.names and theirs & rival.names & question.names
    if not (mine and theirs and (parallel(holder, rival) or (named and holder.own.topic & rival.own.topic))):
        return holder
    deciding = next((said for said in subjects if said & (mine | theirs)), None)
    return None if deciding is None else holder if deciding & mine else rival


def _fault(
    question: Question, statement: Statement, subjects: list[set[str]], value: Value, holder: Unit, others: list[Unit]
) -> Claim | None:
    doubt = None
    for rival in (unit for unit in others if not unit.own.gives(value)):
        rivals = statement.rivals(value, rival.own)
        given = next((one for one in rivals if converted(1, one.unit, value.unit) and not holder.gives(one)), None)
        meant = given and _speaks_of(question, subjects, holder, rival, _marks(f"{value.text} {given.text}"))
        if given and meant == rival:
            reason = f"The evidence gives {given.text}. {value.text} is said of something else."
            evidence = (rival.evidence,)
            return Claim(text=statement.text, verdict="contradicted", reason=reason, evidence=evidence, exact=True)
        if given and not meant and value.kind != "name" and (group := _restriction(holder, rival)):
            reason = f'{holder.passage} gives {value.text} only for "{group}", and {rival.passage} gives {given.text}.'
            doubt = Claim(text=statement.text, verdict="ambiguous", reason=reason, evidence=(holder.evidence,))
    return doubt


def _restriction(holder: Unit, rival: Unit) -> str | None:
    """The one place, apart from their figures, in which two sentences differ, if it says whom or where each is for."""
    mine, theirs = _pattern(holder), _pattern(rival)
    changes = [step for step in Levenshtein.opcodes(mine, theirs) if step.tag != "equal"]
    if (
        not changes
        or changes[-1].src_end - changes[0].src_start > 2
        or changes[-1].dest_end - changes[0].dest_start > 2
    ):
        return None
    before, group = mine[: changes[0].src_start], " ".join(mine[changes[0].src_start : changes[-1].src_end])
    restricts = STOP_WORDS.issuperset(before) or {"for", "in", "on", "at", "to"} & set(before[-2:])
    return group if restricts and content_words(group) - _VERSIONS and not A_VERB.search(group) else None


@lru_cache(maxsize=16_384)
def _pattern(unit: Unit) -> list[str]:
    """Its words, with one sign for every figure."""
    text = unit.own.text
    for value in reversed(unit.own.figures):
        text = f"{text[: value.span[0]]} 0 {text[value.span[1] :]}"
    return words(text)


@lru_cache(maxsize=16_384)
def _marks(text: str) -> set[str]:
    """Its content words, and the letter of a name such as "plan A"."""
    return content_words(text) | set(_LETTER.findall(text))
