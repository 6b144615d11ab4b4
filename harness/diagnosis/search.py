"""Finds the passages, the sentences or the instruction that bring a fault about.

A search step only nominates. What it finds is then confirmed by a contrast on samples of its own.
"""

from collections.abc import Callable, Sequence
from itertools import product

from harness.diagnosis.experiment import Experiment, Sign
from harness.records.ledger import Evidence
from harness.records.prompt import Prompt
from harness.records.variant import Variant
from harness.variants.ablation import SEARCH, ablation, search_step
from harness.variants.instructions import Instruction, without

SIDE_BY_SIDE = 6
"""Up to this many suspects are each tried alone, in one round. More are halved."""
_LARGEST_SET = 3
Shows = Callable[..., bool]


def culprits(
    experiment: Experiment,
    suspects: Sequence[Evidence],
    sign: Sign,
    control: Callable[[Sequence[Evidence]], Variant | None],
    most: int = 8,
) -> list[Evidence]:
    """Every suspect in any smallest set that brings the fault about. Empty if `most` sets do not cover it.

    It asks which suspects are enough, not which are needed: leaving one out at a time finds nothing when the cause
    stands in two passages. `suspects` come the likeliest first.
    """
    context = experiment.context

    def step(kept: Sequence[Evidence]) -> Variant:
        return search_step(context, kept, [piece for piece in suspects if piece not in kept])

    def shows(kept: Sequence[Evidence], miss: float = 0.05) -> bool:
        return len(kept) == len(suspects) or experiment.showing([step(kept)], sign, miss)[0]

    def confirmed(guilty: Sequence[Evidence]) -> bool:
        return experiment.removed_by(ablation(context, guilty), sign, control(guilty))

    if len(suspects) == 1:
        return list(suspects) if confirmed(suspects) else []
    if len(suspects) <= SIDE_BY_SIDE:
        alone = experiment.showing([step([piece]) for piece in suspects], sign, miss=0.2)
        enough = [piece for piece, shown in zip(suspects, alone, strict=True) if shown]
        if len(enough) > most:
            return []
        if enough and confirmed(enough):
            return enough
        if len(enough) == len(suspects):
            return []
    sets: list[list[Evidence]] = []
    pool: list[Evidence] | None = list(suspects)
    while pool and len(sets) < most and (found := _smallest(pool, shows)):
        sets.append(found)
        guilty = [piece for piece in suspects if any(piece in each for each in sets)]
        # Where a set has two members, a third passage may do in place of either.
        rests = ([p for p in suspects if p not in one] for one in product(*sets) if len(set(one)) < len(guilty))
        pool = next((rest for rest in rests if shows(rest)), None)
        if pool is None:
            if confirmed(guilty):
                return guilty
            pool = [piece for piece in suspects if piece not in guilty]
    return []


def _smallest(pool: Sequence[Evidence], shows: Shows) -> list[Evidence]:
    """One smallest set within a pool that shows the fault, by halving."""
    found: list[Evidence] = []
    while pool and len(found) < _LARGEST_SET:
        low, high = 1, len(pool)
        while low < high:
            middle = (low + high) // 2
            if shows([*found, *pool[:middle]]):
                high = middle
            else:
                low = middle + 1
        found.append(pool[low - 1])
        pool = pool[: low - 1]
        if not pool or shows(found):
            # A step that missed the fault by chance will have let an innocent in, so look harder.
            for piece in found:
                if (rest := [other for other in found if other != piece]) and shows(rest, miss=0.00002):
                    found = rest
            return found
    return []


def guilty_instruction(
    experiment: Experiment, prompt: Prompt, group: Sequence[Instruction], sign: Sign
) -> Instruction | None:
    """One instruction whose removal removes the fault. A long prompt is searched in parts."""
    context = experiment.context
    size = -(-len(group) // SIDE_BY_SIDE)
    # A prompt opens with its role, and gathers its rules at the end.
    parts = [group[start : start + size] for start in range(0, len(group), size)][::-1]
    stays = experiment.showing([without(context, prompt, part, SEARCH) for part in parts], sign, miss=0.2)
    for part in (part for part, shown in zip(parts, stays, strict=True) if not shown):
        if len(part) > 1:
            if found := guilty_instruction(experiment, prompt, part, sign):
                return found
        elif experiment.removed_by(without(context, prompt, part, "instructions"), sign):
            return part[0]
    return None
