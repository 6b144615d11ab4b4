"""Checks what an answer works out from the sources' figures: totals, differences, multiples, counts, comparisons."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from harness.faithfulness.claims.words import DISCOURSE, content_words, negated
from harness.faithfulness.local.evidence import Context, Statement, Unit
from harness.faithfulness.local.questions import Question
from harness.faithfulness.local.siblings import distinct, parallel, parts
from harness.faithfulness.units import converted
from harness.faithfulness.values import Value, rounds_to
from harness.records.ledger import Claim

_LESS = "less fewer lower smaller shorter cheaper lighter least fewest lowest smallest shortest cheapest lightest"
_MORE = "more higher larger bigger longer greater heavier further taller most highest largest biggest longest heaviest"
_DEGREE = "|".join(f"{_LESS} {_MORE}".split())
_COMPARISON = re.compile(rf".+?\b(?P<word>{_DEGREE})\b(?P<what>.*?) than (?P<right>\D.+)")
_SUPERLATIVE = re.compile(rf".*\bthe (?P<word>{_DEGREE})(?<=st)\b(?P<what> \w+|).*")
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
    comparison = statement.short and (_COMPARISON.fullmatch(statement.text) or _SUPERLATIVE.fullmatch(statement.text))
    if negated(statement.text) or not (unseen or comparison):
        return None
    figured = (unit for unit in context.units if unit.own.figures or _ITEMS.search(unit.own.text))
    near = sorted(figured, key=lambda unit: -len(unit.stems & (statement.stems | question.stems)))[:_MOST_UNITS]
    pieces = [part for unit in near for part in parts(unit)]
    new = statement.unfigured - _WORKING - question.stems.union(*(unit.stems for unit in near))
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
    others = comparison.groupdict().get("right")
    left = statement.stems - content_words(others or "")
    priced = re.search(r"cheap|dear|expensive|cost", statement.text)
    found = defaultdict(list)
    for one, other in permutations(pieces, 2):
        against = not others or distinct(other, one) & content_words(others)
        mine, theirs = _measure(one), _measure(other)
        if not (
            against
            and mine
            and theirs
            and distinct(one, other) & left
            and parallel(one, other)
            and one.field == other.field
        ):
            continue
        if (amount := _in(theirs, mine.unit)) is not None:
            gap = (mine.amount or 0) - amount
            holds = gap < 0 if comparison["word"] in _LESS.split() else gap > 0
            holds &= all(
                rounds_to(abs(gap), v, v.unit) or one.gives(v) or other.gives(v)
                for v in statement.figures
                if v.kind != "date"
            )
            fit = len(one.stems & other.stems & statement.stems) + bool(priced and mine.kind == "money")
            found[fit].append((holds, one, other))
    best = found[max(found)] if found and (max(found) or not content_words(comparison["what"])) else []
    if len({(one.passage, one.span, one.own.text) for _, one, _ in best}) != 1:
        return None
    return _claim(statement.text, [best[0][1], *(other for *_, other in best)], holds=all(holds for holds, *_ in best))


def _measure(unit: Unit) -> Value | None:
    return next((value for value in reversed(unit.own.figures) if value.kind != "date" and value.amount), None)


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
    if value.unit == "%" and len(ends := [(v, u) for u in pieces[:2] for v in u.own.figures if v.kind != "date"]) == 2:
        (first, one), (second, other) = ends
        if first.amount and second.amount and first.unit == second.unit != "%":
            change = abs(second.amount - first.amount) / first.amount
            share = min(first.amount, second.amount) / max(first.amount, second.amount)
            yield 100 * (change if _SUBTRACTING.search(said) else share), [one, other]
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
    named = [term for term in terms if any(distinct(term[1], other) & text.stems for _, other in terms)]
    return written or named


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
