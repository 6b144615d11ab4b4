"""Finds the stage of retrieval that lost a fact, by changing one thing in the search at a time."""

from collections.abc import AsyncIterator
from contextlib import suppress
from itertools import filterfalse

from harness.diagnosis import stages
from harness.diagnosis.misses import Inquiry, Miss, explain
from harness.diagnosis.stages import Sighting
from harness.experiment.retrieval.holders import Holders, Holding, Sieve
from harness.experiment.retrieval.lookup import contains, distinct, interleaved, lookup_for, rank_of
from harness.experiment.retrieval.survey import Survey
from harness.experiment.runtime import Runtime
from harness.records.case import Case
from harness.records.diagnosis import Stage
from harness.records.errors import RetrieverError
from harness.records.passage import Passage
from harness.records.retrieval import Remedy

_KEYWORD_HITS = 20
_NEXT_IN_LINE = 3
"""The first unseen hits go to the judge whatever their words, since a passage can hold a fact in other words."""


async def search(case: Case, text: str, most: int, runtime: Runtime) -> list[Passage]:
    """Passages from outside the case that are about `text`, the best first, and that its reader may see.

    The retriever is asked only what `find_miss` would ask it first.
    """
    lookup = lookup_for(case, runtime)
    if not (lookup.retriever or lookup.corpus):
        return []
    survey, sieve = await Survey.take(lookup), Sieve(lookup, text)
    neighbours = [seam.other for seam in sieve.seams(case.context)]
    near = survey.unseen(stages.reach(lookup.k))
    everywhere = [*survey.unseen(), *lookup.keyword_hits(text, _KEYWORD_HITS)]
    sources = sieve.likeliest([*near, *neighbours], most), sieve.likeliest(everywhere, most), sieve.untried(near)
    return interleaved(sources)[:most]


async def find_miss(case: Case, fact: str, holding: Holding, runtime: Runtime) -> Miss | None:
    """Where a fact is that was neither packed nor retrieved. None if there is nowhere to look."""
    lookup = lookup_for(case, runtime)
    if not (lookup.retriever or lookup.corpus):
        return None
    hunt = _Hunt(await Survey.take(lookup), fact)
    inquiry = await hunt.inquire(await hunt.holders(holding))
    lookup.misses.append(inquiry)
    return explain(inquiry)


class _Hunt:
    """The search for one fact."""

    def __init__(self, survey: Survey, fact: str) -> None:
        self.survey, self.lookup, self.fact = survey, survey.lookup, fact
        self.sieve = Sieve(self.lookup, fact)
        self.seams = self.sieve.seams(self.lookup.case.context)
        self.own_words: list[Passage] | None = None
        self.withheld = False
        self.error: RetrieverError | None = None

    async def holders(self, holding: Holding) -> Holders:
        """Look first where one change would reach the fact, so that a distant copy of it cannot hide a near one."""
        lookup, sieve = self.lookup, self.sieve
        near = self.survey.unseen(stages.reach(lookup.k))
        likely = sieve.likeliest([*near, *(seam.other for seam in self.seams)])
        if found := await sieve.among([*likely, *near[:_NEXT_IN_LINE]], holding):
            return found
        if found := await sieve.across(self.seams, holding):
            return found
        text = f"{self.fact} {lookup.case.query}"
        if lookup.retriever:
            with suppress(RetrieverError):
                self.own_words = lookup.readable(await lookup.ranking(text, _KEYWORD_HITS, lookup.relaxable))
        corpus = lookup.corpus
        wordings = text, self.fact, lookup.case.feedback or ""
        chunks = [hit for words in wordings for hit in corpus.search(words, _KEYWORD_HITS)] if corpus else []
        returned = [*(self.own_words or ()), *self.survey.unseen()]
        hidden = distinct([*self.survey.barred(), *filterfalse(lookup.may_show, chunks)], returned)
        self.withheld = any(chunk in hidden for chunk in sieve.likeliest([*returned, *chunks, *hidden]))
        likely = sieve.likeliest([*returned, *filter(lookup.may_show, chunks)])
        found = await sieve.among([*likely, *(self.own_words or ())[:_NEXT_IN_LINE]], holding)
        return found or await sieve.across(sieve.seams(sieve.closest_tried()), holding)

    async def inquire(self, holders: Holders) -> Inquiry:
        """Try the changes that the ranks point to, until one brings the fact in."""
        lookup, gone = self.lookup, None
        try:
            gone = await self.survey.gone()
        except RetrieverError as error:
            self.error = error
        # BM25 speaks for the user's retriever only if it gives the very context that was recorded.
        ranked = gone is not None and bool(lookup.retriever or (lookup.recorded and not gone))
        seen = self._sighting(holders, ranked)
        stage, remedy = None, None
        context: tuple[Passage, ...] = ()
        async for candidate in self._candidates(holders, seen, ranked):
            if tried := await self._brings_in(holders, candidate[1]):
                stage, (remedy, context) = candidate[0], tried
                break
        shown = next((p for p in holders.passages if rank_of([p], context)), next(iter(holders.passages), None))
        failure = lookup.failure or self.error
        return Inquiry(
            case=lookup.case,
            passages=tuple(sorted(holders.passages, key=lambda passage: passage is not shown)),
            anchor=self._anchor(holders),
            seen=seen,
            stage=stage,
            remedy=remedy,
            context=context,
            depth=lookup.depth,
            rank=self.survey.rank([shown] if shown else []),
            ranked=ranked and not lookup.failure,
            gone=tuple(passage.id for passage in gone or ()) if lookup.retriever else (),
            stand_in=lookup.retriever is None,
            fixed_k=bool(lookup.framework and not lookup.framework.k),
            has_corpus=lookup.corpus is not None,
            unreturned=self.own_words is not None and not self._returned(holders),
            withheld=self.withheld,
            strict=lookup.strict,
            error=str(failure) if failure else None,
        )

    def _sighting(self, holders: Holders, ranked: bool) -> Sighting:
        survey, lookup, passages = self.survey, self.lookup, holders.passages
        side = next((seam.side for seam in self.seams if rank_of(passages, [seam.other])), 0)
        return Sighting(
            k=lookup.k,
            recorded=survey.rank(passages) if ranked else None,
            question=rank_of(passages, survey.question) if ranked else None,
            unfiltered=rank_of(passages, survey.unfiltered) if ranked else None,
            relaxed=lookup.relaxable,
            side=side,
            neighbours=len(distinct(seam.other for seam in self.seams if seam.side == side)),
            cut=holders.cut is not None,
        )

    def _anchor(self, holders: Holders) -> Passage | None:
        seams = [holders.cut] if holders.cut else self.seams
        return next((seam.anchor for seam in seams if rank_of(holders.passages, [seam.other])), None)

    def _returned(self, holders: Holders) -> bool:
        return bool(rank_of(holders.passages, [*(self.own_words or ()), *self.survey.unseen()]))

    async def _candidates(
        self, holders: Holders, seen: Sighting, ranked: bool
    ) -> AsyncIterator[tuple[Stage | None, Remedy]]:
        lookup, passages = self.lookup, holders.passages
        if not passages:
            return
        if seen.recorded and seen.recorded <= seen.k:
            yield None, Remedy()
        for stage, remedy in stages.remedies(seen):
            if len(remedy.drop) > 1:
                for name in remedy.drop:
                    yield stage, remedy.model_copy(update={"drop": (name,)})
            yield stage, remedy
            if remedy.k and remedy.k < stages.reach(seen.k):  # Under a reranker or MMR, ranks move with k.
                yield stage, remedy.model_copy(update={"k": stages.reach(seen.k)})
        if not ranked:
            return
        if lookup.conversation != lookup.case.query:
            yield "not_ranked", Remedy(history=True)
        if lookup.retriever and (rank := rank_of(passages, lookup.keyword_hits(lookup.queries[0], seen.k))):
            yield "not_ranked", Remedy(keywords=rank)

    async def _brings_in(self, holders: Holders, remedy: Remedy) -> tuple[Remedy, tuple[Passage, ...]] | None:
        try:
            context = await self.lookup.context_after(remedy)
        except RetrieverError as error:
            self.error = error
            return None
        present = [any(contains(shown, passage) for shown in context) for passage in holders.passages]
        return (remedy, context) if (all if holders.cut else any)(present) else None
