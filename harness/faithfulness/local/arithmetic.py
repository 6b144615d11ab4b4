"""Checks what an answer works out from the sources' figures: totals, differences, multiples, counts, comparisons."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from harness.faithfulness.claims.words import DISCOURSE, content_words, negated
from harness.faithfulness.local.evidence import Statement, Unit
from harness.faithfulness.local.questions import Question
from harness.faithfulness.local.siblings import distinct, parallel, parts
from harness.faithfulness.units import converted
from harness.faithfulness.values import Value, rounds_to
from harness.records.ledger import Claim

_LESS = "less fewer lower smaller shorter cheaper lighter"
_MORE = "more higher larger bigger longer greater heavier further farther taller dearer"
_COMPARISON = re.compile(
    rf"(?P<left>.+?)\b(?P<word>{'|'.join(f'{_LESS} {_MORE}'.split())})\b(?P<what>.*?) than (?P<right>.+)"
)
_DIFFERENCE = "difference save saving extra left remain increase decrease rise rose fall fell grew drop gap additional"
_WORKING = DISCOURSE | content_words(
    f"{_LESS} {_MORE} {_DIFFERENCE} total together combined altogether sum plus come add pay cost price expensive"
)
_ITEMS = re.compile(r"(?:, [^,]+)*,? (?:and|or) ")


def worked_out(question: Question, statement: Statement, unseen: Sequence[Value], near: Sequence[Unit]) -> Claim | None:
    """The verdict on a statement that follows from the figures of the `near` units. `unseen` are in no source."""
    known = set().union(question.stems, *(unit.stems for unit in near))
    figures = content_words(" ".join(value.text for value in statement.figures))
    if negated(statement.text) or len(unseen) > 1 or statement.stems - figures - known - _WORKING:
        return None
    pieces = [part for unit in near for part in parts(unit)]
    if (comparison := _COMPARISON.fullmatch(statement.text)) and (claim := _compared(comparison, unseen, pieces)):
        return claim
    for value in unseen if not comparison else ():
        for amount, used in _results(question, statement, value, pieces):
            if used and rounds_to(amount, value, value.unit):
                return _claim(statement.text, used, holds=True)
    return None


def _compared(comparison: re.Match[str], unseen: Sequence[Value], pieces: Sequence[Unit]) -> Claim | None:
    left, right, said = map(content_words, (comparison["left"], comparison["right"], comparison[0]))
    priced = re.search(r"cheaper|dearer|expensive|cost", comparison[0])
    found = []
    for one, other in permutations(pieces, 2):
        if distinct(one, other) & left and distinct(other, one) & right and parallel(one, other):
            mine, theirs = (
                [v for v in unit.own.figures if v.kind != "date" and v.amount is not None] for unit in (one, other)
            )
            if mine and theirs and (amount := _in(theirs[-1], mine[-1].unit)) is not None:
                gap = (mine[-1].amount or 0) - amount
                holds = gap < 0 if comparison["word"] in _LESS.split() else gap > 0
                holds = holds and all(rounds_to(abs(gap), value, value.unit) for value in unseen)
                fit = len(one.stems & other.stems & said) + bool(priced and mine[-1].kind == "money")
                found.append((fit, holds, [one, other]))
    best = [entry for entry in found if entry[0] == max(fit for fit, *_ in found)]
    measured = best and (best[0][0] or not content_words(comparison["what"]))
    return (
        _claim(comparison[0], best[0][2], holds=best[0][1])
        if measured and len({entry[1] for entry in best}) == 1
        else None
    )


def _results(
    question: Question, statement: Statement, value: Value, pieces: Sequence[Unit]
) -> Iterator[tuple[float, list[Unit]]]:
    """What can be worked out. Any few numbers combine to almost anything, so only those of things named are taken."""
    if not value.unit and pieces:
        yield from _counts(statement, value, pieces)
    terms = [
        (amount, u) for u in pieces for v in u.own.figures if v.kind == value.kind and (amount := _in(v, value.unit))
    ]
    stated = [one for one in (*statement.figures, *question.figures) if one != value and one.kind != "date"]
    for said in (statement, question):
        named = [(a, u) for a, u in terms if any(distinct(u, other) & said.stems for _, other in terms)]
        if named := [(a, u) for a, u in terms if any(_in(one, value.unit) == a for one in said.figures)] or named:
            terms = named
            break
    amounts, used = [amount for amount, _ in terms], [unit for _, unit in terms]
    if len(amounts) > 1:
        yield sum(amounts), used
    given = [amount for one in stated if one.kind == value.kind and (amount := _in(one, value.unit))]
    if statement.stems & content_words(_DIFFERENCE) or re.search(r"\b(?:more|less)\b", statement.text):
        yield from ((abs(one - other), used) for one, other in combinations(amounts + given, 2))
    for times in (one for one in stated if one.amount and (one.unit != value.unit or not one.unit)):
        for amount, unit in terms:
            product = amount * (times.amount or 0) / (100 if times.kind == "percent" else 1)
            yield product, [unit]
            yield product + sum(amounts) - amount, used


def _counts(statement: Statement, value: Value, pieces: Sequence[Unit]) -> Iterator[tuple[float, list[Unit]]]:
    """The items of the closest sentence's list, or the records of its table."""
    closest = pieces[0]
    counted = content_words(" ".join(statement.text[value.span[1] :].split()[:2])) & closest.stems
    if counted and not closest.record and (items := _ITEMS.search(closest.own.text)):
        yield items[0].removesuffix(", and ").count(", ") + 2, [closest]


def _in(value: Value, unit: str) -> float | None:
    comparable = value.amount is not None and bool(value.unit) == bool(unit)
    return converted(value.amount, value.unit, unit) if comparable else None


def _claim(text: str, used: Sequence[Unit], *, holds: bool) -> Claim:
    sources = ", ".join(dict.fromkeys(unit.passage for unit in used))
    return Claim(
        text=text,
        verdict="supported" if holds else "contradicted",
        reason=f"{'Follows' if holds else 'Does not follow'} from the figures in {sources}.",
        evidence=tuple(dict.fromkeys(unit.evidence for unit in used)),
    )
