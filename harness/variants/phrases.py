"""The few words on which a fact turns, such as "12 months" or "Joan Rivers", and where they stand in a text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from harness.records.base import Span
from harness.text.markers import markers
from harness.text.values import Value, states, values
from harness.variants.overlap import terms

LONGEST_PHRASE = 6
"""In words. A longer run is a clause, which nobody repeats word for word."""
_WORD = re.compile(r"[^\W_]+(?:['’][a-z]+)?")
_LITERAL = re.compile(
    r"(?<!`)`([^`\n]{2,60})`|(https?://[^\s)>\]]+[\w/]|[\w.+-]+@[\w-]+\.[\w.]*\w|(?<![\w-])--[a-z][\w-]+"
    r"|(?<![\w-])(?:\d{1,4}-)?\d{3}-\d{3}-\d{4}\b)"
)
_IDENTIFIER = re.compile(
    r"(?<![\w./-])(?:[\w-]{2,}(?:\.[a-z][\w-]+)+(?:/[\w./-]*\w)?"  # a host, a file or a dotted name
    r"|[^\W_]+(?:_[^\W_]+)+|[a-z]{2,}-\d+|[a-z]{2,}(?:[A-Z][a-z]+)+|[a-z][A-Z]{2,}"  # snake_case, camelCase
    r"|(?:[A-Z]{1,4}[ -])?\d+-?[A-Z]{1,3}|[A-Z]{1,4}-\d+[A-Z]?|[A-Za-z]+\d[A-Za-z\d]*)(?![\w-])"  # a form or a model
)
_QUOTED = re.compile(r"[\"“]([^\"“”\n]{3,40}?)[.,]?[\"”]")
_LIST_NUMBER = re.compile(r"^[ \t>#*]*\d{1,2}(?=[.)]\s)", re.MULTILINE)
_JOINS_NAMES = re.compile(r" (?:of|of the|de|van|von|&) ")
_OFFICE = re.compile(r"[A-Z]\w+ of (?:[A-Z]\w+,? ){1,4}and(?: [A-Z]\w+){1,3}")
"""A body that is named for a list of things: "Department of Health and Human Services"."""
_NO_NAME = re.compile(r"[A-Z]|[A-Z][a-z]+(?:-[a-z]+)+")
_INSIDE_AMOUNT = re.compile(r"\*|(?<=\d)\+(?= [a-z])")
_YEARS = re.compile(r"\b(\d\d)\d\d ?(?:--?|–) ?(\d\d)\b(?![-/.]\d)")
_BREAK = re.compile(r"[.,;:!?()\[\]|\n]")


@dataclass(frozen=True)
class Phrase:
    """A figure, a name, a piece of code or a few words. `span` is its place in the text that it was taken from."""

    text: str
    kind: str
    span: Span = field(default=(0, 0), compare=False)
    figure: Value | None = field(default=None, compare=False)

    def spans(self, text: str) -> list[Span]:
        """Where a text gives it, in this or another spelling."""
        if self.figure:
            found = [value.span for value in _figures(text) if _same_figure(value, self.figure)]
            if _is_year(self.figure):  # The end of a range, as in 1983-86.
                found += [m.span(2) for m in _YEARS.finditer(text) if m[1] + m[2] == self.figure.key[:4]]
            return sorted(found)
        found = list(_spelt(self.text, text)) if _folded(self.text) in _folded(text) else []
        return found if found or self.kind == "code" else list(_inflected(self.text, text))

    def within(self, text: str) -> bool:
        """Whether a text gives it."""
        return bool(self.spans(text))

    def overlaps(self, other: "Phrase") -> bool:
        """Whether either is a part of the other."""
        return self.within(other.text) or other.within(self.text)

    def replaced(self, text: str, other: str) -> str:
        """The text with `other` wherever it gave this phrase."""
        for start, end in reversed(self.spans(text)):
            text = text[:start] + other + text[end:]
        return text

    @property
    def distinctive(self) -> bool:
        """Whether it seldom stands in a text by chance, as a year, a small number or a single word does."""
        if self.figure:
            return not (_is_year(self.figure) or (self.kind == "number" and len(self.text) < 3))
        return self.kind == "code" or len(terms(self.text)) > 1 or self.text[1:] != self.text[1:].lower()


class KeyFact(NamedTuple):
    """A sentence, and the phrase on which it turns if it has one."""

    text: str
    value: Phrase | None = None
    news: frozenset[str] = frozenset()
    """For one with no value: its terms that an answer would not use unless it gave this very fact."""


@lru_cache(maxsize=8192)
def key_phrases(text: str) -> tuple[Phrase, ...]:
    """The code, figures, names and quoted terms of a text, in order."""
    found = [Phrase(m[1] or m[2], "code", m.span(m.lastindex or 0)) for m in _LITERAL.finditer(text)]
    figures = [Phrase(value.text, value.kind, value.span, value) for value in _figures(text)]
    whole = {figure.span for figure in figures}
    for match in _IDENTIFIER.finditer(text):  # "10K" and "v2" are figures.
        if not any(start <= match.start() and match.end() <= end for start, end in whole):
            found += [Phrase(match[0], "code", match.span())] * _is_free(match.span(), found)
    quoted = [Phrase(match[1], "words", match.span(1)) for match in _QUOTED.finditer(text)]
    for phrase in [*figures, *_names(text), *quoted]:
        if _is_free(phrase.span, found) and (phrase.figure or 0 < len(terms(phrase.text)) <= LONGEST_PHRASE):
            found.append(phrase)
    return tuple(sorted(found, key=lambda phrase: phrase.span))


def phrase_of(words: str) -> Phrase:
    """Words that somebody has picked out, as a phrase."""
    found = key_phrases(words)
    figures = [phrase for phrase in found if phrase.figure]
    if len(figures) == 1 and len(terms(words) - terms(figures[0].text)) <= 2:
        return Phrase(words, figures[0].kind, figure=figures[0].figure)
    return next((phrase for phrase in found if phrase.text == words.strip("`")), Phrase(words, "words"))


def word_runs(text: str, known: frozenset[str]) -> list[Phrase]:
    """Each run of adjacent content words, none of them known, a figure or code."""
    exact = [phrase for phrase in key_phrases(text) if phrase.figure or phrase.kind == "code"]
    taken = [phrase.span for phrase in exact] + [marker.span for marker in markers(text)]
    words = [
        word
        for word in _words(text)
        if word.stem not in known and not any(start <= word.span[0] < end for start, end in taken)
    ]
    runs: list[list[_Word]] = []
    for word in words:
        if runs and text[runs[-1][-1].span[1] : word.span[0]].strip(" -*") in ("", "or", "of"):
            runs[-1].append(word)
        else:
            runs.append([word])
    spans = [(run[0].span[0], run[-1].span[1]) for run in runs if len(run) <= LONGEST_PHRASE]
    return [Phrase(text[start:end], "words", (start, end)) for start, end in spans]


def with_head(phrase: Phrase, text: str) -> Phrase:
    """The phrase and the content word right after it in its text: "gas" becomes "gas fee"."""
    after = next((word for word in _words(text) if word.span[0] == phrase.span[1] + 1), None)
    if after is None or text[phrase.span[1]] not in " -":
        return phrase
    return Phrase(text[phrase.span[0] : after.span[1]], phrase.kind, (phrase.span[0], after.span[1]))


def likeness(one: Phrase, other: Phrase) -> float:
    """How well two different phrases could fill one place in a sentence, from 0 to 1."""
    if one.figure and other.figure:
        if one.kind == other.kind:
            return 1.0 if _form(one.figure) == _form(other.figure) else 0.7
        plain = [figure for figure in (one.figure, other.figure) if figure.kind == "number"]
        return 0.5 if plain else 0.0
    if one.figure or other.figure:  # One form may be called 8300, and another 1099-K.
        kinds = {one.kind, other.kind}
        return 0.5 * (kinds == {"number", "code"} and all(re.search(r"\d", each.text) for each in (one, other)))
    if one.text.startswith(other.text) or other.text.startswith(one.text):  # "Europe" and "European".
        return 0.0
    if terms(one.text) & terms(other.text) or (one.text.isupper() and other.text.isupper()):
        return 1.0
    if one.kind == other.kind == "words" and one.distinctive != other.distinctive:
        return 0.4
    return 0.5 if "words" in (one.kind, other.kind) and one.kind != other.kind else 0.7


def narrowed(date: Phrase, other: Phrase) -> Phrase:
    """A date cut down to its year, if that is all that tells it from the other date."""
    if not (date.figure and other.figure and date.kind == other.kind == "date"):
        return date
    (year, *rest), (other_year, *other_rest) = date.figure.key.split("-"), other.figure.key.split("-")
    rest_differs = any("?" not in a + b and a != b for a, b in zip(rest, other_rest, strict=True))
    if rest_differs or year == other_year or (at := date.text.find(year)) < 0:
        return date
    start = date.span[0] + at
    return Phrase(year, "date", (start, start + len(year)), values(year)[0])


_folded = lru_cache(maxsize=4096)(str.casefold)


def _is_free(span: Span, taken: Sequence[Phrase]) -> bool:
    return all(span[1] <= other.span[0] or other.span[1] <= span[0] for other in taken)


class _Word(NamedTuple):
    stem: str
    span: Span


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[_Word, ...]:
    found = ((" ".join(sorted(terms(match[0]))), match.span()) for match in _WORD.finditer(text))
    return tuple(_Word(stem, span) for stem, span in found if stem)


def _spelt(phrase: str, text: str) -> Iterator[Span]:
    # Scripts without spaces have no word boundary, so only Latin letters and digits end a word here.
    return (match.span() for match in re.finditer(rf"(?i)(?<![a-z\d]){re.escape(phrase)}(?![a-z\d])", text))


@lru_cache(maxsize=4096)
def _places_by_stem(text: str) -> dict[str, list[int]]:
    found = defaultdict(list)
    for place, word in enumerate(_words(text)):
        found[word.stem].append(place)
    return found


def _inflected(phrase: str, text: str) -> Iterator[Span]:
    """Where the phrase's content words stand together, with other endings or with stop words between them."""
    if not terms(phrase) or not terms(phrase) <= terms(text):
        return
    wanted, words = [word.stem for word in _words(phrase)], _words(text)
    for place in _places_by_stem(text).get(wanted[0], ()) if wanted else ():
        run = words[place : place + len(wanted)]
        start, end = run[0].span[0], run[-1].span[1]
        close = end - start <= len(phrase) + 8 and [word.stem for word in run] == wanted
        if close and len(_BREAK.findall(text[start:end])) <= len(_BREAK.findall(phrase)):
            yield start, end


@lru_cache(maxsize=4096)
def _values(text: str) -> tuple[Value, ...]:
    # Emphasis would part a number from its unit, quotes would hide its sign, and a list's numbers state nothing.
    plain = _LIST_NUMBER.sub(lambda number: "\0" * len(number[0]), text).replace('"', " ").replace("`", " ")
    skipped = {mark.start() for mark in _INSIDE_AMOUNT.finditer(plain)}
    kept = [place for place in range(len(plain)) if place not in skipped] if skipped else range(len(plain))
    found = values(_INSIDE_AMOUNT.sub("", plain))
    spans = ((kept[value.span[0]], kept[value.span[1] - 1] + 1) for value in found)
    return tuple(
        replace(value, text=text[slice(*span)].replace("*", ""), span=span)
        for value, span in zip(found, spans, strict=True)
    )


def _figures(text: str) -> list[Value]:
    return [value for value in _values(text) if value.kind != "name"]


def _names(text: str) -> Iterator[Phrase]:
    spans: list[Span] = []
    for name in (value for value in _values(text) if value.kind == "name"):
        if spans and _JOINS_NAMES.fullmatch(text[spans[-1][1] : name.span[0]]):
            spans[-1] = spans[-1][0], name.span[1]
        else:
            spans.append(name.span)
    for office in _OFFICE.finditer(text):
        spans = [office.span(), *(span for span in spans if not office.start() <= span[0] < office.end())]
    names = (Phrase(text[start:end].replace("*", ""), "name", (start, end)) for start, end in spans)
    return (name for name in names if not _NO_NAME.fullmatch(name.text))


def _is_year(figure: Value) -> bool:
    return figure.kind == "date" and figure.key.endswith("-??-??")


def _form(figure: Value) -> object:
    """A figure's unit, or which parts a date has."""
    return figure.key.endswith("??") if figure.kind == "date" else figure.key.partition(" ")[2]


def _same_figure(given: Value, sought: Value) -> bool:
    if given.kind == sought.kind == "date":
        parts = list(zip(given.key.split("-"), sought.key.split("-"), strict=True))
        if any("?" not in a + b and a != b for a, b in parts):
            return False
        # People drop the year of a day, and the month of a year. The part that identifies the date must be there.
        deciding = next((a for a, b in (parts[2], parts[0], parts[1]) if "?" not in b), "?")
        return "?" not in deciding
    if given.kind != sought.kind:
        # "At least 13" gives "13 years", but a small number or a day of the month gives too many things.
        plain = next((figure for figure in (given, sought) if figure.kind == "number"), None)
        dated = any(figure.kind == "date" and not _is_year(figure) for figure in (given, sought))
        if plain is None or dated or (plain is given and len(plain.key) == 1):
            return False
    return states(given, sought)
