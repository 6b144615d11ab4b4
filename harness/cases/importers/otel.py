"""OpenTelemetry spans, from an SDK's exporter, OTLP JSON or Phoenix.

Their attributes may be those of OpenInference, the GenAI conventions, OpenLLMetry, Langfuse or MLflow.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import Any

from harness.cases.cells import parse_cell
from harness.cases.rows import LoadOptions, Row, decoded
from harness.cases.traces.reader import cases_from
from harness.cases.traces.steps import Names, Step

TITLE = "OpenTelemetry spans"
NAMES = Names(
    trace=("span.trace_id", "span.context.trace_id", "span.traceId"),
    id=("span.context.span_id", "span.span_id", "span.spanId"),
    parent=("span.parent_id", "span.parent_span_id", "span.parentSpanId"),
    start=("span.start_time", "span.start_time_unix_nano", "span.startTimeUnixNano"),
    kind=(
        "openinference.span.kind",
        "langfuse.observation.type",
        "mlflow.spanType",
        "gen_ai.operation.name",
        "llm.request.type",
        "span.span_kind",
    ),
    input=(
        "gen_ai.retrieval.query.text",
        "input.value",
        "langfuse.observation.input",
        "mlflow.spanInputs",
        "traceloop.entity.input",
        "langfuse.trace.input",
    ),
    output=(
        "output.value",
        "langfuse.observation.output",
        "mlflow.spanOutputs",
        "traceloop.entity.output",
        "langfuse.trace.output",
    ),
    documents=("retrieval.documents", "gen_ai.retrieval.documents", "reranker.output_documents"),
    messages=("llm.input_messages", "gen_ai.input.messages", "llm.prompts", "gen_ai.prompt", "mlflow.chat.messages"),
    system=("gen_ai.system_instructions",),
    tools=("llm.tools", "gen_ai.tool.definitions", "llm.request.functions", "mlflow.chat.tools"),
    reply=("llm.output_messages", "gen_ai.output.messages", "gen_ai.completion"),
    response=("gen_ai.response.id",),
    model=(
        "gen_ai.request.model",
        "llm.model_name",
        "langfuse.observation.model.name",
        "mlflow.llm.model",
        "gen_ai.response.model",
    ),
    provider=(
        "llm.provider",
        "llm.system",
        "gen_ai.provider.name",
        "gen_ai.system",
        "mlflow.llm.provider",
        "mlflow.message.format",
    ),
    server=("server.address", "gen_ai.openai.api_base"),
    settings=(
        "gen_ai.request",
        "llm.invocation_parameters",
        "langfuse.observation.model.parameters",
        "invocation_params",
    ),
    metadata=(
        "own",
        "metadata",
        "traceloop.association.properties",
        "langfuse.observation.metadata",
        "langfuse.trace.metadata",
    ),
    labels=("tag.tags", "langfuse.trace.tags"),
    ratings=("span.annotations", "span.span_annotations"),
)
_CONVENTIONS = frozenset(
    "openinference langfuse mlflow gen_ai llm traceloop input output retrieval reranker embedding tool tag metadata "  # noqa: SIM905
    "agent graph server client http url net network db error exception code thread otel openai".split()
)
"""Attributes under other names are the app's own."""


def recognises(data: dict[str, Any]) -> bool:
    traced = {"context", "context.trace_id", "trace_id", "traceId"} & data.keys()
    return "resourceSpans" in data or (bool(traced) and any(key.partition(".")[0] == "attributes" for key in data))


def read(rows: Iterable[Row], options: LoadOptions) -> Iterator[Row]:
    return cases_from(step(span, row) for row in rows for span in _spans(row.data))


def _spans(data: dict[str, Any]) -> list[Any]:
    if "resourceSpans" not in data:
        return [data]
    return [span for r in data["resourceSpans"] for scope in r.get("scopeSpans", ()) for span in scope.get("spans", ())]


def step(span: dict[str, Any], row: Row) -> Step:
    """A span's attributes as a tree, with the span itself under `span`."""
    if "attributes" in span:
        given = decoded(span["attributes"]) or {}
        flat = _otlp({"kvlistValue": {"values": given}}) if isinstance(given, list) else given
    else:  # Phoenix's table has a column for each attribute.
        flat = {
            key.removeprefix("attributes."): _cell(key, value)
            for key, value in span.items()
            if key.startswith("attributes.")
        }
        span = _nested({key: value for key, value in span.items() if not key.startswith("attributes.")})
    tree = _nested(flat | dict(_unquoted(flat)))
    own = {key: value for key, value in tree.items() if key not in _CONVENTIONS}
    # MLflow repeats a model's arguments as attributes.
    return Step(tree | {"span": span, "own": None if "mlflow" in tree else own}, NAMES, row.place)


def _unquoted(attributes: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Some tracers write even a string as JSON. Lists and mappings are decoded when they are needed."""
    quoted_keys = ("",) if "mlflow.traceRequestId" in attributes else ("langfuse.", "traceloop.entity.")
    for key, value in attributes.items():
        if key.startswith(quoted_keys) and isinstance(value, str) and (value[:1] == '"' or value == "null"):
            with suppress(ValueError):
                yield key, json.loads(value)


def _cell(column: str, value: Any) -> Any:
    return value if column.endswith(".value") else parse_cell(value)


def _otlp(value: Any) -> Any:
    """OTLP wraps every value in an object that names its type."""
    if not value:
        return None
    kind, inner = next(iter(value.items()))
    if kind == "arrayValue":
        return [_otlp(item) for item in inner.get("values", ())]
    if kind == "kvlistValue":
        return {pair["key"]: _otlp(pair["value"]) for pair in inner.get("values", ())}
    return inner


def _nested(flat: dict[str, Any]) -> Any:
    """Dotted keys as nested mappings, and numbered keys as lists in the order of their numbers."""
    tree: dict[str, Any] = {}
    numbered = {}
    for key, value in flat.items():
        if value is None:
            continue
        branch = tree
        path, leaf = _split(key)
        for name, holds_list in path:
            if not isinstance(inner := branch.get(name), dict):
                if inner is not None:
                    break
                inner = branch[name] = {}
                if holds_list:
                    numbered[id(inner)] = branch, name
            branch = inner
        else:
            branch[leaf] = value if isinstance(value, str) else _within(value)
    for branch, name in reversed(numbered.values()):
        if isinstance(items := branch[name], dict) and all(map(str.isdecimal, items)):
            branch[name] = [items[number] for number in sorted(items, key=int)]
    return tree


def _within(value: Any) -> Any:
    if isinstance(value, list):
        return [_nested(item) if isinstance(item, dict) else item for item in value]
    return _nested(value) if isinstance(value, dict) else value


@lru_cache(maxsize=4096)
def _split(key: str) -> tuple[tuple[tuple[str, bool], ...], str]:
    """The branches on the way to a key's value, each with whether a number follows it, and the last name."""
    names = key.split(".")
    return tuple((name, after.isdecimal()) for name, after in pairwise(names)), names[-1]
