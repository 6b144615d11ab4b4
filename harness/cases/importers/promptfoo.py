"""The results that `promptfoo eval --output` writes."""

from collections.abc import Iterable, Iterator
from typing import Any

from harness.cases.cells import parse_cell
from harness.cases.names import KNOWN, plain_name
from harness.cases.passages import from_documents
from harness.cases.rows import LoadOptions, Row, dig, listed, numbered, report_skipped
from harness.cases.traces.locating import locate_all
from harness.cases.traces.messages import Conversation
from harness.cases.traces.packing import unpack
from harness.cases.traces.settings import model_fields

TITLE = "promptfoo results"
_NOT_MODELS = ("http", "https", "file", "exec", "python", "golang", "ruby", "ws", "wss", "webhook")
_NO_CONTEXT = "not RAG: no context in its vars, output or grading. Name the variable with --column context=NAME."


def recognises(data: dict[str, Any]) -> bool:
    return any(isinstance(r, dict) and {"vars", "prompt", "provider"} <= r.keys() for r in _results(data)[:1])


def read(rows: Iterable[Row], options: LoadOptions) -> Iterator[Row]:
    skipped, total = [], 0
    for row in rows:
        providers = {
            p.get("id"): p.get("config") for p in dig(row.data, "config.providers") or () if isinstance(p, dict)
        }
        for result in numbered(row.place, "result", _results(row.data)):
            total += 1
            if fields := _fields(result.data, providers, options):
                yield Row(result.place, fields)
            else:
                skipped.append(f"{result.place}: {_NO_CONTEXT}")
    report_skipped(skipped, total)


def _results(data: dict[str, Any]) -> list[Any]:
    results = dig(data, "results.results", "results")
    return results if isinstance(results, list) else [data]


def _fields(result: dict[str, Any], providers: dict[Any, Any], options: LoadOptions) -> dict[str, Any] | None:
    variables = result["vars"]
    given = {KNOWN.get(plain_name(name)): value for name, value in variables.items()}
    given |= {ours: variables.get(theirs) for ours, theirs in options.columns.items()}
    output = dig(result, "response.output")
    whole = output if isinstance(output, dict) else {}
    gradings: list[Any] = [result.get("gradingResult"), *(dig(result, "gradingResult.componentResults") or ())]
    graded = next(filter(None, (dig(grading, "metadata.context") for grading in gradings)), None)
    context = parse_cell(given.get("context") or dig(whole, "documents", "context") or graded)
    if not context:
        return None
    documents = from_documents(listed(context))
    query = given.get("query") or variables.get("prompt")
    fields: dict[str, Any] = {"query": query, "context": documents}
    if given.get("context") and all(isinstance(dig(document, "text"), str) for document in documents):
        sent = Conversation(dig(result, "prompt.raw")).messages
        if any(found := locate_all(sent, documents)):
            fields = unpack(sent, found, documents, query)
            fields["retrieved"] = fields["retrieved"] or None
    scores = {dig(g, "assertion.metric", "assertion.type"): g.get("score") for g in gradings[1:]}
    provider = dig(result, "provider.id") or result["provider"]
    model, gaps = _model(provider, providers.get(provider))
    return fields | {
        "answer": dig(whole, "answer", "response", "text") if whole else output,
        "citations": _citations(whole.get("citations")),
        "reference": given.get("reference"),
        "model": model,
        "replay_gaps": [*fields.get("replay_gaps", ()), *gaps],
        "scores": {name: score for name, score in scores.items() if name and score is not None},
        "tags": {"provider": dig(result, "provider.label") or None, "test": dig(result, "testCase.description")},
    }


def _citations(given: Any) -> Any:
    """A list names the passage behind [1], [2] and so on."""
    if not isinstance(given, list):
        return given
    named = {dig(c, "label", "marker") or n: dig(c, "id", "doc_id", "passage") or c for n, c in enumerate(given, 1)}
    return {str(label).strip("[]"): name for label, name in named.items() if isinstance(name, str)} or None


def _model(provider: str, settings: Any) -> tuple[dict[str, Any] | None, list[str]]:
    """`openai:chat:gpt-4o` is `openai/gpt-4o`. A URL or a script is not a model that a case may name."""
    company, _, name = provider.partition(":")
    if company in _NOT_MODELS:
        return None, []
    for api in ("chat", "completion", "responses", "messages"):
        name = name.removeprefix(f"{api}:")
    return model_fields(name, company, settings)
