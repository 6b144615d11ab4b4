"""Keeps users' text as text in Markdown, spreadsheets and terminals. HTML is left to Jinja's autoescape."""

import re
from collections.abc import Iterable, Sequence

# Control codes drive a terminal and are illegal in XML; direction overrides make text read as other text.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_MARKDOWN = re.compile(r"[\\`*\[\]<>|~&$#!{}]|(?<![^\W_])_|_(?![^\W_])|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d{1,9})(?=[.)](?: |$))")
# A forge turns these into links, mentions and emoji even when they are escaped, so a word joiner splits them.
_AUTOLINK = re.compile(r"(?<=@)(?=\w)|(?<=#)(?=\d)|(?<=:)(?=//|[a-z_]+:)|(?<=www)(?=\.)", re.IGNORECASE)
_LONG_WORD = 16
_LINE_MARK = re.compile(r"^ {0,8}(?:#{1,6}|[-*]) +(?!\d)", re.MULTILINE)
_BOLD = re.compile(r"\*\*(?=\S)([^*\n]{1,300})\*\*")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\n]")


def printable(text: str) -> str:
    """The text with every control code but tab and newline replaced by U+FFFD."""
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n"))


def line(text: str, limit: int | None = None) -> str:
    """The text as one printable line of at most `limit` characters, cut between words where that is near."""
    flat = printable(" ".join(text.split()))
    if limit is None or len(flat) <= limit:
        return flat
    space = flat.rfind(" ", max(0, limit - _LONG_WORD), limit)
    return flat[: space if space > 0 else limit - 1] + "…"


def plain(text: str) -> str:
    """A piece of an answer without Markdown's bold, bullets and heading marks, to be quoted on one line."""
    return _BOLD.sub(r"\1", _LINE_MARK.sub("", text))


def markdown(text: str) -> str:
    """One line of Markdown that shows the text as it is, in a paragraph, heading, list item or table cell."""
    escaped = _MARKDOWN.sub(r"\\\g<0>", _AUTOLINK.sub("\u2060", line(text)))
    return _LIST_NUMBER.sub(r"\1\\", escaped)


def markdown_block(text: str) -> str:
    """A fenced code block that the text cannot close."""
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}text\n{printable(text)}\n{fence}"


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table with every cell escaped."""
    lines = [[markdown(str(value)) for value in row] for row in (header, *rows)]
    lines.insert(1, ["---"] * len(header))
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def cell(value: object) -> object:
    """A CSV value that a spreadsheet will not run as a formula."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if _FORMULA.match(text) else text
