"""LangSmith runs, as trees under `child_runs` or as a flat list."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from harness.cases.rows import LoadOptions, Row, dig
from harness.cases.traces import Step, cases_from, decoded


def recognises(data: dict[str, Any]) -> bool:
    return {"run_type", "inputs"} <= data.keys()


def read(rows: Iterable[Row], options: LoadOptions) -> Iterator[Row]:
    return cases_from(step for number, row in enumerate(rows, 1) for step in _steps(row.data, row.place, None, number))


def _steps(run: dict[str, Any], place: str, parent: str | None, number: int) -> Iterator[Step]:
    trace = str(parent or dig(run, "trace_id", "parent_run_id", "id") or f"run-{number}")
    kind, extra, inputs = run["run_type"], decoded(run.get("extra")), decoded(run.get("inputs"))
    top = parent is None and not run.get("parent_run_id")
    yield Step(
        trace,
        place,
        "retriever"
        if kind == "retriever"
        else "model"
        if kind in ("llm", "chat_model")
        else "root"
        if top
        else "other",
        str(run.get("start_time") or ""),
        _chat(inputs) if "chat" in str(dig(extra, "invocation_params._type")) else inputs,
        run.get("outputs"),
        model=dig(extra, "metadata.ls_model_name"),
        provider=dig(extra, "metadata.ls_provider"),
        settings=dig(extra, "invocation_params") or inputs,
    )
    for child in run.get("child_runs") or ():
        yield from _steps(child, place, trace, number)


def _chat(inputs: dict[str, Any]) -> Any:
    """Runs collected in the application hold a chat as one string, with a role before each message."""
    if "prompts" not in inputs:
        return inputs
    _, *parts = re.split(r"(?:^|\n)(System|Human|AI|Tool): ", inputs["prompts"][0])
    return [{"role": role, "content": text} for role, text in zip(parts[::2], parts[1::2], strict=True)] or inputs
