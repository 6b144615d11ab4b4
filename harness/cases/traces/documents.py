"""The documents of a trace: what its searches and tools returned."""

from collections.abc import Iterable, Sequence
from typing import Any

from harness.cases.cells import parse_cell
from harness.cases.passages import from_documents, listed_passages
from harness.cases.rows import decoded, dig
from harness.cases.traces.calls import Call
from harness.cases.traces.locating import current_turn
from harness.cases.traces.steps import Step

Document = dict[str, Any]
_RESULTS = ("documents", "nodes", "docs", "results", "matches", "chunks", "retrievalResults", "hits", "context")


def searches_of(trace: Sequence[Step], call: Call) -> list[Step]:
    """Many apps trace their search as a plain function. It shows by returning a list of texts that the model got."""
    typed = [step for step in trace if step.kind == "retriever"]
    return typed or [step for step in trace if step.kind == "other" and _supplies(step, call)]


def _supplies(step: Step, call: Call) -> bool:
    if not _is_list(output := step.get("output")):
        return False
    documents = [each for each in _documents(output) if len(each["text"].split()) > 3]
    spoken = {call.said, *(message.content.strip() for message in call.sent.messages if message.role != "tool")}
    call.look_for(documents)
    return bool(call.seen) and not any(each["text"].strip() in spoken for each in documents)


def found_documents(searches: Sequence[Step], calls: Sequence[Call]) -> list[Document]:
    """Every distinct document. Afterwards each call knows where they stand in its messages."""
    documents = _distinct(document for step in searches for document in _ranked(step))
    for call in calls:
        call.look_for(documents)
    if others := [document for call in calls for document in _other_results(call)]:
        documents = _distinct([*documents, *others])
        for call in calls:
            call.look_for(documents)
    return documents


def results(search: Step) -> Any:
    """None if they were not recorded."""
    listed = search.get("documents")
    return search.get("output") if listed is None else listed


def _ranked(search: Step) -> list[Document]:
    items = [_with_text(item) for item in _items(results(search))]
    return [{"rank": rank} | document for rank, document in enumerate(_documents(items), 1)]


def _with_text(item: Any) -> Any:
    """An index may call its text anything. Where no usual name has it, it is the longest value."""
    if isinstance(item, dict) and (texts := [value for value in item.values() if isinstance(value, str)]):
        return item | {"snippet": max(texts, key=len)}
    return item


def _items(value: Any) -> list[Any]:
    """Some tracers also record the reprs of LlamaIndex's nodes, which hold no text."""
    while isinstance(value, dict) and (inner := dig(value, *_RESULTS, "output", "outputs")) is not None:
        value = decoded(inner)
    return [item for item in listed_passages(value) if not (isinstance(item, str) and item.startswith("<NodeWith"))]


def _documents(value: Any) -> list[Document]:
    documents = from_documents(_items(value))
    return [each for each in documents if isinstance(each, dict) and isinstance(each.get("text"), str)]


def _is_list(output: Any) -> bool:
    listed = dig(output, *_RESULTS, "output", "outputs") or output
    return isinstance(listed, list) and not any(dig(item, "role", "tool_call_id") for item in listed)


def _distinct(documents: Iterable[Document]) -> list[Document]:
    """Two chunks of one text are two documents only if their ids say so."""
    found: dict[str, dict[str | None, Document]] = {}
    for document in documents:
        copies = found.setdefault(document["text"], {})
        if not copies or (document.get("id") and None not in copies):
            copies.setdefault(document.get("id"), document)
    return [document for text, copies in found.items() if text.strip() for document in copies.values()]


def _other_results(call: Call) -> list[Document]:
    """What tools returned that no search did. The model saw it, so it is context too."""
    sent = call.sent.messages
    places = [index for index, message in enumerate(sent) if message.role == "tool"]
    recent = [index for index in places if index >= current_turn(sent)]
    unread = [index for index in recent or ([] if call.seen else places) if not call.found[index]]
    return [document for index in unread for document in _tool_documents(sent[index].content)]


def _tool_documents(result: str) -> list[Document]:
    try:
        value = parse_cell(result)
    except ValueError:
        value = None
    if _is_list(value) and (documents := _documents(value)):
        return documents
    return [] if value == [] else [{"text": result}]
