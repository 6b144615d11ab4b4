import asyncio
import json
import time
from types import SimpleNamespace

import pytest

from harness.config.models import BudgetSettings
from harness.config.retrieval import RetrieverSettings
from harness.models.hub import Models
from harness.models.journal import Journal
from harness.models.retriever import Search
from harness.records.errors import InputError, RetrieverError, RunStopped
from tests.server import Raw, Server

DOCUMENTS = [
    SimpleNamespace(id=f"d{n}", page_content=f"Text {n}.", metadata={"tenant": "ab"[n % 2], "year": 2020 + n % 3})
    for n in range(30)
]


async def ask(k=3, filters=None, dropped=(), models=None, **settings):
    own = models or Models(BudgetSettings())
    try:
        retriever = own.retriever(RetrieverSettings(**settings))
        found = await retriever.search(Search(query="q", k=k, filters=filters or {}, dropped=dropped))
        return [passage.id for passage in found]
    finally:
        if models is None:
            await own.close()


@pytest.fixture
def named(monkeypatch):
    def name(thing):
        monkeypatch.setattr(json, "retriever", thing, raising=False)
        return "json:retriever"

    return name


class LangChainLike:
    def __init__(self, **search_kwargs):
        self.search_kwargs = search_kwargs

    def invoke(self, query):
        wanted = self.search_kwargs.get("filter", {}).items()
        return [d for d in DOCUMENTS if wanted <= d.metadata.items()][: self.search_kwargs.get("k", 4)]


class LlamaIndexBM25Like:
    """As the real one does, it ranks filtered nodes last with a score of 0, and refuses a k past its size."""

    bm25, corpus, similarity_top_k = object(), DOCUMENTS, 2
    corpus_weight_mask = [n < 4 for n in range(30)]

    def retrieve(self, query):
        assert self.similarity_top_k <= len(self.corpus)
        mask = self.corpus_weight_mask or [True] * 30
        scored = [SimpleNamespace(**vars(d), score=float(kept)) for d, kept in zip(DOCUMENTS, mask, strict=True)]
        return scored[: self.similarity_top_k]

    _retrieve = retrieve


async def awaited(query, k, filters):
    await asyncio.sleep(0)
    return DOCUMENTS


@pytest.mark.parametrize(
    "retriever",
    [
        awaited,
        lambda filters, k, query: DOCUMENTS,
        lambda question, top_k: [(document, 0.5) for document in DOCUMENTS[:top_k]],
        lambda question, **rest: {"passages": [{"id": f"d{n}", "text": "t"} for n in range(rest["k"])]},
        lambda **given: (document for document in DOCUMENTS if given["query"]),
        LangChainLike(k=1),
        LangChainLike(k=1).invoke,
        lambda: LangChainLike(),
        SimpleNamespace(as_retriever=LangChainLike),
        LlamaIndexBM25Like(),
    ],
)
async def test_each_way_of_naming_a_retriever_gives_k_passages(named, retriever):
    assert await ask(function=named(retriever)) == ["d0", "d1", "d2"]


async def test_a_retriever_that_takes_no_filters_has_them_applied_to_its_results(named):
    for retriever in (LangChainLike(), lambda query, k, **passed_on: DOCUMENTS[:k]):
        assert await ask(function=named(retriever), filters={"tenant": "b", "year": "2020, 2021"}) == ["d1", "d3", "d7"]
        with pytest.raises(RetrieverError, match="no 'region' in their metadata"):
            await ask(function=named(retriever), filters={"region": "eu"})


async def test_a_built_in_filter_stays_unless_it_is_dropped_and_the_users_object_is_untouched(named):
    retriever = LangChainLike(k=1, filter={"tenant": "b", "year": 2020})
    assert await ask(function=named(retriever)) == ["d3", "d9", "d15"]
    assert await ask(function=named(retriever), dropped=("year",)) == ["d1", "d3", "d5"]
    assert retriever.search_kwargs == {"k": 1, "filter": {"tenant": "b", "year": 2020}}
    assert await ask(50, function=named(LlamaIndexBM25Like())) == ["d0", "d1", "d2", "d3"]


async def test_what_is_no_retriever_is_refused_at_once(named):
    for thing in (lambda query: [], "text"):
        with pytest.raises(InputError, match=r"retriever\.function: .* must take \(query, k, filters\)"):
            await ask(function=named(thing))


async def test_a_url_is_retried_asked_once_and_journalled_without_its_key(tmp_path, monkeypatch):
    monkeypatch.setenv("SEARCH_PASS", "hunter2hunter2")
    replies = iter([Raw(503, {}, {"Retry-After": "0.01"}), Raw(200, {"passages": [{"id": 7, "text": "t"}]})])
    models = Models(BudgetSettings(), Journal(BudgetSettings(), tmp_path / "calls.jsonl"))
    with Server(lambda request: next(replies, Raw(400, request["headers"]))) as server:
        settings = {"url": f"{server.url}?key=opensesame", "api_key_env": "SEARCH_PASS", "models": models}
        assert await ask(filters={"a": "b"}, **settings) == await ask(filters={"a": "b"}, **settings) == ["7"]
        with pytest.raises(RetrieverError, match="HTTP 400") as failure:
            await ask(**settings)
        await models.close()
    first = server.requests[0]
    assert len(server.requests) == 3 and first["headers"]["authorization"] == "Bearer hunter2hunter2"
    assert (first["query"], first["k"], first["filters"]) == ("q", 3, {"a": "b"})
    written = (tmp_path / "calls.jsonl").read_text() + str(failure.value)
    assert '"role":"retriever"' in written and "hunter2" not in written and "opensesame" not in written


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (Raw(200, {"hits": []}), r"gave the keys \['hits'\]\. It must give"),
        (Raw(200, {"passages": [{"id": "a", "summary": "t"}]}), "result 1, a passage needs `text`. It has id, summary"),
        (Raw(200, [4, 7]), "result 1, it is a number"),
        (Raw(200, b"<html>", {"Content-Type": "text/html"}), "neither JSON"),
        (Raw(404, {}), r"Check retriever\.url"),
        (Raw(401, {}), r"Check retriever\.api_key_env"),
    ],
)
async def test_another_shape_gets_a_clear_error(response, message):
    with Server(lambda request: response) as server, pytest.raises(RetrieverError, match=message):
        await ask(url=server.url)


async def test_a_silent_retriever_is_not_waited_for_by_every_case(named):
    asked, models = [], Models(BudgetSettings())

    async def silent(query, k):
        asked.append(k)
        await asyncio.sleep(60)

    settings = {"function": named(silent), "timeout": 0.05, "concurrency": 2, "models": models}
    errors = await asyncio.gather(*(ask(k, **settings) for k in range(1, 40)), return_exceptions=True)
    assert all("too slow" in str(error) for error in errors) and len(asked) <= 5
    await models.close()


async def test_a_cap_on_calls_stops_the_run(named):
    with pytest.raises(RunStopped, match="max_calls=0"):
        await ask(function=named(awaited), models=Models(BudgetSettings(max_calls=0)))


async def test_a_retriever_that_is_slow_or_down_stops_no_model(named):
    with pytest.raises(RetrieverError, match=r"no reply within 0\.01 s"):
        await ask(function=named(lambda query, k: time.sleep(0.2)), timeout=0.01, retries=0)
    with Server() as server:
        models = Models(BudgetSettings())
    with pytest.raises(RetrieverError, match="cannot be reached"):
        await ask(url=server.url, retries=0, models=models)
    assert models.session.stopped is None
    await models.close()
