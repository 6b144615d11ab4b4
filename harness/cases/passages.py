"""Passages in any shape, and the ids that tie a case's lists of passages together."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from harness.cases.rows import decoded, dig, finite, typed_number

_TEXT = (
    *("page_content", "pageContent", "text", "content.text", "content", "text_resource.text", "chunk", "chunk_text"),
    *("passage", "body", "metadata.text", "snippet", "document"),
)
_ID = ("id", "id_", "node_id", "metadata.chunk_id", "chunk_id", "doc_id", "metadata.id", "metadata.doc_id", "_id")
_FIELDS = {
    "title": "title",
    "document": "document source file_name filename file_path filepath url uri doc_uri x-amz-bedrock-kb-source-uri",
    "revision": "revision version",
    "effective": "effective effective_date",
    "authority": "authority",
    "start": "start_index start_char_idx split_idx_start",
    "score": "score relevance_score similarity _score @search.score",
    "rank": "rank",
}
_NAMES = {name: field for field, names in _FIELDS.items() for name in names.split()}
_FOREIGN_KEYS = {"page_content", "pageContent", "node", "id_", "doc_id", "metadata", "score"}


class Ids:
    """Hands out ids that are not taken."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._last: dict[str, int] = {}

    def new(self, wanted: str) -> str:
        name = wanted
        while name in self._taken:
            self._last[wanted] = self._last.get(wanted, 1) + 1
            name = f"{wanted}-{self._last[wanted]}"
        self._taken.add(name)
        return name


def is_foreign(item: Any) -> bool:
    """Whether this is another tool's document, whose unknown keys are not misspellings of ours."""
    return isinstance(item, dict) and not _FOREIGN_KEYS.isdisjoint(item)


def listed_passages(value: Any) -> list[Any]:
    """Some tools write no passages as "", and a search's results as the only item of a list."""
    if not isinstance(value, list):
        return [] if isinstance(value, str) and not value.strip() else [value]
    return value[0] if len(value) == 1 and isinstance(value[0], list) and not _is_scored(value[0]) else value


def _is_scored(item: Any) -> bool:
    """LangChain's `(document, score)`."""
    return isinstance(item, list) and len(item) == 2 and isinstance(item[0], dict) and finite(item[1]) is not None


def from_document(item: Any) -> Any:
    """Our fields for a string or another tool's document. Anything else is left for validation to name."""
    if _is_scored(item):
        item = item[0] | {"score": item[1]}
    if not isinstance(item, dict):
        return {"text": item} if isinstance(item, str | int | float) else item
    if isinstance(inner := dig(item, "node", "kwargs", "payload", "_source", "document"), dict):
        item = {key: value for key, value in item.items() if key in ("score", "_score", "_id")} | inner
    if (text := dig(item, *_TEXT)) is None:
        return item
    metadata = decoded(dig(item, "metadata", "meta"))
    known = metadata | item if isinstance(metadata, dict) else item
    given = _described(known, text)
    if isinstance(name := dig(item, *_ID), str | int | float):
        given["id"] = name
    start, rank, score = finite(given.pop("start", None)), finite(given.pop("rank", None)), given.pop("score", None)
    passage: dict[str, Any] = {field: str(value) for field, value in given.items()}
    if start is not None and start >= 0 and str(text):
        passage["span"] = (int(start), int(start) + len(str(text)))
    if score is not None:
        passage["score"] = typed_number(score)
    if rank is not None and rank >= 1 and "rank" in item:
        passage["rank"] = int(rank)
    if (status := str(known.get("status")).lower()) in ("current", "superseded"):
        passage["status"] = status
    if isinstance(known.get("access"), str | list):
        passage["access"] = known["access"]
    ours = {field: item[field] for field in ("label", "span", "template") if item.get(field) is not None}
    return passage | ours | {"text": text}


def _described(known: dict[str, Any], text: Any) -> dict[str, Any]:
    """Each of `_FIELDS`, from the first of its names that has a plain value other than the text."""
    given: dict[str, Any] = {}
    for name, field in _NAMES.items():
        if name in known and isinstance(known[name], str | int | float) and known[name] is not text:
            given.setdefault(field, known[name])
    if isinstance(uri := dig(known, "location.s3Location.uri"), str):
        given.setdefault("document", uri)
    return given


def from_documents(items: Iterable[Any]) -> list[Any]:
    """As `from_document`. Chunks that share their document's id are told apart."""
    passages = [from_document(item) for item in items]
    ids = Ids()
    for passage in passages:
        if isinstance(passage, dict) and passage.get("id"):
            passage["id"] = ids.new(str(passage["id"]))
    return passages


def assign_ids(lists: dict[str, list[dict[str, Any]]], bare_ids: bool = False) -> None:
    """Complete the ids in a case's lists of passages, the context first, so that one id means one text.

    A later passage that repeats an earlier one, or only names its id, becomes that passage. With `bare_ids`,
    gold may name passages that only a retriever has.
    """
    ids = Ids(str(p["id"]) for passages in lists.values() for p in passages if p.get("id") is not None)
    by_id: dict[str, dict[str, Any]] = {}
    by_text: dict[str, dict[str, Any]] = {}
    for field, passages in lists.items():
        for index, passage in enumerate(passages):
            name = "" if passage.get("id") is None else str(passage["id"])
            text = " ".join(str(passage.get("text", "")).split())
            if field != "context" and (earlier := _repeated(passage, name, text, by_id, by_text)):
                passages[index] = passage | earlier
                continue
            named_gold = field == "gold" and not name and " " not in text and not bare_ids
            if named_gold and (near := get_close_matches(text, by_id, 1, 0.5)):
                raise ValueError(f"gold[{index}]: no passage has the id {text!r}. Did you mean {near[0]!r}?")
            if field == "context" and name in by_id:
                raise ValueError(f"context[{index}].id: {name!r} is used twice. Give each passage its own id.")
            if not name or name in by_id:
                passage["id"] = ids.new(name or f"{'p' if field == 'context' else field[0]}{index + 1}")
            by_id[str(passage["id"])] = passage
            by_text.setdefault(text, passage)


def _repeated(
    passage: dict[str, Any], name: str, text: str, by_id: dict[str, dict[str, Any]], by_text: dict[str, dict[str, Any]]
) -> dict[str, Any] | None:
    if "text" not in passage or (not name and text in by_id and text not in by_text):
        return by_id.get(name or text)
    namesake = by_id.get(name)
    earlier = namesake if namesake and namesake.get("text") == passage["text"] else by_text.get(text)
    # The same words in another revision, or for other readers, are another passage.
    telling = {"status", "revision", "access"} & passage.keys() & (earlier or {}).keys()
    return None if earlier and any(earlier[key] != passage[key] for key in telling) else earlier


def split_passage(passage: dict[str, Any], separator: str, template: str | None) -> list[dict[str, Any]]:
    """The pieces of one passage. Joined by `separator`, they render as the whole did under `template`."""
    pieces: list[list[str]] = [[]]
    filled = False
    for piece in passage["text"].split(separator):
        if filled and piece.strip():
            pieces.append([])
        filled = filled or bool(piece.strip())
        pieces[-1].append(piece)
    shared = {key: value for key, value in passage.items() if key not in ("id", "label", "span", "template")}
    parts = [shared | {"text": separator.join(piece)} for piece in pieces]
    if template is not None:
        before, _, after = template.partition("{text}")
        parts = [part | {"template": "{text}"} for part in parts]
        parts[0]["template"] = before + parts[0]["template"]
        parts[-1]["template"] += after
    return parts
