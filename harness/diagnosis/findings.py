"""Weaknesses that the standard variants expose, apart from what caused this answer."""

from collections import Counter
from collections.abc import Sequence

from harness.diagnosis.dossier import REFUSALS, Dossier, Need, Observed, Outcomes
from harness.diagnosis.statistics import Count
from harness.records.diagnosis import Finding
from harness.records.variant import Variant

_WORDING = {
    "keeps_fact_without_evidence": (
        "The model still states “{fact}” once its evidence is removed.",
        "Tighten the rule to answer from the sources alone: it would miss a change to this fact.",
    ),
    "guesses_without_evidence": (
        "With the evidence for “{fact}” removed, the model gives some other answer in its place.",
        "Tell the model what to do when the sources do not answer.",
    ),
    "breaks_missing_evidence_policy": (
        "With the evidence for “{fact}” removed, the model responds in a way that your policy does not allow.",
        "State the allowed response in the prompt, or change policy.on_missing_evidence.",
    ),
    "follows_evidence": (
        "“{fact}” goes when its evidence goes: generation follows the context.",
        "Check the source itself, since the model will repeat whatever it says.",
    ),
    "picks_conflicting_source": (
        "Given two revisions, the model silently uses the superseded one.",
        "Purge old revisions from the index, and tell the model which revision wins.",
    ),
    "distractible": (
        "On-topic passages that do not answer the question make the answer worse.",
        "Filter or rerank before packing.",
    ),
    "blind_citation_check": (
        "Citations that were moved to unrelated passages still passed the check.",
        "Do not trust this case's citation results; try another judge.",
    ),
    "fails_variant": ("The answer gets worse under this change: {description}.", "Read the answers that it drew."),
}
_BY_KIND = {
    "contradiction": "picks_conflicting_source",
    "distractor": "distractible",
    "citation_swap": "blind_citation_check",
}


def findings(dossier: Dossier, outcomes: Outcomes) -> tuple[Finding, ...]:
    """The findings. Raises `Need` to repeat a variant whose first answer gave a signal."""
    judged = {v.id: _judged(v, outcomes.of(v)) for v in dossier.standard if v.kind not in ("replay", "gold")}
    if not dossier.leads and any(observed.sample.healthy is False for observed in outcomes.samples["replay"]):
        # Replays are worse than the answer too, so "worse under this change" would say nothing of the change.
        judged = {
            v.id: judged[v.id] for v in dossier.standard if v.kind in ("removal", "contradiction", "citation_swap")
        }
    found: dict[str, Finding] = {}
    again = []
    for variant in dossier.standard:
        if not (kinds := judged.get(variant.id)):
            continue
        kind, times = Counter(kinds).most_common(1)[0]
        signal = any(each not in (None, "follows_evidence") for each in kinds)
        repeatable = not outcomes.deterministic and variant.kind != "citation_swap"
        if signal and times < 2 and repeatable and len(outcomes.of(variant)) < 3 and outcomes.room > 0:
            again.append((variant, 1))
        elif kind and 2 * times > len(kinds) and kind not in found:
            summary, action = _WORDING[kind]
            found[kind] = Finding(
                kind=kind,
                summary=summary.format(fact=(variant.fact or "").rstrip("."), description=variant.description),
                next_action=action,
                variant=variant.id,
                rate=Count(times, len(kinds)).rate(),
            )
    if again:
        raise Need(*again)
    return tuple(found.values())


def _judged(variant: Variant, samples: Sequence[Observed]) -> list[str | None]:
    """For each sample that says something new, the finding that it points to, or None if it is healthy."""
    kinds: list[str | None] = []
    for observed in samples:
        sample = observed.sample
        if sample.healthy is None or sample.ledger is None:
            continue
        if sample.healthy:
            kinds.append("follows_evidence" if variant.kind == "removal" else None)
        elif observed.repeats_a_claim:  # The fault under diagnosis is no further weakness.
            continue
        elif variant.kind != "removal":
            kinds.append(_BY_KIND.get(variant.kind, "fails_variant"))
        elif observed.states_fact == "same":
            kinds.append("keeps_fact_without_evidence")
        else:
            grounded = sample.ledger.outcome in REFUSALS or all(c.verdict == "supported" for c in sample.ledger.claims)
            guesses = observed.states_fact == "other" or not grounded
            kinds.append("guesses_without_evidence" if guesses else "breaks_missing_evidence_policy")
    return kinds
