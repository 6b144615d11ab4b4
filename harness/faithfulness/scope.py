"""Decides which claims a citation marker stands beside."""

import re
from collections import defaultdict
from collections.abc import Sequence

from harness.records.base import Span
from harness.records.ledger import Claim
from harness.text.markers import Marker
from harness.text.words import has_words

_LIST = re.compile(r"[^\n]*:[ *]*(?:\n\s*(?:[-*•+]|\d+[.)]) [^\n]*)+")
_STOPS = '.!?。！？"”)\n'
_STARTS = re.compile(r"[^\w\n.!?。！？]*\w")


def claims_beside(text: str, found: Sequence[Marker], claims: Sequence[Claim]) -> list[tuple[int, ...]]:
    """For each marker, the positions of the claims that it vouches for.

    A marker vouches for its sentence back to the marker before, and the last one for the rest too. One that
    opens its clause ("Passage 1 says") vouches forwards. One after a full stop belongs to the sentence before,
    unless the marker before it opened a sentence too.
    Outside any claim, one vouches for the list it leads in, or, closing an answer that has no other, for all of it.
    """
    sentences: dict[Span, list[tuple[int, Span]]] = defaultdict(list)
    for position, claim in enumerate(claims):
        if claim.span:
            sentences[claim.sentence or claim.span].append((position, claim.span))
    runs = _runs(text, found)
    homes: dict[Span, list[Span]] = defaultdict(list)
    prose = {runs[marker.span] for marker in found if marker.prose}
    leading = False
    for run in dict.fromkeys(runs.values()):
        if home := _home(text, run, list(sentences), leading):
            homes[home].append(run)
            before = text[home[0] : run[0]].rstrip()
            opens = not has_words(before) or (before.endswith(":") and has_words(text[run[1] : home[1]]))
            leading = opens and run not in prose and not _is_subject(text, run)

    vouched: dict[Span, tuple[int, ...]] = {}
    for home, inside in homes.items():
        last = text[inside[-1][1] : home[1]]
        forwards = has_words(last) and (inside[0] in prose or not has_words(text[home[0] : inside[0][0]]))
        cuts = [run[0] for run in inside[1:]] if forwards else [run[1] for run in inside[:-1]]
        for run, start, end in zip(inside, [0, *cuts], [*cuts, len(text)], strict=True):
            near = [
                position
                for position, span in sentences[home]
                if has_words(text[max(span[0], start) : min(span[1], end)])
            ]
            vouched[run] = tuple(near or (position for position, _ in sentences[home]))
    taken = {position for positions in vouched.values() for position in positions}
    free = {position: claim.span for position, claim in enumerate(claims) if claim.span and position not in taken}
    for run in set(runs.values()) - set(vouched):
        if listed := _LIST.match(text, run[1]):
            vouched[run] = tuple(position for position, span in free.items() if run[1] <= span[0] < listed.end())
        elif not taken and run not in prose and all(span[0] < run[0] for span in free.values()):
            vouched[run] = tuple(free)
    return [vouched.get(runs[marker.span], ()) for marker in found]


def _runs(text: str, found: Sequence[Marker]) -> dict[Span, Span]:
    """Each marker's span to the span of the unbroken run of markers that holds it."""
    groups: list[list[Span]] = []
    for span in dict.fromkeys(marker.span for marker in found):
        if groups and text[groups[-1][-1][1] : span[0]].strip(" ,;") in ("", "and"):
            groups[-1].append(span)
        else:
            groups.append([span])
    return {span: (group[0][0], group[-1][1]) for group in groups for span in group}


def _home(text: str, run: Span, sentences: Sequence[Span], leading: bool) -> Span | None:
    """The sentence that a run of markers belongs to, if that makes a claim. `leading` markers go before theirs."""
    before = max((span for span in sentences if span[0] < run[0]), default=None)
    after = min((span for span in sentences if span[0] >= run[0]), default=None)
    if before and has_words(text[run[1] : before[1]]):
        return before
    leads = after and not has_words(gap := text[run[1] : after[0]]) and "\n" not in gap
    if leads and _is_subject(text, run):
        return after
    if leading and text[: run[0]].rstrip(" *")[-1:] in _STOPS and _STARTS.match(text, run[1]):
        return after if leads else None
    if before and not has_words(gap := text[before[1] : run[0]]):
        # A marker that opens a line of its own words, as a footnote does, is not for the sentence before.
        own_line = "\n" in gap and _STARTS.match(text, run[1])
        return (after if leads else None) if own_line else before
    return after if leads else None


def _is_subject(text: str, run: Span) -> bool:
    """As in "[2] shows that ..."."""
    return text[run[1] : run[1] + 3].lstrip(" ,")[:1].islower()
