"""Lists the phrases of a text that could be a value, and describes the words around one wherever it stands."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice, takewhile
from typing import NamedTuple

from harness.records.base import Span
from harness.text.words import words
from harness.variants.overlap import terms
from harness.variants.phrases import LONGEST_PHRASE, Phrase, key_phrases

_TOKEN = re.compile(r"(?<!\w['’])(?<![^\W_])[^\W_]++(?:[-_.@\\&+][^\W_]+)*+(?!['’]t\b)")
_BETWEEN = re.compile(r" +| & |/|['’]s? |(?<=\b[A-Z])\. ")
"""What may stand between two tokens of one phrase."""
_MACHINE_MADE = re.compile(r"[_.@\\\d]")
_SCRAP = re.compile(r"[A-Za-z]\.?[a-z]")
"""Too short to be a value: "Dr", "e.g"."""
_WINDOW = 12
"""How many words on either side of a value may say what it is the value of."""
_MOST_IN_A_TEXT, _MOST_PLACES = 6, 30


class Place(NamedTuple):
    """The words before and after a phrase, the nearest first, and each term among them with its closeness."""

    before: tuple[str, ...]
    after: tuple[str, ...]
    near: dict[str, float]

    def same_before(self, other: "Place") -> int:
        """How many words in a row are the same before the two."""
        return _run(self.before, other.before)

    def same_after(self, other: "Place") -> int:
        """How many words in a row are the same after the two."""
        return _run(self.after, other.after)


@lru_cache(maxsize=1024)
def whole_values(sentence: str) -> tuple[Phrase, ...]:
    """A sentence's figures, names and code, less those that are part of a longer token, as "07" is of "CH-07"."""
    tokens = [token.span() for token in _TOKEN.finditer(sentence) if token[0][0].isalpha()]
    found = [p for p in key_phrases(sentence) if not any(a < edge < b for a, b in tokens for edge in p.span)]
    # A sentence's first word has a capital anyway, so it need be no part of the name that it stands before.
    for name in (p for p in found[:1] if p.kind == "name" and not words(sentence[: p.span[0]])):
        if terms(rest := name.text.partition(" ")[2]) and rest[0].isupper():
            found.append(Phrase(rest, "name", (name.span[1] - len(rest), name.span[1])))
    return tuple(found)


@lru_cache(maxsize=1024)
def phrases_in(sentence: str) -> tuple[Phrase, ...]:
    """A sentence's figures, names and code, and each short run of words that starts and ends with a content word."""
    found = {phrase.span: phrase for phrase in whole_values(sentence)}
    exact = [phrase.span for phrase in found.values() if phrase.figure or " " not in phrase.text]
    for span, tokens in _runs(sentence):
        text = sentence[slice(*span)]
        cuts = any(start < edge < end for start, end in exact for edge in span)
        numbers = [token for token in tokens if token[0].isdigit()]
        # A number belongs to a phrase only as a label, as in "Tier 2".
        labelled = numbers == tokens[1:] and text[0].isupper()
        if span not in found and not cuts and (not numbers or labelled):
            found[span] = Phrase(text, _kind(tokens), span)
    return tuple(phrase for phrase in found.values() if not _SCRAP.fullmatch(phrase.text))


def place_at(text: str, span: Span) -> Place:
    """The words around a span."""
    reach = 10 * _WINDOW
    before = tuple(words(text[max(0, span[0] - reach) : span[0]])[::-1][:_WINDOW])
    after = tuple(words(text[span[1] : span[1] + reach])[:_WINDOW])
    near: dict[str, float] = {}
    for side in (before, after):
        for distance, word in enumerate(side, 1):
            for term in terms(word):
                near[term] = max(near.get(term, 0), distance**-0.5)
    return Place(before, after, near)


def places(phrase: Phrase, texts: Iterable[str]) -> list[Place]:
    """The first places in which the texts give a phrase."""
    found = (place_at(text, span) for text in texts for span in phrase.spans(text)[:_MOST_IN_A_TEXT])
    return list(islice(found, _MOST_PLACES))


def _runs(sentence: str) -> Iterator[tuple[Span, list[str]]]:
    tokens = list(_TOKEN.finditer(sentence))
    for at, first in enumerate(tokens):
        run = [first]
        for last in tokens[at : at + LONGEST_PHRASE]:
            if last is not first:
                if not _BETWEEN.fullmatch(sentence, run[-1].end(), last.start()):
                    break
                run.append(last)
            if terms(first[0]) and terms(last[0]):
                yield (first.start(), last.end()), [token[0] for token in run]


def _kind(tokens: list[str]) -> str:
    if len(tokens) == 1 and _MACHINE_MADE.search(tokens[0]):
        return "code"
    return "name" if not tokens[0].islower() and not tokens[-1].islower() else "words"


def _run(one: tuple[str, ...], other: tuple[str, ...]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))
