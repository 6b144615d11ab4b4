"""Finds the wrapping of each packed passage: its head, such as a label or an opening tag, and its tail.

The wrapping must go when a variant removes the passage, and must not be lent to another.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from harness.cases.traces.locating import Found

FILE = re.compile(r"https?://[^\s\"'<>)\]]+|[\w./\\-]+\.(?:md|mdx|rst|txt|pdf|html?|docx?|pptx?|xlsx?|csv|json)\b")
_TAG = re.compile(r"<(/)?[A-Za-z][\w:-]*(?:\s[^<>]*)?(?<!/)>")
_BRACKET = re.compile(r"([)}\]])|\w*\(|[{\[]")
_QUOTE_ENDS = re.compile(r"(?:\s|\\[nrt])*[\"']")
_QUOTE_STARTS = re.compile(r"[\"'](?:\s|\\[nrt])*\Z")
_IN_LIST = re.compile(r"[\[,:=(]\s*\Z")
_CLOSING = re.compile(r"[^\n]*(?:\n[ \t]*(?:</[\w:-]+>|\"\"\"|```)[ \t]*(?=\n|$))?")
_SEPARATOR = re.compile(r"\s*\n(?:[-=*#_]{3,}[ \t]*\n+)?|,?\s*")
_LONE_HEAD = re.compile(r"(?:\[[^\]\n]{1,40}\]|^\w+ ?\d+[.:)]|^\d+[.:)])[^\n]{0,100}\n?\Z", re.MULTILINE)
_FIELD_LINES = re.compile(r"(?:^(?:[a-z_]+: .*|\W*\w* ?\d+\W*)\n)*[^\n]*\Z", re.MULTILINE)
_NEAR = 400
"""How far from a lone passage its wrapping is looked for."""


class Wrapping(NamedTuple):
    """One message, cut so that `before`, each head, text and tail, and `after` give it back."""

    before: str
    heads: list[str]
    tails: list[str]
    separators: list[str]
    after: str
    quoted: bool
    """The passages are strings in JSON, or in a printed Python list."""


def wrapping(text: str, found: Sequence[Found], names: Sequence[str]) -> Wrapping:
    """`names` are what the first passage is known by, which show the wrapping of one that stands alone."""
    before, after = text[: found[0].start], text[found[-1].end :]
    opening = _QUOTE_STARTS.search(before[-20:])
    lead = before[: len(before) - len(opening[0])][-_NEAR:] if opening else ""
    quoted = bool(_IN_LIST.search(lead) and _nesting(_BRACKET, lead)[1] and _QUOTE_ENDS.match(after))
    gaps = [_cut(text[a.end : b.start], quoted) for a, b in pairwise(found)]
    if quoted:
        first, last = _quoted_ends(before, after, gaps[0][2] if gaps else None)
    elif gaps:
        first, last = _first_head(before, gaps[0][2]), _last_tail(after, gaps[-1][0])
    else:
        first, last = _lone_ends(before[-_NEAR:], after[:_NEAR], names)
    heads, tails = [first, *(head for _, _, head in gaps)], [*(tail for tail, _, _ in gaps), last]
    separators = [between for _, between, _ in gaps]
    return Wrapping(before[: len(before) - len(first)], heads, tails, separators, after[len(last) :], quoted)


def _nesting(marks: re.Pattern[str], text: str) -> tuple[list[int], list[int]]:
    """Where the marks end that close something begun before the text, and where those start that it leaves open."""
    closed: list[int] = []
    opened: list[int] = []
    for mark in marks.finditer(text):
        if not mark[1]:
            opened.append(mark.start())
        elif opened:
            opened.pop()
        else:
            closed.append(mark.end())
    return closed, opened


def _cut(gap: str, quoted: bool) -> tuple[str, str, str]:
    """What closes one passage, what separates it from the next, and what opens that one."""
    closed, opened = _nesting(_BRACKET if quoted else _TAG, gap)
    if closed and opened:
        end = closed[-1]
    elif quoted and (quote := _QUOTE_ENDS.match(gap)):
        end = quote.end()
    elif "\n" in gap:
        closing = _CLOSING.match(gap)
        end = max(closing.end() if closing else 0, gap.find("\n\n"))
    elif re.search(r"\w", gap):
        end = 0
    else:
        return "", gap, ""
    between = _SEPARATOR.match(gap, end)
    stop = between.end() if between else end
    return gap[:end], gap[end:stop], gap[stop:]


def _quoted_ends(before: str, after: str, second: str | None) -> tuple[str, str]:
    """The first and last items are nested as deep as the second. A lone one reaches to the list that holds it."""
    closed, opened = _nesting(_BRACKET, after)[0], _nesting(_BRACKET, before)[1]
    if second is None:
        depth = next((depth for depth, start in enumerate(reversed(opened)) if before[start] == "["), len(opened))
    else:
        depth = len(_nesting(_BRACKET, second)[1])
    if 0 < depth <= min(len(opened), len(closed)):
        return before[opened[-depth] :], after[: closed[depth - 1]]
    opening, closing = _QUOTE_STARTS.search(before[-20:]), _QUOTE_ENDS.match(after)
    return opening[0] if opening else "", closing[0] if closing else ""


def _first_head(before: str, second: str) -> str:
    """The end of `before` that opens the first passage, by its likeness to what opens the second."""
    if not second.strip():
        return ""
    inner = _nesting(_TAG, second)[1]
    if inner and inner[0] == 0 and len(opened := _nesting(_TAG, before)[1]) >= len(inner):
        return before[opened[-len(inner)] :]
    lines = "\n".join(before.split("\n")[-second.count("\n") - 1 :])
    opening = re.match(r"\s*(?:\d+|\w+|\W)", second)
    pattern = re.sub(r"\d+", r"\\d+", re.escape(opening[0])) if opening else ""
    like = re.search(pattern, lines)
    if like:
        return lines[like.start() :]
    return lines if before.endswith(f"\n{lines}") else ""


def _last_tail(after: str, previous: str) -> str:
    """The start of `after` that closes the last passage, by its likeness to what closes the one before."""
    if not previous or after.startswith(previous):
        return previous
    depth = len(_nesting(_TAG, previous)[0])
    if previous.endswith(">") and 0 < depth <= len(closed := _nesting(_TAG, after)[0]):
        return after[: closed[depth - 1]]
    return "\n".join(after.split("\n")[: previous.count("\n") + 1]) if after[:2] == previous[:2] else ""


def _lone_ends(before: str, after: str, names: Sequence[str]) -> tuple[str, str]:
    """With no second passage to compare, the wrapping reaches as far as the passage's number or name."""
    near = "\n".join(before.split("\n")[-6:])
    starts = [*(near.rfind(name) for name in names), *(file.start() for file in [*FILE.finditer(near)][-1:])]
    start = min((len(before) - len(near) + start for start in starts if start >= 0), default=len(before))
    paragraph = after.partition("\n\n")[0]
    ends = [paragraph.find(name) + len(name) for name in names if name in paragraph]
    end = max([*ends, *(file.end() for file in FILE.finditer(paragraph))], default=0)
    for opened, closed in zip(reversed(_nesting(_TAG, before)[1]), _nesting(_TAG, after)[0], strict=False):
        if opened <= start and end <= closed and (start < len(before) or end or "=" in before[opened:]):
            return before[opened:], after[:closed]
    head = _FIELD_LINES.search(before[:start]) if start < len(before) else _LONE_HEAD.search(before)
    return before[head.start() :] if head else "", after[:end] + after[end:].partition("\n")[0] if end else ""
