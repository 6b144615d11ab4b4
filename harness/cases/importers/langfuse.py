"""Langfuse observations, alone or inside their traces, from the API or a bulk export."""

from collections.abc import Iterator, Sequence
from typing import Any

from harness.cases.names import plain_name
from harness.cases.rows import LoadOptions, Row, dig
from harness.cases.traces import Step, cases_from


def recognises(data: dict[str, Any]) -> bool:
    return isinstance(data.get("observations"), list) or {"trace_id", "type"} <= set(map(plain_name, data))


def read(rows: Sequence[Row], options: LoadOptions) -> Iterator[Row]:
    return cases_from(step for row in rows for step in _steps(row))


def _steps(row: Row) -> Iterator[Step]:
    if "observations" not in row.data:
        yield _step(row.data, None, row.place)
        return
    trace = row.data.get("trace") or row.data
    if trace.get("input") is not None:
        yield Step(str(trace["id"]), row.place, "root", "", trace["input"], trace.get("output"))
    for observation in row.data["observations"]:
        yield _step(observation, trace.get("id"), row.place)


def _step(observation: dict[str, Any], trace: str | None, place: str) -> Step:
    data = {plain_name(key): value for key, value in observation.items()}
    kind = str(data.get("type")).upper()
    top = not data.get("parent_observation_id") and trace is None
    return Step(
        str(data.get("trace_id") or trace),
        place,
        "retriever" if kind == "RETRIEVER" else "model" if kind == "GENERATION" else "root" if top else "other",
        str(data.get("start_time") or ""),
        data.get("input"),
        data.get("output"),
        model=data.get("provided_model_name") or data.get("model"),
        provider=dig(data, "metadata.ls_provider"),
        settings=data.get("model_parameters"),
    )
