"""Cuts a context into sentences, and picks those that bear on a statement."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from harness.faithfulness.claims.markdown import plain
from harness.faithfulness.claims.sentences import sentences
from harness.faithfulness.claims.words import content_words, words
from harness.faithfulness.local.records import records
from harness.faithfulness.markers import strip_markers
from harness.faithfulness.values import Value, differs, states, swapped, values
from harness.models.inference import Inference, Vectors
from harness.records.base import Span
from harness.records.ledger import Evidence
from harness.records.passage import Passage

LONGEST = 480
"""The most characters of one sentence that a model reads at once. A longer one is read in overlapping pieces."""
_OVERLAP = 120
_LABEL_WORDS = 12
_SHORT = 12
_COVER_SENTENCES, _WIDE_SENTENCES = 4, 6
_COVER_CHARACTERS = 900
_SET_ASIDE = re.compile(r"(?:, not|\(not|rather than|instead of) $")
_VERSION = re.compile(r"(?i)\b(?:version )?v(?=\d+\b)")
_SYMBOL = re.compile(r"(?:(?<= is )|(?<= of )|(?<= was ))\S{1,8} ?[=≈] ?(?=-?\d)")
_SQUARE = re.compile(r"(?<=\d) ?([ck]?m|ft)(?:\^2|²)")
_RESTATED = re.compile(r"(\S*\d[^()]{0,20}?) \((?:[a-z.~≈]+ ?){0,2}\1\)")
_values = lru_cache(maxsize=16_384)(values)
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
        return [v for v in _values(self.text) if not _SET_ASIDE.search(self.text, max(0, v.span[0] - 16), v.span[0])]

    @cached_property
    def figures(self) -> list[Value]:
        """Its values other than names."""
        return [value for value in self.values if value.kind != "name"]

    @cached_property
    def names(self) -> set[str]:
        """The words of its names."""
        return content_words(" ".join(value.text for value in self.values if value.kind == "name"))

    @cached_property
    def unfigured(self) -> set[str]:
        """Its content words outside its figures."""
        return self.stems - content_words(" ".join(value.text for value in self.figures))

    @cached_property
    def topic(self) -> set[str]:
        """Its content words outside its values; all of them, if it has no others."""
        return self.stems - content_words(" ".join(value.text for value in self.values)) or self.stems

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
        if value.kind == "name" and content_words(value.text) <= self.stems:
            return True
        return any(states(given, value) for given in self.values)

    def holds(self, answer: "Statement") -> bool:
        """Whether it has all the figures and words of a short answer."""
        return all(map(self.gives, answer.figures)) and answer.unfigured <= self.stems

    def rivals(self, value: Value, other: "Statement") -> list[Value]:
        """The other text's values that stand against one of its own, and are not among them."""
        return [given for given in other.values if differs(given, value) and not self.gives(given)]


def readable(text: str) -> str:
    """The text as the models know it: no backticks, "version 2.1" for "v2.1", and "is 3" for "is x = 3"."""
    text = _SQUARE.sub(r" square \1", _VERSION.sub("version ", text.replace("`", "")))
    return _SYMBOL.sub("", text)


def share(part: Set[object], whole: Set[object]) -> float:
    """How much of `part` is in `whole`."""
    return len(part & whole) / len(part) if part else 1.0


@dataclass(frozen=True)
class Unit(Statement):
    """One sentence or field of a passage. `text` includes what it needs to be read alone."""

    passage: str
    span: Span
    own: Statement
    setting: tuple[str, ...]
    record: str = ""
    field: str = ""

    @property
    def evidence(self) -> Evidence:
        """Where it stands."""
        return Evidence(passage=self.passage, span=self.span)


@lru_cache(maxsize=4096)
def units(passage: Passage) -> tuple[Unit, ...]:
    """Each sentence under its title and heading, and after the sentence that its pronoun may point to."""
    fields, text = records(passage.text)
    title, heading, previous = plain(passage.title or "")[:_OVERLAP], "", ""
    found = []
    for one in fields:
        setting: tuple[str, ...] = (f"{title}:",) if title else ()
        for own in (readable(one.text[slice(*span)]) for span in _pieces(one.text, (0, len(one.text)))):
            found.append(
                Unit(" ".join((*setting, own)), passage.id, one.span, Statement(own), setting, one.record, one.name)
            )
    for sentence in sentences(text):
        for span in _pieces(text, sentence):
            own = readable(plain(strip_markers(text[slice(*span)])))
            above = (title and f"{title}:", heading, previous if _REFERRING.match(own) else "")
            setting = tuple(dict.fromkeys(filter(None, above)))
            found.append(Unit(" ".join((*setting, own)), passage.id, span, Statement(own), setting))
            previous = own if len(own) < LONGEST / 2 else ""
        if previous.endswith(":") or "#" in text[max(0, sentence[0] - 2) : sentence[0]]:
            heading = previous = previous.rstrip(":") + ":"
        elif heading and _closes(heading, text, sentence):
            heading = ""
    return tuple(sorted(found, key=lambda unit: unit.span))


def _closes(heading: str, text: str, sentence: Span) -> bool:
    """A label holds to the end of its paragraph. A lead-in that is a whole clause holds to the end of its list."""
    after = text[sentence[1] : sentence[1] + 8]
    if len(heading.split()) > _LABEL_WORDS and text[sentence[1] - 1] == ".":
        return bool(re.match(r"\s*\n(?:[A-Z][A-Za-z ]|\d+\.\d)", after))
    return bool(re.match(r"\s*\n\s*\n[^\W\d]", after)) and "#" not in text


def premise(chosen: Sequence[Unit]) -> str:
    """The units as one text, in which nothing is said twice."""
    return " ".join(dict.fromkeys(part for unit in chosen for part in (*unit.setting, unit.own.text)))


class Context:
    """Every sentence of some passages, with its vector."""

    def __init__(self, inference: Inference, found: Sequence[Unit], vectors: Vectors) -> None:
        self._inference, self.units, self._vectors = inference, found, vectors
        self._counts = Counter(stem for unit in found for stem in unit.stems)
        self.stems = self._counts.keys()

    @classmethod
    async def of(cls, inference: Inference, passages: Sequence[Passage]) -> "Context":
        """The passages, ready to be searched."""
        found = [unit for passage in passages for unit in units(passage)]
        return cls(inference, found, await inference.embed([unit.text for unit in found]))

    def gives(self, value: Value) -> bool:
        """Whether any sentence holds the figure."""
        return any(states(given, value) for given in self._figures)

    def only(self, kept: Sequence[Unit]) -> "Context":
        """The context of some of its units."""
        identities = set(map(id, kept))
        rows = [row for row, unit in enumerate(self.units) if id(unit) in identities]
        return self if len(rows) == len(self.units) else Context(self._inference, kept, self._vectors[rows])

    def reworded(self, statement: Statement) -> Statement:
        """The statement with its figures as the context writes them. A model does not know that 16:00 is 4 pm."""
        old, new = [], []
        for value in statement.figures:
            equal = [one for one in self._figures if _interchangeable(one, value)]
            if equal and all(_spelling(one) != _spelling(value) for one in equal):
                old.append(value)
                new.append(equal[0])
        text = _RESTATED.sub(r"\1", swapped(statement.text, old, new))
        return Statement(re.sub(r"\b(?:nearly|almost) (?=\W?\d)", "about ", text)) if old else statement

    @cached_property
    def names(self) -> set[str]:
        """The words of its names."""
        return set().union(*(unit.names for unit in self.units))

    @cached_property
    def _figures(self) -> list[Value]:
        return list({value.text: value for unit in self.units for value in unit.figures}.values())

    async def ranked(self, statement: Statement) -> dict[Unit, float]:
        """Units with their likeness in meaning. Those that share the most rare words and meaning come first."""
        likeness = (self._vectors @ (await self._inference.embed([statement.text]))[0]).tolist()
        total = self._weight(statement.stems) or 1.0
        scored = zip(self.units, likeness, strict=True)
        return dict(sorted(scored, key=lambda pair: -pair[1] - self._weight(statement.stems & pair[0].stems) / total))

    def cover(self, statement: Statement, ranked: Sequence[Unit]) -> list[Unit]:
        """The first unit, and the few that add most of the statement's other words, in the passages' order."""
        chosen = [ranked[0]]
        wanted = statement.stems - ranked[0].stems
        while len(chosen) < _COVER_SENTENCES:
            best = max(ranked, key=lambda unit: self._weight(wanted & unit.stems))
            if not wanted & best.stems or len(premise([*chosen, best])) > _COVER_CHARACTERS:
                break
            chosen.append(best)
            wanted -= best.stems
        return self._in_order(chosen)

    def widened(self, cover: Sequence[Unit], ranked: Sequence[Unit]) -> list[Unit]:
        """A cover with the next best units, which may hold the statement's meaning in other words."""
        chosen = list(cover)
        for unit in ranked[:_WIDE_SENTENCES]:
            if unit not in chosen and len(premise([*chosen, unit])) <= _COVER_CHARACTERS:
                chosen.append(unit)
        return self._in_order(chosen)

    def _in_order(self, chosen: Sequence[Unit]) -> list[Unit]:
        identities = set(map(id, chosen))
        return [unit for unit in self.units if id(unit) in identities]

    def _weight(self, stems: set[str]) -> float:
        return math.fsum(math.log(1 + len(self.units) / max(1, self._counts[stem])) for stem in stems)


def _interchangeable(one: Value, other: Value) -> bool:
    return (
        (one.kind, one.modifier) == (other.kind, other.modifier)
        and states(one, other)
        and (one.kind != "date" or states(other, one))
    )


def _spelling(value: Value) -> str:
    """Equal for "16 weeks" and "16-week"."""
    return value.text.casefold().replace("-", " ").rstrip("s")


def _pieces(text: str, sentence: Span) -> Iterator[Span]:
    start, end = sentence
    while end - start > LONGEST:
        cut = text.rfind(" ", start + LONGEST - _OVERLAP, start + LONGEST)
        cut = start + LONGEST if cut < 0 else cut
        yield start, cut
        start = max(cut - _OVERLAP, text.find(" ", cut - _OVERLAP, cut) + 1)
    yield start, end
