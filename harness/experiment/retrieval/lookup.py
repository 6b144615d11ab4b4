"""One case's searches: what its retriever returns, what its reader may see, and its context after a change."""

import asyncio
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, zip_longest

from harness.cases.corpus import Corpus, flat
from harness.config.retrieval import RetrieverSettings
from harness.diagnosis.misses import Inquiry
from harness.diagnosis.stages import reach
from harness.experiment.runtime import Runtime
from harness.faithfulness.checks import forbidden
from harness.models.retriever import Retriever, Search
from harness.records.case import Case
from harness.records.errors import RetrieverError
from harness.records.passage import Passage
from harness.records.retrieval import Remedy

MOST_CALLS = 10
MOST_QUERIES = 4
DEFAULT_K = 5
_DEPTH = 50
_EARLIER_TURNS = 2
_SHORTEST_PART = 40
_FROM_CORPUS = ("title", "document", "revision", "status", "effective", "access", "authority", "span")


def contains(whole: Passage, part: Passage) -> bool:
    """Whether one passage is the other, or holds it. Text decides, since a trace may have no ids."""
    text, within = flat(part.text), flat(whole.text)
    return text == within or (text in within and (len(text) >= _SHORTEST_PART or part.id == whole.id))


def rank_of(wanted: Iterable[Passage], ranking: Sequence[Passage]) -> int | None:
    """The first position, from 1, at which one of these passages stands."""
    wanted = list(wanted)
    return next((rank for rank, hit in enumerate(ranking, 1) if any(contains(hit, p) for p in wanted)), None)


def distinct(passages: Iterable[Passage], less: Sequence[Passage] = ()) -> list[Passage]:
    """Each text once, without those that `less` holds."""
    first: dict[str, Passage] = {}
    for passage in passages:
        first.setdefault(flat(passage.text), passage)
    return [passage for passage in first.values() if not any(contains(known, passage) for known in less)]


def interleaved(rankings: Iterable[Sequence[Passage]]) -> list[Passage]:
    """Several rankings as one: the first of each, then the second."""
    return distinct(filter(None, chain.from_iterable(zip_longest(*rankings))))


def lookup_for(case: Case, runtime: Runtime) -> "Lookup":
    """The one lookup of a case, which counts its searches."""
    if case.id not in runtime.lookups:
        settings = runtime.settings.retriever
        retriever = runtime.models.retriever(settings) if settings.live else None
        runtime.lookups[case.id] = Lookup(case, settings, retriever, runtime.corpus)
    return runtime.lookups[case.id]


class Lookup:
    """Without a `retriever`, BM25 over the corpus stands in for one."""

    def __init__(
        self, case: Case, settings: RetrieverSettings, retriever: Retriever | None, corpus: Corpus | None
    ) -> None:
        self.case, self.settings, self.retriever, self.corpus = case, settings, retriever, corpus
        self.queries = case.rewrites[:MOST_QUERIES] or (case.query,)
        self.framework = retriever.framework if retriever else None
        self._built_in = self.framework.filters if self.framework else frozenset()
        self.relaxable = tuple(sorted({*case.filters, *self._built_in} & set(settings.relax)))
        self.strict = tuple(sorted({*case.filters, *self._built_in} - set(settings.relax)))
        """The filters that may be what keeps tenants apart."""
        self.k = self._first_k()
        self.searches: set[str] = set()
        self.failure: RetrieverError | None = None
        self.misses: list[Inquiry] = []

    def over(self, case: Case) -> "Lookup":
        """The lookup of the same case, once it has the context that this one retrieved."""
        lookup = Lookup(case, self.settings, self.retriever, self.corpus)
        lookup.k, lookup.searches = self.k, self.searches
        return lookup

    @property
    def recorded(self) -> tuple[Passage, ...]:
        return (*self.case.context, *(self.case.retrieved or ()))

    @property
    def depth(self) -> int:
        return self.settings.depth or max(_DEPTH, reach(self.k))

    @property
    def conversation(self) -> str:
        """The question after the user's last turns."""
        earlier = [turn.content for turn in self.case.history if turn.role == "user"][-_EARLIER_TURNS:]
        return "\n".join([*earlier, self.case.query])

    async def ranking(self, query: str, k: int, drop: Sequence[str] = ()) -> list[Passage]:
        """What the retriever returns, those that the reader may not see included: they take up ranks."""
        if self.retriever is None:
            return self.keyword_hits(query, k)
        if self.failure:  # A slow retriever would otherwise make the case wait once for every search.
            raise self.failure
        drop = [name for name in drop if name in self.relaxable]
        filters = {name: value for name, value in self.case.filters.items() if name not in drop}
        search = Search(query=query, k=k, filters=filters, dropped=tuple(sorted(self._built_in.intersection(drop))))
        if len(searches := self.searches | {search.model_dump_json()}) > MOST_CALLS:
            raise RetrieverError(f"A case may make {MOST_CALLS} searches, and this one needs more.")
        self.searches = searches
        try:
            return [self.completed(hit) for hit in await self.retriever.search(search)]
        except RetrieverError as error:
            self.failure = error
            raise

    async def retrieve(self, k: int, queries: Sequence[str] = (), drop: Sequence[str] = ()) -> list[Passage]:
        """The first `k` for each query, merged rank by rank."""
        rankings = await asyncio.gather(*(self.ranking(query, k, drop) for query in queries or self.queries))
        return interleaved(rankings) if len(rankings) > 1 else rankings[0]

    async def context_after(self, remedy: Remedy) -> tuple[Passage, ...]:
        """What the model is given once the change is made."""
        packed, k = self.case.context, remedy.k or self.k
        if remedy.neighbours:
            return self._with_neighbours(remedy.neighbours)
        if remedy.keywords:
            return (*packed, *distinct(self.keyword_hits(self.queries[0], remedy.keywords), self.recorded))
        queries = [self.case.query] if remedy.question else [self.conversation] if remedy.history else self.queries
        drop = [name for name in remedy.drop if name in self.relaxable]
        if remedy != Remedy() and tuple(queries) == self.queries and not drop:
            more = self.readable(await self.retrieve(k)) if k > self.k else []
            return (*packed, *distinct(more, self.recorded))
        hits = distinct(self.readable(await self.retrieve(k, queries, drop)))
        return tuple(next((known for known in packed if contains(known, hit)), hit) for hit in hits)

    def completed(self, passage: Passage) -> Passage:
        """A passage with its id in the corpus, and what only the corpus says of it, such as who may read it."""
        if not (chunk := self.corpus and self.corpus.find(passage)):
            return passage
        known = {name: getattr(passage, name) or getattr(chunk, name) for name in _FROM_CORPUS}
        return passage.model_copy(update=known | {"id": chunk.id})

    def readable(self, hits: Sequence[Passage]) -> list[Passage]:
        """The retriever's hits that the reader's access labels allow."""
        return [hit for hit in hits if not forbidden([hit], self.case.access)]

    def may_show(self, chunk: Passage) -> bool:
        """Whether the reader may see a chunk that came from the corpus, past the retriever and its filters."""
        if self.strict and not (chunk.document and chunk.document in {p.document for p in self._packed}):
            return False
        # Two tenants can each have a document of one name.
        kept = {name: value for name, value in self.case.filters.items() if name in self.strict}
        if kept and self.corpus and self.corpus.excludes(kept, chunk):
            return False
        # Where the reader's labels are unknown, those of what they were shown are all that is sure.
        if self.case.access is None:
            return not chunk.access or any(p.access and set(p.access) <= set(chunk.access) for p in self._packed)
        return not forbidden([chunk], self.case.access)

    def keyword_hits(self, text: str, most: int) -> list[Passage]:
        """The best chunks of the corpus that the reader may see."""
        hits = self.corpus.search(text, max(most, self.depth)) if self.corpus else []
        return list(filter(self.may_show, hits))[:most]

    def neighbour(self, passage: Passage, side: int) -> Passage | None:
        """The chunk before (-1) or after (1) a passage, if the reader may see it and it is not packed."""
        chunk = self.corpus and self.corpus.neighbour(passage, side)
        return chunk if chunk and self.may_show(chunk) and distinct([chunk], self.case.context) else None

    def _with_neighbours(self, side: int) -> tuple[Passage, ...]:
        context: list[Passage] = []
        for passage in self.case.context:
            chunk = self.neighbour(passage, side)
            context += [passage] if chunk is None or chunk in context else [passage, chunk][::side]
        return tuple(context)

    @cached_property
    def _packed(self) -> list[Passage]:
        return [self.completed(passage) for passage in self.case.context]

    def _first_k(self) -> int:
        own = self.framework.k if self.framework else None
        if own and self.framework and not self.framework.counts_passages:
            return self.settings.k or own
        return self.settings.k or len(self.recorded) or own or DEFAULT_K
