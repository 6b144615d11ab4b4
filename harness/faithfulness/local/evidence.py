"""Cuts a context into sentences, and picks those that bear on a statement."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from harness.faithfulness.claims.markdown import plain
from harness.faithfulness.local.records import records
from harness.models.inference import Inference, Vectors
from harness.records.base import Span
from harness.records.ledger import Evidence
from harness.records.passage import Passage
from harness.text.markers import strip_markers
from harness.text.sentences import sentences
from harness.text.values import Value, differs, states, stems_of, swapped, values
from harness.text.words import content_words, words

LONGEST, _OVERLAP = 480, 120
"""The most characters of one sentence that a model reads at once. A longer one is read in overlapping pieces."""
_LABEL_WORDS, _SHORT = 12, 12
_COVER_SENTENCES, _WIDE_SENTENCES, _COVER_CHARACTERS = 4, 6, 900
_SET_ASIDE = re.compile(r"(?:, not|\(not|rather than|instead of) $")
_VERSION = re.compile(r"(?i)\b(?:version )?v(?=\d+\b)")
_SYMBOL = re.compile(r"(?:(?<= is )|(?<= of )|(?<= was ))\S{1,8} ?[=≈] ?(?=-?\d)")
_SQUARE = re.compile(r"(?<=\d) ?([ck]?m|ft)(?:\^2|²)")
_RESTATED = re.compile(r"(\S*\d[^()]{0,20}?) \((?:[a-z.~≈]+ ?){0,2}\1\)")
_REFERRING = re.compile(r"(?:\S+ ){0,3}?(?:it|its|they|their|them|he|his|she|her|this|these|that|those|such)\b", re.I)


@dataclass(frozen=True)
class Statement:
    """A text with its words and values."""

    text: str

    @cached_property
    def stems(self) -> set[str]:
        """Its content words."""
        return content_words(self.text)

    @property
    def short(self) -> bool:
        """Whether it has so few words that the entailment model is seldom wrong about it."""
        return len(self.stems) <= _SHORT

    @cached_property
    def values(self) -> list[Value]:
        """Its numbers, dates and names, except those that it sets aside: "$7, not $9"."""
        return [v for v in values(self.text) if not _SET_ASIDE.search(self.text, max(0, v.span[0] - 16), v.span[0])]

    @cached_property
    def figures(self) -> list[Value]:
        """Its values other than names."""
        return [value for value in self.values if value.kind != "name"]

    @cached_property
    def names(self) -> set[str]:
        """The words of its names."""
        return stems_of(value for value in self.values if value.kind == "name")

    @cached_property
    def topic(self) -> set[str]:
        """Its content words outside its values; all of them, if it has no others."""
        return self.stems - stems_of(self.values) or self.stems

    @cached_property
    def pairs(self) -> set[tuple[str, str]]:
        """Its neighbouring words."""
        return set(pairwise(words(self.text)))

    @cached_property
    def wording(self) -> str:
        """Equal for two texts that differ only in case, spacing and the final stop."""
        return "".join(self.text.casefold().split()).rstrip(".!。")

    def gives(self, value: Value) -> bool:
        """Whether it holds the value, in any notation."""
        named = value.kind == "name" and content_words(value.text) <= self.stems
        return named or any(states(given, value) for given in self.values)

    def lacks(self, wanted: Iterable[Value]) -> list[Value]:
        """Those of the values that it does not hold."""
        return [value for value in wanted if not self.gives(value)]

    def holds(self, answer: "Statement") -> bool:
        """Whether it has all the figures and words of a short answer."""
        return not self.lacks(answer.figures) and answer.stems - stems_of(answer.figures) <= self.stems

    def rivals(self, value: Value, other: "Statement") -> list[Value]:
        """The other text's values that stand against one of its own, and are not among them."""
        return self.lacks(given for given in other.values if differs(given, value))


@dataclass(frozen=True)
class Unit(Statement):
    """One sentence or field of a passage. `text` is its `own` after the `setting` that it needs to be read alone."""

    evidence: Evidence
    own: Statement
    setting: tuple[str, ...]
    record: str = ""
    field: str = ""

    @property
    def passage(self) -> str:
        """The id of its passage."""
        return self.evidence.passage


def readable(text: str) -> str:
    """The text as the models know it: no backticks, "version 2.1" for "v2.1", and "is 3" for "is x = 3"."""
    text = _SQUARE.sub(r" square \1", _VERSION.sub("version ", text.replace("`", "")))
    return _SYMBOL.sub("", text)


def share(part: Set[object], whole: Set[object]) -> float:
    """How much of `part` is in `whole`."""
    return len(part & whole) / len(part) if part else 1.0


@lru_cache(maxsize=4096)
def units(passage: Passage) -> tuple[Unit, ...]:
    """Each sentence under its title and heading, and after the sentence that its pronoun may point to."""
    fields, text = records(passage.text)
    title, heading, previous = plain(passage.title or "")[:_OVERLAP], "", ""

    def unit(own: str, span: Span, above: tuple[str, ...] = (), record: str = "", field: str = "") -> Unit:
        setting = tuple(dict.fromkeys(filter(None, (title and f"{title}:", *above))))
        evidence = Evidence(passage=passage.id, span=span)
        return Unit(" ".join((*setting, own)), evidence, Statement(own), setting, record, field)

    found = []
    for one in fields:
        pieces = (readable(one.text[slice(*span)]) for span in _pieces(one.text, 0, len(one.text)))
        found += [unit(own, one.span, (), one.record, one.name) for own in pieces]
    for start, end in sentences(text):
        for span in _pieces(text, start, end):
            own = readable(plain(strip_markers(text[slice(*span)])))
            found.append(unit(own, span, (heading, previous if _REFERRING.match(own) else "")))
            previous = own if len(own) < LONGEST / 2 else ""
        if previous.endswith(":") or "#" in text[max(0, start - 2) : start]:
            heading = previous = previous.rstrip(":") + ":"
        elif heading and _closes(heading, text, end):
            heading = ""
    return tuple(sorted(found, key=lambda one: one.evidence.span or ()))


def premise(chosen: Iterable[Unit]) -> str:
    """The units as one text, in which nothing is said twice."""
    return " ".join(dict.fromkeys(part for unit in chosen for part in (*unit.setting, unit.own.text)))


class Context:
    """Sentences with their vectors, and the models that read them."""

    def __init__(self, inference: Inference, found: Sequence[Unit], vectors: Vectors) -> None:
        self.inference, self.units, self._vectors = inference, found, vectors
        self._counts = Counter(stem for unit in found for stem in unit.stems)
        self._figures = list({value.text: value for unit in found for value in unit.figures}.values())
        self.stems, self.names = self._counts.keys(), {name for unit in found for name in unit.names}

    @classmethod
    async def of(cls, inference: Inference, passages: Sequence[Passage]) -> "Context":
        """The passages, ready to be searched."""
        found = [unit for passage in passages for unit in units(passage)]
        return cls(inference, found, await inference.embed([unit.text for unit in found]))

    def without(self, dropped: Set[Unit]) -> "Context":
        """The context of its other units."""
        rows = [row for row, unit in enumerate(self.units) if unit not in dropped]
        return Context(self.inference, [self.units[row] for row in rows], self._vectors[rows])

    def gives(self, value: Value) -> bool:
        """Whether any sentence holds the figure."""
        return any(states(given, value) for given in self._figures)

    def reworded(self, statement: Statement) -> Statement:
        """The statement with its figures as the context writes them. A model does not know that 16:00 is 4 pm."""
        new = {}
        for value in statement.figures:
            equal = [one for one in self._figures if _interchangeable(one, value)]
            if equal and all(content_words(one.text) != content_words(value.text) for one in equal):
                new[value] = equal[0]
        text = _RESTATED.sub(r"\1", swapped(statement.text, list(new), new.values()))
        return Statement(re.sub(r"\b(?:nearly|almost) (?=\W?\d)", "about ", text)) if new else statement

    async def ranked(self, statement: Statement) -> dict[Unit, float]:
        """Units with their likeness in meaning. Those that share the most rare words and meaning come first."""
        (vector,) = await self.inference.embed([statement.text])
        total = self._weight(statement.stems) or 1.0
        scored = zip(self.units, (self._vectors @ vector).tolist(), strict=True)
        return dict(sorted(scored, key=lambda pair: -pair[1] - self._weight(statement.stems & pair[0].stems) / total))

    def covers(self, statement: Statement, ranked: Sequence[Unit]) -> Iterator[list[Unit]]:
        """The first unit with the few that add most of the statement's other words; then with the next best too."""
        chosen, wanted = [ranked[0]], statement.stems - ranked[0].stems
        while len(chosen) < _COVER_SENTENCES:
            best = max(ranked, key=lambda unit: self._weight(wanted & unit.stems))
            if not wanted & best.stems or len(premise([*chosen, best])) > _COVER_CHARACTERS:
                break
            chosen.append(best)
            wanted -= best.stems
        yield [unit for unit in self.units if unit in chosen]
        for unit in ranked[:_WIDE_SENTENCES]:
            if len(premise([*chosen, unit])) <= _COVER_CHARACTERS:
                chosen.append(unit)
        yield [unit for unit in self.units if unit in chosen]

    def _weight(self, stems: set[str]) -> float:
        return math.fsum(math.log(1 + len(self.units) / max(1, self._counts[stem])) for stem in stems)


def _interchangeable(one: Value, other: Value) -> bool:
    alike = (one.kind, one.modifier) == (other.kind, other.modifier)
    return alike and states(one, other) and (one.kind != "date" or states(other, one))


def _closes(heading: str, text: str, end: int) -> bool:
    """A label holds to the end of its paragraph. A lead-in that is a whole clause holds to the end of its list."""
    if len(heading.split()) > _LABEL_WORDS and text[end - 1] == ".":
        return bool(re.match(r"\s*\n(?:[A-Z][A-Za-z ]|\d+\.\d)", text[end : end + 8]))
    return bool(re.match(r"\s*\n\s*\n[^\W\d]", text[end : end + 8])) and "#" not in text


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > LONGEST:
        cut = text.rfind(" ", start + LONGEST - _OVERLAP, start + LONGEST)
        cut = start + LONGEST if cut < 0 else cut
        yield start, cut
        start = max(cut - _OVERLAP, text.find(" ", cut - _OVERLAP, cut) + 1)
    yield start, end
