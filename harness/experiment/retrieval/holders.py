"""Picks the few chunks worth showing to the judge, and finds those that hold a fact."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from harness.cases.keywords import closest
from harness.experiment.retrieval.lookup import Lookup, distinct
from harness.faithfulness.checks import superseded
from harness.records.passage import Passage

Holding = Callable[[Sequence[Passage]], Awaitable[list[Passage]]]
"""Picks the passages that each state the fact."""

_CHUNKS = 8
_SEAMS = 3


@dataclass(frozen=True)
class Seam:
    """A chunk, and its neighbour on one side."""

    anchor: Passage
    side: int
    other: Passage

    @property
    def joined(self) -> Passage:
        """The two as the document has them, with what they share said once."""
        first, second = (self.anchor, self.other)[:: self.side]
        longest = min(len(first.text), len(second.text))
        shared = next((n for n in range(longest, 10, -1) if first.text.endswith(second.text[:n])), 0)
        touching = shared or (first.span and second.span and first.span[1] == second.span[0])
        text = first.text + ("" if touching else " ") + second.text[shared:]
        return self.other.model_copy(update={"id": f"{first.id} + {second.id}", "text": text, "span": None})


@dataclass(frozen=True)
class Holders:
    """The chunks that state a fact. With `cut`, they do so only together with its anchor."""

    passages: tuple[Passage, ...] = ()
    cut: Seam | None = None

    def __bool__(self) -> bool:
        return bool(self.passages)


class Sieve:
    """Each chunk goes to the judge once at most."""

    def __init__(self, lookup: Lookup, fact: str) -> None:
        self._lookup = lookup
        # The fact may be little more than a value. The question and the note say what it is about.
        self._about = f"{fact} {fact} {lookup.case.query} {lookup.case.feedback or ''}"
        self._tried = list(lookup.recorded)

    def seams(self, passages: Sequence[Passage]) -> list[Seam]:
        """Each passage with each neighbour that is not packed."""
        pairs = ((passage, side, self._lookup.neighbour(passage, side)) for passage in passages for side in (1, -1))
        return [Seam(passage, side, other) for passage, side, other in pairs if other]

    def untried(self, passages: Sequence[Passage]) -> list[Passage]:
        """The current passages that the case lacks and the judge has not seen."""
        old = superseded([*passages, *self._lookup.recorded])
        return distinct((passage for passage in passages if passage.id not in old), self._tried)

    def likeliest(self, passages: Sequence[Passage], most: int = _CHUNKS) -> list[Passage]:
        """The untried passages that are closest to the fact."""
        return closest(self._about, self.untried(passages), most)

    def closest_tried(self) -> list[Passage]:
        """Of the chunks that do not state the fact alone, those most likely to state a part of it."""
        return closest(self._about, self._tried[len(self._lookup.recorded) :], _SEAMS)

    async def among(self, candidates: Sequence[Passage], holding: Holding) -> Holders:
        """Those that state the fact alone."""
        candidates = self.untried(candidates)
        self._tried += candidates
        return Holders(tuple(await holding(candidates)) if candidates else ())

    async def across(self, seams: Sequence[Seam], holding: Holding) -> Holders:
        """The two chunks between which the fact is cut."""
        old = superseded([seam.other for seam in seams])
        joined = {seam.joined: seam for seam in seams if seam.other.id not in old}
        likely = closest(self._about, list(joined), _SEAMS)
        found = {passage.id for passage in await holding(likely)} if likely else set()
        seam = next((joined[passage] for passage in likely if passage.id in found), None)
        if seam is None:
            return Holders()
        return Holders(tuple(distinct((seam.anchor, seam.other)[:: seam.side], self._lookup.case.context)), seam)
