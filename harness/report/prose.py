"""Renders an answer's Markdown, with marks in place.

The parser only says what each part is. Every tag is ours and every word is copied from the answer, so raw HTML
stays text, a link or an image shows its address and loads nothing, and no word is hidden.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from harness.records.base import Span
from harness.report.marks import Highlighter, Mark

_LOSSY_RULES = ["reference", "entity", "autolink", "html_inline", "text_join"]
_PARSER = MarkdownIt("commonmark").enable("table").disable(_LOSSY_RULES)
_TAGS = {
    "paragraph": ('<p dir="auto">', "</p>"),
    "heading": ('<h4 dir="auto">', "</h4>"),
    "blockquote": ("<blockquote>", "</blockquote>"),
    "bullet_list": ('<ul dir="auto">', "</ul>"),
    "ordered_list": ('<ol dir="auto">', "</ol>"),
    "list_item": ("<li>", "</li>"),
    "em": ("<em>", "</em>"),
    "strong": ("<strong>", "</strong>"),
    "table": ('<div class="scroll"><table>', "</table></div>"),
    "tr": ("<tr>", "</tr>"),
    "th": ('<td class="head" dir="auto">', "</td>"),
    "td": ('<td dir="auto">', "</td>"),
}
_LETTER = re.compile(r"[^\W_]")
_LINE_END = re.compile(r"\r\n?|\n")
_CITATION = re.compile(r"\[\d+\](?=\()")
_ADDRESS = re.compile(r"(?<=\])\((?:[^()]|\([^()]*\))*\)")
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


@lru_cache(maxsize=32)
def _tokens(source: str) -> list[Token]:
    """Parsing is most of the work, and a model often gives one answer under several variants."""
    return _PARSER.parse(source)


class _Renderer:
    """Renders one stretch of the marker's text. All before `_done` has been written, or was only markup.

    The parser gives the lines of each block. Within them, a token is found by its text, after the token before it.
    """

    def __init__(self, marker: Highlighter, start: int, end: int) -> None:
        self._marker, self._text = marker, marker.text
        self._done, self._end = start, min(end, len(marker.text))
        self._block_end, self._in_citation = self._end, False
        self._lines = [start, *(found.end() for found in _LINE_END.finditer(self._text, start, end)), self._end]

    def render(self) -> None:
        source = self._text[self._done : self._end]
        if _JSON.match(source):
            self._wrapped("<pre>", self._done, self._end, "</pre>")
            return
        for token in _tokens(source):
            if token.map:
                self._passed_over(self._lines[token.map[0]])
                self._block_end = self._lines[token.map[1]]
            self._token(token)
        self._passed_over(self._end)

    def _token(self, token: Token) -> None:
        tag = self._marker.tag
        match token.type:
            case "text" | "text_special":
                self._copy(token.content)
            case "inline":
                self._children(token)
            case "code_inline":
                self._skip(token.markup)
                self._wrapped("<code>", self._done, self._find(token.markup), "</code>")
            case "fence" | "code_block":
                self._verbatim("<pre>", token, "</pre>")
            case "html_block":
                self._verbatim('<p class="text" dir="auto">', token, "</p>")
            case "list_item_open" if token.info:
                self._skip(token.info + token.markup)
                tag(f'<li value="{int(token.info)}">')
            case "tr_close":
                self._passed_over(self._block_end, *_TAGS["td"])
                tag("</tr>")
            case "link_open":
                self._open_link()
            case "link_close":
                self._close_link()
            case "image":
                tag('<span class="image">')
                self._children(token)
                self._close_link()
            case "softbreak" | "hardbreak" | "hr":
                tag(f"<{token.tag}>")
            case _ if not token.hidden:  # A paragraph is hidden in a list with no blank lines.
                opener, closer = _TAGS.get(token.type.rpartition("_")[0], ("", ""))
                tag(opener if token.nesting > 0 else closer)

    def _children(self, token: Token) -> None:
        for child in token.children or ():
            self._token(child)

    def _open_link(self) -> None:
        """A citation that links to its source, as in `[1](url)`, keeps its brackets."""
        self._in_citation = bool(_CITATION.match(self._text, self._find("[")))
        if self._in_citation:
            self._copy("[")
        else:
            self._marker.tag('<span class="link">')

    def _close_link(self) -> None:
        if self._in_citation:
            self._copy("]")
        else:
            self._marker.tag("</span>")
        self._in_citation = False
        if address := _ADDRESS.search(self._text, self._done, self._block_end):
            self._passed_over(address.start())
            self._wrapped(' <span class="address">', *address.span(), "</span>")

    def _verbatim(self, opener: str, token: Token, closer: str) -> None:
        self._marker.tag(opener)
        if token.type == "fence" and token.map:
            self._passed_over(self._lines[token.map[0] + 1])
        for line in token.content.removesuffix("\n").split("\n"):
            self._copy(line)
            self._marker.tag("\n")
        self._marker.tag(closer)

    def _find(self, piece: str) -> int:
        return self._text.find(piece, self._done, self._block_end)

    def _skip(self, markup: str) -> None:
        if (start := self._find(markup)) >= 0:
            self._passed_over(start)
            self._done = start + len(markup)

    def _copy(self, piece: str) -> None:
        """A piece that the parser has altered is not found, and is written with the next one that is."""
        if (start := self._find(piece)) >= 0:
            self._passed_over(start)
            self._write(start, start + len(piece))

    def _passed_over(self, end: int, opener: str = '<span class="address">', closer: str = "</span>") -> None:
        """Write what Markdown would drop: a fence's language, or a cell beyond the header."""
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
