"""Causes in which the needed fact never reached the model."""

from dataclasses import replace

from harness.diagnosis.cause import Cause, Excluded, Explanation, Result, candidate_fix
from harness.diagnosis.experiment import NOT_RIGHT, Experiment
from harness.records.variant import Variant
from harness.variants.controls import restore
from harness.variants.pieces import listed

_MADE_UP = "The real passage, under `gold` or through corpus.path. A made-up sentence is a test, and no fix."
_NOT_INDEXED = "Index the real document, and run again. A made-up sentence is a test, and no fix."
_NO_RETRIEVED = "Add `retrieved`, to tell a passage that was never found from one that was found and not packed."
_NO_CHANGE = "A change to retrieval that finds the passage: none that was tried does."
_NOT_CURED = "Find out why the model does not use the fact when it has it: add the passage, and diagnose that answer."


def packing_loss(experiment: Experiment) -> Result:
    """The needed fact was retrieved and not packed."""
    location = experiment.complaint.location
    if not experiment.complaint.facts or location.place != "retrieved":
        return None
    names = listed(passage.id for passage in location.passages)
    summary = f"The retriever found the needed fact, in {names}, but it was not packed into the prompt."
    return _restored(experiment, Explanation(summary, missed=location.passages))


def retrieval_omission(experiment: Experiment) -> Result:
    """The needed fact was neither packed nor retrieved."""
    complaint, location = experiment.complaint, experiment.complaint.location
    names = listed(passage.id for passage in location.passages)
    if complaint.packed:
        return Excluded(f"The needed fact was packed, in {names}.")
    if not complaint.facts or location.place == "retrieved":
        return None
    real, miss = location.place == "elsewhere", location.miss
    summary = "None of the passages that the model was given has the needed fact."
    if miss is None:
        doubts = [_NO_RETRIEVED] * (experiment.setup.case.retrieved is None) if real else [_MADE_UP]
        found = Explanation(f"{summary} It is in {names}." if real else summary, doubts=doubts)
    else:
        doubts = [doubt for doubt in (miss.needs, None if real else _NOT_INDEXED) if doubt]
        doubts = doubts or [_NO_CHANGE] * (miss.fix is None)
        found = Explanation(miss.summary, miss.evidence, stage=miss.stage, next_action=miss.next_action, doubts=doubts)
    return _restored(experiment, replace(found, missed=location.passages if real else ()))


def pack_it(experiment: Experiment, found: Explanation) -> Variant | None:
    """The change to retrieval that brings the passage in, or with no retriever to change, the passage itself."""
    if miss := experiment.complaint.location.miss:
        return candidate_fix(miss.fix, miss.fixed_context) if miss.fix else None
    if not found.missed:
        return None
    return candidate_fix(f"pack {listed(p.id for p in found.missed)}", [*experiment.context, *found.missed])


def _restored(experiment: Experiment, found: Explanation) -> Explanation:
    """A fact that never reached the model is no fault of the model's, even if restoring it does not help."""
    location = experiment.complaint.location
    restored = restore(experiment.context, location.passages, made_up=location.place == "nowhere")
    cured = experiment.removed_by(restored, NOT_RIGHT)
    before, after = (experiment.saw(variant, NOT_RIGHT) for variant in (experiment.replay, restored))
    if cured:
        return replace(found, supporting=[*found.supporting, before, after])
    # If the evidence alone helps, the fact is missing and the rest of the context gets in its way as well.
    gold = experiment.setup.variant("gold")
    helps = [experiment.saw(gold, NOT_RIGHT)] if gold and experiment.count(gold, NOT_RIGHT).share < 0.5 else []
    supporting, doubts = [*found.supporting, before, *helps], [*found.doubts, _NOT_CURED]
    return replace(found, supporting=supporting, opposing=[after], doubts=doubts, shown=False)


PACKING_LOSS = Cause(
    name="packing_loss",
    rank=70,
    title="The needed fact was retrieved, then left out",
    next_action="Improve reranking, or raise the context budget.",
    rule=packing_loss,
    fix=pack_it,
)
RETRIEVAL_OMISSION = Cause(
    name="retrieval_omission",
    rank=80,
    title="The needed fact was never retrieved",
    next_action="Check that a document has the fact. To learn which stage lost it, set retriever and corpus.path.",
    rule=retrieval_omission,
    fix=pack_it,
)
