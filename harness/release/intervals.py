"""Intervals for a mean over cases. Each case gives one value, so its repeats and claims never count as independent.

A plain t interval has no width when every case agrees, and is too narrow for a few cases. So two imaginary cases
join the real ones, one at each extreme: Bonett and Price's adjustment for paired proportions, applied to case means.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
from scipy.special import ndtri, stdtrit

Values = npt.NDArray[np.float64]
ALPHA = 0.05
POWER = 0.8


class Interval(NamedTuple):
    """One case gives no bounds."""

    value: float
    low: float | None
    high: float | None

    @property
    def sign(self) -> int:
        """1 or -1 when the interval lies on one side of zero, else 0."""
        if self.low is None or self.high is None:
            return 0
        return (self.low > 0) - (self.high < 0)


def interval(values: Values, extremes: tuple[float, float], alpha: float = ALPHA) -> Interval:
    """The mean of one or more values that lie between the extremes, with two-sided bounds."""
    mean = float(values.mean())
    if len(values) < 2:
        return Interval(mean, None, None)
    padded = np.append(values, extremes)
    margin = stdtrit(len(values) - 1, 1 - alpha / 2) * padded.std(ddof=1) / np.sqrt(len(padded))
    low, high = np.clip([padded.mean() - margin, padded.mean() + margin], *extremes)
    return Interval(mean, float(low), float(high))


def cases_needed(size: float, variance: float, largest_gap: float, alpha: float) -> int | None:
    """About how many cases make a difference of this size clear 4 times in 5. None: over ten million."""
    cases, critical = _candidates(alpha)
    mean = size * cases / (cases + 2)
    spread = (cases * (variance + size**2) + 2 * largest_gap**2 - (cases + 2) * mean**2) / (cases + 1)
    margin = critical * np.sqrt(spread / (cases + 2))
    enough = cases[mean > margin + ndtri(POWER) * np.sqrt(variance * cases) / (cases + 2)]
    return int(float(f"{enough[0]:.2g}")) if len(enough) else None


@lru_cache(maxsize=8)
def _candidates(alpha: float) -> tuple[Values, Values]:
    cases = np.unique(np.geomspace(2, 1e7, 600).round())
    return cases, stdtrit(cases - 1, 1 - alpha / 2)
