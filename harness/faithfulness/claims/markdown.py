"""Reads the structure of Markdown, keeping offsets, and takes the markup out of a line."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt

from harness.records.base import Span

# Models indent prose and define no links, and text is never hidden as HTML.
_BLOCKS = MarkdownIt("commonmark").enable("table").disable(["code", "reference", "html_block", "inline", "text_join"])
_INLINE = MarkdownIt("commonmark")
_MARKED = re.compile(r"[*_`\[<&\\]")
_STYLE_TAG = re.compile(r"</?(?:[biup]|em|strong|br|span|div|li|[uo]l|h\d|code|mark|sub|a|t[drh]|table|answer)\b.*")
_STRAY = re.compile(r"\*\*|(?<![\w*])\*(?=\w)|(?<=[\w.])\*(?![\w*])")
_MATH = re.compile(
    r"\\\((.{1,500}?)\\\)|\\\[(.{1,500}?)\\\]|\$\$?(?=[^$]{0,500}[\\^_=])(\S[^$]{0,500}?)(?<=\S)\$\$?(?!\w)"
)
_EMOJI = re.compile(r"[\U0001f300-\U0001faff☀-➿⭐\ufe0f\u200d]")


class Block(NamedTuple):
    """Whole lines. `depth` is a heading's level, or the number of lists around any other block."""

    kind: Literal["prose", "heading", "code", "header", "row"]
    span: Span
    depth: int = 0


def blocks(text: str) -> Iterator[Block]:
    """Every line of the text, in order. What the parser passes over is prose."""
    starts = [0, *(found.end() for found in re.finditer(r"\r\n?|\n", text)), len(text)]
    position, lists, in_head = 0, 0, False
    for token in _BLOCKS.parse(text):
        if token.type.endswith(("_list_open", "_list_close")):
            lists += token.nesting
        in_head = token.type == "thead_open" or (in_head and token.type != "thead_close")
        if not token.map or token.type not in ("paragraph_open", "heading_open", "fence", "tr_open"):
            continue
        start, end = starts[token.map[0]], starts[token.map[1]]
        if position < start:
            yield Block("prose", (position, start), lists)
        if token.type == "heading_open" and token.markup.startswith("#"):
            yield Block("heading", (start, end), int(token.tag[1]))
        elif token.type == "tr_open":
            yield Block("header" if in_head else "row", (start, end), lists)
        else:
            yield Block("code" if token.type == "fence" else "prose", (start, end), lists)
        position = end
    yield Block("prose", (position, len(text)))


def plain(text: str) -> str:
    """The text on one line, without emphasis, link targets, LaTeX or emoji. Code keeps its backticks."""
    text = _MATH.sub(_formula, text)
    if _MARKED.search(text):
        text = "".join(
            f"`{token.content}`" if token.type == "code_inline" else _STRAY.sub("", _shown(token.type, token.content))
            for token in _INLINE.parseInline(text)[0].children or ()
        )
    return re.sub(r" (?=[.,;:!?](?: |$))", "", " ".join(_EMOJI.sub(" ", text).split()))


def _shown(kind: str, content: str) -> str:
    if kind == "html_inline":
        return {"<sup>": "^", "</sup>": ""}.get(content, _STYLE_TAG.sub(" ", content))
    return " " if kind.endswith("break") else content


def _formula(found: re.Match[str]) -> str:
    from pylatexenc.latex2text import LatexNodes2Text

    source = next(filter(None, found.groups()))
    try:
        return str(LatexNodes2Text().latex_to_text(re.sub(r"(?<!\\)%", r"\%", source)))
    except Exception:  # The library has no one error for a broken formula.
        return source
