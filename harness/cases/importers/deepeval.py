"""DeepEval datasets and test runs."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from harness.cases.cells import parse_cell
from harness.cases.names import plain_name
from harness.cases.rows import LoadOptions, Row, dig, numbered

TITLE = "a DeepEval file"
_TEST_CASES = ("testCases", "testRunData.testCases", "test_cases", "test_results")
_BOOKKEEPING = ("run_duration", "evaluation_cost", "order", "token_cost", "completion_time", "multimodal", "flaky")
_TABLE = re.compile(r" \| |\|:?--")


def recognises(data: dict[str, Any]) -> bool:
    names = set(map(plain_name, data))
    return isinstance(dig(data, *_TEST_CASES), list) or (
        "input" in names and bool(names & {"actual_output", "retrieval_context"})
    )


def read(rows: Iterable[Row], options: LoadOptions) -> Iterator[Row]:
    for row in rows:
        if dig(row.data, "conversationalTestCases", "testRunData.conversationalTestCases"):
            raise row.error("holds conversational test cases, which are not read. Export the single-turn ones.")
        listed = dig(row.data, *_TEST_CASES)
        for case in numbered(row.place, "test case", listed) if isinstance(listed, list) else [row]:
            yield Row(case.place, _fields(case, options), cells=True)


def _fields(row: Row, options: LoadOptions) -> dict[str, Any]:
    data = {plain_name(key): value for key, value in row.data.items() if plain_name(key) not in _BOOKKEEPING}
    for name in ("context", "retrieval_context"):
        if isinstance(cell := data.get(name), str) and not options.separator:
            try:
                data[name] = _unjoined(cell) if parse_cell(cell) == cell else cell
            except ValueError as error:
                raise row.error(f"{name}: {error}") from None
    if "context" in data and "context" not in options.columns:
        if data.get("retrieval_context") is None:
            raise row.error(
                "retrieval_context: is missing. DeepEval's `context` is the ideal context, not what the model saw;"
                " if the model did see it, add --column context=context."
            )
        data["reference_contexts"] = data.pop("context")
    metrics = data.pop("metrics_data", None) or ()
    metadata = dig(data, "additional_metadata", "metadata")
    scores = {plain_name(metric["name"]): metric.get("score") for metric in metrics}
    return (metadata if isinstance(metadata, dict) else {}) | data | ({"scores": scores} if scores else {})


def _unjoined(cell: str) -> list[str]:
    """DeepEval joins passages with an unescaped bar. Where a passage holds a table, no cut can be trusted."""
    return [cell] if _TABLE.search(cell) else [piece for piece in cell.split("|") if piece]
