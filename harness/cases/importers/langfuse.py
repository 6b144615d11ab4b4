"""Langfuse observations and scores, alone or inside their traces, from the API or a bulk export."""

from collections.abc import Iterable, Iterator
from typing import Any

from harness.cases.names import plain_name
from harness.cases.rows import LoadOptions, Row, decoded, dig
from harness.cases.traces.reader import cases_from
from harness.cases.traces.steps import Names, Step

TITLE = "a Langfuse export"
NAMES = Names(
    trace=("trace_id",),
    id=("id",),
    parent=("parent_observation_id",),
    start=("start_time",),
    kind=("type",),
    input=("input",),
    output=("output",),
    model=("provided_model_name", "model"),
    settings=("model_parameters",),
    metadata=("metadata", "about"),
    labels=("tags", "trace_tags"),
    ratings=("scores",),
)
_ABOUT = ("user_id", "session_id", "release", "version")


def recognises(data: dict[str, Any]) -> bool:
    names = set(map(plain_name, data))
    observation = "trace_id" in names and str(data.get("type")).isupper()
    score = {"data_type", "source", "value"} <= names
    return observation or score or isinstance(decoded(data.get("observations")), list)


def read(rows: Iterable[Row], options: LoadOptions) -> Iterator[Row]:
    return cases_from(Step(span, NAMES, row.place) for row in rows for span in _spans(row))


def _spans(row: Row) -> Iterator[dict[str, Any]]:
    record = _snake_case(row.data)
    if "data_type" in record:
        if trace_id := dig(record, "trace_id", "subject.traceId", "subject.trace_id", "subject.id"):
            yield {"trace_id": trace_id, "type": "trace", "scores": [record]}
    elif record.get("trace_id"):
        yield record
    else:
        trace = record | _snake_case(record.get("trace") or {})
        yield trace | {"trace_id": trace["id"], "type": "trace"}
        for observation in decoded(record.get("observations")) or ():
            if isinstance(observation, str):
                raise row.error("lists only the ids of its observations. Export the observations, or each whole trace.")
            yield _snake_case(observation) | {"trace_id": trace["id"]}


def _snake_case(record: dict[str, Any]) -> dict[str, Any]:
    """The API writes camelCase, and bulk exports snake_case."""
    plain = {plain_name(key): value for key, value in record.items()}
    plain["about"] = {name: plain[name] for name in _ABOUT if plain.get(name)}
    return plain
