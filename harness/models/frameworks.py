"""Asks a LangChain or LlamaIndex retriever for another k, or without a filter.

Both frameworks fix those when the retriever is built, so each search runs on a shallow copy with other settings.
Neither is imported.
"""

import copy
import inspect
from collections.abc import Collection, Iterator
from typing import Any

_LIMITS = ("k", "similarity_top_k", "top_k", "top_k_results", "top_n")
_PARTS = ("base_retriever", "base_compressor", "retriever", "_vector_retriever", "retrievers", "_retrievers")
_FILTER_ARGUMENTS = ("filter", "pre_filter", "where", "where_document", "expr", "namespace")
_LANGCHAIN_K, _LANGCHAIN_FETCH_K = 4, 20


def framework_retriever(named: Any) -> "FrameworkRetriever | None":
    """The retriever behind a name: itself, its search method, its index, or a function of no arguments."""
    if inspect.isfunction(named) and not inspect.signature(named).parameters:
        named = named()
    if inspect.ismethod(named) and named.__name__ in ("invoke", "retrieve") and _is_retriever(named.__self__):
        named = named.__self__
    if hasattr(named, "as_retriever"):
        named = named.as_retriever()
    return FrameworkRetriever(named) if _is_retriever(named) else None


def _is_retriever(thing: Any) -> bool:
    return hasattr(thing, "invoke") or (hasattr(thing, "retrieve") and hasattr(thing, "_retrieve"))


class FrameworkRetriever:
    """`k` is its own setting, or None if it has none that we know. `filters` names those built into it."""

    def __init__(self, retriever: Any) -> None:
        self._retriever = retriever = _unwrapped(retriever)
        parts = list(_all_parts(retriever))
        own = _limit(retriever) or max(filter(None, map(_limit, parts)), default=None)
        self.k = None if _is_wrapper(retriever) else own
        self.filters = frozenset(name for part in parts for name in _filter_names(part))
        # An ensemble returns k passages from each member, and a parent-document retriever the parents of k.
        merges = hasattr(retriever, "retrievers") and not _limit(retriever)
        self.counts_passages = not (merges or hasattr(retriever, "id_key"))

    def search(self, query: str, k: int, dropped: Collection[str]) -> Any:
        retriever = _retuned(self._retriever, k, dropped)
        if hasattr(retriever, "invoke"):
            return retriever.invoke(query)
        nodes = retriever.retrieve(query)
        # LlamaIndex's BM25 filters by giving a score of 0, and still returns those nodes when k is large.
        masked = any(getattr(part, "corpus_weight_mask", None) for part in _all_parts(retriever))
        return [node for node in nodes if node.score] if masked else nodes


def _is_wrapper(retriever: Any) -> bool:
    """LangChain's `bind` and `configurable_fields` can override any setting of what they wrap, so it is left alone."""
    return not {"bound", "default"}.isdisjoint(getattr(retriever, "__dict__", ()))


def _unwrapped(retriever: Any) -> Any:
    """Without a `with_config` that only names or tags it."""
    idle = hasattr(retriever, "bound") and not (retriever.kwargs or retriever.config.get("configurable"))
    return retriever.bound if idle else retriever


def _parts(retriever: Any) -> dict[str, Any]:
    return {name: part for name in _PARTS if (part := getattr(retriever, name, None)) is not None}


def _all_parts(retriever: Any) -> Iterator[Any]:
    yield retriever
    for part in _parts(retriever).values():
        for member in part if isinstance(part, list) else [part]:
            yield from _all_parts(member)


def _limit_name(retriever: Any) -> str | None:
    return next((name for name in _LIMITS if isinstance(getattr(retriever, name, None), int)), None)


def _limit(retriever: Any) -> int | None:
    if name := _limit_name(retriever):
        return int(getattr(retriever, name))
    if hasattr(retriever, "search_kwargs"):
        return int(retriever.search_kwargs.get("k", _LANGCHAIN_K))
    return _limit(retriever.base_compressor) if hasattr(retriever, "base_compressor") else None


def _filter_names(retriever: Any) -> Iterator[str]:
    """The metadata keys that it filters on. A filter that cannot be taken apart goes by its argument's name."""
    arguments = getattr(retriever, "search_kwargs", {})
    if hasattr(retriever, "bound"):
        arguments = arguments | retriever.kwargs | retriever.config.get("configurable", {}).get("search_kwargs", {})
    for name, given in arguments.items():
        if name in _FILTER_ARGUMENTS and given:
            yield from given if isinstance(given, dict) else [name]
    if filters := getattr(retriever, "_filters", None):
        yield from (_key(filters, condition) for condition in filters.filters)
    if getattr(retriever, "corpus_weight_mask", None):
        yield "filters"
    yield from (name for name in ("doc_ids", "node_ids") if _restricts(retriever, name))


def _restricts(retriever: Any, name: str) -> bool:
    """A LlamaIndex index gives its retriever the ids of all its nodes, which restricts nothing."""
    ids = getattr(retriever, f"_{name}", None)
    return bool(ids) and (name == "doc_ids" or len(ids or ()) < len(retriever._index.index_struct.nodes_dict))


def _key(filters: Any, condition: Any) -> str:
    return str(getattr(condition, "key", "filters")) if filters.condition == "and" else "filters"


def _retuned(original: Any, k: int, dropped: Collection[str], feeds: bool = False) -> Any:
    """A copy that returns `k`. One that `feeds` a reranker or a fusion never returns fewer than it did."""
    if _is_wrapper(original := _unwrapped(original)):
        return original
    retriever = copy.copy(original)
    own = _limit(original)
    wanted = max(k, own or 0) if feeds else k
    if name := _limit_name(original):
        size = len(original.corpus) if hasattr(original, "bm25") else wanted  # bm25s refuses a k past its size.
        setattr(retriever, name, min(wanted, size))
    if hasattr(original, "search_kwargs"):
        retriever.search_kwargs = _search_arguments(original, wanted, dropped)
    if filters := getattr(original, "_filters", None):
        kept = [condition for condition in filters.filters if _key(filters, condition) not in dropped]
        retriever._filters = filters.model_copy(update={"filters": kept}) if kept else None
    if "filters" in dropped and hasattr(original, "corpus_weight_mask"):
        retriever.corpus_weight_mask = None
    for name, part in _parts(original).items():
        feeding = feeds or (own is not None and name != "base_compressor")
        if isinstance(part, list):
            setattr(retriever, name, [_retuned(member, k, dropped, feeding) for member in part])
        else:
            setattr(retriever, name, _retuned(part, k, dropped, feeding))
    return retriever


def _search_arguments(retriever: Any, k: int, dropped: Collection[str]) -> dict[str, Any]:
    arguments = dict(retriever.search_kwargs, k=k)
    for name in _FILTER_ARGUMENTS:
        given = arguments.pop(name, None)
        if isinstance(given, dict):
            given = {key: value for key, value in given.items() if key not in dropped} or None
        if given is not None and name not in dropped:
            arguments[name] = given
    if "fetch_k" in arguments or getattr(retriever, "search_type", None) == "mmr":
        arguments["fetch_k"] = max(k, arguments.get("fetch_k", _LANGCHAIN_FETCH_K))
    return arguments
