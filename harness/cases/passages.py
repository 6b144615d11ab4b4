"""Passages in any shape, and the ids that tie a case's lists of passages together."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from harness.cases.rows import dig

_TEXT = ("page_content", "pageContent", "text", "content", "text_resource.text", "chunk", "snippet")
_ID = ("id", "id_", "node_id", "metadata.chunk_id", "chunk_id", "doc_id", "metadata.id", "metadata.doc_id", "_id")
_METADATA = {
    "title": ("title",),
    "document": ("document", "source", "file_name", "url"),
    "revision": ("revision", "version"),
    "effective": ("effective", "effective_date"),
    "authority": ("authority",),
}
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


def from_document(item: Any) -> Any:
    """Our fields for a string or another tool's document. Anything else is left for validation to name."""
    if not isinstance(item, dict):
        return {"text": item} if isinstance(item, str | int | float) else item
    item = dig(item, "node", "kwargs") or item
    if (text := dig(item, *_TEXT)) is None:
        return item
    known = (item["metadata"] if isinstance(item.get("metadata"), dict) else {}) | item
    fields = {"id": dig(item, *_ID)} | {field: dig(known, *names) for field, names in _METADATA.items()}
    passage = {field: str(value) for field, value in fields.items() if isinstance(value, str | int | float)}
    if (status := str(known.get("status")).lower()) in ("current", "superseded"):
        passage["status"] = status
    ours = {field: item[field] for field in ("label", "span", "template") if item.get(field) is not None}
    access = {"access": known["access"]} if isinstance(known.get("access"), str | list) else {}
    return passage | ours | access | {"text": text}


def from_documents(items: Iterable[Any]) -> list[Any]:
    """As `from_document`. Chunks that share their document's id are told apart."""
    passages = [from_document(item) for item in items]
    ids = Ids()
    for passage in passages:
        if isinstance(passage, dict) and passage.get("id"):
            passage["id"] = ids.new(str(passage["id"]))
    return passages


def assign_ids(lists: dict[str, list[dict[str, Any]]]) -> None:
    """Complete the ids in a case's lists of passages, the context first, so that one id means one text.

    A later passage that repeats an earlier one, or only names its id, becomes that passage.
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
            if field == "gold" and not name and " " not in text and (near := get_close_matches(text, by_id, 1, 0.5)):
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
    differs = earlier and any(
        earlier.get(k, v) != v for k, v in passage.items() if k in ("status", "revision", "access")
    )
    return None if differs else earlier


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
        for index, part in enumerate(parts):
            part["template"] = f"{before * (index == 0)}{{text}}{after * (index == len(parts) - 1)}"
    return parts
