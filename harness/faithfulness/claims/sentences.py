"""Finds the sentences, list items and table rows of a text."""

import re
from collections.abc import Iterator

import sentencex

from harness.faithfulness.markers import markers
from harness.records.base import Span

# A line that starts in lower case, after a long one that did not end, continues a hard-wrapped sentence.
_BLOCK = re.compile(r"[^\r\n]+(?:(?<=[^\r\n]{40}[\w,])\r?\n(?=[a-z]+[ ,.])[^\r\n]+)*")
_BULLET = re.compile(r"\s*(?:(?:[-*+•–>]|#{1,6}|\(?(?:\d{1,2}|[a-z])[.)])\s+|•)*")
_RULE = re.compile(r"[\s|:+-]*-[\s|:+-]*")
_FENCE = re.compile(r"```\w*\s*")
_GLUED = re.compile(r"(?<=[a-z]{2}[.!?])(?=[A-Z][a-z]* )")


def sentences(text: str) -> list[Span]:
    """Spans without bullets or outer spaces. A citation marker stays with the sentence before it."""
    found: list[Span] = []
    for block in _BLOCK.finditer(text):
        bullet = _BULLET.match(block[0])
        start = block.start() + (bullet.end() if bullet else 0)
        line = text[start : block.end()]
        if _FENCE.fullmatch(line):
            continue
        cuts = [] if is_row(line) else list(_cuts(line))
        for left, right in zip([0, *cuts], [*cuts, len(line)], strict=True):
            if any(character.isalnum() for character in line[left:right]):
                found.append(trim(text, (start + left, start + right)))
    return found


def trim(text: str, span: Span, junk: str | None = None) -> Span:
    """The span without the spaces, or the `junk` characters, at its ends."""
    piece = text[span[0] : span[1]]
    start = span[0] + len(piece) - len(piece.lstrip(junk))
    return start, start + len(piece.strip(junk))


def is_row(line: str) -> bool:
    """Whether the line belongs to a Markdown table."""
    return line.startswith("|") or " | " in line


def cells(text: str, row: Span) -> list[Span]:
    """The cells of a table row, empty ones included."""
    start, end = trim(text, row, "|")
    cuts = [start + bar.start() for bar in re.finditer(r"(?<!\\)\|", text[start:end])]
    return [trim(text, (left + 1, right)) for left, right in zip([start - 1, *cuts], [*cuts, end], strict=True)]


def with_headers(text: str) -> Iterator[tuple[Span, list[str] | None]]:
    """Each sentence, and for a table row the names of its columns. Header rows are left out."""
    spans = sentences(text)
    header = None
    for (start, end), (following, _) in zip(spans, [*spans[1:], (len(text), 0)], strict=False):
        if not is_row(text[start:end]):
            header = None
        elif following - end < 2000 and _RULE.fullmatch(text[end:following]):
            header = [text[left:right] for left, right in cells(text, (start, end))]
            continue
        yield (start, end), header


def _cuts(line: str) -> Iterator[int]:
    flat = line.replace("\n", " ").replace("\r", " ")
    ends = {boundary["end_index"] for boundary in sentencex.get_sentence_boundaries("en", flat)}
    ends |= {glued.start() for glued in _GLUED.finditer(line)}
    cited = {marker.span[0]: marker.span[1] for marker in markers(line) if not marker.prose}
    last = 0
    for end in sorted(ends):
        while (after := cited.get(end) or (line[end : end + 1] == " " and cited.get(end + 1))) and after > end:
            end = after
        if last < end < len(line):
            yield end
            last = end
