"""Finds a model's thinking, which is no part of its answer."""

import re

from harness.records.base import Span
from harness.text.words import blanked

_NAME = r"(?:think|thinking|thought|reasoning|scratchpad)"
_OPENING = re.compile(rf"^[ \t]*(?:[<\[◁]{_NAME}[>\]▷]|<\|channel\|>analysis)", re.I | re.M)
_CLOSING = re.compile(rf"[<\[◁]/{_NAME}[>\]▷]|<\|channel\|>final<\|message\|>", re.I)
# An answer may speak of these tags, but then they stand within a sentence or in code.
_SENTENCE_GOES_ON = re.compile(r" [a-z]|[.,)`\"']")


def reasoning(text: str) -> list[Span]:
    """Where the thinking stands. A chat template may have opened it, and a reply that was cut off never closes it."""
    found, position = [], 0
    first = _CLOSING.search(text)
    if first and not (_OPENING.search(text, 0, first.start()) or _SENTENCE_GOES_ON.match(text, first.end())):
        found, position = [(0, first.end())], first.end()
    fenced = False
    while opening := _OPENING.search(text, position):
        fenced ^= text.count("```", position, opening.start()) % 2 == 1
        position = opening.end()
        if fenced:
            continue
        if not (closing := _CLOSING.search(text, position)):
            cut_off = not (text[: opening.start()].strip() or _SENTENCE_GOES_ON.match(text, position))
            return [(0, len(text))] if cut_off else found
        found.append((opening.start(), position := closing.end()))
    return found


def spoken(text: str) -> str:
    """The text with its thinking blanked out. Every offset stays as it is."""
    return blanked(text, reasoning(text), "\n")
