"""Renders an answer's Markdown, with marks in place.

The parser only says where each part stands. Every tag is ours and every word is copied from the answer, so raw HTML
stays text, a link or an image shows its address and loads nothing, and no word is hidden.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

import pyromark
from markupsafe import Markup

from harness.records.base import Span
from harness.report.marks import Highlighter, Mark

_TAGS = {
    "Paragraph": ('<p dir="auto">', "</p>"),
    "Heading": ('<h4 dir="auto">', "</h4>"),
    "BlockQuote": ("<blockquote>", "</blockquote>"),
    "CodeBlock": ("<pre>", "</pre>"),
    "HtmlBlock": ('<p class="text" dir="auto">', "</p>"),
    "Emphasis": ("<em>", "</em>"),
    "Strong": ("<strong>", "</strong>"),
    "Table": ('<div class="scroll"><table>', "</table></div>"),
    "TableHead": ('<tr class="head">', "</tr>"),
    "TableRow": ("<tr>", "</tr>"),
    "TableCell": ('<td dir="auto">', "</td>"),
}
_EMPTY = {"SoftBreak": "<br>", "HardBreak": "<br>", "Rule": "<hr>"}
_LETTER = re.compile(r"[^\W_]")
_NUMBER = re.compile(r"\s*(\d{1,9})[.)]")
_CITATION = re.compile(r"\[\d+\](?=\()")
_CONTINUATION = re.compile(rb"[\x80-\xbf]")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')


def prose(text: str, marks: Sequence[Mark] = (), reasoning: Sequence[Span] = ()) -> Markup:
    """The text as HTML. The spans of `reasoning`, which are in order, are folded away."""
    marker, done = Highlighter(text, marks), 0
    for start, end in reasoning:
        _Renderer(marker, done, start).render()
        marker.tag('<details class="reasoning"><summary>The model\'s reasoning, which is not judged</summary>')
        _Renderer(marker, max(done, start), end).render()
        marker.tag("</details>")
        done = max(done, end)
    _Renderer(marker, done, len(text)).render()
    return marker.html()


class _Renderer:
    """Renders one stretch of the marker's text. All before `_done` has been written, or was only markup."""

    def __init__(self, marker: Highlighter, start: int, end: int) -> None:
        self._marker, self._text = marker, marker.text
        self._done, self._end = start, min(end, len(marker.text))
        self._closers: list[str] = []

    def render(self) -> None:
        offset, source = self._done, self._text[self._done : self._end]
        if _JSON.match(source):
            self._wrapped("<pre>", offset, self._end, "</pre>")
            return
        # The parser counts bytes, and spans count characters.
        extra = [found.start() for found in _CONTINUATION.finditer(source.encode())]
        events: Any = pyromark.events_with_range(source, options=pyromark.Options.ENABLE_TABLES)
        for event, place in events:
            start, end = place["start"], place["end"]
            if extra:
                start, end = start - bisect_left(extra, start), end - bisect_left(extra, end)
            name, detail = _named(event)
            self._event(name, detail, offset + start, offset + end)
        self._passed_over(self._end)

    def _event(self, name: str, detail: Any, start: int, end: int) -> None:
        if name == "End":
            self._close(detail, end)
            return
        if self._done < start:
            self._passed_over(start)
        if name == "Text":
            self._write(start, end)
        elif name == "Start":
            self._open(*_named(detail), start, end)
        elif name in _EMPTY:
            self._marker.tag(_EMPTY[name])
        elif name == "Code":
            ticks = len(code := self._text[start:end]) - len(code.lstrip("`"))
            self._wrapped("<code>", start + ticks, end - ticks, "</code>")
        else:
            self._write(start, end)

    def _open(self, name: str, detail: Any, start: int, end: int) -> None:
        opener, closer = _TAGS.get(name, ("", ""))
        if name == "List":
            opener, closer = ('<ul dir="auto">', "</ul>") if detail is None else ('<ol dir="auto">', "</ol>")
        elif name == "Item":
            opener, closer = "<li>", "</li>"
            if number := _NUMBER.match(self._text, start, end):
                opener, self._done = f'<li value="{int(number[1])}">', number.end()
        elif name == "Link" and (marker := _CITATION.match(self._text, start, end)):
            self._write(start, marker.end())
        elif name in ("Link", "Image") and detail["link_type"] == "Inline":
            opener, closer = f'<span class="{name.lower()}">', "</span>"
        elif name in ("Link", "Image"):
            self._write(start, end)
        self._marker.tag(opener)
        self._closers.append(closer)

    def _close(self, name: object, end: int) -> None:
        if name == "TableRow":
            self._passed_over(end, '<td dir="auto">', "</td>")
        self._marker.tag(self._closers.pop())
        if name in ("Link", "Image") and (address := self._text.find("](", max(self._done - 1, 0), end)) >= 0:
            self._passed_over(address)
            self._wrapped(' <span class="address">', address + 1, end, "</span>")

    def _passed_over(self, end: int, opener: str = '<span class="address">', closer: str = "</span>") -> None:
        """Write what Markdown would drop: a fence's language, a link's definition, a cell beyond the header."""
        if self._done < end and _LETTER.search(self._text, self._done, end):
            skipped = self._text[self._done : end]
            start = end - len(skipped.lstrip("`~|>*_ \t\r\n"))
            self._wrapped(opener, start, self._done + len(skipped.rstrip("| \t\r\n")), closer)

    def _wrapped(self, opener: str, start: int, end: int, closer: str) -> None:
        if self._done < end:
            self._marker.tag(opener)
            self._write(start, end)
            self._marker.tag(closer)

    def _write(self, start: int, end: int) -> None:
        if self._done < end:
            self._marker.write(max(start, self._done), end)
            self._done = end


def _named(event: Any) -> tuple[str, Any]:
    """The parser gives a name, or a dict from the name to its details."""
    return (event, None) if isinstance(event, str) else event.popitem()
