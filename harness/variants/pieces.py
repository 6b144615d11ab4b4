"""Pieces of a context (whole passages, or spans of them), and cutting them out."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from harness.faithfulness.checks import superseded
from harness.records.base import Span
from harness.records.ledger import Evidence
from harness.records.passage import Passage, labelled
from harness.text.sentences import sentences
from harness.variants.overlap import coverage, terms

_FEWEST_LETTERS = 4
"""Less than this, left of a line by a cut, is a scrap such as a step's number."""
_CUT = "\0"

sentence_spans = lru_cache(maxsize=4096)(sentences)


def sentences_in(text: str) -> list[str]:
    """The words of each sentence."""
    return [text[start:end] for start, end in sentence_spans(text)]


def whole(ids: Iterable[str]) -> list[Evidence]:
    """These passages, each as one piece."""
    return [Evidence(passage=passage) for passage in ids]


def sentences_of(passage: Passage) -> list[Evidence]:
    """Each sentence of a passage as a piece."""
    return [Evidence(passage=passage.id, span=span) for span in sentence_spans(passage.text)]


def text_of(piece: Evidence, passage: Passage) -> str:
    """The words of a piece of this passage."""
    return passage.text[slice(*piece.span)] if piece.span else passage.text


def sentence_at(passage: Passage, span: Span) -> Evidence:
    """The sentence of a passage in which a span starts."""
    around = (each for each in sentence_spans(passage.text) if each[0] <= span[0] < each[1])
    return Evidence(passage=passage.id, span=next(around, span))


def closest_sentence(about: str, passage: Passage) -> Evidence:
    """The sentence of a passage that has most in common with a text."""
    pieces = sentences_of(passage) or whole([passage.id])
    return max(pieces, key=lambda piece: coverage(terms(about), text_of(piece, passage)))


def cut(passages: Sequence[Passage], pieces: Iterable[Evidence]) -> tuple[Passage, ...]:
    """The passages less the pieces. One with nothing left is dropped."""
    spans: dict[str, list[Span | None]] = defaultdict(list)
    for piece in pieces:
        spans[piece.passage].append(piece.span)
    kept = []
    for passage in passages:
        if passage.id not in spans:
            kept.append(passage)
            continue
        gone = [span or (0, len(passage.text)) for span in spans[passage.id]]
        if text := without_spans(passage.text, gone, _FEWEST_LETTERS):
            kept.append(passage.model_copy(update={"text": text, "span": None}))
    return tuple(kept)


def without_spans(text: str, spans: Iterable[Span], fewest_letters: int = 0) -> str:
    """The text less these spans, and less any line in which they leave too few letters."""
    parts, position = [], 0
    for start, end in sorted(spans):
        parts.append(text[position:start])
        position = max(position, end)
    lines = _CUT.join([*parts, text[position:]]).split("\n")
    kept = (line for line in lines if _CUT not in line or sum(map(str.isalpha, line)) >= fewest_letters)
    return re.sub(f"{_CUT} *", "", "\n".join(kept)).strip()


class Newcomers:
    """Gives passages from outside the context ids and labels that no packed passage has."""

    def __init__(self, context: Sequence[Passage]) -> None:
        self.taken, self._old = list(context), superseded(context)
        self._status = "current" if any(passage.status for passage in context) else None

    def admit(self, passage: Passage) -> Passage:
        """The passage as a variant can show it. One that is packed, or came before, is returned as it was."""
        text = " ".join(passage.text.split())
        for known in self.taken:
            alike = (known.id in self._old, known.access) == (passage.status == "superseded", passage.access)
            if alike and text == " ".join(known.text.split()):
                return known
        name, ids = passage.id, {known.id for known in self.taken}
        while name in ids:
            name += "+"
        update = {"id": name, "label": None, "status": passage.status or self._status}
        self.taken.append(labelled([*self.taken, passage.model_copy(update=update)])[-1])
        return self.taken[-1]


def quoted(text: str, longest: int = 140) -> str:
    """A claim or fact in quotation marks, for a sentence."""
    flat = " ".join(text.replace("**", "").split()).rstrip(".")
    return f"“{flat if len(flat) <= longest else flat[: longest - 1] + '…'}”"


def listed(ids: Iterable[str], most: int = 4) -> str:
    """Passage ids for a sentence: "a", "a and b", "a, b, c and 7 others"."""
    names = list(dict.fromkeys(ids))
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def variant_id(kind: str, pieces: Iterable[object]) -> str:
    """One id for one change, so that complaints which need the same run share its samples."""
    return f"{kind}-{hashlib.sha256(repr(sorted(map(repr, pieces))).encode()).hexdigest()[:8]}"
