"""The texts of a case in which a value may stand, and a phrase among them."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from harness.diagnosis.inspection import Inspection, declines
from harness.diagnosis.rivals.mentions import Place, phrases_in, place_at, places, whole_values
from harness.text.words import words
from harness.variants.overlap import coverage, terms, titled
from harness.variants.phrases import Phrase, key_phrases
from harness.variants.pieces import sentences_in

MOST_PHRASES = 600
"""How many phrases of a text are weighed. That is all of them in about 400 words."""
_TABLE_HEADER = re.compile(r"^.*\|.*\n(?=[ |:]*-[-|: ]*$)", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class Mention:
    """A phrase in a sentence, and the other places in which it stands."""

    phrase: Phrase
    sentence: str
    texts: "Texts"

    @cached_property
    def place(self) -> Place:
        """The words around it in its own sentence."""
        return place_at(self.sentence, self.phrase.span)

    @cached_property
    def sources(self) -> list[Place]:
        """Its places in the passages and in the assistant's earlier turns."""
        return places(self.phrase, self.texts.sources)

    @cached_property
    def replayed(self) -> list[Place]:
        """Its places in the replays."""
        return places(self.phrase, self.texts.replays)

    @cached_property
    def replays(self) -> frozenset[int]:
        """Which replays give it."""
        return frozenset(n for n, text in enumerate(self.texts.replays) if self.phrase.within(text))

    def within(self, texts: Iterable[str]) -> bool:
        """Whether any of the texts gives it."""
        return any(map(self.phrase.within, texts))


class Texts:
    """An answer, what a person has set against it, and the rest of the case."""

    def __init__(self, seen: Inspection, trusted: Sequence[str], is_note: bool) -> None:
        self.query, self.answer, self.is_note = seen.case.query, seen.answer, is_note
        self.trusted = list(trusted) if is_note else [sentence for text in trusted for sentence in sentences_in(text)]
        self.refusals = [text for text in sentences_in(seen.answer) if declines(text)]
        stated = sentences_in(_TABLE_HEADER.sub("", seen.answer))
        self.stated = [text for text in stated if not declines(text) and not text.endswith("?")]
        self.packed = [titled(passage) for passage in seen.usable]
        self.packed_terms = terms(" ".join(self.packed))
        self.barred = [titled(passage) for passage in seen.context if passage.id in seen.barred]
        self.unpacked = [titled(passage) for passage in (*seen.retrieved, *seen.gold) if passage not in seen.context]
        self.earlier = [turn.content for turn in seen.case.history if turn.role == "assistant"]
        self.asked = [turn.content for turn in seen.case.history if turn.role == "user"] + [self.query]
        self.sources = [*self.packed, *self.barred, *self.unpacked, *self.earlier]
        self.replays = [text for text in seen.replays if text.strip() != seen.ledger.text.strip()]
        self._counts = Counter(term for text in self.sources for word in words(text) for term in terms(word))

    def mentions(self, sentences: Iterable[str]) -> list[Mention]:
        """The phrases of the sentences. Of a long text: exact values first, then those nearest the question."""
        found = [Mention(phrase, text, self) for text in dict.fromkeys(sentences) for phrase in phrases_in(text)]
        asked = terms(self.query)
        found.sort(key=lambda each: (each.phrase not in whole_values(each.sentence), -coverage(asked, each.sentence)))
        return found[:MOST_PHRASES]

    def rarity(self, term: str) -> float:
        """From 1 for a term that no source has, down towards 0."""
        return 1 / math.log2(2 + self._counts[term])

    def overlap(self, ours: Sequence[Place], theirs: Sequence[Place]) -> float:
        """The most that two of the places share: rare words count most, and those that stand close in both."""

        def shared(one: Place, other: Place) -> float:
            return sum(self.rarity(t) * min(near, other.near[t]) for t, near in one.near.items() if t in other.near)

        return math.sqrt(best(shared, ours, theirs))

    @cached_property
    def informative(self) -> list[str]:
        """The sentences that bring something from the sources, and are no heading or greeting."""
        known = terms(" ".join([*self.packed, *self.barred, *self.trusted])) - terms(self.query)

        def informs(text: str) -> bool:
            return len(terms(text) & known) > 2 or any(not value.within(self.query) for value in key_phrases(text))

        return [text for text in self.stated if not text.startswith("#") and informs(text)]


def best(measure: Callable[[Place, Place], float], ours: Sequence[Place], theirs: Sequence[Place]) -> float:
    """The most that a measure gives for any two of the places."""
    return max((measure(one, other) for one in ours for other in theirs), default=0)
