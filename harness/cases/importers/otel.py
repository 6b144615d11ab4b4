"""OpenTelemetry spans with OpenInference or GenAI attributes: from an SDK exporter, OTLP JSON or Phoenix."""

from collections.abc import Iterable, Iterator
from typing import Any

from harness.cases.cells import parse_cell
from harness.cases.rows import LoadOptions, Row, dig
from harness.cases.traces import Step, cases_from, decoded


def recognises(data: dict[str, Any]) -> bool:
    traced = {"context", "context.trace_id", "trace_id", "traceId"} & data.keys()
    return "resourceSpans" in data or (bool(traced) and any(key.partition(".")[0] == "attributes" for key in data))


def read(rows: Iterable[Row], options: LoadOptions) -> Iterator[Row]:
    return cases_from(_step(span, row) for row in rows for span in _spans(row.data))


def _spans(data: dict[str, Any]) -> list[Any]:
    if "resourceSpans" not in data:
        return [data]
    return [span for r in data["resourceSpans"] for scope in r.get("scopeSpans", ()) for span in scope.get("spans", ())]


def _step(span: dict[str, Any], row: Row) -> Step:
    given = decoded(span.get("attributes")) or {}
    flat = {pair["key"]: _otlp(pair["value"]) for pair in given} if isinstance(given, list) else given
    columns = {key.removeprefix("attributes."): value for key, value in span.items() if key.startswith("attributes.")}
    for key in ("retrieval.documents", "llm.input_messages", "llm.output_messages"):
        columns[key] = parse_cell(columns.get(key))
    attributes = _nested(columns | flat)
    kind = str(dig(attributes, "openinference.span.kind", "gen_ai.operation.name") or span.get("span_kind")).lower()
    trace = span.get("context.trace_id") or dig(span, "context.trace_id", "trace_id", "traceId")
    start = str(dig(span, "start_time", "startTimeUnixNano") or "")
    given_input, output = dig(attributes, "input.value"), dig(attributes, "output.value")
    documents = decoded(dig(attributes, "retrieval.documents", "gen_ai.retrieval.documents"))
    if documents is not None or kind in ("retriever", "retrieval"):
        query = dig(attributes, "gen_ai.retrieval.query.text") or given_input
        return Step(str(trace), row.place, "retriever", start, query, [_document(d) for d in documents or ()])
    if sent := decoded(dig(attributes, "llm.input_messages", "gen_ai.input.messages", "llm.prompts", "gen_ai.prompt")):
        if system := decoded(dig(attributes, "gen_ai.system_instructions")):
            sent = [{"role": "system", "content": system}, *sent]
        return Step(
            str(trace),
            row.place,
            "model",
            start,
            sent,
            decoded(dig(attributes, "llm.output_messages", "gen_ai.output.messages", "gen_ai.completion")) or output,
            model=dig(attributes, "llm.model_name", "gen_ai.request.model", "gen_ai.response.model"),
            provider=dig(attributes, "llm.provider", "llm.system", "gen_ai.provider.name", "gen_ai.system"),
            settings=dig(attributes, "llm.invocation_parameters", "gen_ai.request"),
        )
    root = not dig(span, "parent_id", "parentSpanId", "parent_span_id")
    return Step(str(trace), row.place, "root" if root else "other", start, given_input, output)


def _document(item: Any) -> Any:
    document = dig(item, "document") or item
    return document | {"metadata": decoded(document.get("metadata"))} if isinstance(document, dict) else document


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


def _nested(value: Any) -> Any:
    """Dotted keys as nested mappings, and numbered keys as lists in the order of their numbers."""
    if isinstance(value, list):
        return [_nested(item) for item in value]
    if not isinstance(value, dict):
        return value
    tree: dict[str, Any] = {}
    branches: dict[str, dict[str, Any]] = {}
    for key, item in value.items():
        head, dot, rest = key.partition(".")
        if item is None:
            continue
        if dot or isinstance(item, dict):
            branches.setdefault(head, {}).update({rest: item} if dot else item)
        else:
            tree[head] = item
    tree = {key: _nested(item) for key, item in (branches | tree).items()}
    return [tree[key] for key in sorted(tree, key=int)] if tree and all(map(str.isdecimal, tree)) else tree
