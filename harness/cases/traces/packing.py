"""Undoes packing: splits recorded messages into the passages and the prompt around them."""

import re
from collections.abc import Sequence
from typing import Any

from harness.cases.passages import Ids
from harness.cases.traces.layout import Layout, layout
from harness.cases.traces.locating import INSTRUCTING, Found, current_turn
from harness.records.passage import Passage
from harness.records.prompt import Message, Prompt, PromptPart, render


def unpack(
    sent: Sequence[Message],
    found: Sequence[Sequence[Found]],
    documents: Sequence[dict[str, Any]],
    asked: str | None,
    searched: Sequence[str] = (),
) -> dict[str, Any]:
    """The case fields that the messages show. There is a `prompt` only if it renders what was sent.

    `found` holds the places of the documents in each message, and `searched` what the retriever was given.
    """
    shape = layout([(m.content, places) for m, places in zip(sent, found, strict=True) if places], documents)
    texts = iter(shape.texts)
    templates = [next(texts) if places else message.content for message, places in zip(sent, found, strict=True)]
    users = [index for index in range(current_turn(sent), len(sent)) if sent[index].role == "user"]
    known = asked or _searched_question(sent, templates, users, searched)
    query = (known or _guessed_question(templates[users[-1] if users else -1])).strip()
    whole = {place.document for places in found for place in places if place.whole}
    _name(shape.passages)
    fields: dict[str, Any] = {
        "query": query,
        "context": [{key: value for key, value in p.items() if key != "template"} for p in shape.passages],
        "retrieved": [document for index, document in enumerate(documents) if index not in whole],
        "history": list(sent[slice(*_history(sent, found))]),
        "messages": list(sent),
        "replay_gaps": [] if known else ["The question was not recorded apart from the prompt."],
    }
    prompt = _prompt(sent, found, templates, query, users, shape)
    passages = [Passage.model_validate(passage | {"access": ()}) for passage in shape.passages]
    if render(prompt, query, passages, fields["history"]) == tuple(sent):
        return fields | {"context": shape.passages, "prompt": dict(prompt)}
    fields["replay_gaps"].append("The messages spell a placeholder such as {context}, so no template gives them.")
    return fields


def _searched_question(
    sent: Sequence[Message], templates: list[str], users: list[int], searched: Sequence[str]
) -> str | None:
    """A user's message that holds no passages is the question itself. An agent searches in words of its own."""
    last = templates[users[-1]] if users else ""
    if last and "{context}" not in last and any(message.tool_calls for message in sent[users[-1] :]):
        return last
    within = next((query for query in searched if query in last), None)
    if last and "{context}" not in last and any("{context}" in template for template in templates):
        return within or last
    return within or next(iter(searched), None)


def _guessed_question(template: str) -> str:
    beside = max(template.split("{context}"), key=lambda text: ("?" in text, len(text)))
    return re.sub(r"\A\s*\w+: ", "", beside)


def _name(passages: list[dict[str, Any]]) -> None:
    """A document that was packed twice is two passages."""
    ids = Ids()
    given = [ids.new(passage["id"]) if passage.get("id") else None for passage in passages]
    for number, (passage, name) in enumerate(zip(passages, given, strict=True), 1):
        passage["id"] = name or ids.new(f"p{number}")


def _history(sent: Sequence[Message], found: Sequence[Sequence[Found]]) -> tuple[int, int]:
    """Where the earlier turns start and end: after the opening instructions, and after any turn with passages."""
    end = current_turn(sent)
    start = next((index for index in range(end) if sent[index].role not in INSTRUCTING), end)
    return max([start, *(index + 1 for index in range(end) if found[index])]), end


def _prompt(
    sent: Sequence[Message],
    found: Sequence[Sequence[Found]],
    templates: list[str],
    query: str,
    users: list[int],
    shape: Layout,
) -> Prompt:
    start, end = _history(sent, found)
    fixed = [*range(start), *range(end, len(sent))]
    instructing = [index for index in fixed if sent[index].role in INSTRUCTING]
    system = max(instructing, key=lambda index: len(templates[index]), default=None)
    user = next((index for index in reversed(users) if query in templates[index]), users[-1] if users else None)
    if (asking := system if user is None else user) is not None:
        templates[asking] = _with_query(templates[asking], query)
    if not shape.passages:  # Nothing was retrieved, but a variant's passages need a place.
        place = next((index for index in reversed(fixed) if sent[index].role == "tool"), asking or 0)
        templates[place] = f"{{context}}{templates[place]}"
    parts: dict[int | None, PromptPart] = {system: "system", user: "user"}
    turns = [parts.get(index) or sent[index].model_copy(update={"content": templates[index]}) for index in fixed]
    turns.insert(start, "history")
    ids = iter(passage["id"] for passage in shape.passages)
    groups = [[next(ids) for _ in places] for places in found if places]
    return Prompt(
        system="" if system is None else templates[system],
        system_role="developer" if system is not None and sent[system].role == "developer" else "system",
        user="" if user is None else templates[user],
        turns=("system", *turns) if system is None else tuple(turns),
        groups=tuple(map(tuple, groups)) if len(groups) > 1 else (),
        passage=shape.passage,
        separator=shape.separator,
        escape=shape.escape,
    )


def _with_query(template: str, query: str) -> str:
    """The last mention of the question as a placeholder."""
    pieces = template.split("{context}")
    for index in reversed(range(len(pieces))):
        head, mark, tail = pieces[index].rpartition(query) if query else ("", "", "")
        if mark:
            pieces[index] = f"{head}{{query}}{tail}"
            break
    return "{context}".join(pieces)
