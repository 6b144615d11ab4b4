"""Compares the arms of a sweep, or whole runs."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import pandas as pd

from harness.records.errors import InputError
from harness.records.release import Change, Comparison, Trend
from harness.records.result import Run
from harness.release import ranking
from harness.release.changes import changes
from harness.release.measures import METRICS
from harness.release.metrics import Tables, tables
from harness.release.pairing import counterpart, judge_difference

_EFFECTS = ("worse", "better", "neutral")


def compare_arms(run: Run, found: Tables | None = None) -> Comparison:
    """The arms of one run. Pass its tables if you have them, to save reading it again."""
    return _comparison(_arms(found or tables(run)), [run], _unfinished(run, "The run"))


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
    sides = [_Side(run, label) for run, label in zip(runs, labels, strict=True)]
    changed: list[Change] = []
    for before, after in pairwise(sides):
        if not before.ids & after.ids:
            raise InputError(f"{before.label} and {after.label} share no case id, so nothing can be paired.")
        changed += _changes(before, after, notes)
    changed.sort(key=lambda change: _EFFECTS.index(change.effect))
    contenders = {side.name(arm): table for side in sides for arm, table in side.arms.items()}
    found = _comparison(contenders, runs, notes)
    return found.model_copy(update={"changes": tuple(changed), "trends": tuple(_trends(sides))})


class _Side:
    """One run of a comparison."""

    def __init__(self, run: Run, label: str) -> None:
        self.run, self.label = run, label
        self.arms = _arms(tables(run))
        self.ids = {case for table in self.arms.values() for case in table.index}

    def name(self, arm: str) -> str:
        return self.label if len(self.arms) == 1 else f"{self.label}: {arm}"


def _comparison(contenders: ranking.Contenders, runs: Sequence[Run], notes: list[str]) -> Comparison:
    metrics = {name: table[list(METRICS)] for name, table in contenders.items()}
    differences = ranking.differences(metrics)
    winner, decision = ranking.decide(metrics, differences)
    everyone = {case for table in metrics.values() for case in table.index}
    for name, table in metrics.items():
        if unknown := len(everyone) - table[ranking.DECISIVE].count():
            notes.append(f"{name}: {unknown} of {len(everyone)} cases are absent, failed or undecided, and left out.")
        if ranking.refuses(table):
            notes.append(f"{name} refuses most of the questions, so it cannot win.")
    return Comparison(
        names=tuple(contenders),
        judges=tuple({run.info.judge.key: run.info.judge for run in runs}.values()),
        winner=winner,
        decision=decision,
        notes=tuple(notes),
        scores=tuple(ranking.scores(metrics)),
        differences=tuple(differences),
    )


def _arms(found: Tables) -> dict[str, pd.DataFrame]:
    cases = found.cases.reset_index(names="position")
    return {str(arm): table.set_index("case") for arm, table in cases.groupby("arm", sort=False)}


def _changes(before: _Side, after: _Side, notes: list[str]) -> Iterator[Change]:
    jobs = (before.run.info.job, after.run.info.job)
    pairs = [(counterpart(arm, before.arms), arm) for arm in after.arms]
    if len(after.arms) == 1 and pairs[0][0] is None:
        pairs = [(arm, pairs[0][1]) for arm in before.arms]
    for old, new in pairs:
        if old is None:
            notes.append(f"{after.name(new)} has no arm of its name in {before.label}, so its claims are not compared.")
            continue
        both = before.arms[old].merge(after.arms[new], on="case", suffixes=("_a", "_b"))
        if reworded := (both["query_a"] != both["query_b"]).sum():
            notes.append(f"{reworded} cases of {after.name(new)} ask another question than under the same id before.")
        for a, b in zip(both["position_a"], both["position_b"], strict=True):
            yield from changes(before.run.cases[a], after.run.cases[b], jobs, (before.name(old), after.name(new)))


def _trends(sides: Sequence[_Side]) -> Iterator[Trend]:
    for arm in sides[-1].arms if len(sides) > 2 else ():
        found = [(side, counterpart(arm, side.arms)) for side in sides]
        series = {side.name(each): side.arms[each] for side, each in found if each is not None}
        if len(series) > 2:
            yield from ranking.trends(series)


def _labels(runs: Sequence[Run]) -> list[str]:
    names = [run.folder.resolve().name if run.folder else "" for run in runs]
    if all(names) and len(set(names)) == len(names):
        return names
    return [f"{name or 'run'} {number}" for number, name in enumerate(names, 1)]


def _unfinished(run: Run, label: str) -> list[str]:
    return [] if run.complete else [f"{label} is incomplete: the cases that failed may not be like the others."]
