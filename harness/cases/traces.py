"""From the steps of a trace, whatever recorded them, to a case."""

import json
import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from harness.cases.locating import locate
from harness.cases.packing import unpack
from harness.cases.passages import from_documents
from harness.cases.rows import WRONG_SHAPE, Row, dig
from harness.records.call import ModelSpec
from harness.records.errors import InputError

_ROLES = {"human": "user", "ai": "assistant", "model": "assistant"}
_QUERY = ("query", "question", "input", "user_input", "query_str", "kwargs.query", "args")
_ANSWER = ("answer", "result", "response", "output", "text", "content", "kwargs.content", "data.content", "parts")
_SETTINGS = {"max_completion_tokens": "max_tokens", "max_output_tokens": "max_tokens", "stop_sequences": "stop"}
_PROVIDERS = {
    "azure.ai.openai": "azure",
    "azure_openai": "azure",
    "aws": "bedrock",
    "aws.bedrock": "bedrock",
    "amazon_bedrock": "bedrock",
    "google": "gemini",
    "google_genai": "gemini",
    "gcp.gemini": "gemini",
    "google_vertexai": "vertex_ai",
    "vertexai": "vertex_ai",
    "gcp.vertex_ai": "vertex_ai",
    "mistralai": "mistral",
    "mistral_ai": "mistral",
}


@dataclass(frozen=True)
class Step:
    """One span, observation or run. `input` and `output` may be in any common shape, or JSON text of one."""

    trace: str
    place: str
    kind: Literal["retriever", "model", "root", "other"]
    start: str
    input: Any = None
    output: Any = None
    model: str | None = None
    provider: str | None = None
    settings: Any = field(default_factory=dict)


def decoded(value: Any) -> Any:
    """Traces hold much of their structure as JSON inside strings."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        try:
            return json.loads(value)
        except ValueError:
            pass
    return value


def cases_from(steps: Iterable[Step]) -> Iterator[Row]:
    """A row for each trace that retrieved and then generated. The others are named in a warning."""
    traces: dict[str, list[Step]] = {}
    for step in steps:
        traces.setdefault(step.trace, []).append(step)
    skipped = []
    for name, trace in traces.items():
        trace.sort(key=lambda step: step.start)
        place = f"{trace[0].place} (trace {name})"
        try:
            yield Row(trace[0].place, {"id": name} | case_fields(trace))
        except NotRag as reason:
            skipped.append(f"{place}: {reason}")
        except WRONG_SHAPE as error:
            raise InputError(f"{place}: a step has an input or output of unknown shape ({error!r}).") from error
    report_skipped(skipped, len(traces))


class NotRag(Exception):
    """A record shows no answer made from retrieved text."""


def report_skipped(skipped: list[str], total: int) -> None:
    """Exports mix RAG calls with others. Those are named; if there is nothing else, that is an error."""
    listed = "\n".join(skipped[:10] + [f"... and {len(skipped) - 10} more."] * (len(skipped) > 10))
    if skipped and len(skipped) == total:
        raise InputError(listed)
    if skipped:
        logging.getLogger("harness").warning("%d of %d records are not cases:\n%s", len(skipped), total, listed)


def case_fields(trace: list[Step]) -> dict[str, Any]:
    """The case that one trace shows. Its steps are in order of time."""
    searches = [step for step in trace if step.kind == "retriever"]
    calls = [(step, sent) for step in trace if step.kind == "model" and (sent := messages(step.input))]
    if not searches or not calls:
        raise NotRag(f"not RAG: it has no {'model call with its messages' if searches else 'retriever step'}.")
    root = next((step for step in trace if step.kind == "root"), None)
    shown = _text(decoded(root.output), _ANSWER) if root else None
    documents = _documents(searches)

    def fit(call: tuple[Step, list[dict[str, str]]]) -> tuple[bool, bool, int]:
        """Other calls rewrite the query or grade a document; the answering one is what the user was shown."""
        seen = len(locate("\n".join(message["content"] for message in call[1]), documents))
        return seen > 0, bool(shown) and _reply(call[0].output) == shown, seen

    call, sent = max(reversed(calls), key=fit) if len(calls) > 1 else calls[0]
    searched = list(dict.fromkeys(query for step in searches if (query := _text(decoded(step.input), _QUERY))))
    asked = [query for query in (root and _text(decoded(root.input), _QUERY), *searched) if query]
    last = next((message["content"] for message in reversed(sent) if message["role"] == "user"), "")
    query = next((query for query in asked if query in last), asked[0] if asked else None)
    fields = unpack(sent, documents, query)
    if documents and not fields["context"]:
        raise NotRag(f"none of the {len(documents)} retrieved documents is in the model's messages.")
    reply = _reply(call.output)
    return fields | {
        "rewrites": [text for text in searched if text != fields["query"]],
        "model": model_fields(call.model, call.provider, call.settings),
        "answer": shown or reply,
        "raw_answer": reply if shown and shown != reply else None,
    }


def messages(value: Any) -> list[dict[str, str]]:
    """Roles and texts. The role is `tool` for anything that a replay could not send as it was."""
    value = decoded(value)
    if isinstance(value, dict):
        system = [{"role": "system", "content": value["system"]}] if value.get("system") else []
        listed = dig(value, "messages", "prompts", "prompt", "input")
        return [_message(item) for item in system] + messages(listed)
    if isinstance(value, list) and value and isinstance(value[0], list):
        value = value[0]
    return [_message(item) for item in (value if isinstance(value, list) else [value]) if item]


def _message(item: Any) -> dict[str, str]:
    if not isinstance(item, dict):
        return {"role": "user", "content": str(item)}
    body = dig(item, "message", "kwargs", "data") or item
    serialised = item["id"][-1].removesuffix("Message") if isinstance(item.get("id"), list) else None
    role = str(dig(body, "role", "type") or serialised or item.get("type")).lower()
    role = _ROLES.get(role, role)
    content = dig(body, "content", "contents", "parts") or ""
    parts = [dig(part, "message_content") or part for part in (content if isinstance(content, list) else [content])]
    texts = [part if isinstance(part, str) else dig(part, "text", "content", "response", "result") for part in parts]
    only_text = all(isinstance(part, str) or str(part.get("type", "text")).endswith("text") for part in parts)
    usable = role in ("system", "developer", "user", "assistant") and only_text and not body.get("tool_calls")
    text = "".join(text if isinstance(text, str) else json.dumps(text) for text in texts if text)
    return {"role": role if usable else "tool", "content": text}


def _documents(searches: list[Step]) -> list[dict[str, Any]]:
    """Each distinct document that any retriever returned."""
    found: dict[str, Any] = {}
    for step in searches:
        output = decoded(step.output)
        if isinstance(output, dict):
            output = dig(output, "documents", "nodes", "docs", "results", "output", "context")
        for document in from_documents(output if isinstance(output, list) else [output] if output else []):
            found.setdefault(document["text"], document)
    return from_documents(document for text, document in found.items() if text.strip())


def _text(value: Any, keys: tuple[str, ...]) -> str | None:
    """The text inside whatever a function was given or returned."""
    if isinstance(value, dict):
        return _text(dig(value, *keys, "messages", "content"), keys)
    if isinstance(value, list):
        return _text(value[-1], keys) if value else None
    return value if isinstance(value, str) else None


def _reply(output: Any) -> str | None:
    value = decoded(output)
    while isinstance(listed := dig(value, "choices", "generations") or value, list) and listed:
        value = listed[0]
    if isinstance(value, dict) and {"role", "message", "kwargs", "content"} & value.keys():
        return _message(value)["content"] or value.get("text")
    return output if isinstance(output, str) else _text(value, _ANSWER)


def model_fields(model: str | None, company: str | None, recorded: Any) -> dict[str, Any] | None:
    """Only the allow-listed decoding settings are kept: the rest may hold an endpoint or a key."""
    given = decoded(recorded) or {}
    name = dig(given, "model", "model_name") or model
    if not name:
        return None
    provider = _PROVIDERS.get(str(company).lower(), (company or "").lower())
    settings = {_SETTINGS.get(key, key): decoded(value) for key, value in given.items() if value is not None}
    allowed = {key: value for key, value in settings.items() if key in ModelSpec.model_fields and value != "inf"}
    return allowed | {"name": f"{provider}/{name}" if provider and not name.startswith(f"{provider}/") else name}
