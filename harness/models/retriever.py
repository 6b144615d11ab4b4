"""The user's retriever, called with the retries, limits, journal and secrecy that a model has."""

import hashlib
import inspect
import json
from collections.abc import Awaitable, Mapping
from typing import Any

from harness.cases.chunks import allowed_values, metadata_of, to_passage
from harness.cases.passages import Ids
from harness.cases.rows import as_data, dig
from harness.config.retrieval import MOST_PASSAGES, RetrieverSettings
from harness.models.backend import Transient
from harness.models.budget import CapReached
from harness.models.caller import Caller, Session
from harness.models.frameworks import FrameworkRetriever, framework_retriever
from harness.models.pipeline import Endpoint, Function
from harness.models.throttle import Result, Throttle
from harness.records.base import Record
from harness.records.call import Reply, Request, Usage
from harness.records.errors import InputError, RetrieverError, RunStopped
from harness.records.passage import Passage
from harness.records.prompt import Message

_OVERFETCH = 20
"""How many times k is fetched from a retriever that takes no filters, before they are applied to its results."""
_TIMEOUTS = 3
_LISTS = ("passages", "documents", "results", "nodes")
_SHAPE = 'It must give a list of passages, or {"passages": [{"id": ..., "text": ...}]}.'


class Search(Record):
    """One call. `dropped` names filters that are built into a framework's retriever, and that this call omits."""

    query: str
    k: int
    filters: dict[str, str] = {}
    dropped: tuple[str, ...] = ()


class Retriever:
    """Its `session` is its own, so that a retriever that is down stops nothing but later searches."""

    def __init__(self, settings: RetrieverSettings, session: Session, share: float) -> None:
        endpoint = settings.endpoint
        self.session = session
        self.backend = _Function(settings.function) if settings.function else _Url(str(settings.url), endpoint)
        self.framework = self.backend.framework
        self.caller = Caller(self.backend, endpoint, "retriever", _Impatient(endpoint, share), session)

    async def search(self, search: Search) -> list[Passage]:
        """The ranked passages. One search is made once in a run."""
        request = Request(messages=(Message(role="user", content=search.model_dump_json()),))
        try:
            (reply,) = await self.caller.generate(request)
        except CapReached:
            raise
        except RunStopped as error:
            raise RetrieverError(str(error)) from None
        if reply.status != "ok":
            raise RetrieverError(f"The retriever {self.backend.spec.name} failed: {str(reply.error).rstrip('.')}.")
        return [Passage.model_validate(fields) for fields in json.loads(reply.text)]


class _Impatient(Throttle):
    """Gives up on a retriever that has gone silent, or each case of a suite would wait for it in turn."""

    _timeouts = 0

    async def watch(self, call: Awaitable[Result]) -> Result:
        try:
            result = await super().watch(call)
        except Transient as error:
            if error.kind == "timeout":
                self._timeouts += 1
            # One stall times out every search that is under way, so a retriever that has answered gets a second round.
            if self._timeouts >= _TIMEOUTS + (self._most if self.answers else 0):
                raise RunStopped(f"The retriever is too slow: {error}. Check it, or raise retriever.timeout.") from None
            raise
        self._timeouts = 0
        return result


class _Url(Endpoint):
    role, reads_prompt, framework = "retriever", True, None

    def _body(self, request: Request, repeat: int) -> dict[str, Any]:
        return _search_in(request).model_dump(exclude={"dropped"})

    def _read(self, request: Request, returned: object) -> list[Reply]:
        return _reply(returned, _search_in(request).k, {})


class _Function(Function):
    role, reads_prompt = "retriever", True
    framework: FrameworkRetriever | None

    def _inspect(self, name: str) -> None:
        self._keywords: list[str] = []
        try:
            self.framework = framework_retriever(self._function)
        except Exception as error:
            raise InputError(f"retriever.function: {name} raised {type(error).__name__}: {error}") from error
        if self.framework:
            return
        try:
            signature = inspect.signature(self._function)
            named = signature.parameters
            # Beside a `k` of its own, **kwargs is usually passed on to a store, which would ignore `filters`.
            takes_any = "k" not in named and any(each.kind is each.VAR_KEYWORD for each in named.values())
            self._keywords = [word for word in ("query", "k", "filters") if word in named or takes_any]
            if takes_any and len(named) > 1 and "query" not in named:
                self._keywords.remove("query")
            positional, keywords = self._arguments(Search(query="", k=1))
            signature.bind(*positional, **keywords)
        except (TypeError, ValueError) as error:
            raise InputError(
                f"retriever.function: {name} must take (query, k, filters), or be a LangChain or LlamaIndex "
                f"retriever: {error}."
            ) from error

    def _arguments(self, search: Search) -> tuple[list[Any], dict[str, Any]]:
        """What the function does not take by name goes by position."""
        keywords = search.model_dump(include=set(self._keywords))
        if "k" not in keywords:
            keywords.pop("query", None)
            return [search.query, search.k], keywords
        return [] if "query" in keywords else [search.query], keywords

    def _unapplied(self, search: Search) -> dict[str, str]:
        """The filters that the retriever cannot be given. They are applied to its passages' metadata."""
        return {} if "filters" in self._keywords else search.filters

    def _call(self, request: Request, repeat: int) -> Any:
        search = _search_in(request)
        if self._unapplied(search):
            search = search.model_copy(update={"k": min(MOST_PASSAGES, search.k * _OVERFETCH)})
        if self.framework:
            return self.framework.search(search.query, search.k, search.dropped)
        positional, keywords = self._arguments(search)
        return self._function(*positional, **keywords)

    def _read(self, request: Request, returned: object) -> list[Reply]:
        search = _search_in(request)
        uncut = self.framework and not (self.framework.counts_passages or search.filters)
        return _reply(returned, MOST_PASSAGES if uncut else search.k, self._unapplied(search))


def _search_in(request: Request) -> Search:
    return Search.model_validate_json(request.messages[0].content)


def _reply(returned: object, k: int, filters: Mapping[str, str]) -> list[Reply]:
    usage = Usage(calls=1, cost=None)
    try:
        passages = _passages(_filtered(_items(returned), filters)[:k])
    except ValueError as error:
        return [Reply(status="failed", error=str(error), usage=usage)]
    stored = [passage.model_dump(mode="json", exclude={"score", "rank"}) for passage in passages]  # Scores jitter.
    return [Reply(text=json.dumps(stored, ensure_ascii=False), usage=usage)]


def _items(returned: object) -> list[Any]:
    found = as_data(list(returned) if inspect.isgenerator(returned) else returned)
    items = dig(found, *_LISTS) if isinstance(found, dict) else found
    if not isinstance(items, list):
        shape = f"the keys {list(found)[:10]}" if isinstance(found, dict) else f"a {type(returned).__name__}"
        raise ValueError(f"it gave {shape}. {_SHAPE}")
    # A vector store pairs each document with its score.
    return [
        item[0] if isinstance(item, list) and len(item) == 2 and isinstance(item[1], float) else item for item in items
    ]


def _filtered(items: list[Any], filters: Mapping[str, str]) -> list[Any]:
    for name, allowed in filters.items():
        values = [metadata_of(item).get(name, []) for item in items]
        if items and not any(values):
            raise ValueError(
                f"it takes no `filters`, and its passages have no {name!r} in their metadata, so the case's filter "
                f"cannot be kept. Name a function that takes (query, k, filters)."
            )
        items = [item for item, own in zip(items, values, strict=True) if allowed_values(allowed).intersection(own)]
    return items


def _passages(items: list[Any]) -> list[Passage]:
    passages, ids = [], Ids()
    for rank, item in enumerate(items, 1):
        try:
            if isinstance(item, int | float):
                raise ValueError("it is a number, not a passage.")
            passage = to_passage(item)
        except ValueError as error:
            raise ValueError(f"in its result {rank}, {error} {_SHAPE}") from None
        # A name made from the text is the same in every ranking.
        name = passage.id or f"{passage.document or 'chunk'}#{hashlib.sha256(passage.text.encode()).hexdigest()[:6]}"
        passages.append(passage.model_copy(update={"id": ids.new(name)}))
    return passages
