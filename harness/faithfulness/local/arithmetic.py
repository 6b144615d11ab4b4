"""Checks what an answer works out from the sources' figures: totals, differences, multiples, counts, comparisons."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from harness.faithfulness.local.evidence import Context, Statement, Unit
from harness.faithfulness.local.questions import Question
from harness.faithfulness.local.siblings import distinct, parallel, parts
from harness.records.ledger import Claim
from harness.text.units import converted
from harness.text.values import Value, rounds_to, stems_of
from harness.text.words import DISCOURSE, content_words, negated

_LESS = "less|fewer|lower|smaller|shorter|cheaper|lighter|least|fewest|lowest|smallest|shortest|cheapest|lightest"
_MORE = "more|higher|larger|bigger|longer|greater|heavier|further|taller|most|highest|largest|biggest|longest|heaviest"
_DEGREE = rf"\b(?:(?P<less>{_LESS})|{_MORE})\b"
_COMPARISON = re.compile(rf".+?{_DEGREE}(?P<what>.*?) than (?P<right>\D.+)")
_SUPERLATIVE = re.compile(rf".*\bthe {_DEGREE}(?<=st)(?P<what> \w+|).*(?P<right>)")
_ADDING = re.compile(r"(?i)\b(?:total|(?:al)?together|combined|sum|both|all|and|with|plus)\b|\+")
_SUBTRACTING = re.compile(
    r"(?i)\b(?:differen|sav|extra|left|remain|[di][en]creas|rose|fell|grew|drop|more|less|up|down)"
)
_WORKING = DISCOURSE | content_words(
    f"{_LESS} {_MORE} difference total together combined altogether pay cost expensive"
)
_ITEMS = re.compile(r"(?:, [^,]+)*,? (?:and|or) ")
_MOST_UNITS = 8


def worked_out(question: Question, statement: Statement, context: Context) -> Claim | None:
    """The verdict on a statement that compares the context's figures, or gives one that follows from them."""
    unseen = [value for value in question.lacks(statement.figures) if not context.gives(value)]
    comparison = statement.short and (_COMPARISON.fullmatch(statement.text) or _SUPERLATIVE.fullmatch(statement.text))
    if negated(statement.text) or not (unseen or comparison):
        return None
    figured = (unit for unit in context.units if unit.own.figures or _ITEMS.search(unit.own.text))
    near = sorted(figured, key=lambda unit: -len(unit.stems & (statement.stems | question.stems)))[:_MOST_UNITS]
    pieces = [part for unit in near for part in parts(unit)]
    new = statement.stems.difference(stems_of(statement.figures), _WORKING, question.stems, *(u.stems for u in near))
    if len(new) > 1 or not pieces:
        return None
    if comparison:
        return _compared(statement, comparison, pieces)
    for value in unseen:
        for amount, used in _results(question, statement, value, pieces):
            counts_terms = all(other == value or other.amount == len(used) > 1 for other in unseen)
            if counts_terms and rounds_to(amount, value, value.unit):
                return _claim(statement.text, used, holds=True)
    return None


def _compared(statement: Statement, comparison: re.Match[str], pieces: Sequence[Unit]) -> Claim | None:
    """A superlative is a comparison with all the others. Of several measures, the one that is named counts."""
    right = content_words(comparison["right"])
    priced = re.search(r"cheap|dear|expensive|cost", statement.text)
    measures = {unit: value for unit in pieces for value in _amounts(unit.own)}
    found = defaultdict(list)
    for (one, mine), (other, theirs) in permutations(measures.items(), 2):
        meant = distinct(one, other) & statement.stems - right and (not right or distinct(other, one) & right)
        if meant and parallel(one, other) and one.field == other.field and (amount := _in(theirs, mine.unit)):
            gap = ((mine.amount or 0) - amount) * (-1 if comparison["less"] else 1)
            by = one.lacks(other.lacks(_amounts(statement)))
            fit = len(one.stems & other.stems & statement.stems) + bool(priced and mine.kind == "money")
            found[fit].append((one, other, gap > 0 and all(rounds_to(gap, value, value.unit) for value in by)))
    best = found[max(found)] if found and (max(found) or not content_words(comparison["what"])) else []
    if len({one for one, _, _ in best}) != 1:
        return None
    return _claim(statement.text, [unit for row in best for unit in row[:2]], holds=all(row[2] for row in best))


def _results(
    question: Question, statement: Statement, value: Value, pieces: Sequence[Unit]
) -> Iterator[tuple[float, list[Unit]]]:
    """What can be worked out. Any few numbers combine to almost anything, so only those of things named are taken."""
    closest, said = pieces[0], f"{question.text} {statement.text}"
    counted = content_words(" ".join(statement.text[value.span[1] :].split()[:2])) or question.stems
    if not value.unit and counted & (closest.stems | question.stems) and (items := _ITEMS.search(closest.own.text)):
        yield items[0].removesuffix(", and ").count(", ") + 2, [closest]
    if value.unit == "%" and len(ends := [one for unit in pieces[:2] for one in _amounts(unit.own)]) == 2:
        first, second = (one.amount or 1 for one in ends)
        ratio = abs(second - first) / first if _SUBTRACTING.search(said) else min(first / second, second / first)
        yield 100 * ratio * (ends[0].unit == ends[1].unit != "%"), list(pieces[:2])
    figures = ((one, unit) for unit in pieces for one in unit.own.figures if one.kind == value.kind)
    every = [(amount, unit) for one, unit in figures if (amount := _in(one, value.unit))]
    terms = _named(statement, value, every) or _named(question, value, every) or every
    total, used = sum(amount for amount, _ in terms), [unit for _, unit in terms]
    stated = [one for one in (*_amounts(statement), *_amounts(question)) if one != value]
    if _ADDING.search(said) and len(terms) > 1:
        yield total, used
    if _ADDING.search(said) and len(every) == 2:
        yield every[0][0] + every[1][0], [unit for _, unit in every]
    if _SUBTRACTING.search(said):
        given = [(amount, closest) for one in stated if (amount := _in(one, value.unit))]
        pairs = combinations((every if len(every) == 2 else terms) + given, 2)
        yield from ((abs(one - other), [first, second]) for (one, first), (other, second) in pairs)
    counts = (one for one in stated if one.unit != value.unit or not one.unit)
    factors = [(one.amount or 0) / (100 if one.unit == "%" else 1) for one in counts]
    for factor in factors + [12] * bool(re.search(r"\b(?:year|annual)", statement.text) and "month" in closest.stems):
        for amount, unit in terms:
            yield amount * factor, [unit]
            yield amount * (factor - 1) + total, used
            if factor < 1:  # A discount or a tax.
                yield from ((amount * (1 + sign * factor), [unit]) for sign in (1, -1))


def _named(text: Statement, value: Value, terms: list[tuple[float, Unit]]) -> list[tuple[float, Unit]]:
    """The terms that a text writes out, or else those whose subjects it names."""
    written = [term for term in terms if any(_in(one, value.unit) == term[0] for one in text.figures)]
    return written or [term for term in terms if any(distinct(term[1], other) & text.stems for _, other in terms)]


def _amounts(text: Statement) -> list[Value]:
    return [value for value in text.figures if value.kind != "date" and value.amount]


def _in(value: Value, unit: str) -> float | None:
    comparable = value.amount is not None and bool(value.unit) == bool(unit)
    return converted(value.amount, value.unit, unit) if comparable else None


def _claim(text: str, used: Sequence[Unit], *, holds: bool) -> Claim:
    sources = ", ".join(dict.fromkeys(unit.passage for unit in used))
    reason = f"{'Follows' if holds else 'Does not follow'} from the figures in {sources}."
    evidence = tuple(dict.fromkeys(unit.evidence for unit in used))
    return Claim(text=text, verdict="supported" if holds else "contradicted", reason=reason, evidence=evidence)
