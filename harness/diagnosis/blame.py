"""Puts passages on trial: their removal against replay, and against the removal of others."""

from collections.abc import Sequence
from dataclasses import replace

from harness.diagnosis.cause import Explanation, candidate_fix
from harness.diagnosis.experiment import SAME_CLAIM, Experiment, Sign
from harness.diagnosis.search import culprits
from harness.records.ledger import Evidence
from harness.records.variant import Variant
from harness.variants.ablation import ablation, placebo
from harness.variants.pieces import cut, listed, whole

_NO_CONTROL = "One more passage in the context, to check that removing just any passage does not help too."


def search(experiment: Experiment, suspects: Sequence[Evidence], sign: Sign, most: int = 8) -> list[Evidence]:
    """The suspects that bring the fault about."""
    return culprits(experiment, suspects, sign, lambda guilty: _control(experiment, guilty), most)


def blamed(experiment: Experiment, guilty: Sequence[Evidence], sign: Sign) -> Explanation:
    """The evidence against pieces whose removal removes the fault. The caller gives it its summary."""
    seen = [experiment.saw(experiment.replay, sign), experiment.saw(ablation(experiment.context, guilty), sign)]
    found = Explanation("", seen, passages=list(dict.fromkeys(piece.passage for piece in guilty)))
    if any(piece.span for piece in guilty):  # The rest of their passage stayed in, which is control enough.
        return found
    control = _control(experiment, guilty)
    if control is None:
        return replace(found, doubts=[_NO_CONTROL] * (len(experiment.context) > len(found.passages)))
    if experiment.persists(control, sign):
        return replace(found, supporting=[*seen, experiment.saw(control, sign)])
    return replace(found, opposing=[experiment.saw(control, sign)])


def lender_suspects(experiment: Experiment) -> list[Evidence]:
    """Each passage in which the wrong value stands. Of one that has the right fact too, only the other sentences."""
    complaint = experiment.complaint
    evidence = {passage.id for passage in experiment.evidence}
    pieces = [
        piece if piece.passage in evidence else Evidence(passage=piece.passage)
        for piece in complaint.lenders
        if piece.passage not in evidence or (piece.span and piece not in complaint.location.sentences)
    ]
    return list(dict.fromkeys(pieces))


def guilty_lenders(experiment: Experiment) -> list[Evidence]:
    """The lenders from which the claim came. Stale copies and neighbours are tried together: either may be enough."""
    suspects = lender_suspects(experiment)
    if not suspects:
        return []
    found = search(experiment, suspects, SAME_CLAIM)
    # There may be more copies than the search follows.
    everything = ablation(experiment.context, suspects)
    return found or (suspects if len(suspects) > 1 and experiment.removed_by(everything, SAME_CLAIM) else [])


def lent_by(experiment: Experiment, names: Sequence[str]) -> Explanation | None:
    """The evidence that the claim came from these passages, or None if it came from none of them."""
    guilty = guilty_lenders(experiment)
    own = [name for name in dict.fromkeys(piece.passage for piece in guilty) if name in names]
    if not own:
        return None
    lent = [piece for piece in experiment.complaint.lenders if piece.passage in own and piece.span]
    exact = [piece for piece in guilty if piece.span and piece.passage in own]
    first = [
        next(piece for piece in lent if piece.passage == name) for name in own if name in {p.passage for p in lent}
    ]
    return replace(blamed(experiment, guilty, SAME_CLAIM), passages=own, sentences=exact or first)


def drop_culprits(experiment: Experiment, found: Explanation) -> Variant:
    """The fix that leaves the culprits out, and packs the right fact if a real passage has it."""
    evidence = {passage.id for passage in experiment.evidence}
    pieces = [piece for piece in found.sentences if piece.passage in evidence]
    dropped = [name for name in found.passages if name not in evidence]
    steps = [f"drop {listed(dropped)}"] * bool(dropped)
    steps += [f"split the other subject out of {listed(piece.passage for piece in pieces)}"] * bool(pieces)
    passages, location = cut(experiment.context, [*whole(dropped), *pieces]), experiment.complaint.location
    if location.place in ("retrieved", "elsewhere"):
        passages = (*passages, *location.passages)
        steps.append(f"pack {listed(passage.id for passage in location.passages)}")
    return candidate_fix(" and ".join(steps), passages)


def _control(experiment: Experiment, guilty: Sequence[Evidence]) -> Variant | None:
    if any(piece.span for piece in guilty):
        return None
    spared = {passage.id for passage in experiment.evidence}
    return placebo(experiment.context, {piece.passage for piece in guilty}, spared, experiment.setup.case.query)
