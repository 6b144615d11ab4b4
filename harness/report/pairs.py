"""The answers that arms or runs gave to one case, to be set side by side."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from harness.records.entry import CaseEntry
from harness.records.passage import Passage
from harness.records.release import Comparison
from harness.report.changes import DiffLine, passage_changes
from harness.report.escape import line, plain
from harness.report.problems import after_reasoning, scored

_DIFFED = 5
"""Any two of a case's first few contexts have a diff. The rest are only listed."""


class ArmAnswer(NamedTuple):
    """`wording` and `context` are equal for two sides of a case that have the same answer or the same passages."""

    entry: CaseEntry
    wording: int
    context: int

    @property
    def share(self) -> float | None:
        """Of its repeats that are faulty."""
        return self.entry.faulty / self.entry.decided if self.entry.decided else None

    @property
    def state(self) -> str:
        entry = self.entry
        if not entry.decided:
            return "Undecided" if entry.answer else "Not scored"
        if entry.decided == 1:
            return "Faulty" if entry.faulty else "Sound"
        return f"Faulty, {entry.faulty} of {entry.decided}" if entry.faulty else f"Sound, all {entry.decided}"

    @property
    def gist(self) -> str:
        """What is wrong with the answer, or else how it opens."""
        answer = self.entry.answer
        if answer is None:
            return ""
        problem = next(scored(answer, self.entry.context), None) if self.entry.faulty else None
        return problem.complaint if problem else f"“{line(plain(after_reasoning(answer)), 200)}”"


class CaseRow(NamedTuple):
    """One case, with a side by the name of each arm or run that has it."""

    case: str
    query: str
    sides: dict[str, ArmAnswer]
    contexts: list[tuple[Passage, ...]]

    @property
    def diffs(self) -> Iterator[tuple[int, int, list[DiffLine]]]:
        """What turns each of its contexts into each other."""
        for (a, before), (b, after) in permutations(enumerate(self.contexts[:_DIFFED]), 2):
            yield a, b, list(passage_changes(before, after))


def rows(comparison: Comparison) -> list[CaseRow]:
    """The cases on which any two sides differ."""
    by_case: dict[str, list[CaseEntry]] = {}
    for entry in comparison.entries:
        by_case.setdefault(entry.case, []).append(entry)
    found = map(_row, by_case.values())
    return [row for row in found if len({(s.wording, s.context, s.share) for s in row.sides.values()}) > 1]


def moved(found: Sequence[CaseRow], a: str, b: str) -> list[tuple[str, CaseRow]]:
    """The cases that got worse from `a` to `b`, then those that got better."""
    shifts = []
    for row in found:
        before, after = (row.sides[name].share if name in row.sides else None for name in (a, b))
        if before is not None and after is not None and before != after:
            shifts.append(("Worse" if after > before else "Better", row))
    return sorted(shifts, key=lambda shift: shift[0] != "Worse")


def _row(entries: Sequence[CaseEntry]) -> CaseRow:
    wordings: dict[str | None, int] = {}
    numbers: dict[tuple[str, ...], int] = {}
    sides, contexts = {}, {}
    for entry in entries:
        wording = wordings.setdefault(entry.answer.text if entry.answer else None, len(wordings))
        context = numbers.setdefault(tuple(passage.text for passage in entry.context), len(numbers))
        contexts[context] = entry.context
        sides[entry.name] = ArmAnswer(entry, wording, context)
    return CaseRow(entries[-1].case, entries[-1].query, sides, list(contexts.values()))
