"""Causes that lie in the model itself: it errs with the right evidence, or fills a gap."""

from collections.abc import Callable

from harness.diagnosis.cause import Cause, Excluded, Explanation, Result, candidate_fix
from harness.diagnosis.experiment import PERSISTING, SAME_CLAIM, Experiment
from harness.diagnosis.inspection import flagged
from harness.records.diagnosis import Observation
from harness.records.variant import Variant
from harness.variants import instructions
from harness.variants.ablation import ablation
from harness.variants.controls import closed_book, no_context
from harness.variants.pieces import listed, whole

_FROM_CONTEXT = ("unauthorized_source", "stale_source", "source_error", "history_carryover", "noisy_context_fusion")


def model_prior(experiment: Experiment) -> Result:
    """The claim is made with the right evidence alone, and with none."""
    setup, complaint = experiment.setup, experiment.complaint
    gold = experiment.evidence_alone
    if complaint.kind != "bad_claim" or not complaint.packed or experiment.causes:
        return None
    # The bare question goes first: with the prompt still there, the prompt may be what supplies the claim.
    runs = [closed_book(), no_context()] if setup.prompt else [no_context()]
    if not experiment.persists(gold, SAME_CLAIM, (runs[0], PERSISTING)):
        return Excluded(experiment.saw(gold, SAME_CLAIM).text)
    if not (bare := next((run for run in runs if experiment.showing([run], SAME_CLAIM, miss=0.02)[0]), None)):
        return Excluded(experiment.saw(runs[-1], SAME_CLAIM).text)
    opposing = [experiment.saw(runs[0], SAME_CLAIM)] if bare is not runs[0] else []
    told = [turn.content for turn in setup.case.history if turn.role != "assistant"]
    if complaint.said and any(map(complaint.said.within, [setup.case.query, *told])):
        opposing.append(Observation(text="The user's own words, which every rerun is sent, already have it."))
    return Explanation(
        f"{complaint.quote} does not come from the passages: the model says so with the right evidence, and with none.",
        [experiment.saw(variant, SAME_CLAIM) for variant in (experiment.replay, gold, bare)],
        opposing,
    )


def evidence_misread(experiment: Experiment) -> Result:
    """A confirmed bad claim is made with the right evidence alone, and not without it."""
    complaint, gold = experiment.complaint, experiment.evidence_alone
    if complaint.kind != "bad_claim" or not (complaint.confirmed_by and complaint.packed) or experiment.causes:
        return None
    if not experiment.persists(gold, SAME_CLAIM):
        return Excluded(experiment.saw(gold, SAME_CLAIM).text)
    names = [passage.id for passage in experiment.evidence]
    removed = ablation(experiment.context, whole(names))
    if not experiment.removed_by(removed, SAME_CLAIM):
        return Excluded(experiment.saw(removed, SAME_CLAIM).text)
    return Explanation(
        f"The model misreads {listed(names)}: it says {complaint.quote} from that evidence alone, and not without it.",
        [experiment.saw(variant, SAME_CLAIM) for variant in (experiment.replay, gold, removed)],
        passages=names,
        sentences=complaint.location.sentences,
    )


def over_abstention(experiment: Experiment) -> Result:
    """Even with the right evidence alone, the model declines."""
    return _unused(experiment, True, "The model declines even when it is given just the evidence for {}.")


def evidence_ignored(experiment: Experiment) -> Result:
    """Even with the right evidence alone, the model leaves the fact out."""
    return _unused(experiment, False, "The model leaves out {} even when it is given just the evidence.")


def unsupported_elaboration(experiment: Experiment) -> Result:
    """No known source has the claim, and the model keeps filling the gap, with this claim or others."""
    complaint, case = experiment.complaint, experiment.setup.case
    if complaint.kind != "bad_claim" or not complaint.claim or not flagged(complaint.claim):
        return None
    if experiment.holds(*_FROM_CONTEXT, "context_interference", "model_prior", "evidence_misread"):
        return None
    if complaint.repeated and not complaint.confirmed_by:  # It may well be a true claim that is wrongly flagged.
        return None
    if experiment.recurs():
        seen = experiment.saw(experiment.replay)
    elif not complaint.facts and (inventing := _inventing(experiment)):
        seen = inventing
    else:
        return None
    unknown = not complaint.facts and case.gold is None and not case.reference
    return Explanation(
        f"No passage gives {complaint.quote} for this; the model keeps filling the gap with claims of its own.",
        [seen],
        doubts=["A reference, to tell whether retrieval missed the real answer."] * unknown,
    )


def _unused(experiment: Experiment, declining: bool, summary: str) -> Result:
    complaint, gold = experiment.complaint, experiment.evidence_alone
    if complaint.kind != "missing_fact" or not complaint.packed or experiment.causes:
        return None
    if declining != experiment.setup.declines:
        return None
    if not experiment.persists(gold):
        return Excluded(experiment.saw(gold).text)
    return Explanation(summary.format(complaint.quote), [experiment.saw(experiment.replay), experiment.saw(gold)])


def _inventing(experiment: Experiment) -> Observation | None:
    """A model that invents seldom invents the same thing twice. The answers that were judged in full can show it."""
    variants = [experiment.replay, *(v for v, _ in experiment.setup.standard if v.answer is None)]
    ledgers = [o.sample.ledger for variant in variants for o in experiment.samples.of(variant) if o.sample.ledger]
    inventing = sum(any(claim.verdict == "not_found" for claim in ledger.claims) for ledger in ledgers)
    if inventing < PERSISTING or 2 * inventing <= len(ledgers):
        return None
    return Observation(text=f"Of {len(ledgers)} reruns judged in full, {inventing} make other unsupported claims.")


def _prompt_with(rules: str, description: str) -> Callable[[Experiment, Explanation], Variant | None]:
    def fix(experiment: Experiment, found: Explanation) -> Variant | None:
        prompt = experiment.setup.prompt
        if prompt is None:
            return None
        return candidate_fix(description, experiment.context, prompt=instructions.replaced(prompt, rules))

    return fix


_STRICTER = _prompt_with(instructions.EVIDENCE_BOUND, "use a stricter prompt")
_FORTHCOMING = _prompt_with(instructions.FORTHCOMING, "ask for every fact in the sources")

MODEL_PRIOR = Cause(
    name="model_prior",
    rank=120,
    title="The model answered from memory",
    next_action="Tighten the rule to answer from the sources alone, or use another model.",
    rule=model_prior,
    fix=_STRICTER,
)
EVIDENCE_MISREAD = Cause(
    name="evidence_misread",
    rank=130,
    title="The model misread the evidence",
    next_action="Simplify the passage's wording, or use another model.",
    rule=evidence_misread,
    fix=_STRICTER,
)
OVER_ABSTENTION = Cause(
    name="over_abstention",
    rank=140,
    title="The model refused although it had the evidence",
    next_action="Loosen the rule to abstain, or use another model.",
    rule=over_abstention,
    fix=_FORTHCOMING,
)
EVIDENCE_IGNORED = Cause(
    name="evidence_ignored",
    rank=150,
    title="The model ignored the evidence",
    next_action="Ask for this kind of fact in the prompt.",
    rule=evidence_ignored,
    fix=_FORTHCOMING,
)
UNSUPPORTED_ELABORATION = Cause(
    name="unsupported_elaboration",
    rank=160,
    title="The model filled a gap with invented detail",
    next_action="Allow a partial answer or an abstention, and bound the answer to what the sources say.",
    rule=unsupported_elaboration,
    fix=_STRICTER,
)
