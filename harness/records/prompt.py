"""Prompt templates, and the messages made from them."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal

from harness.records.base import Record, optional
from harness.records.passage import Passage, labelled

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_PASSAGE_FIELDS = ("label", "id", "text", "title", "revision", "status", "effective", "authority")


class Message(Record):
    """One turn of a conversation."""

    role: Literal["system", "developer", "user", "assistant"]
    content: str


class Prompt(Record):
    """How a query and its passages become messages. `{context}` stands in `system` or `user`."""

    system: str = ""
    user: str = "Sources:\n{context}\n\nQuestion: {query}"
    passage: str = "[{label}] {text}"
    separator: str = optional("What stands between two passages.", "\n")


def fill(template: str, values: Mapping[str, str]) -> str:
    """Replace known placeholders in one pass, so that no value is read as a template."""
    return _PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), template)


def render(
    prompt: Prompt, query: str, passages: Sequence[Passage], history: Sequence[Message] = ()
) -> tuple[Message, ...]:
    """The messages that ask `query` over `passages`."""
    context = prompt.separator.join(
        fill(passage.template or prompt.passage, {name: getattr(passage, name) or "" for name in _PASSAGE_FIELDS})
        for passage in labelled(passages)
    )
    values = {"context": context, "query": query}
    system = [Message(role="system", content=fill(prompt.system, values))] if prompt.system else []
    return (*system, *history, Message(role="user", content=fill(prompt.user, values)))
