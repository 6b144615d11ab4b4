"""Proposes a fix for the leading cause and reads its result. It is no part of the diagnosis."""

from harness.diagnosis.conclusion import Conclusion
from harness.diagnosis.dossier import Need
from harness.diagnosis.rules import UNPACKED
from harness.diagnosis.trail import Trail
from harness.records.diagnosis import Fix, Hypothesis
from harness.records.variant import Variant
from harness.variants import instructions
from harness.variants.controls import reorders
from harness.variants.pieces import cut, listed, whole

FIX_ANSWERS = 3


def tried_fix(conclusion: Conclusion) -> Fix | None:
    """What came of the fix. Raises `Need` until it has been run."""
    leading = conclusion.hypotheses[0]
    trail = next((t for t in conclusion.trails if t.lead.symptom.id in leading.symptoms[:1]), None)
    variant = trail and _proposal(trail, leading)
    if not trail or not variant:
        return None
    if not trail.outcomes.of(variant) and trail.outcomes.room > 0:
        raise Need((variant, 1 if trail.outcomes.deterministic else FIX_ANSWERS))
    count = trail.count(variant)
    if not count.of and not count.undecided:
        return None
    gone, kept = count.hits == 0 if count.of else None, trail.keeps_facts(variant)
    result = f"The fault showed in {count}" if count.of else "No answer could be judged"
    facts = {True: ", and the needed facts were kept", False: ", but needed facts were lost", None: ""}[kept]
    return Fix(
        description=variant.description,
        variant=variant.id,
        symptom_gone=gone,
        facts_kept=kept,
        rate=count.rate(),
        summary=f"{result}{facts}.",
    )


def _proposal(trail: Trail, leading: Hypothesis) -> Variant | None:
    context, prompt, cause = trail.dossier.context, trail.dossier.prompt, leading.cause
    missing = {p.id: p for fact in trail.lead.facts if fact.place != "context" for p in fact.passages}
    passages, steps = context, []
    if leading.passages and cause != "evidence_misread":
        passages = cut(context, whole(leading.passages))
        steps.append(f"drop {listed(leading.passages)}")
    if missing and (steps or cause in UNPACKED):
        passages = (*passages, *missing.values())
        steps.append(f"pack {listed(missing)}")
    if steps:
        return _fix(" and ".join(steps), passages=passages)
    if cause == "context_interference":
        for moved in reorders(context, {passage.id for passage in trail.evidence}):
            if any(seen.variant == moved.id for seen in leading.supporting):
                return _fix("reorder the passages", passages=moved.passages)
        return _fix("pack only the evidence", passages=tuple(p for p in context if p.id in trail.dossier.evidence))
    if prompt is None:
        return None
    if cause == "prompt_pressure":
        guilty = [each for each in instructions.instructions(prompt) if each.text == leading.instruction]
        return _fix(
            "remove the instruction", passages=context, prompt=instructions.without(context, prompt, guilty, "").prompt
        )
    if cause in ("over_abstention", "evidence_ignored"):
        changed = instructions.replaced(context, prompt, instructions.FORTHCOMING)
        return _fix("ask for every fact in the sources", passages=context, prompt=changed.prompt)
    if cause in ("model_prior", "evidence_misread", "unsupported_elaboration"):
        return _fix("use a stricter prompt", passages=context, prompt=instructions.replaced(context, prompt).prompt)
    return None


def _fix(description: str, **change: object) -> Variant:
    return Variant.model_validate(
        {"id": "fix", "kind": "fix", "description": description[0].upper() + description[1:], **change}
    )
