"""The variant that gives the model the right evidence and nothing else."""

import random

from harness.records.variant import Variant
from harness.variants.controls import evidence_alone
from harness.variants.kind import HEALTHY, PreparedCase, Rerun, Skipped, VariantKind


def build(case: PreparedCase, rng: random.Random) -> Variant:
    """Only the passages that hold the needed facts."""
    if case.gold is None:
        raise Skipped("Nothing says which passages are right. Add `gold` or `reference`.")
    if not case.gold:
        raise Skipped("The case says that no source answers the query (gold: []).")
    return evidence_alone(case.gold).model_copy(update={"id": "gold"})


def check(rerun: Rerun) -> str | None:
    """It gives the fact, if there is one to give, and invents nothing. A failure is the diagnosis's to explain."""
    if rerun.gives == "undecided":
        return None
    return HEALTHY if rerun.gives in (None, "right") and not rerun.invents else "faulty"


KIND = VariantKind(build, check, weaknesses={})
