"""LangSmith runs, as trees under `child_runs` or as a flat list."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from harness.cases.cells import parse_cell
from harness.cases.rows import LoadOptions, Row, dig
from harness.cases.traces.reader import cases_from
from harness.cases.traces.steps import Names, Step

TITLE = "a LangSmith export"
NAMES = Names(
    trace=("trace_id",),
    id=("id",),
    parent=("parent_run_id",),
    start=("start_time",),
    kind=("run_type",),
    input=("inputs",),
    output=("outputs",),
    settings=("extra.metadata.ls_invocation_params", "extra.invocation_params"),
    metadata=("extra.metadata",),
    labels=("tags",),
    ratings=("feedback_stats", "feedbacks", "feedback"),
)


def recognises(data: dict[str, Any]) -> bool:
    return {"run_type", "inputs"} <= data.keys()


def read(rows: Iterable[Row], options: LoadOptions) -> Iterator[Row]:
    return cases_from(Step(run, NAMES, row.place) for row in rows for run in _runs(_record(row), row.place))


def _record(row: Row) -> dict[str, Any]:
    return {key: parse_cell(value) for key, value in row.data.items()} if row.cells else dict(row.data)


def _runs(run: dict[str, Any], place: str) -> Iterator[dict[str, Any]]:
    name = run.get("id") or place
    run = run | {"id": name, "trace_id": dig(run, "trace_id", "parent_run_id") or name}
    if "chat" in str(dig(run, "extra.invocation_params._type")) and dig(run, "inputs.prompts"):
        run["inputs"] = _chat(run["inputs"]["prompts"][0])
    yield run
    for number, child in enumerate(run.get("child_runs") or ()):
        yield from _runs(child | {"trace_id": run["trace_id"], "parent_run_id": name}, f"{place}.{number}")


def _chat(prompt: str) -> Any:
    """Runs collected in the application hold a chat as one string, with a role before each message."""
    _, *parts = re.split(r"(?:^|\n)(System|Human|AI|Tool): ", prompt)
    return [{"role": role, "content": text} for role, text in zip(parts[::2], parts[1::2], strict=True)] or prompt
