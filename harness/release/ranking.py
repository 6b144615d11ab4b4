"""Scores, paired differences and trends: what each arm's metrics by case say of new questions."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Literal

import numpy as np
import pandas as pd

from harness.records.release import Difference, Score, Trend
from harness.release.intervals import ALPHA, Values, cases_needed, interval
from harness.release.measures import AMOUNTS, LOWER_IS_BETTER, METRICS

MetricsByArm = Mapping[str, pd.DataFrame]
"""For each arm or run, one row a case, indexed by its id, and one column a metric."""

DECISIVE = "success"
_WORTH_FINDING = 0.05


def scores(arms: MetricsByArm) -> Iterator[Score]:
    """Each arm's mean on each metric that it has."""
    for name, table in arms.items():
        for metric in METRICS:
            values = _values(table[metric].dropna())
            if len(values):
                value, low, high = interval(values, (0, values.max() if metric in AMOUNTS else 1))
                yield Score(name=name, metric=metric, value=value, low=low, high=high, cases=len(values))


def differences(arms: MetricsByArm) -> list[Difference]:
    """Every pair on every metric. Identical arms show any clear difference at most 5% of the time."""
    paired = []
    for a, b in combinations(arms, 2):
        gaps = arms[b] - arms[a]
        for metric, column in zip(gaps.columns, _values(gaps).T, strict=True):
            if len(known := column[~np.isnan(column)]):
                paired.append((metric, a, b, known))
    alphas = _alphas([metric for metric, *_ in paired])
    return [_difference(metric, a, b, known, alphas[metric]) for metric, a, b, known in paired]


def trends(arms: MetricsByArm) -> list[Trend]:
    """Each metric over runs in the order given. The direction is that of the mean of each case's own slope."""
    series = {
        metric: _values(pd.concat([table[metric] for table in arms.values()], axis=1).dropna()) for metric in METRICS
    }
    series = {metric: values for metric, values in series.items() if len(values)}
    steps = np.arange(len(arms)) - (len(arms) - 1) / 2
    alphas = _alphas(list(series))
    found = []
    for metric, values in series.items():
        # Scaled so that, like a difference of shares, a slope lies between -1 and 1.
        slopes = (values @ steps / steps[steps > 0].sum()).round(12)
        largest = _largest_gap(metric, slopes)
        gain = interval(slopes, (-largest, largest), alphas[metric]).sign * _good_sign(metric)
        direction: Literal["improving", "worsening", "no clear trend"]
        direction = "improving" if gain > 0 else "worsening" if gain < 0 else "no clear trend"
        means = tuple(values.mean(axis=0).tolist())
        found.append(Trend(metric=metric, names=tuple(arms), values=means, cases=len(values), direction=direction))
    return found


def _alphas(tested: Sequence[str]) -> dict[str, float]:
    """Bonferroni's correction, weighted: the decisive metric takes most of the error rate."""
    decisive = tested.count(DECISIVE)
    return {
        metric: ALPHA * (0.8 / decisive if metric == DECISIVE else 0.2 / (len(tested) - decisive)) for metric in tested
    }


def _difference(metric: str, a: str, b: str, gaps: Values, alpha: float) -> Difference:
    largest = _largest_gap(metric, gaps)
    value, low, high = found = interval(gaps, (-largest, largest), alpha)
    better = {1: b, -1: a, 0: None}[found.sign * _good_sign(metric)]
    bounds = "" if low is None or high is None else f", from {_amount(metric, low)} to {_amount(metric, high)}"
    label = metric.replace("_", " ")
    paired = f"{len(gaps)} paired case{'s' * (len(gaps) != 1)}"
    figures = f"{_amount(metric, value)}{'' if metric in AMOUNTS else ' points'}{bounds}, on {paired}"
    needed = None
    if better:
        summary = f"{b} is {'better' if better == b else 'worse'} than {a} on {label}: {figures}."
    else:
        needed, advice = _to_decide(metric, gaps, alpha)
        summary = f"{b} against {a}: no clear difference in {label} ({figures}).{advice}"
    fields = {"cases": len(gaps), "value": value, "low": low, "high": high, "cases_needed": needed}
    return Difference.model_validate({"metric": metric, "a": a, "b": b, "better": better, "summary": summary, **fields})


def _to_decide(metric: str, gaps: Values, alpha: float) -> tuple[int | None, str]:
    size, variance = abs(round(float(gaps.mean()), 12)), float(gaps.var())
    if size:
        needed = cases_needed(size, variance, _largest_gap(metric, gaps), alpha)
        needed = needed and max(needed, len(gaps) + 1)
        return needed, f" About {needed:,} cases would decide it." if needed else ""
    if metric in AMOUNTS:
        return None, ""
    needed = cases_needed(_WORTH_FINDING, max(variance, _WORTH_FINDING * (1 - _WORTH_FINDING)), 1, alpha)
    if needed and needed > len(gaps):
        return needed, f" About {needed:,} cases would show a difference of {_WORTH_FINDING * 100:.0f} points."
    return None, ""


def _largest_gap(metric: str, gaps: Values) -> float:
    return float(np.abs(gaps).max()) if metric in AMOUNTS else 1.0


def _good_sign(metric: str) -> int:
    return -1 if metric in LOWER_IS_BETTER else 1


def _amount(metric: str, value: float) -> str:
    return f"{value:+.4g}" if metric in AMOUNTS else f"{value * 100:+.1f}"


def _values(column: "pd.Series[float] | pd.DataFrame") -> Values:
    return np.asarray(column.to_numpy(dtype=float), dtype=np.float64)
