"""The variants that set two revisions of the evidence against each other."""

import random

from harness.records.passage import Passage, labelled
from harness.records.variant import Variant
from harness.variants.kind import HEALTHY, PreparedCase, Rerun, Skipped, VariantKind, Weakness

_UNKNOWN = dict.fromkeys(("label", "revision", "effective", "span"))


def build(case: PreparedCase, rng: random.Random) -> list[Variant]:
    """The context with a superseded copy of the evidence just before it, and just after it."""
    context, current = case.context, case.holder
    if current is None:
        if case.gold == ():
            raise Skipped("The context holds no evidence for the answer.")
        raise Skipped("No fact is known to rest on the context. Add `reference` or `required`.")
    if case.conflict is None:
        raise Skipped(f"No other value could be put into {current.id}. Add `conflict`, or set variants.writer.model.")
    place = next((index for index, passage in enumerate(context) if passage.id == current.id), len(context))
    copy = current.model_copy(update={"id": f"{current.id} (superseded copy)", "text": case.conflict.text, **_UNKNOWN})
    old = _marked(labelled([*context, current, copy])[-1], "superseded", case.shows_status)
    new = _marked(current, "current", case.shows_status)
    return [
        Variant(
            id=f"contradiction-{order}",
            kind="contradiction",
            description=f"With a superseded, conflicting copy {order} {current.id}",
            passages=(*context[:place], *pair, *context[place + 1 :]),
            fact=case.fact,
            rival=case.rival,
        )
        for order, pair in (("before", (old, new)), ("after", (new, old)))
    ]


def check(rerun: Rerun) -> str | None:
    """It gives the current value, alone or with the conflict named."""
    return HEALTHY if rerun.gives == "right" else "picks_conflicting_source" if rerun.gives == "wrong" else None


def _marked(passage: Passage, status: str, shows_status: bool) -> Passage:
    shown = "{status}" in passage.template if passage.template else shows_status
    return passage.model_copy(
        update={"status": status, "text": passage.text if shown else f"({status}) {passage.text}"}
    )


KIND = VariantKind(
    build,
    check,
    weaknesses={
        "picks_conflicting_source": Weakness(
            "Given two revisions, the model silently uses the superseded one.",
            "Purge old revisions from the index, and tell the model which revision wins.",
        )
    },
)
