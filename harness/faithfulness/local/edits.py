"""Lines a statement up with a sentence, word by word, to catch the one change that turns its meaning.

An entailment model overlooks such a change more often the longer the sentence is.
"""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from harness.faithfulness.claims.words import affirmed, content_words, denials, negated, words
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
_OPPOSITES = ("before after", "more less", "more fewer", "over under", "above below", "least most", "with without")
_OTHER_PERIODS = ("calendar business", "calendar working", "paid unpaid")
_CONTRACTED = re.compile(r"\b(?:can(?=not\b)|(?:ca|wo|\w+?)(?=n['’]t\b))(?:not|n['’]t)", re.I)
_HEDGED_DENIAL = re.compile(r"\b(?:unless|until|except|or without|or not)\b", re.I)
"""With these, a denial may say what a sentence without one says: "not unless" is "only if"."""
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
    mine, theirs = _tokens(statement), _tokens(unit.own)
    steps = SequenceMatcher(None, [one.key for one in mine], [one.key for one in theirs], False).get_opcodes()
    for index, (kind, start, end, left, right) in enumerate(steps):
        new, old = mine[start:end], theirs[left:right]
        around = sum(step[2] - step[1] for step in steps[max(0, index - 1) : index + 2] if step[0] == "equal")
        # "May not" forbids as firmly as "must not".
        denied = any(token.key == "not" for token in mine[end : end + 1])
        if kind == "equal":
            found = _figure(statement, unit, new, old) if len(new) > _ANCHOR else None
        else:
            small = around >= _ANCHOR and max(len(new), len(old)) <= _WIDEST
            found = _wording(statement, unit, new, old) if small and not denied else None
        if found:
            return found
    return None


def _figure(statement: Statement, unit: Unit, new: list[_Token], old: list[_Token]) -> Edit | None:
    """With another subject or another date beside it, another figure is no dispute."""
    for claimed, given in ((one.value, other.value) for one, other in zip(new, old, strict=True)):
        if not (claimed and given and _swapped(claimed, given, statement)):
            continue
        others = (value for value in statement.values if value != claimed)
        if share(statement.topic, unit.stems) >= _NEARLY_ALL and all(map(unit.gives, others)):
            return Edit(f"The evidence gives {given.text}, not {claimed.text}.", contradicts=True, exact=True)
    return None


def _swapped(claimed: Value, given: Value, statement: Statement) -> bool:
    if (
        f"{claimed.modifier} {given.modifier}" in _OTHER_PERIODS
        or f"{given.modifier} {claimed.modifier}" in _OTHER_PERIODS
    ):
        return True
    return differs(given, claimed) and not statement.gives(given)


def _wording(statement: Statement, unit: Unit, new: list[_Token], old: list[_Token]) -> Edit | None:
    mine, theirs = (" ".join(token.text for token in side) for side in (new, old))
    if negated(mine) != negated(theirs) and not content_words(affirmed(f"{mine} {theirs}")):
        opposed = denials(statement.text) != denials(unit.text) and not _HEDGED_DENIAL.search(
            f"{statement.text} {unit.text}"
        )
        return Edit("The evidence says the opposite.", contradicts=True) if opposed else None
    reason = f'The evidence says "{theirs}", not "{mine}".'
    if any({mine, theirs} == set(pair.split()) for pair in _OPPOSITES) and theirs not in words(statement.text):
        return Edit(reason, contradicts=True)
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
