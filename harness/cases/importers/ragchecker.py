"""RAGChecker's input and output files."""

from collections.abc import Iterable, Iterator
from typing import Any

from harness.cases.rows import LoadOptions, Row, numbered

TITLE = "a RAGChecker file"


def recognises(data: dict[str, Any]) -> bool:
    results = data.get("results")
    return isinstance(results, list) and any(isinstance(r, dict) and "retrieved_context" in r for r in results)


def read(rows: Iterable[Row], options: LoadOptions) -> Iterator[Row]:
    for row in rows:
        yield from numbered(row.place, "result", row.data["results"])
