"""The user's chunks, in an index that finds them by keyword, by text and by their place in a document."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from harness.cases.chunks import SUFFIXES, allowed_values, corpus_digest, corpus_files, read_chunks
from harness.cases.keywords import Keywords
from harness.config.distribution import version
from harness.records.errors import InputError
from harness.records.passage import Passage

_STORED_FROM = 1 << 20
"""A corpus of fewer bytes is indexed in a blink, and leaves no copy in the cache."""
_GAP = 100
"""Splitters drop the spaces and headings between two chunks, so neighbours may stand this far apart."""
_MOST_KEYWORDS = 100
_TABLES = """
PRAGMA journal_mode = OFF;
CREATE TABLE chunks (row INTEGER PRIMARY KEY, id, digest, document, start, stop, own, passage, metadata);
CREATE VIRTUAL TABLE keywords USING fts5(stems, content='', tokenize='ascii');
"""
_INDEXES = """
CREATE INDEX by_id ON chunks (id);
CREATE INDEX by_digest ON chunks (digest);
CREATE INDEX by_place ON chunks (document, start);
INSERT INTO keywords (keywords) VALUES ('optimize');
"""


def flat(text: str) -> str:
    """A text as it is compared, since tools differ in the spaces that they keep."""
    return " ".join(text.split())


class Corpus:
    """A file or folder of chunks or documents. With a `cache` folder, a large one is indexed once."""

    def __init__(self, path: str | Path, cache: Path | None = None) -> None:
        self._root, self._keywords = Path(path), Keywords()
        self._files = corpus_files(self._root)
        try:
            large = sum(file.stat().st_size for file in self._files.values()) >= _STORED_FROM
            stored = cache / "corpora" / self._index_name() if cache and large else None
        except OSError as error:
            raise InputError(f"corpus.path: {error.filename}: {error.strerror}.") from None
        # SQLite takes "" for a temporary database, which goes to disk only if it grows.
        self._index = (stored and self._stored(stored)) or self._built("")

    def search(self, text: str, k: int) -> list[Passage]:
        """Up to `k` chunks that share keywords with `text`, in the order of BM25."""
        if not (stems := list(dict.fromkeys(self._keywords(text)))[:_MOST_KEYWORDS]):
            return []
        best = "SELECT rowid, rank FROM keywords WHERE keywords MATCH ? ORDER BY rank LIMIT ?"
        any_stem = " OR ".join(f'"{stem}"' for stem in stems)
        return self._select(f"JOIN ({best}) AS best ON row = best.rowid ORDER BY best.rank, row", any_stem, k)

    def named(self, name: str) -> Passage | None:
        """The chunk with this id."""
        return next(iter(self._select("WHERE id = ?", name)), None)

    def find(self, passage: Passage) -> Passage | None:
        """The chunk that a passage is, or was cut from. Text decides, since ids change when an index is rebuilt."""
        namesake = self.named(passage.id)
        if namesake and flat(passage.text) in flat(namesake.text):
            return namesake
        copies = self._select("WHERE digest = ?", _digest(passage.text))
        if len(copies) > 1:
            copies = [copy for copy in copies if passage.document and copy.document == passage.document]
        return copies[0] if len(copies) == 1 else None

    def excludes(self, filters: Mapping[str, str], chunk: Passage) -> bool:
        """Whether a chunk's metadata gives another value for one of these filters."""
        (stored,) = self._index.execute("SELECT metadata FROM chunks WHERE id = ?", [chunk.id]).fetchone()
        hashed = json.loads(stored)
        return any(
            set(_hashed(allowed_values(filters[name]))).isdisjoint(hashed[name]) for name in hashed.keys() & filters
        )

    def neighbour(self, passage: Passage, side: int) -> Passage | None:
        """The user's chunk before (-1) or after (1) a passage in its document: by span, or else by line."""
        chunk = self.find(passage)
        (row,) = self._index.execute("SELECT row FROM chunks WHERE id = ?", [chunk.id]).fetchone() if chunk else (0,)
        chunk = chunk or passage
        if chunk.span:
            start, stop = chunk.span
            after, before = "start > ? AND start <= ?", "start < ? AND stop >= ?"
            place, bounds = (after, [start, stop + _GAP]) if side > 0 else (before, [start, start - _GAP])
        elif row:
            place, bounds = "row = ?", [row + side]
        else:
            return None
        # The next line comes first, since spans start again on each page of a PDF.
        clause = f"WHERE own AND document = ? AND {place} ORDER BY row != ?, start * ?"
        found = self._select(clause, chunk.document, *bounds, row + side, side)
        return next((other for other in found if other.revision == chunk.revision), None)

    def _select(self, clause: str, *values: object) -> list[Passage]:
        rows = self._index.execute(f"SELECT passage FROM chunks {clause}", values)
        return [Passage.model_validate_json(text) for (text,) in rows]

    def _index_name(self) -> str:
        """Says whose index it is, then from what content and by which release it was made."""
        whose, content = _digest(ascii(self._root.resolve())), _digest(version() + corpus_digest(self._root))
        return f"{whose.hex()}-{content.hex()}.sqlite"

    def _stored(self, path: Path) -> sqlite3.Connection | None:
        """The index in the cache, made now if it is absent or damaged. None if the cache cannot be written."""
        with suppress(sqlite3.Error):
            return _opened(path)
        draft = path.with_name(f"{uuid4().hex}.draft")
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._built(str(draft)).close()
            for outdated in path.parent.glob(f"{path.name.partition('-')[0]}-*"):
                outdated.unlink(missing_ok=True)
            return _opened(draft.replace(path))
        except (OSError, sqlite3.Error):
            return None
        finally:
            with suppress(OSError):
                draft.unlink()

    def _built(self, path: str) -> sqlite3.Connection:
        index = sqlite3.connect(path, check_same_thread=False)
        index.executescript(_TABLES)
        row = 0
        for row, (passage, own, metadata) in enumerate(read_chunks(self._files), 1):
            place = passage.document, *(passage.span or (None, None))
            values = row, passage.id, _digest(passage.text), *place, own, passage.model_dump_json()
            hashed = json.dumps({name: _hashed(texts) for name, texts in metadata.items()})
            index.execute("INSERT INTO chunks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (*values, hashed))
            stems = " ".join(self._keywords.of(passage))
            index.execute("INSERT INTO keywords (rowid, stems) VALUES (?, ?)", (row, stems))
        if not row:
            raise InputError(f"corpus.path: no text in {self._root} (looked for {', '.join(SUFFIXES)}).")
        index.executescript(_INDEXES)
        return index


def _opened(path: Path) -> sqlite3.Connection:
    index = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, check_same_thread=False)
    index.execute("SELECT metadata FROM chunks LIMIT 1")
    return index


def _hashed(values: Iterable[str]) -> list[str]:
    """Metadata is only ever compared, and may hold a secret, so the index keeps no value of it."""
    return [_digest(value)[:6].hex() for value in values]


def _digest(text: str) -> bytes:
    return hashlib.sha256(flat(text).encode()).digest()[:12]
