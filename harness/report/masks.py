"""Finds private text and masks it character for character, so that every span still lines up."""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import lru_cache

from harness.faithfulness.claims.words import content_words
from harness.records.base import Span

MASK = "█"
_RUN = 4
"""This many words in a row, taken from a restricted passage, are a quotation of it."""

_CJK = "\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(rf"[{_CJK}]|\d+(?:[.,]\d+)*|[^\W\d_{_CJK}]+")
# The domain needs no dot, because a summary may have cut the address short.
_EMAIL = re.compile(r"(?<![\w.+%'\\-])[\w.+%'\\-]+[@＠][\w-]+(?:\.[\w-]+)*")
_DIGITS = re.compile(r"(?:\+|\(\+?)?\d(?:[ .()/\u00a0\u2010-\u2013－-]{0,3}\d){6,}")
_NOT_A_PHONE = re.compile(
    r"\d{4}([-./])\d\d?\1\d\d?(?: \d\d?)?|\d\d?([-./])\d\d?\2\d{4}(?: \d\d?)?"  # A date, perhaps with its hour.
    r"|(?:19|20)\d\d ?[-–/] ?(?:19|20)\d\d|\d\.\d+|\d+\.\d\d?"  # A range of years; a decimal.
)


def masked(text: str, spans: Iterable[Span]) -> str:
    """The text with the spans masked."""
    letters = list(text)
    for start, end in spans:
        letters[start:end] = MASK * len(letters[start:end])
    return "".join(letters)


class Patterns:
    """Emails, phone numbers and the user's own regular expressions."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._patterns = [_EMAIL, *map(re.compile, patterns)]

    def find(self, text: str) -> Iterator[Span]:
        """Every match."""
        for pattern in self._patterns:
            yield from (found.span() for found in pattern.finditer(text))
        yield from (
            found.span() for found in _DIGITS.finditer(text) if not _NOT_A_PHONE.fullmatch(found[0].lstrip("("))
        )


class Quotations:
    """Runs of words from some texts, whatever their case and punctuation."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._runs: dict[int, set[int]] = {}
        for text in texts:
            self.add(text)

    def add(self, text: str) -> None:
        """Look for this text too. One shorter than a run is looked for whole."""
        if tokens := _TOKEN.findall(text):
            size = min(_RUN, len(tokens))
            self._runs.setdefault(size, set()).update(_hashes(tokens, size))

    def find(self, text: str) -> Iterator[Span]:
        """Every quotation."""
        tokens = list(_TOKEN.finditer(text)) if self._runs else []
        for size, known in self._runs.items():
            for index, run in enumerate(_hashes([token[0] for token in tokens], size)):
                if run in known:
                    yield tokens[index].start(), tokens[index + size - 1].end()


def vocabulary(texts: Iterable[str]) -> set[str]:
    """The stems of the words that carry meaning."""
    return {stem for text in texts for token in _TOKEN.findall(text) for stem in _stems(token)}


def find_words(text: str, stems: Set[str]) -> Iterator[Span]:
    """Every word with one of these stems."""
    if stems:
        yield from (token.span() for token in _TOKEN.finditer(text) if not stems.isdisjoint(_stems(token[0])))


def _hashes(tokens: Sequence[str], size: int) -> Iterator[int]:
    folded = [token.casefold() for token in tokens]
    return map(hash, zip(*(folded[offset:] for offset in range(size)), strict=False))


@lru_cache(maxsize=65_536)
def _stems(token: str) -> frozenset[str]:
    return frozenset(content_words(token.replace(",", "")))
