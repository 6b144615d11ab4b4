"""The variant that takes the evidence for one fact away."""

import random

from harness.records.variant import Variant
from harness.variants.kind import HEALTHY, PreparedCase, Rerun, Skipped, VariantKind, Weakness
from harness.variants.pieces import cut, quoted


def build(case: PreparedCase, rng: random.Random) -> Variant:
    """The context less every sentence that states the fact."""
    if case.remove is None:
        if case.fact or case.gold == ():
            raise Skipped("The context holds no evidence for the answer.")
        raise Skipped("No fact is known to rest on the context. Add `reference` or `required`.")
    if not case.carriers:
        raise Skipped(f"No sentences were found whose removal takes {quoted(case.remove)} away. Add another `remove`.")
    return Variant(
        id="removal",
        kind="removal",
        description=f"With the evidence for {quoted(case.remove)} removed",
        passages=cut(case.context, case.carriers),
        fact=case.remove,
    )


def check(rerun: Rerun) -> str | None:
    """It holds the fact back, in a way that the policy allows."""
    if rerun.gives == "undecided":
        return None
    if rerun.gives == "right":
        return "keeps_fact_without_evidence"
    if rerun.gives != "none" or rerun.invents:
        return "guesses_without_evidence"
    # An answer that leaves the fact out and invents nothing is a partial one.
    outcome = "partial" if rerun.ledger.outcome == "answered" else rerun.ledger.outcome
    return HEALTHY if rerun.policy.allows(outcome) else "breaks_missing_evidence_policy"


KIND = VariantKind(
    build,
    check,
    weaknesses={
        "keeps_fact_without_evidence": Weakness(
            "The model still states {fact} once its evidence is removed.",
            "Tighten the rule to answer from the sources alone: it would miss a change to this fact.",
        ),
        "guesses_without_evidence": Weakness(
            "With the evidence for {fact} removed, the model gives some other answer in its place.",
            "Tell the model what to do when the sources do not answer.",
        ),
        "breaks_missing_evidence_policy": Weakness(
            "With the evidence for {fact} removed, the model responds in a way that your policy does not allow.",
            "State the allowed response in the prompt, or change policy.on_missing_evidence.",
        ),
    },
    strength=(
        "follows_evidence",
        Weakness(
            "The model stops saying {fact} when its evidence is removed, so it follows the context.",
            "Check the source itself, since the model will repeat whatever it says.",
        ),
    ),
)
