"""Reads runs into tallies, so that both sides of a gate agree on which questions can be answered."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from harness.config.settings import DEFAULT_ARM, Settings
from harness.records.errors import InputError
from harness.records.result import CaseResult, Run
from harness.release.answerable import context_answers
from harness.release.faults import Tally, tally
from harness.release.stability import any_known

Arms = dict[str, dict[str, Tally]]


class _Read(NamedTuple):
    side: int
    position: int
    answerable: bool | None
    question: int


def read_arms(sides: Sequence[tuple[Run, str | None]], settings: Settings) -> list[Arms]:
    """The tallies of each run, by arm and case: of every arm, or of the one named beside the run."""
    found: list[Arms] = [{} for _ in sides]
    risk = settings.risk.model_dump(mode="json")

    def count(side: int, result: CaseResult, answerable: bool | None) -> Tally:
        info, cases = sides[side][0].info, found[side].setdefault(result.arm or DEFAULT_ARM, {})
        new_rules = info.settings.get("risk", {"rules": []}) != risk
        cases[result.id] = tally(result, info.job, settings, answerable, new_rules=new_rules)
        return cases[result.id]

    reads: list[_Read] = []
    for side, (run, only) in enumerate(sides):
        names = run.info.arms or (DEFAULT_ARM,)
        if only is not None and only not in names:
            raise InputError(f"{run.folder or 'The run'} has no arm {only!r}. Its arms: {'; '.join(names)}.")
        for position, result in enumerate(run.cases):
            if only in (None, result.arm or DEFAULT_ARM):
                answerable = context_answers(result)
                reads.append(_Read(side, position, answerable, count(side, result, answerable).question_hash))
    answerable_by_question = defaultdict(set)
    for read in reads:
        answerable_by_question[read.question].add(read.answerable)
    # Unpacking a result is the slow part, so only those that another result knows more about are read again.
    for read in reads:
        if (agreed := any_known(answerable_by_question[read.question])) != read.answerable:
            count(read.side, sides[read.side][0].cases[read.position], agreed)
    return found
