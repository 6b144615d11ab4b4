"""Langfuse observations, alone or inside their traces, from the API or a bulk export."""

from collections.abc import Iterable, Iterator
from typing import Any

from harness.cases.names import plain_name
from harness.cases.rows import LoadOptions, Row, dig
from harness.cases.traces import Step, cases_from


def recognises(data: dict[str, Any]) -> bool:
    observation = "trace_id" in map(plain_name, data) and str(data.get("type")).isupper()
    return observation or isinstance(data.get("observations"), list)


def read(rows: Iterable[Row], options: LoadOptions) -> Iterator[Row]:
    steps = []
    observations = []
    for row in rows:
        trace = (row.data.get("trace") or row.data) if "observations" in row.data else {}
        if trace.get("input") is not None:
            steps.append(Step(str(trace["id"]), row.place, "root", "", trace["input"], trace.get("output")))
        for observation in row.data.get("observations", [row.data]):
            data = {plain_name(key): value for key, value in observation.items()}
            observations.append(({"trace_id": trace.get("id")} | data, row.place))
    parents = {data.get("parent_observation_id") for data, _ in observations} - {None}
    return cases_from(steps + [_step(data, place, data.get("id") in parents) for data, place in observations])


def _step(data: dict[str, Any], place: str, has_children: bool) -> Step:
    kind = str(data.get("type")).upper()
    top = has_children and not data.get("parent_observation_id")
    return Step(
        str(data["trace_id"]),
        place,
        "retriever" if kind == "RETRIEVER" else "model" if kind == "GENERATION" else "root" if top else "other",
        str(data.get("start_time") or ""),
        data.get("input"),
        data.get("output"),
        model=data.get("provided_model_name") or data.get("model"),
        provider=dig(data, "metadata.ls_provider"),
        settings=data.get("model_parameters"),
    )
