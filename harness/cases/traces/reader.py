"""From the steps of a trace, whatever recorded them, to a case."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rapidfuzz import fuzz

from harness.cases.cells import parse_cell
from harness.cases.passages import from_documents, listed_passages
from harness.cases.rows import WRONG_SHAPE, Row, decoded, dig, report_skipped
from harness.cases.traces.calls import Call, answering, calls_of
from harness.cases.traces.locating import current_turn
from harness.cases.traces.messages import Conversation, reply
from harness.cases.traces.notes import notes
from harness.cases.traces.packing import unpack
from harness.cases.traces.settings import recorded_model
from harness.cases.traces.steps import Step
from harness.records.errors import InputError
from harness.records.prompt import Message

_QUERY = ("question", "query", "user_input", "input", "query_str", "message", "user_message", "prompt", "text", "q")
_ANSWER = ("answer", "result", "response", "reply", "output", "outputs", "generation", "text", "content")
_ASKING = (*_QUERY, "messages", "inputs", "args", "kwargs", "query_bundle", "str_or_query_bundle", "request")
_RESULTS = ("documents", "nodes", "docs", "results", "matches", "chunks", "retrievalResults", "hits", "context")
_OBJECT = re.compile(r"<[\w.]+( object)?( \S+)?( at 0x\w+)?>|__REDACTED__")

Document = dict[str, Any]


class NotRag(Exception):
    """A trace shows no answer made from retrieved text."""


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
            yield Row(trace[0].place, {"id": name} | _case(trace))
        except NotRag as reason:
            skipped.append(f"{place}: {reason}")
        except WRONG_SHAPE as error:
            raise InputError(f"{place}: a step has an input or output of unknown shape ({error!r}).") from error
    report_skipped(skipped, len(traces))


def _case(trace: list[Step]) -> dict[str, Any]:
    if not (calls := calls_of(trace)):
        raise NotRag("not RAG: it has no model call with its messages. Is the tracer set to record their content?")
    searches = [step for step in trace if step.kind == "retriever"] or _untyped_searches(trace, calls[-1])
    roots = _roots(trace, calls[-1].step)
    returned = next((output for step in roots if (output := step.get("output"))), None)
    documents = _distinct(document for step in searches for document in _results(step))
    for call in calls:
        call.look_for(documents)
    if tool_results := _tool_results(calls):
        documents = _distinct([*documents, *tool_results])
        for call in calls:
            call.look_for(documents)
    if not searches and not documents:
        raise NotRag("not RAG: it has no retriever step or tool result.")
    chain = answering(calls, _answers(returned))
    first, last = chain[0], chain[-1]
    if documents and not first.seen:
        raise NotRag(f"none of the {len(documents)} retrieved documents is in the model's messages.")
    searched = [query for step in searches if (query := _question(step.get("input")))] + _tool_queries(last)
    asked = next(filter(None, (_asked(step.get("input"), first) for step in roots)), None)
    fields = unpack(first.sent.messages, first.found, documents, asked, searched)
    model, gaps = recorded_model(last)
    gaps = [*fields.get("replay_gaps", ()), *last.sent.gaps, *gaps]
    if len(chain) > 1:
        fields |= _merged(chain, fields, documents)
        gaps.append(
            f"The answer was made in {len(chain)} model calls. Variants ask once, with the first call's prompt."
        )
    if "prompt" in fields and not fields["history"] and "{query}" not in fields["prompt"]["user"] and roots:
        _add_unseen_history(fields, roots[0].get("input"))
    answer = _shown(returned, last.said)
    return (
        notes([*roots, last.step, *searches], trace)
        | fields
        | {
            "rewrites": [query for query in dict.fromkeys(searched) if query.strip() != fields["query"]],
            "filters": {name: value for step in searches for name, value in _filters(step.get("input"))},
            "model": model,
            "answer": answer,
            "raw_answer": last.said if last.said != answer else None,
            "replay_gaps": gaps,
        }
    )


def _roots(trace: list[Step], call: Step) -> list[Step]:
    """The steps that hold the call, the outermost first. Some formats give the trace a record of its own."""
    by_id = {step.id: step for step in trace if step.kind == "other"}
    held: list[Step] = []
    while (parent := by_id.pop(call.parent, None)) is not None:
        held.insert(0, call := parent)
    return [*(step for step in trace if step.kind == "trace"), *held]


def _results(step: Step) -> list[Document]:
    listed = step.get("documents")
    documents = _documents(step.get("output") if listed is None else listed)
    return [{"rank": rank} | document for rank, document in enumerate(documents, 1)]


def _documents(value: Any) -> list[Document]:
    """The documents in whatever a search returned. Some tracers also record a list of reprs, which are none."""
    while isinstance(value, dict) and (inner := dig(value, *_RESULTS, "output", "outputs")) is not None:
        value = decoded(inner)
    items = [item for item in listed_passages(value) if not (isinstance(item, str) and item.startswith("<NodeWith"))]
    documents = from_documents(items)
    return [each for each in documents if isinstance(each, dict) and isinstance(each.get("text"), str)]


def _distinct(documents: Iterable[Document]) -> list[Document]:
    """Two chunks of one text are two documents only if their ids say so."""
    found: dict[str, dict[str | None, Document]] = {}
    for document in documents:
        copies = found.setdefault(document["text"], {})
        if not copies or (document.get("id") and None not in copies):
            copies.setdefault(document.get("id"), document)
    return [document for text, copies in found.items() if text.strip() for document in copies.values()]


def _untyped_searches(trace: list[Step], call: Call) -> list[Step]:
    """Many apps trace their search as a plain function. It shows by returning a list of texts that the model got."""
    searches = []
    for step in trace:
        if step.kind == "other" and _is_list(output := step.get("output")):
            documents = [each for each in _documents(output) if len(each["text"].split()) > 3]
            whole = {message.content.strip() for message in call.sent.messages if message.role != "tool"}
            call.look_for(documents)
            if call.seen and not any(each["text"].strip() in whole or each["text"] == call.said for each in documents):
                searches.append(step)
    return searches


def _is_list(output: Any) -> bool:
    listed = dig(output, *_RESULTS, "output", "outputs") or output
    return isinstance(listed, list) and not any(dig(item, "role", "tool_call_id") for item in listed)


def _tool_results(calls: Sequence[Call]) -> list[Document]:
    """What tools returned that no retriever step did. The model saw it, so it is context too."""
    documents = []
    for call in calls:
        sent = call.sent.messages
        results = [index for index, message in enumerate(sent) if message.role == "tool"]
        recent = [index for index in results if index >= current_turn(sent)]
        for index in recent or ([] if call.seen else results):
            if not call.found[index]:
                documents += _tool_documents(sent[index])
    return documents


def _tool_documents(result: Message) -> list[Document]:
    try:
        value = parse_cell(result.content)
    except ValueError:
        value = None
    return (_is_list(value) and _documents(value)) or [{"text": result.content}] * (value != [])


def _tool_queries(call: Call) -> list[str]:
    sent = call.sent.messages
    arguments = [decoded(each.arguments) for message in sent[current_turn(sent) :] for each in message.tool_calls]
    return [query for given in arguments if isinstance(query := dig(given, *_QUERY, "search_query", "__arg1"), str)]


def _question(value: Any) -> str | None:
    """The question among a function's arguments."""
    if isinstance(value, list):
        if any(dig(item, "role", "type") or isinstance(item, list) for item in value):
            return next((m.content for m in reversed(Conversation(value).messages) if m.role == "user"), None)
        return next(filter(None, map(_question, value)), None)
    if isinstance(value, dict):
        return next(filter(None, (_question(value[key]) for key in _ASKING if key in value)), None)
    return value if isinstance(value, str) and value.strip() and not _OBJECT.fullmatch(value) else None


def _asked(given: Any, call: Call) -> str | None:
    """What the user asked. An argument with no telling name must also stand in the model's last user message."""
    last = next((message.content for message in reversed(call.sent.messages) if message.role == "user"), "")
    named, positional = _question(given), dig(given, "args")
    if named and not (isinstance(positional, list) and len(positional) > 1):
        return named
    texts = [text for text in _strings(given) if " " in text.strip() and text in last]
    return min(texts, key=lambda text: ("?" not in text, -len(text)), default=named)


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _answers(returned: Any) -> list[str]:
    """The texts in what a trace returned that could be its answer."""
    if isinstance(returned, dict):
        if dig(returned, "messages") or dig(returned, "role", "choices", "kwargs.content", "data.content"):
            last = returned["messages"][-1] if returned.get("messages") else returned
            return [message.content for message in reply(last.get("data") or last).messages][:1] if last else []
        named = next((returned[key] for key in _ANSWER if returned.get(key)), None)
        return _answers(list(returned.values()) if named is None else named)
    if isinstance(returned, list):
        texts = [text for item in returned if not isinstance(item, list) for text in _answers(item)]
        return [*texts, "".join(texts)] if texts else []
    return [returned] if isinstance(returned, str) and not _OBJECT.fullmatch(returned) else []


def _shown(returned: Any, said: str | None) -> str | None:
    """What the user saw. Of several texts, such as an answer and its sources, it is the one like the model's reply."""
    texts = _answers(returned)
    if len(texts) <= 1 or said is None:
        return next(iter(texts), said)
    nearest = max(texts, key=lambda text: fuzz.ratio(text, said))
    return nearest if fuzz.partial_ratio(nearest, said) >= 70 else said


def _merged(chain: Sequence[Call], fields: dict[str, Any], documents: list[Document]) -> dict[str, Any]:
    """The passages of every call, and the last request."""
    seen = dict.fromkeys(place.document for call in chain[1:] for places in call.found for place in places)
    later = [documents[index] for index in seen if index not in chain[0].seen]
    return {
        "context": from_documents([*fields["context"], *later]),
        "retrieved": [document for document in fields["retrieved"] if document not in later],
        "messages": chain[-1].sent.messages,
    }


def _add_unseen_history(fields: dict[str, Any], given: Any) -> None:
    """A model that was sent only a rewritten question saw no earlier turns, but the user's question needs them."""
    earlier = dig(given, "chat_history", "history", "inputs.chat_history", "kwargs.history")
    if isinstance(earlier, list) and all(isinstance(turn, dict) for turn in earlier):
        fields["history"] = Conversation(earlier).messages
        fields["prompt"]["turns"] = [turn for turn in fields["prompt"]["turns"] if turn != "history"]


def _filters(given: Any) -> Iterator[tuple[str, Any]]:
    found = dig(given, "filter", "filters", "where", "kwargs.filter", "kwargs.filters", "kwargs.where")
    for name, value in found.items() if isinstance(found, dict) else [("filter", found)] if found else ():
        yield name, json.dumps(value) if isinstance(value, dict | list) else value
