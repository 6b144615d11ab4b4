"""Puts passages on trial: removal against replay, and against a placebo."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from harness.diagnosis.dossier import Likeness
from harness.diagnosis.search import culprits, guilty_sentences
from harness.diagnosis.trail import Trail, Unsettled
from harness.records.diagnosis import Observation
from harness.records.ledger import Evidence
from harness.variants.ablation import ablation, placebo
from harness.variants.controls import reorder
from harness.variants.overlap import share
from harness.variants.pieces import whole


class Blame(NamedTuple):
    """The culprits, if any, and the outcomes for and against. Support with no culprit blames the whole context."""

    passages: Sequence[str] = ()
    supporting: Sequence[Observation] = ()
    opposing: Sequence[Observation] = ()
    sentences: Sequence[Evidence] = ()
    needs: str | None = None


def blame(trail: Trail, suspects: Sequence[str], level: Likeness | None = None) -> Blame:
    """Whether the symptom goes with these passages, and not with just any."""
    context = trail.dossier.context
    removed = ablation(context, whole(suspects))
    if not trail.goes(removed, level):
        return Blame(opposing=[trail.saw(removed, level)])
    found = Blame(suspects, [trail.saw(trail.replay, level), trail.saw(removed, level)])
    if level and trail.lead.claim:  # The claim follows these passages, so the judge has seen where.
        found = found._replace(sentences=[e for e in trail.lead.claim.evidence if e.passage in suspects and e.span])
    control = placebo(context, suspects, trail.dossier.evidence)
    if control is None:
        return found._replace(needs="A placebo, which takes one more passage that has nothing to do with the answer.")
    if trail.survives(control, level, thorough=True):
        return found._replace(supporting=[*found.supporting, trail.saw(control, level)])
    return found._replace(opposing=[trail.saw(control, level)])


def blame_by_search(trail: Trail, interference: bool) -> Blame | None:
    """Search the passages other than the evidence. Without `interference`, only a lender can be guilty."""
    dossier = trail.dossier
    others = [passage for passage in dossier.context if passage.id not in dossier.evidence]
    lenders = [passage.id for passage in others if share(trail.novel, passage.text)]
    if not others or not (lenders or interference):
        return None
    suspects = [passage.id for passage in others]
    gold = dossier.variant("gold")
    same = gold and {passage.id for passage in gold.passages} == dossier.evidence
    alone = gold if gold and same else ablation(dossier.context, whole(suspects))
    # With no evidence to fall back on, a model may invent anything once its whole context is gone.
    if not dossier.evidence or trail.survives(alone):
        if not lenders or not dossier.evidence.isdisjoint(trail.lead.supporters) or trail.shows(alone, Likeness.ITSELF):
            return Blame(opposing=[trail.saw(alone)])
        suspects = lenders
        if trail.survives(unlent := ablation(dossier.context, whole(lenders))):
            return Blame(opposing=[trail.saw(unlent)])
        interference = False

    moved = reorder(dossier.context, dossier.evidence)
    by_order = interference and not lenders and not trail.shows(moved) and trail.goes(moved)
    guilty = [piece.passage for piece in culprits(trail, whole(suspects), most=1 if by_order else 8)]
    found = blame(trail, guilty) if guilty else Blame()
    if found.passages and (set(guilty) & set(lenders) or not found.opposing):
        if by_order:
            found = found._replace(supporting=[*found.supporting, trail.saw(moved)])
        if not trail.found:
            with suppress(Unsettled):  # The passages stand without the sentences.
                found = found._replace(sentences=guilty_sentences(trail, guilty))
        return found
    if interference and trail.goes(alone):
        return Blame(supporting=[trail.saw(trail.replay), trail.saw(alone)])
    return None
