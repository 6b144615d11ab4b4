"""Lines a statement up with a sentence, word by word, to catch the one change that turns its meaning.

An entailment model overlooks such a change more often the longer the sentence is.
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from harness.faithfulness.claims.words import affirmed, content_words, negated, words
from harness.faithfulness.local.disputes import displaces
from harness.faithfulness.local.evidence import Statement, Unit, share
from harness.faithfulness.values import Value, differs

_OVERSTATED = (
    ("must shall", "may might can could should"),
    ("will", "may might could"),
    ("may might", "must shall"),
    ("all every", "some many most few several certain"),
    ("always", "often usually sometimes generally typically rarely"),
)
"""Words of a statement, and words of a sentence in their place that do not bear them out."""
_OPPOSITES = ("before after", "more less", "more fewer", "over under", "above below", "least most")
_OTHER_PERIODS = ({"calendar", "business"}, {"calendar", "working"}, {"paid", "unpaid"})
_CONTRACTED = re.compile(r"\b(?:can(?=not\b)|(?:ca|wo|\w+?)(?=n['’]t\b))(?:not|n['’]t)", re.I)
_HEDGED_DENIAL = re.compile(r"\b(?:unless|until|except|only|or without|or not)\b", re.I)
_REACH = 8
"""Within so many words of one of these, or of another denial, a denial may cancel out: "not unless" is "only if"."""
_WIDEST, _ANCHOR = 3, 4
"""An edit is at most this wide, with at least this many unchanged words around it."""
_MOSTLY, _NEARLY_ALL = 0.7, 0.9


class Edit(NamedTuple):
    """What was changed. An edit that does not contradict the sentence says more, or other, than it does."""

    reason: str
    contradicts: bool
    exact: bool = False


class _Token(NamedTuple):
    text: str
    key: str
    value: Value | None = None


def edit(statement: Statement, unit: Unit) -> Edit | None:
    """The change of a figure, denial, modal, quantifier or direction by which the statement departs from the unit."""
    if share(statement.topic, unit.stems) < _MOSTLY:
        return None
    found = list(filter(None, _changes(statement, unit)))
    # Two reversals may cancel out: "not before" is "after".
    return found[0] if found and sum(one.contradicts and not one.exact for one in found) < 2 else None


def _changes(statement: Statement, unit: Unit) -> Iterator[Edit | None]:
    mine, theirs = _tokens(statement), _tokens(unit.own)
    steps = SequenceMatcher(None, [one.key for one in mine], [one.key for one in theirs], False).get_opcodes()
    for index, (kind, start, end, left, right) in enumerate(steps):
        new, old = mine[start:end], theirs[left:right]
        around = sum(step[2] - step[1] for step in steps[max(0, index - 1) : index + 2] if step[0] == "equal")
        # "May not" forbids as firmly as "must not".
        denied = any(token.key == "not" for token in mine[end : end + 1])
        if kind == "equal" and len(new) > _ANCHOR:
            yield _figure(statement, unit, new, old, whole=len(new) == len(mine))
        elif kind != "equal" and around >= _ANCHOR and max(len(new), len(old)) <= _WIDEST and not denied:
            beside = [*_beside(mine, start, end), *_beside(theirs, left, right)]
            yield _wording(statement, new, old, " ".join(beside))


def _figure(statement: Statement, unit: Unit, new: list[_Token], old: list[_Token], *, whole: bool) -> Edit | None:
    """With another subject or another date beside it, another figure is no dispute."""
    for claimed, given in ((one.value, other.value) for one, other in zip(new, old, strict=True)):
        if not (claimed and given and _swapped(claimed, given, statement)):
            continue
        # A sentence may give both figures. Then the words after each must show whose it is.
        shown = whole and Statement(statement.text[claimed.span[1] :]).stems & statement.topic
        if unit.gives(claimed) and differs(given, claimed) and not shown:
            continue
        others = (value for value in statement.values if value != claimed)
        if share(statement.topic, unit.stems) >= _NEARLY_ALL and all(map(unit.gives, others)):
            return Edit(f"The evidence gives {given.text}, not {claimed.text}.", contradicts=True, exact=True)
    return None


def _swapped(claimed: Value, given: Value, statement: Statement) -> bool:
    other_period = {claimed.modifier, given.modifier} in _OTHER_PERIODS
    return other_period or displaces(given, claimed, statement)


def _beside(tokens: list[_Token], start: int, end: int) -> list[str]:
    return [token.text for token in (*tokens[max(0, start - _REACH) : start], *tokens[end : end + _REACH])]


def _wording(statement: Statement, new: list[_Token], old: list[_Token], beside: str) -> Edit | None:
    mine, theirs = (" ".join(token.text for token in side) for side in (new, old))
    if negated(mine) != negated(theirs) and not content_words(affirmed(f"{mine} {theirs}")):
        offset = negated(beside) or _HEDGED_DENIAL.search(f"{mine} {theirs} {beside}")
        return None if offset else Edit("The evidence says the opposite.", contradicts=True)
    reason = f'The evidence says "{theirs}", not "{mine}".'
    if any({mine, theirs} == set(pair.split()) for pair in _OPPOSITES):
        return None if theirs in words(statement.text) else Edit(reason, contradicts=True)
    if any(mine in said.split() and theirs in meant.split() for said, meant in _OVERSTATED):
        return Edit(reason, contradicts=False)
    return None


def _tokens(statement: Statement) -> list[_Token]:
    """Its words by their stems, with one sign for every figure, so that a swapped one lines up."""
    found, position = [], 0
    for value in (*statement.figures, None):
        between = statement.text[position : value.span[0] if value else None]
        found += [_Token(word, min(content_words(word), default=word)) for word in words(_spelt_out(between))]
        if value:
            found.append(_Token(value.text, "#", value))
            position = value.span[1]
    return found


def _spelt_out(text: str) -> str:
    def spelt(match: re.Match[str]) -> str:
        verb = match[0][:-3].lower()
        return f"{ {'ca': 'can', 'wo': 'will'}.get(verb, verb) } not"

    return _CONTRACTED.sub(spelt, text)
