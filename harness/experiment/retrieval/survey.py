"""The deep searches that a case's diagnosis starts with: as recorded, and with one thing changed."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from harness.experiment.retrieval.lookup import MOST_QUERIES, Lookup, contains, distinct, interleaved, rank_of
from harness.records.errors import RetrieverError
from harness.records.passage import Passage

Ranking = list[Passage]


@dataclass
class Survey:
    """A search that does not apply, or that failed, has an empty ranking."""

    lookup: Lookup
    recorded: list[Ranking] = field(default_factory=list)
    """One for each query that the retriever was given."""
    question: Ranking = field(default_factory=list)
    unfiltered: Ranking = field(default_factory=list)

    @classmethod
    async def take(cls, lookup: Lookup) -> "Survey":
        """If the retriever fails, `lookup.failure` says how."""
        survey, case, depth = cls(lookup), lookup.case, lookup.depth
        try:
            survey.recorded = await asyncio.gather(*(lookup.ranking(query, depth) for query in lookup.queries))
            if case.query not in lookup.queries:
                survey.question = await lookup.ranking(case.query, depth)
            if lookup.relaxable and lookup.retriever:
                survey.unfiltered = await lookup.ranking(lookup.queries[0], depth, lookup.relaxable)
        except RetrieverError:
            return survey
        lookup.k = lookup.settings.k or survey._recorded_k()
        return survey

    def rank(self, passages: Sequence[Passage]) -> int | None:
        """The best rank that a recorded query gives one of these passages."""
        return min(filter(None, (rank_of(passages, ranking) for ranking in self.recorded)), default=None)

    def unseen(self, depth: int | None = None) -> list[Passage]:
        """The hits down to a rank that the case lacks and its reader may see, each search's best first."""
        lookup, rankings = self.lookup, [*self.recorded, self.question, self.unfiltered]
        return interleaved(distinct(lookup.readable(ranking[:depth]), lookup.recorded) for ranking in rankings)

    def barred(self) -> list[Passage]:
        """The hits that the reader's access labels forbid."""
        return [hit for ranking in self.recorded for hit in ranking if not self.lookup.readable([hit])]

    async def gone(self) -> list[Passage]:
        """The recorded passages that the retriever no longer returns."""
        lookup = self.lookup
        if len(lookup.case.rewrites) > MOST_QUERIES:
            return []
        first = [hit for ranking in self.recorded for hit in ranking[: lookup.k]]
        if not distinct(lookup.recorded, first):
            return []
        # Under a reranker or MMR, a deep search need not start as a shallow one does.
        return distinct(lookup.recorded, await lookup.retrieve(lookup.k))

    def _recorded_k(self) -> int:
        """The app's k, which is not the size of its context if that merges several searches or drops duplicates."""
        lookup = self.lookup
        heads = [list(takewhile(self._was_recorded, ranking)) for ranking in self.recorded]
        if len(heads) > 1:
            return min(map(len, heads)) or lookup.k
        if lookup.framework and not lookup.framework.counts_passages:
            return lookup.k
        return max([lookup.k, *(rank_of([passage], heads[0]) or 0 for passage in lookup.recorded)])

    def _was_recorded(self, hit: Passage) -> bool:
        return any(contains(hit, passage) for passage in self.lookup.recorded)
