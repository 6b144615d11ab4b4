"""The user's documents, searched with BM25 for a fact that the context lacks."""

import re
from collections.abc import Iterator
from pathlib import Path

from pydantic import ValidationError

from harness.cases.files import json_rows
from harness.cases.passages import Ids, from_document
from harness.config.text import read_text
from harness.config.validation import problems
from harness.records.errors import InputError
from harness.records.passage import Passage

_TEXT = (".txt", ".md", ".markdown", ".rst")
_RECORDS = (".jsonl", ".ndjson", ".json")
_CHUNK = 1200
_BREAKS = ("\n\n", "\n", ". ", "。", " ")
# Scripts written without spaces are indexed by the character.
_WORD = r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]|[^\W\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]+"


class Corpus:
    """A folder of text and JSON Lines files, or one such file. Long documents are cut into passages."""

    def __init__(self, path: str | Path) -> None:
        import bm25s

        ids = Ids()
        self.passages = [chunk for document in _documents(Path(path)) for chunk in _chunks(document, ids)]
        words = [_words(f"{passage.title or ''} {passage.text}") for passage in self.passages]
        if not any(words):
            raise InputError(f"corpus.path: no text in {path} (looked for {', '.join(_TEXT + _RECORDS)}).")
        self._index = bm25s.BM25()
        self._index.index(words, show_progress=False)

    def search(self, text: str, k: int) -> list[Passage]:
        """Up to `k` passages that share words with `text`, the best first."""
        if not (words := _words(text)):
            return []
        scores = self._index.get_scores(words)
        matches = scores.nonzero()[0]
        return [self.passages[index] for index in matches[(-scores[matches]).argsort(kind="stable")[:k]]]


def _words(text: str) -> list[str]:
    from bm25s.stopwords import STOPWORDS_EN

    return [word.removesuffix("s") or word for word in re.findall(_WORD, text.casefold()) if word not in STOPWORDS_EN]


def _documents(root: Path) -> Iterator[Passage]:
    for path in sorted(root.rglob("*")) if root.is_dir() else [root]:
        name = path.relative_to(root).as_posix() if path != root else path.name
        if path != root and (name.startswith(".") or "/." in name or not path.is_file()):
            continue
        if path.suffix.lower() in _RECORDS:
            for number, row in enumerate(json_rows(read_text(path), path), 1):
                fields = from_document(row.data)
                if not isinstance(fields, dict) or "text" not in fields:
                    raise row.error("a document needs `text`.")
                if isinstance(fields.get("access"), str):
                    fields["access"] = [fields["access"]]
                try:
                    yield Passage.model_validate({"id": f"{name}:{number}"} | fields)
                except ValidationError as error:
                    raise row.error(next(problems(error, Passage))[1]) from None
        elif path.suffix.lower() in _TEXT or path == root:
            yield Passage(id=name, text=read_text(path), document=name)


def _chunks(document: Passage, ids: Ids) -> Iterator[Passage]:
    """Cut at the strongest break in the second half of each stretch."""
    text, start = document.text, 0
    while start < len(text):
        end = start + _CHUNK
        if end < len(text):
            cuts = (at + len(mark) for mark in _BREAKS if (at := text.rfind(mark, start + _CHUNK // 2, end)) >= 0)
            end = next(cuts, end)
        if piece := text[start:end].strip():
            first = text.index(piece, start)
            span = (first, first + len(piece)) if len(text) > _CHUNK else document.span
            yield document.model_copy(update={"id": ids.new(document.id), "text": piece, "span": span})
        start = end
