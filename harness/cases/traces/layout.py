"""The template that a prompt's passages were written in, general enough for a passage that a variant adds."""

import re
from collections.abc import Sequence
from itertools import compress
from os.path import commonprefix
from typing import Any, NamedTuple

from harness.cases.traces.locating import Found
from harness.cases.traces.wrapping import FILE, Wrapping, wrapping
from harness.records.prompt import ESCAPES, Escape

_LABEL = re.compile(r"(?<=\[)[\w.#/-]+(?=\])|(?<![\w.-])\d{1,3}(?![\w-]|\.\d)")
_A_VALUE = re.compile(r"(?:page|\bp\.|[:=])[ \"']*\Z", re.IGNORECASE)
_WORD = re.compile(r"\{\w+\}|\\\w|\w+(?:[.:/-]\w+)*")
_FIELDS = ("document", "title", "id", "status", "effective", "revision", "authority")


class Layout(NamedTuple):
    texts: list[str]
    """Each message, with `{context}` where its passages stood."""
    passages: list[dict[str, Any]]
    """As the model saw them, each with its label, and with a template of its own if it needs one."""
    passage: str = "[{label}] {text}\n"
    separator: str = ""
    escape: Escape | None = None


def layout(messages: Sequence[tuple[str, Sequence[Found]]], documents: Sequence[dict[str, Any]]) -> Layout:
    """`messages` holds the text of each message that has passages, and their places in it."""
    if not messages:
        return Layout([], [])
    cuts = [wrapping(text, found, _names(documents[found[0].document])) for text, found in messages]
    seen = [
        (documents[place.document], text[place.start : place.end], cut)
        for (text, found), cut in zip(messages, cuts, strict=True)
        for place in found
    ]
    # Where tools differ in their form, new passages are written as by the one that returned most.
    main = max(cuts, key=lambda cut: len(cut.heads))
    escape = _escape([(document, text) for document, text, cut in seen if cut.quoted], main) if main.quoted else None
    passages = [_as_seen(document, text, escape if cut.quoted else None) for document, text, cut in seen]
    between = [separator for cut in cuts for separator in cut.separators]
    separator = commonprefix(between or [", " if main.quoted else "\n\n"])  # noqa: RUF071
    heads = [
        [extra[len(separator) :] + head for extra, head in zip(["", *cut.separators], cut.heads, strict=True)]
        for cut in cuts
    ]
    labels, marked = zip(*(pair for each in heads for pair in _labelled(each)), strict=True)
    tails = [tail for cut in cuts for tail in cut.tails]
    usual = [_template(*each, escape) for each in zip(marked, tails, passages, strict=True)]
    alike = [cut.quoted == main.quoted for _, _, cut in seen]
    general = _general(list(compress(usual, alike)))
    if escape:
        usual = [
            each if same else each.replace("{text}", "{unescaped}") for each, same in zip(usual, alike, strict=True)
        ]
    if None in labels or len(set(labels)) < len(labels):  # Each tool result may count from 1 again.
        own = [template.replace("{label}", label or "") for template, label in zip(usual, labels, strict=True)]
    else:
        own = usual
        for passage, label in zip(passages, labels, strict=True):
            passage["label"] = label
    for passage, template in zip(passages, own, strict=True):
        if template != general:
            passage["template"] = template
    return Layout([f"{cut.before}{{context}}{cut.after}" for cut in cuts], passages, general, separator, escape)


def _names(document: dict[str, Any]) -> list[str]:
    return [name for field in ("document", "title", "id") if len(name := document.get(field) or "") > 2]


def _escape(seen: list[tuple[dict[str, Any], str]], cut: Wrapping) -> Escape | None:
    """The escaping under which each passage reads as it was sent."""
    order: list[Escape] = ["python", "json", "json_ascii"] if "'" in cut.heads[0][-3:] else ["json", "json_ascii"]
    for escape in order:
        if all(text in (ESCAPES[escape](document["text"].strip()), ESCAPES[escape](text)) for document, text in seen):
            return escape
    return None


def _as_seen(document: dict[str, Any], text: str, escape: Escape | None) -> dict[str, Any]:
    body = document["text"]
    if escape and ESCAPES[escape](body.strip()) == text:
        text = body.strip()
    passage = document | {"text": text}
    if document.get("span") and text != body and text in body:
        start = document["span"][0] + body.index(text)
        passage["span"] = (start, start + len(text))
    return passage


def _labelled(heads: list[str]) -> list[tuple[str | None, str]]:
    """What the model could cite each passage by, and its head with `{label}` there.

    A page or an offset is no label, but a number that counts the passages is.
    """
    found = [list(_LABEL.finditer(head)) for head in heads]
    marks = [each[0] for each in found if each]
    if [mark[0] for mark in marks] != [str(number) for number in range(1, len(heads) + 1)]:
        marks = [mark for each in found if (mark := next((m for m in each if not _is_value(m)), None))]
    if len({mark[0] for mark in marks}) < len(heads):
        return [(None, head) for head in heads]
    return [(mark[0], f"{mark.string[: mark.start()]}{{label}}{mark.string[mark.end() :]}") for mark in marks]


def _is_value(word: re.Match[str]) -> bool:
    return bool(_A_VALUE.search(word.string, max(0, word.start() - 10), word.start()))


def _template(head: str, tail: str, passage: dict[str, Any], escape: Escape | None) -> str:
    """The wrapping, with the passage's own fields as placeholders. A file that it names becomes its `document`."""
    if not passage.get("document") and (file := FILE.search(head + tail)):
        passage["document"] = file[0]
    template = f"{head}{{text}}{tail}"
    values = {field: value for field in _FIELDS if len(value := passage.get(field) or "") > 2}
    for field, value in sorted(values.items(), key=lambda pair: -len(pair[1])):
        if (value := ESCAPES[escape](value) if escape else value) in template:
            template = re.sub(rf"(?<![\w{{]){re.escape(value)}(?![\w}}])", f"{{{field}}}", template)
    return template


def _general(templates: list[str]) -> str:
    """What the templates share. Whatever differs among them, such as a page, is true of no other passage."""
    # The first head is the one that is guessed, so the last template is the surer.
    shapes = [FILE.sub("{document}", template) for template in dict.fromkeys(templates)]
    words = [found for shape in shapes if len(found := set(_WORD.findall(shape))) > 1]
    shared = set.intersection(*words) if words else set()

    def kept(word: re.Match[str]) -> str:
        if word[0][0] in "{\\" or (word[0] in shared and not (word[0][0].isdigit() and _is_value(word))):
            return word[0]
        return "null" if word.string.endswith('": ', 0, word.start()) else ""

    return _WORD.sub(kept, shapes[-1])
