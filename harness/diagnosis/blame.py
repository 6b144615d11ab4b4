"""Puts passages on trial: removal against replay, and against a placebo."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from harness.diagnosis.dossier import Likeness
from harness.diagnosis.search import culprits, guilty_sentences
from harness.diagnosis.trail import Trail, Unsettled
from harness.records.diagnosis import Observation
from harness.records.ledger import Evidence
from harness.records.variant import Variant
from harness.variants.ablation import ablation, placebo
from harness.variants.controls import reorders
from harness.variants.overlap import share
from harness.variants.pieces import whole


class Blame(NamedTuple):
    """The culprits, if any, and the outcomes for and against. Support with no culprit blames the whole context."""

    passages: Sequence[str] = ()
    supporting: Sequence[Observation] = ()
    opposing: Sequence[Observation] = ()
    sentences: Sequence[Evidence] = ()
    needs: str | None = None
    order: Variant | None = None
    """A reordering under which the symptom goes."""


def blame(trail: Trail, suspects: Sequence[str], level: Likeness | None = None) -> Blame:
    """Whether the symptom goes with these passages, and not with just any."""
    context = trail.dossier.context
    removed = ablation(context, whole(suspects))
    if not trail.goes(removed, level):
        return Blame(opposing=[trail.saw(removed, level)])
    found = Blame(suspects, [trail.saw(trail.replay, level), trail.saw(removed, level)])
    if level and trail.lead.claim:  # The claim follows these passages, so the judge has seen where.
        found = found._replace(sentences=[e for e in trail.lead.claim.evidence if e.passage in suspects and e.span])
    control = placebo(context, suspects, trail.dossier.evidence, trail.dossier.case.query)
    if control is None:
        return found._replace(needs="A placebo, which takes one more passage that has nothing to do with the answer.")
    if trail.survives(control, level, thorough=True):
        return found._replace(supporting=[*found.supporting, trail.saw(control, level)])
    return found._replace(opposing=[trail.saw(control, level)])


def blame_by_search(trail: Trail, interference: bool) -> Blame | None:
    """Search the passages other than the evidence. Without `interference`, only a lender can be guilty."""
    dossier, spared = trail.dossier, {passage.id for passage in trail.evidence}
    lent = {p.id: share(trail.novel, p.text) for p in dossier.context if p.id not in spared}
    suspects, lenders = list(lent), [name for name in lent if lent[name]]
    if not suspects or not (lenders or interference):
        return None
    gold = dossier.variant("gold")
    same = gold and {passage.id for passage in gold.passages} == spared
    alone = gold if gold and same else ablation(dossier.context, whole(suspects))
    # With no evidence to fall back on, a model may invent anything once its whole context is gone.
    if not spared or trail.survives(alone):
        if not lenders or not spared.isdisjoint(trail.lead.supporters) or trail.shows(alone, Likeness.ITSELF):
            return Blame(opposing=[trail.saw(alone)])
        if trail.survives(unlent := ablation(dossier.context, whole(lenders))):
            return Blame(opposing=[trail.saw(unlent)])
        suspects, interference = lenders, False

    moves = reorders(dossier.context, spared) if interference and not lenders else []
    order = next((moved for moved in moves if not trail.shows(moved) and trail.goes(moved)), None)
    by_order = [trail.saw(order)] if order else []
    guilty = [piece.passage for piece in culprits(trail, whole(suspects), most=1 if order else 8)]
    guilty = guilty or [name for name in lenders if lent[name] == 1]  # More copies than the search follows.
    found = blame(trail, guilty) if guilty else Blame()
    if found.passages and (set(guilty) & set(lenders) or not found.opposing):
        if not trail.found:
            with suppress(Unsettled):  # The passages stand without the sentences.
                found = found._replace(sentences=guilty_sentences(trail, guilty))
        return found._replace(supporting=[*found.supporting, *by_order], order=order)
    if order or (interference and trail.goes(alone)):
        return Blame(supporting=[trail.saw(trail.replay), *(by_order or [trail.saw(alone)])], order=order)
    return None
