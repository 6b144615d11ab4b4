"""Reads an answer that is a JSON object as the text of its fields."""

import json
import re
from collections.abc import Iterator

from harness.faithfulness.claims.trees import Node, tree
from harness.records.base import Span
from harness.records.ledger import Aside, AsideKind
from harness.text.words import blanked, content_words, words

_WHOLE = re.compile(r"\s*(?:```(?:json)?\s*)?([{\[].*[}\]])\s*(?:```\s*)?", re.S)
_REPLY = re.compile(r"(?i).*(?:answer|response|reply|result|output|text|message|content|summary|explanation)s?")
_NO_ANSWER: dict[AsideKind, re.Pattern[str]] = {
    "citation": re.compile(
        r"(?i).*(?:source|citation|reference|chunk|passage|document|doc|url|page)s?(?:_?ids?|_used)?"
    ),
    "reasoning": re.compile(r"(?i)(?:.*_)?(?:thoughts?|thinking|reasoning|scratchpad)"),
    "question": re.compile(r"(?i).*(?:questions?|query)"),
    "code": re.compile(r"(?i)(?:.*_)?(?:confidence|score|id|type|lang|language|intent|model|tokens|role)(?:_\w+)?"),
}
_FLAGS = ("true", "false", "null", "", "ok", "success")
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})+|\\[\"\\/t]")
_SENTENCE_WORDS = 5


def fields(answer: str, query: str) -> tuple[str, list[Aside]] | None:
    """The answer with all but its fields blanked out, one a line, and what that leaves aside. None if it is no JSON."""
    whole = _WHOLE.fullmatch(answer)
    try:
        root = tree(answer, *whole.span(1)) if whole and json.loads(whole[1], strict=False) else None
    except (ValueError, RecursionError):
        return None
    if not (whole and root and root.span == whole.span(1)):
        return None
    letters, asides, position = ["\n"] * len(answer), [], 0
    for span, kind in _parts(root, content_words(query)):
        asides.append(Aside(span=(position, span[0]), kind="code"))
        if kind:
            asides.append(Aside(span=span, kind=kind))
        else:
            text = re.sub(r"\\(.)", lambda found: " \n" if found[1] == "n" else found[0], answer[slice(*span)])
            letters[slice(*span)] = blanked(text, [quote.span() for quote in re.finditer(r'(?<!\\)"', text)])
        position = span[1]
    return "".join(letters), [*asides, Aside(span=(position, len(answer)), kind="code")]


def unescaped(text: str) -> str:
    """A piece of a JSON string as it reads."""
    return _ESCAPE.sub(lambda found: json.loads(f'"{found[0]}"').encode(errors="replace").decode(), text)


def _parts(node: Node, asked: set[str]) -> Iterator[tuple[Span, AsideKind | None]]:
    """A field that is to be judged has no kind. A short one needs its key."""
    reply, wanted = _REPLY.fullmatch(node.name), content_words(node.name) & asked
    kind = next((kind for kind, names in _NO_ANSWER.items() if names.fullmatch(node.name)), None)
    if kind and not wanted:
        yield node.span, kind
    elif node.children:
        for child in node.children:
            yield from _parts(child, asked)
    elif node.text.lower() not in _FLAGS or (node.text in ("true", "false") and (reply or wanted)):
        keyed = node.key and not reply and len(words(node.text)) < _SENTENCE_WORDS
        yield (node.key.span[0] if node.key and keyed else node.span[0], node.span[1]), None
