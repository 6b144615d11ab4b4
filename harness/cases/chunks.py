"""Reads a corpus: the user's own chunks as they are, and whole documents cut into passages."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from harness.cases.files import json_rows
from harness.cases.passages import Ids, from_document
from harness.cases.rows import Row, dig, listed
from harness.config.text import read_text
from harness.config.validation import problems
from harness.records.errors import InputError
from harness.records.passage import Passage

_TEXT = (".txt", ".md", ".markdown", ".rst")
_RECORDS = (".jsonl", ".ndjson", ".json")
SUFFIXES = (*_TEXT, *_RECORDS)
_LONGEST_CHUNK = 20_000
"""A longer record with no span is a whole document."""
_LONGEST_VALUE = 200
_BLOCK = 16 << 20
_PIECE = 1200
_BREAKS = ("\n\n", "\n", ". ", "。", " ")


class Chunk(NamedTuple):
    """`own` is False for a piece that we cut, whose edges say nothing of the user's index."""

    passage: Passage
    own: bool
    metadata: dict[str, list[str]]


def corpus_files(root: Path) -> dict[str, Path]:
    """The file itself, or those in the folder and below, by their names within it."""
    if not root.is_dir():
        return {root.name: root}
    named = {path.relative_to(root).as_posix(): path for path in sorted(root.rglob("*"))}
    return {
        name: path
        for name, path in named.items()
        if "/." not in f"/{name}" and path.suffix.lower() in SUFFIXES and path.is_file()
    }


def corpus_digest(root: Path) -> str:
    """Changes with the content of a file, or with the names and content of a folder's files."""
    digest = hashlib.sha256()
    for name, path in sorted(corpus_files(root).items()) if root.is_dir() else [("", root)]:
        with suppress(OSError), path.open("rb") as file:  # Whoever reads the file says why it cannot be read.
            digest.update(name.encode(errors="replace") + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def read_chunks(files: dict[str, Path]) -> Iterator[Chunk]:
    """Every chunk in the order of its file, each under an id of its own."""
    ids = Ids()
    for name, path in files.items():
        for passage, own, metadata in _file_chunks(name, path):
            if passage.text.strip():
                unique = ids.new(passage.id)
                named = passage if unique == passage.id else passage.model_copy(update={"id": unique})
                yield Chunk(named, own, metadata)


def to_passage(item: Any) -> Passage:
    """A chunk in any tool's shape, with the id "" if it has none. Raises ValueError, with the field at fault."""
    # Chroma calls the text `document`. Beside our own keys it is a name, and the text is missing.
    textless = isinstance(item, dict) and {"text", "span"} & item.keys() and item.get("text") is None
    fields = from_document(item)
    if textless and fields.get("text") == item.get("document"):
        fields = {key: value for key, value in item.items() if value is not None}
    if not isinstance(fields, dict) or "text" not in fields:
        keys = f" It has {', '.join(map(str, list(fields)[:10]))}." if isinstance(fields, dict) and fields else ""
        raise ValueError(f"a passage needs `text`.{keys}")
    if isinstance(fields.get("access"), str):
        fields["access"] = [fields["access"]]
    try:
        passage = Passage.model_validate({"id": ""} | fields | {"label": None, "template": None})
    except ValidationError as error:
        raise ValueError(next(problems(error, Passage))[1]) from None
    # A splitter that counts characters can cut an emoji in two, and half of one cannot be stored.
    whole = passage.text.encode(errors="replace").decode()
    return passage if whole == passage.text else passage.model_copy(update={"text": whole})


def metadata_of(item: Any) -> dict[str, list[str]]:
    """What a filter can test of a chunk: its short values by name, as text."""
    nested = dig(item, "metadata", "node.metadata")
    given = (item if isinstance(item, dict) else {}) | (nested if isinstance(nested, dict) else {})
    found = {}
    for name, value in given.items():
        values = [each for each in listed(value) if isinstance(each, str | int)]
        texts = [str(each).lower() if isinstance(each, bool) else str(each) for each in values]
        if texts := [text for text in texts if len(text) <= _LONGEST_VALUE]:
            found[name] = texts
    return found


def allowed_values(setting: str) -> set[str]:
    """A case holds each filter as text, with commas between several values."""
    return {setting, *setting.split(", ")}


def _file_chunks(name: str, path: Path) -> Iterator[Chunk]:
    if path.suffix.lower() not in _RECORDS:
        yield from _pieces(Passage(id=name, text=read_text(path), document=name), {})
        return
    places: Counter[str | None] = Counter()
    for number, row in enumerate(_rows(path), 1):
        try:
            passage = to_passage(row.data)
        except ValueError as error:
            raise row.error(str(error)) from None
        places[passage.document] += 1
        if not passage.id:
            place = f"{passage.document}#{places[passage.document]}" if passage.document else f"{name}:{number}"
            passage = passage.model_copy(update={"id": place})
        if passage.span or len(passage.text) <= _LONGEST_CHUNK:
            yield Chunk(passage, True, metadata_of(row.data))
        else:
            yield from _pieces(passage, metadata_of(row.data))


def _rows(path: Path) -> Iterator[Row]:
    """A large JSON Lines file is read a block at a time, since as one string it can take five times its size."""
    if path.suffix.lower() == ".json" or path.stat().st_size <= _BLOCK:
        yield from json_rows(read_text(path), path)
        return
    before = 0
    try:
        with path.open(encoding="utf-8-sig") as file:
            while lines := file.readlines(_BLOCK):
                yield from json_rows("\n" * before + "".join(lines), path)  # The padding keeps line numbers true.
                before += len(lines)
    except UnicodeError:
        raise InputError(f"{path}: not UTF-8 text. Save the file as UTF-8.") from None


def _pieces(document: Passage, metadata: dict[str, list[str]]) -> Iterator[Chunk]:
    """Cut at the strongest break in the second half of each stretch."""
    text, start = document.text, 0
    while start < len(text):
        end = start + _PIECE
        if end < len(text):
            cuts = (at + len(mark) for mark in _BREAKS if (at := text.rfind(mark, start + _PIECE // 2, end)) >= 0)
            end = next(cuts, end)
        if piece := text[start:end].strip():
            first = text.index(piece, start)
            passage = document.model_copy(update={"text": piece, "span": (first, first + len(piece))})
            yield Chunk(passage, own=False, metadata=metadata)
        start = end
