"""MLflow traces: `Trace.to_json()`, or the table that `search_traces` returns."""

from collections.abc import Iterable, Iterator
from typing import Any

from harness.cases.cells import parse_cell
from harness.cases.importers import otel
from harness.cases.rows import LoadOptions, Row, decoded, dig
from harness.cases.traces.reader import cases_from
from harness.cases.traces.steps import Names, Step

TITLE = "MLflow traces"
NAMES = Names(
    trace=("trace_id",),
    kind=("type",),
    metadata=("trace_metadata", "request_metadata", "tags"),
    ratings=("assessments",),
)
"""For the trace's own record. Its spans are OpenTelemetry's."""


def recognises(data: dict[str, Any]) -> bool:
    return ("info" in data and isinstance(dig(data, "data.spans"), list)) or {"trace", "spans"} <= data.keys()


def read(rows: Iterable[Row], options: LoadOptions) -> Iterator[Row]:
    return cases_from(step for row in rows for step in _steps(row))


def _steps(row: Row) -> Iterator[Step]:
    trace = decoded(row.data.get("trace")) or row.data
    if not isinstance(trace, dict):  # MLflow 2 prints only the trace's id in that column.
        trace = {"info": row.data, "data": {"spans": parse_cell(row.data["spans"])}}
    named = {"trace_id": dig(trace["info"], "trace_id", "request_id")}
    yield Step(trace["info"] | named | {"type": "trace"}, NAMES, row.place)
    for span in trace["data"]["spans"]:
        yield otel.step(span | named, row)
