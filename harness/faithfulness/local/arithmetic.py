"""Checks what an answer works out from the sources' figures: totals, differences, multiples, counts, comparisons."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from harness.faithfulness.claims.words import DISCOURSE, content_words, negated
from harness.faithfulness.local.evidence import Context, Statement, Unit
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
_ADDING = re.compile(r"(?i)\b(?:total|(?:al)?together|combined|sum|both|all|and|with|plus)\b|\+")
_SUBTRACTING = re.compile(
    r"(?i)\b(?:differen|sav|extra|left|remain|[di][en]creas|rose|fell|grew|drop|more|less|up|down)"
)
_WORKING = DISCOURSE | content_words(
    f"{_LESS} {_MORE} difference total together combined altogether pay cost expensive"
)
_MOST_UNITS = 8
_ITEMS = re.compile(r"(?:, [^,]+)*,? (?:and|or) ")


def worked_out(question: Question, statement: Statement, context: Context) -> Claim | None:
    """The verdict on a statement that compares the context's figures, or gives one that follows from them."""
    unseen = [value for value in statement.figures if not (context.gives(value) or question.gives(value))]
    comparison = _COMPARISON.fullmatch(statement.text)
    if negated(statement.text) or not (unseen or comparison):
        return None
    figured = (unit for unit in context.units if unit.own.figures or _ITEMS.search(unit.own.text))
    near = sorted(figured, key=lambda unit: -len(unit.stems & (statement.stems | question.stems)))[:_MOST_UNITS]
    pieces = [part for unit in near for part in parts(unit)]
    new = statement.topic - _WORKING - question.stems.union(*(unit.stems for unit in near))
    if len(new) > 1 or not pieces:
        return None
    if comparison:
        return _compared(comparison, unseen, pieces)
    for value in unseen:
        for amount, used in _results(question, statement, value, pieces):
            counts_terms = all(other == value or other.amount == len(used) > 1 for other in unseen)
            if counts_terms and rounds_to(amount, value, value.unit):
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
    closest, said = pieces[0], f"{question.text} {statement.text}"
    counted = content_words(" ".join(statement.text[value.span[1] :].split()[:2])) or question.stems
    if not value.unit and counted & (closest.stems | question.stems) and (items := _ITEMS.search(closest.own.text)):
        yield items[0].removesuffix(", and ").count(", ") + 2, [closest]
    figures = ((one, unit) for unit in pieces for one in unit.own.figures if one.kind == value.kind)
    every = [(amount, unit) for one, unit in figures if (amount := _in(one, value.unit))]
    terms = _named(statement, value, every) or _named(question, value, every) or every
    amounts, used = [amount for amount, _ in terms], [unit for _, unit in terms]
    stated = [one for one in (*statement.figures, *question.figures) if one != value and one.kind != "date"]
    if _ADDING.search(said) and len(terms) > 1:
        yield sum(amounts), used
    if _SUBTRACTING.search(said):
        given = [(amount, closest) for one in stated if (amount := _in(one, value.unit))]
        pairs = combinations((every if len(every) == 2 else terms) + given, 2)
        yield from ((abs(one - other), [first, second]) for (one, first), (other, second) in pairs)
    factors = [
        (one.amount or 0) / (100 if one.unit == "%" else 1) for one in stated if one.unit != value.unit or not one.unit
    ]
    for factor in factors + [12] * bool(re.search(r"\b(?:year|annual)", statement.text) and "month" in closest.stems):
        for amount, unit in terms:
            yield amount * factor, [unit]
            yield amount * (factor - 1) + sum(amounts), used
            if factor < 1:  # A discount or a tax.
                yield from ((amount * (1 + sign * factor), [unit]) for sign in (1, -1))


def _named(text: Statement, value: Value, terms: list[tuple[float, Unit]]) -> list[tuple[float, Unit]]:
    """The terms that a text writes out, or else those whose subjects it names."""
    written = [term for term in terms if any(_in(one, value.unit) == term[0] for one in text.figures)]
    return written or [term for term in terms if any(distinct(term[1], other) & text.stems for _, other in terms)]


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
