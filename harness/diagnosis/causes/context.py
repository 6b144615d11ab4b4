"""Causes in which other passages lead the model away from the right one."""

from contextlib import suppress
from dataclasses import replace

from harness.diagnosis.blame import blamed, drop_culprits, lender_suspects, lent_by, search
from harness.diagnosis.cause import Cause, Excluded, Explanation, Result, candidate_fix
from harness.diagnosis.causes.sources import unfit
from harness.diagnosis.experiment import NOT_RIGHT, SAME_CLAIM, Experiment, Sign, Unsettled
from harness.diagnosis.search import SIDE_BY_SIDE
from harness.records.ledger import Evidence
from harness.records.variant import Variant
from harness.variants.ablation import ablation, search_step
from harness.variants.controls import reorders
from harness.variants.overlap import coverage, terms
from harness.variants.pieces import listed, sentences_of, whole

_REORDER = "Reorder the context, so that the best passage is where the model reads it."


def noisy_context_fusion(experiment: Experiment) -> Result:
    """The claim takes its value from text about something else, and stops when that text is removed."""
    suspects = lender_suspects(experiment)
    known = unfit(experiment)
    if not (names := [piece.passage for piece in suspects if piece.passage not in known]):
        return None
    if not (found := lent_by(experiment, names)):
        removed = ablation(experiment.context, suspects)
        return Excluded(experiment.saw(removed, SAME_CLAIM).text) if experiment.count(removed).of else None
    summary = (
        f"{experiment.complaint.quote} is taken from text in {listed(found.passages)} that is about something else."
    )
    return replace(found, summary=summary)


def context_interference(experiment: Experiment) -> Result:
    """The fact is packed and nothing is borrowed, yet removing or reordering other passages puts the answer right."""
    spared = {passage.id for passage in experiment.evidence}
    query = terms(experiment.setup.case.query)
    others = sorted((p for p in experiment.context if p.id not in spared), key=lambda p: -coverage(query, p.text))
    if not spared or not others or experiment.causes:
        return None
    sign = NOT_RIGHT if experiment.complaint.expected else experiment.sign
    suspects, alone = whole(passage.id for passage in others), experiment.evidence_alone
    if experiment.persists(alone, sign):
        return Excluded(experiment.saw(alone, sign).text)
    order = _better_order(experiment, suspects, sign)
    by_order = [experiment.saw(order, sign)] if order else []
    fault = experiment.fault
    guilty = search(experiment, suspects, sign, most=1 if order else 8)
    if guilty and not (found := blamed(experiment, guilty, sign)).opposing:
        return replace(
            found,
            summary=f"The evidence is packed, but with {listed(found.passages)} in the prompt, the model will {fault}.",
            supporting=[*found.supporting, *by_order],
            sentences=_guilty_sentences(experiment, guilty, sign),
            next_action=_REORDER if order else None,
        )
    seen = experiment.saw(experiment.replay, sign)
    if order:
        summary = f"Only the order of the passages makes the model {fault}; no one passage is to blame."
        return Explanation(summary, [seen, *by_order], next_action=_REORDER)
    if experiment.removed_by(alone, sign):
        summary = f"The evidence is packed, but the bulk of the other passages makes the model {fault}."
        return Explanation(summary, [seen, experiment.saw(alone, sign)])
    return None


def pack_better(experiment: Experiment, found: Explanation) -> Variant:
    """Leave the culprits out; with none, put the evidence where it was read, or pack it alone."""
    if found.passages:
        return drop_culprits(experiment, found)
    tried = {seen.variant for seen in found.supporting}
    for moved in reorders(experiment.context, {passage.id for passage in experiment.evidence}):
        if moved.id in tried:
            return candidate_fix("reorder the passages", moved.passages)
    return candidate_fix("pack only the evidence", experiment.evidence)


def _better_order(experiment: Experiment, suspects: list[Evidence], sign: Sign) -> Variant | None:
    moves = reorders(experiment.context, {passage.id for passage in experiment.evidence})
    # The search's first step is drawn in the same round.
    steps = [search_step(experiment.context, [one], [p for p in suspects if p != one]) for one in suspects]
    stays = experiment.showing([*moves, *(steps if 1 < len(steps) <= SIDE_BY_SIDE else ())], sign, miss=0.2)
    hopeful = (moved for moved, shown in zip(moves, stays, strict=False) if not shown)
    return next((m for m in hopeful if not experiment.showing([m], sign)[0] and experiment.removed_by(m, sign)), None)


def _guilty_sentences(experiment: Experiment, guilty: list[Evidence], sign: Sign) -> list[Evidence]:
    """The sentences that are each enough, if there are few enough to try in one round."""
    pieces = [sentence for piece in guilty for sentence in sentences_of(experiment.setup.by_id[piece.passage])]
    if len(pieces) == len(guilty):
        return pieces
    if len(guilty) == 1 and len(pieces) <= SIDE_BY_SIDE:
        steps = [search_step(experiment.context, [one], [p for p in pieces if p != one]) for one in pieces]
        with suppress(Unsettled):  # The passage stands without its sentences.
            shown = experiment.showing(steps, sign, miss=0.2)
            return [piece for piece, shows in zip(pieces, shown, strict=True) if shows and not all(shown)]
    return []


NOISY_CONTEXT_FUSION = Cause(
    name="noisy_context_fusion",
    rank=90,
    title="The model mixed in a passage about something else",
    next_action="Keep sources on different subjects apart: chunk by subject, title each passage, and filter or rerank.",
    rule=noisy_context_fusion,
    fix=drop_culprits,
)
CONTEXT_INTERFERENCE = Cause(
    name="context_interference",
    rank=100,
    title="Other passages crowded out the needed fact",
    next_action="Pack less: filter or rerank, so that such passages stay out.",
    rule=context_interference,
    fix=pack_better,
)
