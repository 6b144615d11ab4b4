"""Lines a statement up with a sentence, to catch two changes that an entailment model forgives.

It overlooks one changed word more often the longer the sentence is. And it reads "Staff get 16 weeks" as "some staff
do", which follows from a rule for carers, where people read a rule for all.
"""

import re
from collections.abc import Iterator
from difflib import Match, SequenceMatcher
from itertools import pairwise

from harness.faithfulness.local.evidence import Statement, Unit, share
from harness.text.words import STOP_WORDS, VERB, content_words, negated, words

_CHANGES = (
    ("must shall", "may might can could should"),
    ("will", "may might could"),
    ("may might", "must shall"),
    ("all every", "some many most few several certain"),
    ("always", "often usually sometimes generally typically rarely"),
    ("before more over above least", "after less fewer under below most"),
    ("after less fewer under below most", "before more over above least"),
    ("calendar", "business working"),
    ("business working", "calendar"),
)
"""Words of a statement, and words of a sentence in their place that do not bear them out."""
_ANCHOR = 4
"""The fewest unchanged words around a changed one."""
_MOSTLY = 0.7
_GROUP = re.compile(
    r"(?!(?:the|an?|some|many|most|these|those|both|its|their|our|your)\b)"
    rf"(?P<who>(?:[\w-]+ ){{0,2}}(?:[a-z-]+s|staff|people|children))(?P<rule> {VERB} .+)",
    re.I,
)
_CONDITION = re.compile(r"(.+?),? ((?:only (?!\W?\d)|unless |(?:for|on) \w+ (?:over|above|under) )[^;.]+)")
_COMPOUND = re.compile(rf"\b(?=([a-z]+) ([a-z]+)(?<!ly) {VERB})")


def edit(statement: Statement, unit: Unit, entailed: bool = True) -> str | None:
    """How a near copy changes the sentence's modal, quantifier or direction, or, if not `entailed`, any one word."""
    # With a denial on one side, a change may cancel out: "not before" is "after".
    if share(statement.topic, unit.stems) < _MOSTLY or negated(statement.text) != negated(unit.own.text):
        return None
    mine, theirs = words(statement.text), words(unit.own.text)
    same = SequenceMatcher(None, mine, theirs, autojunk=False).get_matching_blocks()
    for before, after in pairwise([Match(0, 0, 0), *same]):
        new, old = " ".join(mine[before.a + before.size : after.a]), " ".join(theirs[before.b + before.size : after.b])
        changed = any(new in said.split() and old in meant.split() for said, meant in _CHANGES)
        changed |= not entailed and len(new.split()) == len(old.split()) == 1 == len(mine) - sum(m.size for m in same)
        # "May not" forbids as firmly as "must not".
        if changed and before.size + after.size >= _ANCHOR and mine[after.a : after.a + 1] != ["not"]:
            return f'The evidence says "{old}", not "{new}".'
    return None


def limits(statement: Statement, unit: Unit) -> Iterator[tuple[str, str]]:
    """The words with which the sentence may limit what the statement says, and the statement with them put in.

    They name a group ("primary carers"), a condition ("only on Mondays"), or a part of the thing ("drill battery").
    """
    mine, theirs = _GROUP.fullmatch(statement.text), _GROUP.fullmatch(unit.own.text.rpartition(", ")[2])
    if mine and theirs and share(content_words(mine["rule"]), unit.stems) >= _MOSTLY:
        # "Nurses and doctors must" holds for nurses, and "Staff must file receipts" says what receipts must be.
        elsewhere = content_words(" ".join((theirs["rule"], *unit.setting)))
        if not re.search(r" (?:and|or) ", theirs["who"]) and not content_words(mine["who"]) <= elsewhere:
            yield theirs["who"], theirs["who"] + mine["rule"]
    if conditional := _CONDITION.match(unit.own.text):
        rule = content_words(conditional[1])
        if statement.stems <= rule and share(rule, statement.stems) >= _MOSTLY:
            yield conditional[2], f"{statement.text.rstrip('.')} {conditional[2]}."
    for thing, part in _COMPOUND.findall(unit.own.text):
        if STOP_WORDS.isdisjoint((thing, part)) and re.search(rf"\b{thing} {VERB}", statement.text):
            yield f"{thing} {part}", re.sub(rf"\b{thing} (?={VERB})", f"{thing} {part} ", statement.text)
