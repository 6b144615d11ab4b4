"""Tables with one row a passage, as Open RAG Eval writes them. The rows of one question and run are one case."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any
from unicodedata import normalize

from harness.cases.names import field_of, plain_name
from harness.cases.passages import Ids
from harness.cases.rows import LoadOptions, Row

TITLE = "a table of passages"
_TEXT = re.compile(r"(retrieved_)?(passage|chunk)(_text|_content)?")
_ABOUT = re.compile(
    r"(?:passage|chunk|doc|document|retrieval)_(id|title|source|url|score|rank)|(title|source|url|rank)"
)
_RUN = ("query_run", "run", "run_id", "repeat")


def recognises(data: dict[str, Any]) -> bool:
    fields = set(map(field_of, data))
    return "query" in fields and "context" not in fields and any(_TEXT.fullmatch(plain_name(key)) for key in data)


def read(rows: Iterable[Row], options: LoadOptions) -> Iterator[Row]:
    if "context" in options.columns:
        yield from rows
        return
    latest: dict[str, Row] = {}
    cases, ids = [], Ids()
    key: dict[str, Any] = {}
    for row in rows:
        shared, passage = _split(row.data)
        named = {name: normalize("NFKC", str(value)).strip() for name, value in shared.items() if _is_key(name)}
        if "text" not in passage and "query" not in map(field_of, named):
            raise row.error("has neither a question nor a passage. Remove the row.")
        # A row that names no other question goes on from the one above, as under merged cells.
        other = any(field_of(name) == "query" and key.get(name) != value for name, value in named.items())
        key = named if other else key | named
        case = latest.get(repr(key))
        if case is None or any(field_of(n) == "answer" and case.data.get(n, v) != v for n, v in shared.items()):
            own = {name: ids.new(str(value)) for name, value in key.items() if field_of(name) == "id"}
            cases.append(case := replace(row, data=key | shared | own | {"context": []}, cells=True))
            latest[repr(key)] = case
        case.data.update(shared | case.data)
        case.data["context"] += [passage] if "text" in passage else []
    if not any(case.data["context"] for case in cases):
        raise cases[0].error("the column of passages is empty, here and in every later row.")
    yield from cases


def _is_key(name: str) -> bool:
    """A bare `id` may number the rows."""
    return (field_of(name) in ("query", "id") and plain_name(name) != "id") or plain_name(name) in _RUN


def _split(data: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """What a row says of its case, and of its passage."""
    shared, passage = {}, {}
    for name, value in data.items():
        if value is None or value == "":
            continue
        if _TEXT.fullmatch(plain_name(name)):
            passage["text"] = value
        elif about := _ABOUT.fullmatch(plain_name(name)):
            passage[about[1] or about[2]] = value
        else:
            shared[name] = value
    if marker := re.fullmatch(r"\[(.+)\]", str(passage.get("id")).strip()):
        passage |= {"id": f"p{marker[1]}", "label": marker[1]}
    return shared, passage
