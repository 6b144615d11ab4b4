"""Undoes packing: splits recorded messages into the passages and the prompt around them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile
from os.path import commonprefix
from typing import Any

from harness.cases.locating import Found, locate
from harness.records.passage import Passage
from harness.records.prompt import Message, Prompt, render

_CLOSING = r"[^\n]*(?:\n[ \t]*(?:</[\w:-]+>|\"\"\"|```)[ \t]*(?=\n|$))?"
_SEPARATOR = re.compile(r"\s*\n(?:[-=*#_]{3,}[ \t]*\n+)?|\s*")
_LONE_HEAD = re.compile(r"(?:\[[^\]\n]{1,40}\]|^\w+ ?\d+[.:)]|^\d+[.:)])[^\n]{0,100}\n?\Z", re.MULTILINE)
_LABEL = re.compile(r"(?<=\[)[\w.#/-]+(?=\])|(?<![\w.-])\d{1,3}(?![\w-])")


def unpack(sent: list[dict[str, str]], documents: list[dict[str, Any]], query: str | None) -> dict[str, Any]:
    """The case fields that the messages show. There is a `prompt` only if it renders what was sent."""
    spoken = [Message.model_validate(message) for message in sent if message["role"] != "tool"]
    system, history, user = _turns(spoken)
    query = query or user
    texts = {"user": user, "system": system}
    places = {part: locate(text, documents) for part, text in texts.items()}
    part = max(places, key=lambda name: len(places[name]))
    everything = "\n".join(message["content"] for message in sent)
    seen = locate(everything, documents)
    replayable = len(spoken) == len(sent)
    separable = replayable and {f.document for f in seen} == {f.document for f in places[part]}
    text, found = (texts[part], places[part]) if separable else (everything, seen)
    context = [documents[f.document] | {"text": text[f.start : f.end]} for f in found]
    packed = {f.document for f in found if f.whole}
    fields: dict[str, Any] = {
        "query": query,
        "context": context,
        "retrieved": [document for index, document in enumerate(documents) if index not in packed],
        "history": [turn.model_dump() for turn in history if separable or not locate(turn.content, documents)],
        "messages": sent if replayable else [],
    }
    if not separable:
        return fields
    before, after, layout, own = _layout(text, found, context)
    templates = texts | {part: f"{before}{{context}}{after}"}
    head, mark, tail = templates["user"].rpartition(query)
    if mark and "{context}" in head + tail + templates["system"]:
        templates["user"] = f"{head}{{query}}{tail}"
    prompt = Prompt(**templates, **layout)
    shaped = [passage | extra for passage, extra in zip(context, own, strict=True)]
    passages = [Passage.model_validate({"id": ""} | passage | {"access": ()}) for passage in shaped]
    # Recorded text that itself spells a placeholder cannot be put into a template.
    if _turns(render(prompt, query, passages, history)) == (system, history, user):
        fields |= {"context": shaped, "prompt": prompt.model_dump()}
    return fields


def _turns(sent: Sequence[Message]) -> tuple[str, list[Message], str]:
    """The opening instructions, the earlier turns, and all that follows the last of the model's turns."""
    opening = list(takewhile(lambda message: message.role in ("system", "developer"), sent))
    rest = list(sent[len(opening) :])
    cut = max((index + 1 for index, message in enumerate(rest[:-1]) if message.role == "assistant"), default=0)
    return "\n\n".join(m.content for m in opening), rest[:cut], "\n\n".join(m.content for m in rest[cut:])


def _layout(
    text: str, found: list[Found], context: list[dict[str, Any]]
) -> tuple[str, str, dict[str, str], list[dict[str, str]]]:
    """The text before and after the context, the prompt's passage format, and each passage's own.

    Whatever names a passage (a label, a title, a tag) must go when a variant removes that passage.
    """
    if not found:
        return "", text, {}, []
    before, after = text[: found[0].start], text[found[-1].end :]
    gaps = [_cut(text[a.end : b.start]) for a, b in pairwise(found)]
    separator = commonprefix([between for _, between, _ in gaps]) if gaps else "\n\n"  # noqa: RUF071
    first = _first_head(before, gaps[0][2] if gaps else None)
    last = _last_tail(after, gaps[-1][0] if gaps else "")
    heads = [first, *(between[len(separator) :] + head for _, between, head in gaps)]
    tails = [*(tail for tail, _, _ in gaps), last]
    labels = [match[0] if (match := _LABEL.search(head)) else None for head in heads]
    if None in labels or len(set(labels)) < len(labels):
        labels = [None] * len(heads)
    templates = [
        f"{_general(head, label, passage)}{{text}}{_general(tail, None, passage)}"
        for head, tail, label, passage in zip(heads, tails, labels, context, strict=True)
    ]
    usual, count = Counter(templates).most_common(1)[0]
    if count == 1 and len(templates) > 1:
        usual = "[{label}] {text}" if labels[0] else "{text}"
    own = [
        ({"label": label} if label else {}) | ({"template": template} if template != usual else {})
        for label, template in zip(labels, templates, strict=True)
    ]
    return before[: len(before) - len(first)], after[len(last) :], {"passage": usual, "separator": separator}, own


def _cut(gap: str) -> tuple[str, str, str]:
    """What closes one passage, what separates it from the next, and what opens that one."""
    if "\n" not in gap:
        return ("", gap, "") if not re.search(r"\w", gap) else ("", gap[: len(gap) - len(gap.lstrip())], gap.lstrip())
    closing = re.match(_CLOSING, gap)
    end = max(closing.end() if closing else 0, gap.find("\n\n"))
    between = _SEPARATOR.match(gap, end)
    stop = between.end() if between else end
    return gap[:end], gap[end:stop], gap[stop:]


def _first_head(before: str, second: str | None) -> str:
    """The end of `before` that opens the first passage, by its likeness to what opens the second."""
    if second is None:
        lone = _LONE_HEAD.search(before, max(0, len(before) - 200))
        return lone[0] if lone else ""
    if not second.strip():
        return ""
    lines = "\n".join(before.split("\n")[-second.count("\n") - 1 :])
    opening = re.match(r"\s*(?:\d+|\w+|\W)", second)
    pattern = re.sub(r"\d+", r"\\d+", re.escape(opening[0])) if opening else ""
    like = re.search(pattern, lines)
    return lines[like.start() :] if like else lines if before.endswith(f"\n{lines}") else ""


def _last_tail(after: str, previous: str) -> str:
    """The start of `after` that closes the last passage, by its likeness to what closes the one before."""
    if not previous or after.startswith(previous):
        return previous
    return "\n".join(after.split("\n")[: previous.count("\n") + 1]) if after[:2] == previous[:2] else ""


def _general(text: str, label: str | None, passage: dict[str, Any]) -> str:
    """The text with this passage's label, id and title as placeholders, so that it fits any passage."""
    if label:
        text = _LABEL.sub("{label}", text, count=1)
    for name in ("title", "id", "status", "effective"):
        if len(value := passage.get(name) or "") > 2:
            text = re.sub(rf"(?<![\w{{]){re.escape(value)}(?![\w}}])", f"{{{name}}}", text)
    return text
