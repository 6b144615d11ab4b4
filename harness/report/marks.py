"""A user's text as HTML, with spans of it marked. Every character passes through `escape` here."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from harness.records.base import Span
from harness.records.ledger import Evidence
from harness.records.passage import Passage

_CODE = re.compile(r"`([^`\n]{1,80})`")
_BLANK_LINES = re.compile(r"\n\s*\n")


class Mark(NamedTuple):
    """`style` holds CSS classes, of which a sign takes the last. `names` are what an address can point at."""

    span: Span
    style: str
    title: str = ""
    names: str = ""
    link: str = ""
    sign: str = ""


class Highlighter:
    """Writes stretches of one text, with tags between them. Where marks overlap, the later one shows."""

    def __init__(self, text: str, marks: Sequence[Mark]) -> None:
        self.text = text
        self._cuts = sorted({0, len(text), *(edge for mark in marks for edge in mark.span if 0 < edge < len(text))})
        self._covers: list[list[Mark]] = [[] for _ in self._cuts]
        for mark in marks:
            for index in range(*(bisect_left(self._cuts, edge) for edge in mark.span)):
                self._covers[index].append(mark)
        self._parts: list[str] = []
        self._ends: dict[Mark, int] = {}

    def tag(self, html: str) -> None:
        """Add markup of our own."""
        self._parts.append(html)

    def write(self, start: int, end: int) -> None:
        """Add a stretch of the text."""
        index = bisect_right(self._cuts, start) - 1
        while start < end:
            stop = min(end, self._cuts[index + 1])
            covers, words = self._covers[index], escape(self.text[start:stop], quote=False)
            self._parts.append(self._marked(words, covers) if covers else words)
            for mark in covers:
                self._ends[mark] = len(self._parts) - 1
            start, index = stop, index + 1

    def html(self) -> Markup:
        """All that was written. A sign stands after the last words of its mark, wherever Markdown put those."""
        parts = list(self._parts)
        for mark, index in self._ends.items():
            if mark.sign:
                link = f' href="{escape(mark.link)}" tabindex="-1"' if mark.link else ""
                sign = f'data-sign="{mark.sign}" title="{escape(mark.title)}" aria-hidden="true"'
                parts[index] += f'<a class="sign {mark.style.split()[-1]}" {sign}{link}></a>'
        return Markup("".join(parts))

    def _marked(self, words: str, covers: Sequence[Mark]) -> str:
        top = covers[-1]
        names = " ".join(mark.names for mark in covers if mark.names)
        given = {"class": top.style, "title": top.title, "data-at": names, "href": top.link}
        if top.link and top in self._ends:  # One stop for the keyboard, however many pieces a mark is in.
            given["tabindex"] = "-1"
        attributes = "".join(f' {name}="{escape(value)}"' for name, value in given.items() if value)
        tag = "a" if top.link else "mark"
        return f"<{tag}{attributes}>{words}</{tag}>"


def marked(text: str, marks: Sequence[Mark] = ()) -> Markup:
    """Plain text with its marks. The runs of blank lines that scraped pages have become one."""
    marker = Highlighter(text, marks)
    marker.write(0, len(text))
    return Markup(_BLANK_LINES.sub("\n\n", marker.html()))


def coded(sentence: str) -> Markup:
    """A sentence of our own, with the settings that it names in backticks as code."""
    return Markup(_CODE.sub(r"<code>\1</code>", escape(sentence, quote=False)))


def evidence_in(passage: Passage, evidence: Sequence[Evidence]) -> list[Mark]:
    """Marks for the pieces of evidence that stand in one passage."""
    return [Mark(item.span, "evidence") for item in evidence if item.span and item.passage == passage.id]


def occurrences(text: str, value: str | None, style: str) -> Iterator[Mark]:
    """A mark wherever a value stands whole, so that "2" is not found in "12" or "2.5"."""
    if value and value.strip() and value.lower() in text.lower():
        for found in re.finditer(rf"(?ai)(?<!\w)(?<!\d[.,]){re.escape(value)}(?!\w|[.,]\d)", text):
            yield Mark(found.span(), style)
