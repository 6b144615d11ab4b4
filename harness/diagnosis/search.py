"""Finds the passages, the sentences or the instruction that bring a symptom about.

A search step only nominates. What it finds is then confirmed by a contrast on samples of its own.
"""

from collections.abc import Callable, Sequence
from itertools import product

from harness.diagnosis.trail import Trail
from harness.records.ledger import Evidence
from harness.records.prompt import Prompt
from harness.variants.ablation import SEARCH, ablation, search_step
from harness.variants.instructions import Instruction, without
from harness.variants.overlap import share, terms
from harness.variants.pieces import sentences_of, text_of

_LARGEST_SET = 3
Shows = Callable[..., bool]


def culprits(trail: Trail, suspects: Sequence[Evidence], most: int = 8) -> list[Evidence]:
    """Every suspect in any smallest set that brings the symptom about. Empty if `most` sets do not cover it.

    It asks which suspects are enough, not which are needed: leaving one out at a time finds
    nothing when the cause stands in two passages.
    """
    context, by_id = trail.dossier.context, trail.dossier.by_id
    claim = terms(trail.lead.symptom.text)

    def suspicion(piece: Evidence) -> tuple[float, float]:
        text = text_of(piece, by_id[piece.passage])
        lent = share(trail.novel, text)
        return lent + share(claim, text) if lent else 0.0, share(claim, text)

    def shows(kept: Sequence[Evidence], miss: float = 0.05) -> bool:
        held = set(kept)
        removed = [piece for piece in suspects if piece not in held]
        return not removed or trail.shows(search_step(context, kept, removed), miss=miss)

    ranked = sorted(suspects, key=suspicion, reverse=True)
    sets: list[list[Evidence]] = []
    pool: list[Evidence] | None = ranked
    while pool and len(sets) < most:
        if not (found := _smallest(pool, shows, likely=suspicion(pool[0])[0] > 0)):
            break
        sets.append(found)
        guilty = [piece for piece in suspects if any(piece in each for each in sets)]
        # Where a set has two members, a third passage may do in place of either.
        rests = (
            [piece for piece in ranked if piece not in one] for one in product(*sets) if len(set(one)) < len(guilty)
        )
        pool = next((rest for rest in rests if shows(rest)), None)
        if pool is None:
            if trail.goes(ablation(context, guilty)):
                return guilty
            pool = [piece for piece in ranked if piece not in guilty]
    return []


def _smallest(pool: Sequence[Evidence], shows: Shows, likely: bool) -> list[Evidence]:
    """One smallest set within a pool that shows the symptom: its likeliest member alone, else by halving."""
    found: list[Evidence] = []
    while pool and len(found) < _LARGEST_SET:
        low, high = 1, len(pool)
        while low < high:
            middle = 1 if likely and low == 1 else (low + high) // 2
            if shows([*found, *pool[:middle]]):
                high = middle
            else:
                low = middle + 1
        found.append(pool[low - 1])
        pool, likely = pool[: low - 1], False
        if not pool or shows(found):
            # A step that missed the symptom by chance will have let an innocent in, so look harder.
            for piece in found:
                if (rest := [other for other in found if other != piece]) and shows(rest, miss=0.00002):
                    found = rest
            return found
    return []


def guilty_sentences(trail: Trail, passages: Sequence[str]) -> list[Evidence]:
    """The sentences of the culprit passages that are to blame."""
    pieces = [sentence for passage in passages for sentence in sentences_of(trail.dossier.by_id[passage])]
    return pieces if len(pieces) == len(passages) else culprits(trail, pieces)


def guilty_instruction(trail: Trail, prompt: Prompt, group: Sequence[Instruction]) -> Instruction | None:
    """One instruction without which the symptom goes and answerable facts stay. Long prompts are halved."""
    context = trail.dossier.context
    parts = [group[: len(group) // 2], group[len(group) // 2 :]] if len(group) > 4 else [[one] for one in group]
    for part in reversed(parts):  # A prompt opens with its role, and gathers its rules at the end.
        if trail.shows(without(context, prompt, part, SEARCH), miss=0.2):
            continue
        if len(part) > 1:
            if found := guilty_instruction(trail, prompt, part):
                return found
        elif trail.goes(run := without(context, prompt, part, "instructions")) and trail.keeps_facts(run) is not False:
            return part[0]
    return None
