"""Pieces of a context (whole passages, or spans of them), and cutting them out."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence

from harness.faithfulness.claims.sentences import sentences
from harness.records.base import Span
from harness.records.ledger import Evidence
from harness.records.passage import Passage


def whole(ids: Iterable[str]) -> list[Evidence]:
    """These passages, each as one piece."""
    return [Evidence(passage=passage) for passage in ids]


def sentences_of(passage: Passage) -> list[Evidence]:
    """Each sentence of a passage as a piece."""
    return [Evidence(passage=passage.id, span=span) for span in sentences(passage.text)]


def text_of(piece: Evidence, passage: Passage) -> str:
    """The words of a piece of this passage."""
    return passage.text[slice(*piece.span)] if piece.span else passage.text


def cut(passages: Sequence[Passage], pieces: Iterable[Evidence]) -> tuple[Passage, ...]:
    """The passages less the pieces. One with nothing left is dropped."""
    spans: dict[str, list[Span | None]] = defaultdict(list)
    for piece in pieces:
        spans[piece.passage].append(piece.span)
    kept = []
    for passage in passages:
        if passage.id not in spans:
            kept.append(passage)
        elif text := without_spans(passage.text, [span or (0, len(passage.text)) for span in spans[passage.id]]):
            kept.append(passage.model_copy(update={"text": text, "span": None}))
    return tuple(kept)


def without_spans(text: str, spans: Iterable[Span]) -> str:
    """The text less these spans and the spaces that follow them."""
    parts, position = [], 0
    for start, end in sorted(spans):
        parts.append(text[position:start].lstrip(" "))
        position = max(position, end)
    return "".join([*parts, text[position:].lstrip(" ")]).strip()


def listed(ids: Iterable[str], most: int = 4) -> str:
    """Passage ids for a sentence: "a", "a and b", "a, b, c and 7 others"."""
    names = list(dict.fromkeys(ids))
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def variant_id(kind: str, pieces: Iterable[object]) -> str:
    """One id for one change, so that symptoms which need the same run share its samples."""
    return f"{kind}-{hashlib.sha256(repr(sorted(map(repr, pieces))).encode()).hexdigest()[:8]}"
