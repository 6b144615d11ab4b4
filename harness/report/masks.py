"""Finds private text and masks it character for character, so that every span still lines up."""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import lru_cache
from itertools import islice

from harness.records.base import Span
from harness.report.contacts import bare_numbers, digits, find_emails, find_phones, normalised
from harness.text.words import content_words

MASK = "█"
_RUN = 4
"""This many words in a row, taken from a restricted passage, are a quotation of it."""

_CJK = "\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(rf"[{_CJK}]|\d+(?:[.,]\d+)*|[^\W\d_{_CJK}]+")
_NUMBER = re.compile(r"\d+")
_NUMBERS = re.compile(r"\d(?:[\s.,()/-]{0,3}\d)+")
_SPACES = re.compile(r"\s+")
_CUT = re.compile(r"…|\.\.\.")
_NO_PLAIN_WORD = re.compile(r"(?=.*[\d@]|\w+\.\w).{5,}")
_LONGEST_ECHO = 100


def masked(text: str, spans: Iterable[Span]) -> str:
    """The text with the spans masked."""
    letters = list(text)
    for start, end in spans:
        letters[start:end] = MASK * len(letters[start:end])
    return "".join(letters)


class Patterns:
    """Emails, phone numbers and the user's own regular expressions. `ids` may look like phone numbers, and are none."""

    def __init__(self, patterns: Sequence[str], ids: Set[str] = frozenset()) -> None:
        self._patterns, self._ids = [re.compile(pattern) for pattern in patterns], ids

    def find(self, text: str) -> Iterator[Span]:
        """Every match. A pattern's space also matches a narrow one, or the end of a line."""
        yield from find_emails(text)
        yield from find_phones(text, self._ids)
        for form in {text, normalised(text).replace("\n", " ")} if self._patterns else ():
            yield from (found.span() for pattern in self._patterns for found in pattern.finditer(form))


class Echoes:
    """What is left of private values where a summary cut them short, or a judge wrote them in its own way."""

    def __init__(self, values: Iterable[str]) -> None:
        flat = {_flat(normalised(value))[:_LONGEST_ECHO] for value in values if len(value.strip()) > 3}
        self._reach = max(map(len, flat), default=0) + 12  # A line break may bring an indent with it.
        self._starts = {value[:end] for value in flat for end in range(2, len(value) + 1)}
        self._ends = {value[start:] for value in flat for start in range(len(value) - 1)}
        mailboxes = {value.partition("@")[0] for value in flat if re.match(r"\w+[._+-][\w.+-]+@", value)}
        self._whole = re.compile("|".join(map(re.escape, sorted(flat | mailboxes, reverse=True))), re.IGNORECASE)
        self._digits = {digits(group) for value in flat for group in _NUMBER.findall(value) if len(group) >= 3}
        for number in map(digits, flat):
            self._digits |= {number[a:b] for a in range(len(number)) for b in range(a + 4, len(number) + 1)}

    def find(self, text: str) -> Iterator[Span]:
        """Each value, the part of one beside a cut, and four or more of its digits or a group of them."""
        if not self._starts:
            return
        text = normalised(text)
        yield from (found.span() for found in self._whole.finditer(text))
        if self._digits and _NUMBERS.search(text):
            yield from self._numbers(text)
        for cut in _CUT.finditer(text):
            yield from self._beside(text, *cut.span())
        # With no ellipsis, a plain word at the edge of a text is only a word.
        edges = self._beside(text, len(text), 0)
        yield from ((start, end) for start, end in edges if _NO_PLAIN_WORD.fullmatch(text[start:end]))

    def _numbers(self, text: str) -> Iterator[Span]:
        bare = bare_numbers(text)  # A few digits within a date or an id are a coincidence.
        for pattern, form, fewest in ((_NUMBERS, text, 7), (_NUMBERS, bare, 3), (_NUMBER, bare, 3)):
            numbers = (found for found in pattern.finditer(form) if len(found[0]) >= fewest)
            yield from (found.span() for found in numbers if digits(found[0]) in self._digits)

    def _beside(self, text: str, end: int, start: int) -> Iterator[Span]:
        """The longest opening of a value that runs up to `end`, and ending of one that runs from `start`."""
        before = ((at, end) for at in range(max(0, end - self._reach), end))
        after = ((start, at) for at in range(min(len(text), start + self._reach), start, -1))
        for spans, known in ((before, self._starts), (after, self._ends)):
            yield from islice((span for span in spans if _flat(text[slice(*span)]) in known), 1)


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
    """Every word with one of these stems, and every word that was cut short, since it may be one of them."""
    for token in _TOKEN.finditer(text) if stems else ():
        if not stems.isdisjoint(_stems(token[0])) or text.startswith("…", token.end()):
            yield token.span()


def _flat(text: str) -> str:
    return _SPACES.sub(" ", text).lower()


def _hashes(tokens: Sequence[str], size: int) -> Iterator[int]:
    folded = [token.casefold() for token in tokens]
    return map(hash, zip(*(folded[offset:] for offset in range(size)), strict=False))


@lru_cache(maxsize=65_536)
def _stems(token: str) -> frozenset[str]:
    return frozenset(content_words(token.replace(",", "")))
