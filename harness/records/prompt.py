"""Prompt templates, and the messages made from them."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from harness.records.base import Record, optional
from harness.records.passage import Passage, labelled

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_PASSAGE_FIELDS = ("label", "id", "text", "title", "revision", "status", "effective", "authority")

PromptPart = Literal["system", "history", "user"]
Escape = Literal["json", "json_ascii", "python"]
ESCAPES: dict[Escape, Callable[[str], str]] = {
    "json": lambda text: json.dumps(text, ensure_ascii=False)[1:-1],
    "json_ascii": lambda text: json.dumps(text)[1:-1],
    "python": lambda text: repr(text)[1:-1],
}


class ToolCall(Record):
    """A model's request to run a tool. `arguments` is JSON text."""

    id: str
    name: str
    arguments: str = "{}"


class Thought(Record):
    """Signed thinking, which Anthropic wants back with the tool call that it led to."""

    thinking: str
    signature: str


class Message(Record):
    """One turn of a conversation."""

    role: Literal["system", "developer", "user", "assistant", "tool"]
    content: str
    tool_calls: tuple[ToolCall, ...] = optional("The tools that an assistant's turn called.", ())
    tool_call_id: str | None = optional("The call that a tool's result answers.")
    thoughts: tuple[Thought, ...] = optional("The thinking before an assistant's tool calls.", ())


class Prompt(Record):
    """How a query and its passages become messages. `{context}` stands in `system`, `user` or one of `turns`."""

    system: str = ""
    user: str = "Sources:\n{context}\n\nQuestion: {query}"
    passage: str = "[{label}] {text}"
    separator: str = optional("What stands between two passages.", "\n")
    escape: Escape | None = optional("How a passage's fields are escaped, where passages stand in a quoted list.")
    system_role: Literal["system", "developer"] = optional("The role under which `system` is sent.", "system")
    turns: tuple[PromptPart | Message, ...] = optional(
        "The order of the messages, with any others, such as a tool call and its result.", ("system", "history", "user")
    )
    groups: tuple[tuple[str, ...], ...] = optional(
        "The ids of the passages at each {context}, in order. Default: all passages at each.", ()
    )

    @property
    def templates(self) -> list[str]:
        """The text of each message, less the history."""
        return [self.system, self.user, *(turn.content for turn in self.turns if isinstance(turn, Message))]


def fill(template: str, values: Mapping[str, str]) -> str:
    """Replace known placeholders in one pass, so that no value is read as a template."""
    return _PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), template)


def packed(prompt: Prompt, passages: Sequence[Passage]) -> str:
    """The text that stands for `{context}`."""
    texts = []
    for passage in labelled(passages):
        values = {name: getattr(passage, name) or "" for name in _PASSAGE_FIELDS}
        values["document"] = passage.document or passage.title or ""
        if prompt.escape:
            values = {name: ESCAPES[prompt.escape](value) for name, value in values.items()}
        texts.append(fill(passage.template or prompt.passage, values | {"unescaped": passage.text}))
    return prompt.separator.join(texts)


def render(
    prompt: Prompt, query: str, passages: Sequence[Passage], history: Sequence[Message] = ()
) -> tuple[Message, ...]:
    """The messages that ask `query` over `passages`."""
    contexts = (packed(prompt, group) for group in _grouped(prompt.groups, passages))
    whole = "" if prompt.groups else packed(prompt, passages)

    def value(found: re.Match[str]) -> str:
        return next(contexts, whole) if found[1] == "context" else query if found[1] == "query" else found[0]

    messages: list[Message] = []
    for turn in prompt.turns:
        if isinstance(turn, Message):
            messages.append(turn.model_copy(update={"content": _PLACEHOLDER.sub(value, turn.content)}))
        elif turn == "history":
            messages += history
        elif turn == "user":
            messages.append(Message(role="user", content=_PLACEHOLDER.sub(value, prompt.user)))
        elif prompt.system:
            messages.append(Message(role=prompt.system_role, content=_PLACEHOLDER.sub(value, prompt.system)))
    return tuple(messages)


def _grouped(groups: Sequence[Sequence[str]], passages: Sequence[Passage]) -> list[list[Passage]]:
    """The passages at each `{context}`. A new passage joins the one before it, and their order is always kept."""
    if not groups:
        return []
    homes = {name: number for number, group in enumerate(groups) for name in group}
    places: list[int] = []
    for passage in passages:
        places.append(homes.get(passage.id, places[-1] if places else 0))
    grouped: list[list[Passage]] = [[] for _ in groups]
    for place, passage in zip(sorted(places), labelled(passages), strict=True):
        grouped[place].append(passage)
    return grouped
