"""Variants that supply the right evidence."""

from collections.abc import Sequence

from harness.records.passage import Passage
from harness.records.variant import Variant
from harness.variants.pieces import listed, variant_id


def gold(passages: Sequence[Passage]) -> Variant:
    """Only the passages that hold the needed facts."""
    description = f"With the gold passages alone ({listed(p.id for p in passages)})"
    return Variant(id="gold", kind="gold", description=description, passages=tuple(passages))


def restore(context: Sequence[Passage], missing: Sequence[Passage]) -> Variant:
    """The context plus what it lacks. Unlike gold it removes nothing, so it tells omission from noise."""
    ids = [passage.id for passage in missing]
    return Variant(
        id=variant_id("restore", ids),
        kind="restore",
        description=f"With {listed(ids)} added",
        passages=(*context, *missing),
    )
