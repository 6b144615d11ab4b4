"""From the steps of a trace, whatever recorded them, to a case."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from harness.cases.passages import from_documents
from harness.cases.rows import WRONG_SHAPE, Row, dig, report_skipped
from harness.cases.traces import exchange
from harness.cases.traces.calls import Call, answering, calls_of
from harness.cases.traces.documents import Document, found_documents, results, searches_of
from harness.cases.traces.messages import Conversation
from harness.cases.traces.notes import notes
from harness.cases.traces.packing import unpack
from harness.cases.traces.settings import recorded_model
from harness.cases.traces.steps import Step
from harness.records.errors import InputError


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
    searches = searches_of(trace, calls[-1])
    documents = found_documents(searches, calls)
    if not documents and all(results(step) is None for step in searches):
        lacks = "its retriever's results were not recorded" if searches else "it has no retriever step or tool result"
        raise NotRag(f"not RAG: {lacks}.")
    roots = _roots(trace, calls[-1].step)
    returned = next((output for step in roots if (output := step.get("output"))), None)
    chain = answering(calls, exchange.answers(returned))
    if documents and not chain[0].seen:
        raise NotRag(f"none of the {len(documents)} retrieved documents is in the model's messages.")
    said = chain[-1].said
    answer = exchange.shown(returned, said)
    return {
        **notes([*roots, chain[-1].step, *searches], trace),
        **_request(chain, documents, roots, searches),
        "filters": {name: value for step in searches for name, value in _filters(step.get("input"))},
        "answer": answer,
        "raw_answer": said if said != answer else None,
    }


def _request(chain: list[Call], documents: list[Document], roots: list[Step], searches: list[Step]) -> dict[str, Any]:
    """The fields that say what the model was asked, and how."""
    first, last = chain[0], chain[-1]
    searched = [
        *filter(None, (exchange.question(step.get("input")) for step in searches)),
        *exchange.tool_queries(last),
    ]
    asked = next(filter(None, (exchange.asked(step.get("input"), first) for step in roots)), None)
    fields = unpack(first.sent.messages, first.found, documents, asked, searched)
    fields["rewrites"] = [query for query in dict.fromkeys(searched) if query.strip() != fields["query"]]
    fields["model"], gaps = recorded_model(last)
    fields["replay_gaps"] += [*last.sent.gaps, *gaps]
    if len(chain) > 1:
        fields |= _merged(chain, fields, documents)
    if "prompt" in fields and not fields["history"] and "{query}" not in fields["prompt"]["user"] and roots:
        _add_unseen_history(fields, roots[0].get("input"))
    return fields


def _roots(trace: list[Step], call: Step) -> list[Step]:
    """The steps that hold the call, the outermost first. Some formats give the trace a record of its own."""
    by_id = {step.id: step for step in trace if step.id and step.kind != "trace"}
    held: list[Step] = []
    while (parent := by_id.pop(call.parent, None)) is not None:
        held.insert(0, parent)
        call = parent
    return [*(step for step in trace if step.kind == "trace"), *(step for step in held if step.kind == "other")]


def _merged(chain: Sequence[Call], fields: dict[str, Any], documents: list[Document]) -> dict[str, Any]:
    """The passages of every call, and the last request."""
    seen = dict.fromkeys(place.document for call in chain[1:] for places in call.found for place in places)
    later = [documents[index] for index in seen if index not in chain[0].seen]
    gap = f"The answer was made in {len(chain)} model calls. Variants ask once, with the first call's prompt."
    return {
        "context": from_documents([*fields["context"], *later]),
        "retrieved": [document for document in fields["retrieved"] if document not in later],
        "messages": chain[-1].sent.messages,
        "replay_gaps": [*fields["replay_gaps"], gap],
    }


def _add_unseen_history(fields: dict[str, Any], given: Any) -> None:
    """A model that was sent only a rewritten question saw no earlier turns, but the user's question needs them."""
    earlier = dig(given, "chat_history", "history", "inputs.chat_history", "kwargs.history")
    if isinstance(earlier, list) and all(isinstance(turn, dict) for turn in earlier):
        fields["history"] = Conversation(earlier).messages
        fields["prompt"]["turns"] = [turn for turn in fields["prompt"]["turns"] if turn != "history"]


def _filters(given: Any) -> Iterator[tuple[str, Any]]:
    found = dig(given, "filter", "filters", "where", "kwargs.filter", "kwargs.filters", "kwargs.where")
    named = found if isinstance(found, dict) else {"filter": found}
    for name, value in named.items() if found else ():
        yield name, json.dumps(value) if isinstance(value, dict | list) else value
