"""Cuts a sentence where a second statement starts."""

import re
from collections.abc import Iterator

from harness.faithfulness.claims.framing import SOURCE
from harness.records.base import Span
from harness.text.words import VERB, negated, words

_SUBJECT = r"(?:it|they|he|she|we|you|I|there|this|that)"
_JOINT = re.compile(
    rf"; (?=(?:\S+ ){{1,6}}{VERB}|please |however)|,? (?:but|however,|although|though) (?={_SUBJECT}\b)"
    rf"|, (?:and|but|while|whereas|so|yet) "
    rf"(?=(?:(?!that |which |who |and |or |to )[\w'’-]+ ){{1,5}}{VERB}(?! or | and )|please )"
)
_AFTER_DENIAL = re.compile(r"[,;] (?:but|however,|though|although|yet) |; | [—–-] |—")
_CONCEDING = re.compile(r"(?:Although|Though|While|Even though) ")
_SPEAKER = re.compile(rf"\b(?:I|me|my|{SOURCE})\b|^(?:not sure|no idea|(?:can|could|do)(?:not|n?['’]t))\b", re.I)
_LAST_ITEM = re.compile(rf", (?!.*\b{VERB})[^\s,]+(?: [^\s,]+)?$")
_LONGEST = 2000


def clause_spans(sentence: str) -> Iterator[Span]:
    """The independent clauses."""
    joints = list(_JOINT.finditer(sentence)) if len(sentence) < _LONGEST else []
    # "The sources do not say, but probably 100" holds a claim, however short its second half.
    if not joints and (turn := re.search(", " if _CONCEDING.match(sentence) else _AFTER_DENIAL, sentence)):
        joints = [turn] if any(map(_declining, (sentence[: turn.start()], sentence[turn.end() :]))) else []
    start = 0
    for joint in joints:
        head = sentence[start : joint.start()]
        listing = joint[0] == ", and " and _LAST_ITEM.search(head[-80:])
        if listing and not re.match(rf"{_SUBJECT}\b", sentence[joint.end() :]):
            continue
        if len(words(head)) >= 3 and head.count("(") == head.count(")") and not (head.count('"') + head.count("`")) % 2:
            yield start, joint.start()
            start = joint.end()
    yield start, len(sentence)


def _declining(text: str) -> bool:
    return bool((negated(text) or "unable" in text) and _SPEAKER.search(text))
