"""The model calls of a trace, and which of them made the answer."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from rapidfuzz import fuzz

from harness.cases.rows import dig
from harness.cases.traces.locating import Found, locate_all
from harness.cases.traces.messages import Conversation, reply
from harness.cases.traces.steps import Step

_SHORTEST_ANSWER = 20
"""A reply shorter than this may be a grader's, such as "yes"."""


class Call:
    """One request to a model, and its reply."""

    def __init__(self, step: Step) -> None:
        self.step, self.request = step, step.get("input")
        listed = step.get("messages")
        # The request as it was made holds more than a format's own copy of it, such as signed thinking.
        whole = not listed or _is_request(self.request)
        self.sent = Conversation(self.request if whole else {"system": step.get("system"), "messages": listed})
        self.found: list[list[Found]] = []

    @cached_property
    def reply(self) -> Conversation:
        return reply(self.step.get("reply") or self.step.raw_output)

    @cached_property
    def said(self) -> str | None:
        """Of several choices, the first."""
        return next((message.content for message in self.reply.messages if message.content), None)

    def look_for(self, documents: Sequence[dict[str, Any]]) -> None:
        self.found = locate_all(self.sent.messages, documents)

    @property
    def seen(self) -> set[int]:
        return {place.document for places in self.found for place in places}

    def feeds(self, later: "Call") -> bool:
        """Whether the later call was given this one's reply."""
        said = (self.said or "").strip()
        if len(said) < _SHORTEST_ANSWER and any(
            said.lower() in message.content.lower() for message in self.sent.messages
        ):
            return False
        return any(said in message.content for message in later.sent.messages)


def _is_request(value: Any) -> bool:
    turns = dig(value, "messages", "contents")
    while isinstance(turns, list) and turns:
        turns = turns[0]
    return isinstance(turns, dict) or bool(dig(value, "model") and dig(value, "input"))


def calls_of(trace: Sequence[Step]) -> list[Call]:
    """In order of time. Where one model step wraps another, the inner one is nearer to what was sent."""
    calls = [call for step in trace if step.kind == "model" and (call := Call(step)).sent.messages]
    wrappers = {call.step.parent for call in calls} - {None}
    return [call for call in calls if call.step.id not in wrappers] or calls


def answering(calls: Sequence[Call], shown: Sequence[str]) -> list[Call]:
    """The calls that read passages for the answer: one, unless the answer was refined or merged over several.

    `shown` holds the texts that the trace returned. Other calls rewrite the query, or grade a passage or the answer.
    """
    if len(calls) == 1:
        return list(calls)

    def likeness(call: Call) -> tuple[float, bool, int]:
        alike = max((fuzz.ratio(call.said or "", text, score_cutoff=50) for text in shown), default=0)
        return alike, len(call.said or "") >= _SHORTEST_ANSWER, len(call.seen) if shown else bool(call.seen)

    def is_part(call: Call) -> bool:
        """The app joined several replies into its answer."""
        said = call.said or ""
        return len(said) >= _SHORTEST_ANSWER and any(
            said in text and len(text) > len(said) + _SHORTEST_ANSWER for text in shown
        )

    def chain(last: Call) -> list[Call]:
        found = [last]
        for call in reversed(calls[: calls.index(last)]):
            if call.seen and (is_part(call) or any(call.feeds(later) for later in found)):
                found.insert(0, call)
        return [call for call in found if call.seen]

    def grades(call: Call) -> bool:
        """It reads an earlier answer beside that answer's passages. What the user saw, if known, decides instead."""
        earlier = [each for each in calls[: calls.index(call)] if len(each.said or "") >= _SHORTEST_ANSWER]
        return not shown and any(each.seen and each.seen <= call.seen and each.feeds(call) for each in earlier)

    ranked = sorted([call for call in calls if call.said and not grades(call)] or calls, key=likeness)[::-1]
    grounded = next(filter(None, map(chain, ranked)), ranked[:1])
    everything = set().union(*(call.seen for call in grounded))
    return [call for call in grounded if call.seen == everything][-1:] or grounded
