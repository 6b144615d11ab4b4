"""Cuts answers and passages into pieces for highlighting."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from harness.records.base import Span
from harness.records.ledger import Ledger
from harness.records.passage import Passage, labelled
from harness.records.result import CaseResult
from harness.report.problems import fault

Mark = TypeVar("Mark")
_LISTED = 5


class Piece(NamedTuple, Generic[Mark]):
    """A stretch of text under one mark, or none."""

    text: str
    start: int
    mark: Mark | None


def pieces(text: str, marks: Sequence[tuple[Span, Mark]]) -> list[Piece[Mark]]:
    """The whole text, cut at both ends of every span. Where spans overlap, the later mark shows."""
    cuts = sorted({0, len(text), *(edge for span, _ in marks for edge in span if 0 < edge < len(text))})
    shown: list[Mark | None] = [None] * len(cuts)
    for (start, end), mark in marks:
        for index in range(bisect_left(cuts, start), bisect_left(cuts, end)):
            shown[index] = mark
    return [Piece(text[start:end], start, mark) for (start, end), mark in zip(pairwise(cuts), shown, strict=False)]


def claim_pieces(answer: Ledger) -> list[Piece[int]]:
    """An answer marked with the positions of its claims. A faulty claim shows over a sound one."""
    spans = [(claim.span, index) for index, claim in enumerate(answer.claims) if claim.span]
    spans.sort(key=lambda item: (fault(answer.claims[item[1]]) is not None, item[0][0] - item[0][1]))
    return pieces(answer.text, spans)


def claim_order(answer: Ledger) -> tuple[list[int], list[int]]:
    """The positions of the claims to list, faulty ones first, and of those to fold away."""
    order = sorted(range(len(answer.claims)), key=lambda index: fault(answer.claims[index]) is None)
    faulty = sum(fault(claim) is not None for claim in answer.claims)
    shown = len(order) if len(order) <= _LISTED else min(max(faulty, 1), _LISTED)
    return order[:shown], order[shown:]


class Source(NamedTuple):
    """A passage marked `evidence`, `conflict` or `guilty`. `place` says where it was, if not in the context."""

    position: int
    passage: Passage
    pieces: list[Piece[str]]
    culprit: bool
    place: str


def sources(result: CaseResult) -> dict[str, Source]:
    """By id: the passages that the model saw, and any other culprit. Culprits come first, then evidence."""
    case, causes = result.case, result.hypotheses
    claims = result.answer.claims if result.answer else ()
    spans: dict[str, list[tuple[Span, str]]] = {}
    for mark, evidence in (
        ("evidence", (item for claim in claims for item in claim.evidence)),
        ("conflict", (item for claim in claims for item in claim.conflicts)),
        ("guilty", (item for cause in causes for item in cause.sentences)),
    ):
        for item in evidence:
            if item.span:
                spans.setdefault(item.passage, []).append((item.span, mark))
    blamed = {name for cause in causes for name in cause.passages}
    places = {
        "": labelled(case.context),
        "retrieved, but not shown to the model": case.retrieved or (),
        "not shown to the model": (*(case.gold or ()), *(p for v in result.variants for p in v.passages)),
    }
    found: dict[str, Source] = {}
    for place, passages in places.items():
        for passage in passages:
            if passage.id not in found and (not place or passage.id in blamed):
                marked = pieces(passage.text, spans.get(passage.id, ()))
                found[passage.id] = Source(len(found), passage, marked, passage.id in blamed, place)
    return dict(sorted(found.items(), key=lambda item: (not item[1].culprit, item[0] not in spans)))


def culprits(result: CaseResult) -> list[tuple[str, str]]:
    """The instruction and passages behind the leading cause, each named, and cut to its guilty sentences."""
    if not result.hypotheses:
        return []
    lead, known = result.hypotheses[0], sources(result)
    found = [("Instruction", lead.instruction)] if lead.instruction else []
    for name in lead.passages:
        text = known[name].passage.text if name in known else ""
        guilty = [text[slice(*item.span)] for item in lead.sentences if item.passage == name and item.span]
        found.append((name, " … ".join(guilty) or text))
    return found
