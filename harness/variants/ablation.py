"""Variants that locate a culprit, and the placebo that guards against a false one."""

from collections.abc import Collection, Sequence

from harness.records.ledger import Evidence
from harness.records.passage import Passage
from harness.records.variant import Variant
from harness.variants.overlap import coverage, terms
from harness.variants.pieces import cut, listed, variant_id, whole

SEARCH = "search"
"""Starts the id of a variant that only nominates a suspect."""


def ablation(context: Sequence[Passage], pieces: Collection[Evidence]) -> Variant:
    """The context less the suspects."""
    return Variant(
        id=variant_id("ablation", pieces),
        kind="ablation",
        description=f"Without {_named(pieces)}",
        passages=cut(context, pieces),
    )


def search_step(context: Sequence[Passage], kept: Collection[Evidence], removed: Collection[Evidence]) -> Variant:
    """The context with only some of the suspects left in."""
    return Variant(
        id=variant_id(SEARCH, removed),
        kind="ablation",
        description=f"Search: of the suspects, only {_named(kept)}" if kept else "Search: none of the suspects",
        passages=cut(context, removed),
    )


def placebo(
    context: Sequence[Passage], culprits: Collection[str], spared: Collection[str], topic: str
) -> Variant | None:
    """The context less as many other passages, off the topic if possible and of about the culprits' sizes."""
    others = {p.id: p.text for p in context if p.id not in culprits and p.id not in spared}
    removed: list[str] = []
    for size in (len(passage.text) for passage in context if passage.id in culprits):
        if others:
            fits = ((coverage(terms(topic), text) > 0.5, abs(len(text) - size), name) for name, text in others.items())
            removed.append(min(fits)[-1])
            del others[removed[-1]]
    if not removed:
        return None
    return Variant(
        id=variant_id("placebo", removed),
        kind="placebo",
        description=f"Without {listed(removed)} instead, to check that not just any cut helps",
        passages=cut(context, whole(removed)),
    )


def _named(pieces: Collection[Evidence]) -> str:
    names = listed(piece.passage for piece in pieces)
    if any(piece.span is None for piece in pieces):
        return names
    return f"one sentence of {names}" if len(pieces) == 1 else f"{len(pieces)} sentences of {names}"
