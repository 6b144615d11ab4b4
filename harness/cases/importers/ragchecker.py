"""RAGChecker's input and output files."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from harness.cases.rows import LoadOptions, Row, numbered

TITLE = "a RAGChecker file"
_WORKING = re.compile(r"_claims$|[a-z]2[a-z]")
"""Its claims and their checks, such as `answer2response`."""


def recognises(data: dict[str, Any]) -> bool:
    results = data.get("results")
    return isinstance(results, list) and any(isinstance(r, dict) and "retrieved_context" in r for r in results)


def read(rows: Iterable[Row], options: LoadOptions) -> Iterator[Row]:
    for row in rows:
        results = [{key: value for key, value in r.items() if not _WORKING.search(key)} for r in row.data["results"]]
        yield from numbered(row.place, "result", results)
