"""Compares the arms of a sweep, or whole runs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import pandas as pd

from harness.records.entry import CaseEntry
from harness.records.errors import InputError
from harness.records.release import Change, Comparison, Trend
from harness.records.result import Run
from harness.release import ranking
from harness.release.changes import changes
from harness.release.entries import entry
from harness.release.measures import MAIN, METRICS
from harness.release.metrics import Tables, answerable_cases, tables, with_misses
from harness.release.pairing import counterpart, judge_accuracy, judge_difference
from harness.release.winner import contender, pick_winner

_EFFECTS = ("worse", "better", "neutral")


def compare_arms(run: Run, found: Tables | None = None) -> Comparison:
    """The arms of one run. Pass its tables if you have them, to save reading it again.

    Arms word nearly everything differently, so `changes` holds only what makes one finalist succeed where the other
    does not.
    """
    (side,) = _sides([run], [""], [found or tables(run)])
    comparison = _comparison([side], _unfinished(run, "The run"))
    if not comparison.finalists:
        return comparison
    second, first = comparison.finalists
    both = _paired(side.arms[second], side.arms[first])
    split = both[(both["success_a"] != both["success_b"]).fillna(False)]
    changed = _changes(split, (run, run), (second, first))
    return comparison.model_copy(
        update={"changes": _sorted(each for each in changed if each.variant == MAIN and each.effect != "neutral")}
    )


def compare(runs: Sequence[Run], *, allow_different_judges: bool = False) -> Comparison:
    """Runs, oldest first: their metrics, what changed from each to the next and, for three or more, the trend."""
    if len(runs) < 2:
        raise InputError("A comparison needs at least two runs.")
    labels = _labels(runs)
    notes = [note for run, label in zip(runs, labels, strict=True) for note in _unfinished(run, label)]
    if differs := next(filter(None, (judge_difference(runs[0], run) for run in runs)), None):
        if not allow_different_judges:
            raise InputError(f"{differs} Score them with one judge, or pass --allow-different-judges.")
        notes.append(f"{differs} A difference may come from the judge, not from the answers.")
    sides = _sides(runs, labels, list(map(tables, runs)))
    changed: list[Change] = []
    for before, after in pairwise(sides):
        if not before.ids & after.ids:
            raise InputError(f"{before.label} and {after.label} share no case id, so nothing can be paired.")
        changed += _between(before, after, notes)
    comparison = _comparison(sides, notes)
    last_two = comparison.names[-2:] if len(comparison.names) == len(runs) else comparison.finalists
    return comparison.model_copy(
        update={"changes": _sorted(changed), "trends": tuple(_trends(sides)), "finalists": last_two}
    )


class _ComparedRun:
    """One run of a comparison."""

    def __init__(self, run: Run, label: str, found: Tables, answerable: set[str]) -> None:
        self.run, self.label, self._answerable = run, label, answerable
        self.tables = with_misses(found, answerable)
        cases = self.tables.cases.reset_index(names="position")
        self.arms = {str(arm): table.set_index("case") for arm, table in cases.groupby("arm", sort=False)}
        self.ids = {case for table in self.arms.values() for case in table.index}

    def name(self, arm: str) -> str:
        if not self.label:
            return arm
        return self.label if len(self.arms) == 1 else f"{self.label}: {arm}"

    def entries(self, arm: str) -> Iterator[CaseEntry]:
        for case, position, held in self.arms[arm][["position", "answerable"]].itertuples():
            known = case in self._answerable or (None if pd.isna(held) else bool(held))
            yield entry(self.run.cases[position], self.run.info.job, self.name(arm), known)


def _sides(runs: Sequence[Run], labels: Sequence[str], found: Sequence[Tables]) -> list[_ComparedRun]:
    answerable = {case for each in found for case in answerable_cases(each)}
    return [_ComparedRun(*each, answerable) for each in zip(runs, labels, found, strict=True)]


def _comparison(sides: Sequence[_ComparedRun], notes: list[str]) -> Comparison:
    arms = {side.name(arm): (side, arm) for side in sides for arm in side.arms}
    metrics = {name: side.arms[arm][list(METRICS)] for name, (side, arm) in arms.items()}
    differences = ranking.differences(metrics)
    decision = pick_winner({name: contender(side.tables, arm) for name, (side, arm) in arms.items()}, differences)
    everyone = {case for side in sides for case in side.ids}
    for name, table in metrics.items():
        if unknown := len(everyone) - table[ranking.DECISIVE].count():
            notes.append(f"{name}: {unknown} of {len(everyone)} cases are absent, failed or undecided, and left out.")
    runs = [side.run for side in sides]
    return Comparison(
        names=tuple(arms),
        judges=tuple({run.info.judge.key: run.info.judge for run in runs}.values()),
        accuracies={run.info.judge.key: known for run in runs if (known := judge_accuracy(run)) is not None},
        winner=decision.winner,
        decision=decision.summary,
        finalists=decision.finalists,
        notes=(*decision.notes, *notes),
        scores=tuple(ranking.scores(metrics)),
        differences=tuple(differences),
        entries=tuple(each for side, arm in arms.values() for each in side.entries(arm)),
    )


def _sorted(changed: Iterable[Change]) -> tuple[Change, ...]:
    return tuple(sorted(changed, key=lambda change: (_EFFECTS.index(change.effect), change.variant != MAIN)))


def _between(before: _ComparedRun, after: _ComparedRun, notes: list[str]) -> Iterator[Change]:
    pairs = [(counterpart(arm, before.arms), arm) for arm in after.arms]
    if len(after.arms) == 1 and pairs[0][0] is None:
        pairs = [(arm, pairs[0][1]) for arm in before.arms]
    for old, new in pairs:
        if old is None:
            notes.append(f"{after.name(new)} has no arm of its name in {before.label}, so its claims are not compared.")
            continue
        both = _paired(before.arms[old], after.arms[new])
        if reworded := (both["query_a"] != both["query_b"]).sum():
            notes.append(f"{reworded} cases of {after.name(new)} ask another question than under the same id before.")
        yield from _changes(both, (before.run, after.run), (before.name(old), after.name(new)))


def _paired(a: pd.DataFrame, b: pd.DataFrame) -> pd.DataFrame:
    return a.merge(b, on="case", suffixes=("_a", "_b"))


def _changes(both: pd.DataFrame, runs: tuple[Run, Run], names: tuple[str, str]) -> Iterator[Change]:
    before, after = runs
    for a, b in zip(both["position_a"], both["position_b"], strict=True):
        yield from changes(before.cases[a], after.cases[b], (before.info.job, after.info.job), names)


def _trends(sides: Sequence[_ComparedRun]) -> Iterator[Trend]:
    for arm in sides[-1].arms if len(sides) > 2 else ():
        found = [(side, counterpart(arm, side.arms)) for side in sides]
        series = {side.name(each): side.arms[each] for side, each in found if each is not None}
        if len(series) > 2:
            label = arm if any(len(side.arms) > 1 for side in sides) else None
            yield from (trend.model_copy(update={"arm": label}) for trend in ranking.trends(series))


def _labels(runs: Sequence[Run]) -> list[str]:
    names = [run.folder.resolve().name if run.folder else "" for run in runs]
    if all(names) and len(set(names)) == len(names):
        return names
    return [f"{name or 'run'} {number}" for number, name in enumerate(names, 1)]


def _unfinished(run: Run, label: str) -> list[str]:
    return [] if run.complete else [f"{label} is incomplete: the cases that failed may not be like the others."]
