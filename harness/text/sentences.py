"""Finds the sentences, list items and table rows of a text."""

import re
from collections.abc import Iterator

import sentencex

from harness.records.base import Span
from harness.text.language import language
from harness.text.markers import markers
from harness.text.words import has_words

# A line that starts in lower case, after a long one that did not end, continues a hard-wrapped sentence.
_BLOCK = re.compile(r"[^\r\n]+(?:(?<=[^\r\n]{40}[\w,])\r?\n(?=[a-z]+[ ,.])[^\r\n]+)*")
_BULLET = re.compile(r"\s*(?:(?:[-*+•–>]|#{1,6}|\(?(?:\d{1,2}|[a-z])[.)])\s+(?=\S)|•|\d{1,2}、)*")
_LIST_NUMBER = re.compile(r"\s+\d\d?\.\s*|\d\d?\.\s+")
_FENCE = re.compile(r"```\w*\s*")
_GLUED = re.compile(r"(?<=[a-z]{2}[.!?])(?=[A-Z][a-z]* )")
# No sentence ends within code, a formula or a link.
_UNBROKEN = re.compile(r"`[^`]{1,200}`|\\\(.{1,200}?\\\)|\[[^\[\]]{1,200}\]\([^()\s]{1,2000}\)")
_DOUBTFUL_STOP = re.compile(r"\b\d\d?\. \w|\b[a-z]\. ?\w\.|[À-ɏ]")
_OPENS_EMPHASIS = re.compile(r"(?<= )\*+$")
_WITHIN_INITIALS = re.compile(r"(?<=\b[A-Z]\.)[A-Z]\.")
_WINDOW = 4000


def sentences(text: str) -> list[Span]:
    """Spans without bullets or outer spaces. A citation marker stays with the sentence before it."""
    found: list[Span] = []
    for block in _BLOCK.finditer(text):
        bullet = _BULLET.match(block[0])
        start = block.start() + (bullet.end() if bullet else 0)
        line = text[start : block.end()]
        if _FENCE.fullmatch(line):
            continue
        cuts = [] if is_row(line) else list(_cuts(line, text))
        for left, right in zip([0, *cuts], [*cuts, len(line)], strict=True):
            if has_words(piece := line[left:right]) and not (right < len(line) and _LIST_NUMBER.fullmatch(piece)):
                found.append(trim(text, (start + left, start + right)))
    return found


def trim(text: str, span: Span, junk: str | None = None) -> Span:
    """The span without the spaces, or the `junk` characters, at its ends."""
    piece = text[span[0] : span[1]]
    start = span[0] + len(piece) - len(piece.lstrip(junk))
    return start, start + len(piece.strip(junk))


def is_row(line: str) -> bool:
    """Whether the line belongs to a Markdown table."""
    return line.startswith("|") or " | " in _UNBROKEN.sub("", line)


def cells(text: str, row: Span, separator: str = r"(?<!\\)\|") -> list[Span]:
    """The cells of a table row, empty ones included."""
    start, end = row
    if "|" in separator:
        start, end = trim(text, row)
        start, end = start + text.startswith("|", start, end), end - text.endswith("|", start + 1, end)
    cuts = [found.span() for found in re.compile(separator).finditer(text, start, end)]
    edges = zip([start, *(right for _, right in cuts)], [*(left for left, _ in cuts), end], strict=True)
    return [trim(text, edge) for edge in edges]


def _cuts(line: str, text: str) -> Iterator[int]:
    flat = _UNBROKEN.sub(lambda found: "X" * len(found[0]), re.sub(r"[*\r\n\ud800-\udfff]", " ", line))
    # Which stops end a sentence depends on the language: "am 1. September", "z. B.".
    code = language(text) if _DOUBTFUL_STOP.search(line) else "en"
    ends = {glued.start() for glued in _GLUED.finditer(flat)}
    start = 0
    while start < len(flat):  # The splitter's time grows faster than its text.
        found = [
            start + one["end_index"] for one in sentencex.get_sentence_boundaries(code, flat[start : start + _WINDOW])
        ]
        ends.update(whole := found if start + _WINDOW >= len(flat) else found[:-1])
        start = whole[-1] if whole and start + _WINDOW < len(flat) else start + _WINDOW
    cited = {marker.span[0]: marker.span[1] for marker in markers(line) if not marker.prose}
    last = 0
    for end in sorted(ends):
        end = opening.start() if (opening := _OPENS_EMPHASIS.search(line, max(0, end - 3), end)) else end
        while (after := cited.get(end) or (line[end : end + 1] == " " and cited.get(end + 1))) and after > end:
            end = after
        if last < end < len(line) and not _WITHIN_INITIALS.match(line, end):
            yield end
            last = end
