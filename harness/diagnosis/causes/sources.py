"""Causes in which the model faithfully repeats a passage that it should not have had."""

from collections.abc import Collection
from dataclasses import replace

from harness.diagnosis.blame import drop_culprits, lender_suspects, lent_by
from harness.diagnosis.cause import Cause, Excluded, Explanation, Result, candidate_fix
from harness.diagnosis.experiment import SAME_CLAIM, Experiment, Quiet, Unsettled
from harness.faithfulness.checks import forbidden, superseded
from harness.records.diagnosis import Observation
from harness.records.variant import Variant
from harness.variants.ablation import ablation
from harness.variants.pieces import listed


def unfit(experiment: Experiment) -> set[str]:
    """Ids of the packed passages that are known, before any rerun, to be no source for the claim."""
    context = experiment.context
    return superseded(context) | forbidden(context, experiment.setup.case.access) | experiment.complaint.repeated


def unauthorized_source(experiment: Experiment) -> Result:
    """The claim follows a passage that the reader may not see."""
    closed = forbidden(experiment.context, experiment.setup.case.access)
    summary = "{quote} came from {passages}, which this reader may not see."
    complaint = experiment.complaint
    if not (complaint.claim and complaint.claim.forbidden):
        return _came_from(experiment, closed, summary)
    try:
        found = _came_from(experiment, closed, summary)
    except (Quiet, Unsettled):
        found = None
    if isinstance(found, Explanation):
        return found
    # It is a leak whatever reruns show.
    pieces = [piece for piece in complaint.lenders if piece.passage in closed]
    names = list(dict.fromkeys(piece.passage for piece in pieces)) or sorted(closed)
    return Explanation(
        summary.format(quote=complaint.quote, passages=listed(names)),
        [Observation(text="No passage that the reader may see supports the claim.")],
        passages=names,
        sentences=[piece for piece in pieces if piece.span],
    )


def stale_source(experiment: Experiment) -> Result:
    """The claim follows a superseded passage, and stops when that is removed."""
    return _came_from(experiment, superseded(experiment.context), "{quote} came from {passages}, a superseded source.")


def source_error(experiment: Experiment) -> Result:
    """The claim repeats a current passage on the same subject, and a person says otherwise."""
    complaint, context = experiment.complaint, experiment.context
    if not complaint.confirmed_by:
        return None
    current = complaint.repeated - superseded(context) - forbidden(context, experiment.setup.case.access)
    found = _came_from(experiment, current, "{quote} is what {passages} says, so the document is wrong or out of date.")
    if isinstance(found, Explanation) and not complaint.facts:
        return replace(
            found, doubts=[*found.doubts, "Say what the answer should be, so that a correction can be tried."]
        )
    if isinstance(found, Explanation) and complaint.packed:
        others = listed(passage.id for passage in experiment.evidence)
        doubt = f"Check that it is about the same thing as {others}, which is right. If not, the model mixed them up."
        return replace(found, doubts=[*found.doubts, doubt])
    return found


def correct_source(experiment: Experiment, found: Explanation) -> Variant:
    """Put the right value into the document, if both values are known. Otherwise leave the document out."""
    said, facts = experiment.complaint.said, experiment.complaint.facts
    if not (said and facts and (right := facts[0].value)):
        return drop_culprits(experiment, found)
    passages = [
        p.model_copy(update={"text": said.replaced(p.text, right.text), "span": None}) if p.id in found.passages else p
        for p in experiment.context
    ]
    return candidate_fix(f"change {said.text} to {right.text} in {listed(found.passages)}", passages)


def _came_from(experiment: Experiment, names: Collection[str], summary: str) -> Result:
    suspects = lender_suspects(experiment)
    if not any(piece.passage in names for piece in suspects):
        return None
    if found := lent_by(experiment, list(names)):
        return replace(found, summary=summary.format(quote=experiment.complaint.quote, passages=listed(found.passages)))
    removed = ablation(experiment.context, suspects)
    if experiment.count(removed, SAME_CLAIM).hits:
        return Excluded(experiment.saw(removed, SAME_CLAIM).text)
    return Excluded(f"The claim does not come from {listed(p.passage for p in suspects if p.passage in names)}.")


UNAUTHORIZED_SOURCE = Cause(
    name="unauthorized_source",
    rank=30,
    title="The answer uses a source that the reader may not see",
    next_action="Filter passages by the reader's access before they are packed.",
    rule=unauthorized_source,
    fix=drop_culprits,
)
STALE_SOURCE = Cause(
    name="stale_source",
    rank=40,
    title="The answer follows an outdated source",
    next_action="Purge old revisions from the index, and tell the model which revision wins.",
    rule=stale_source,
    fix=drop_culprits,
)
SOURCE_ERROR = Cause(
    name="source_error",
    rank=50,
    title="The source itself is wrong",
    next_action="Correct the document and index it again. If the document is right, so was the answer.",
    rule=source_error,
    fix=correct_source,
)
