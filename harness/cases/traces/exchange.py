"""What the user asked and was shown, out of whatever a traced function was given and returned."""

import re
from collections.abc import Iterator
from typing import Any

from rapidfuzz import fuzz

from harness.cases.rows import decoded, dig
from harness.cases.traces.calls import Call
from harness.cases.traces.locating import current_turn
from harness.cases.traces.messages import Conversation, reply

_QUERY = ("question", "query", "user_input", "input", "query_str", "message", "user_message", "prompt", "text", "q")
_ANSWER = ("answer", "result", "response", "reply", "output", "outputs", "generation", "text", "content")
_ASKING = (*_QUERY, "messages", "inputs", "args", "kwargs", "query_bundle", "str_or_query_bundle", "request")
_OBJECT = re.compile(r"<[\w.]+( object)?( \S+)?( at 0x\w+)?>|[A-Z]\w+\(\w+=\S.*|__REDACTED__", re.DOTALL)
"""What a tracer records in place of a value that it cannot or may not serialise."""


def tool_queries(call: Call) -> list[str]:
    sent = call.sent.messages
    arguments = [decoded(each.arguments) for message in sent[current_turn(sent) :] for each in message.tool_calls]
    return [query for given in arguments if isinstance(query := dig(given, *_QUERY, "search_query", "__arg1"), str)]


def question(value: Any) -> str | None:
    """The question among a function's arguments."""
    if isinstance(value, list):
        if any(dig(item, "role", "type") or isinstance(item, list) for item in value):
            return next((m.content for m in reversed(Conversation(value).messages) if m.role == "user"), None)
        return next(filter(None, map(question, value)), None)
    if isinstance(value, dict):
        return next(filter(None, (question(value[key]) for key in _ASKING if key in value)), None)
    return value if isinstance(value, str) and value.strip() and not _OBJECT.fullmatch(value) else None


def asked(given: Any, call: Call) -> str | None:
    """What the user asked. An argument with no telling name must also stand in the model's last user message."""
    sent = call.sent.messages
    passages = [m.content[p.start : p.end] for m, places in zip(sent, call.found, strict=True) for p in places]

    def could_be(text: str) -> bool:
        """A function deep in the app is given the whole prompt."""
        return not any(passage in text for passage in passages if " " in passage)

    named, positional = question(given), dig(given, "args")
    named = named if named and could_be(named) else None
    if named and not (isinstance(positional, list) and len(positional) > 1):
        return named
    last = next((message.content for message in reversed(sent) if message.role == "user"), "")
    texts = [text for text in _strings(given) if " " in text.strip() and text in last and could_be(text)]
    return min(texts, key=lambda text: ("?" not in text, -len(text)), default=named)


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def answers(returned: Any) -> list[str]:
    """The texts in what a trace returned that could be its answer."""
    if isinstance(returned, dict):
        if dig(returned, "role", "choices", "kwargs.content", "data.content"):
            return _said(reply(returned.get("data") or returned))
        if named := next((returned[key] for key in _ANSWER if returned.get(key)), None):
            return answers(named)
        return _said(Conversation(returned)) if returned.get("messages") else answers(list(returned.values()))
    if isinstance(returned, list):
        texts = [text for item in returned if not isinstance(item, list) for text in answers(item)]
        return [*texts, "".join(texts)] if texts else []
    return [returned] if isinstance(returned, str) and not _OBJECT.fullmatch(returned) else []


def _said(conversation: Conversation) -> list[str]:
    return [last.content for last in conversation.messages[-1:] if last.role == "assistant" and last.content]


def shown(returned: Any, said: str | None) -> str | None:
    """What the user saw. Of several texts, such as an answer and its sources, it is the one like the model's reply."""
    texts = answers(returned)
    if len(texts) <= 1 or said is None:
        return next(iter(texts), said)
    nearest = max(texts, key=lambda text: fuzz.ratio(text, said))
    return nearest if fuzz.partial_ratio(nearest, said) >= 70 else said
