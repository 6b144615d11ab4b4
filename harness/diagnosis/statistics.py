"""Rates and contrasts that stay valid however long sampling goes on, and whenever it stops."""

import math
from functools import lru_cache
from typing import NamedTuple

from harness.records.diagnosis import Rate

THRESHOLD = 80.0
"""By Ville's inequality, equal rates ever reach this e-value with probability at most 1/80."""

# What a real effect tends to look like, as (weight, rate in replay, rate under the change).
_EFFECTS = ((0.45, 0.97, 0.01), (0.2, 0.75, 0.02), (0.1, 0.5, 0.01), (0.15, 0.3, 0.005), (0.1, 0.95, 0.3))
_MOST_AT_ONCE = 12


class Count(NamedTuple):
    """Samples that showed a fault, of those where that could be decided."""

    hits: int
    of: int
    undecided: int = 0

    def __str__(self) -> str:
        return f"{self.hits} of {self.of} answer{'s' * (self.of != 1)}"

    @property
    def share(self) -> float:
        """The observed rate."""
        return self.hits / self.of if self.of else 0.0

    def rate(self) -> Rate:
        """The count with its 95% interval."""
        low, high = _interval(self.hits, self.of)
        return Rate(count=self.hits, of=self.of, undecided=self.undecided, low=low, high=high)


def e_value(replay: Count, changed: Count) -> float:
    """Evidence that a change lowers the rate: a mixture of effects against the best common rate."""
    common = _log_likelihood(replay.hits + changed.hits, replay.of + changed.of)
    return sum(
        weight
        * math.exp(
            min(700.0, _log_likelihood(*replay[:2], high) + _log_likelihood(*changed[:2], low) - common),
        )
        for weight, high, low in _EFFECTS
    )


def settled(replay: Count, changed: Count) -> bool | None:
    """True if the change removes the fault, False if the fault stays, None if more samples are needed."""
    if changed.share <= replay.share / 2 and e_value(replay, changed) >= THRESHOLD:
        return True
    if changed.hits >= 2 and changed.share >= replay.share * (2 / 3 if changed.hits < 6 else 1 / 2):
        return False
    return None


def samples_to_settle(replay: Count, changed: Count) -> tuple[int, int]:
    """The fewest further replays and changed answers that settle a contrast, if the rates hold. At least one is."""
    if changed.hits and changed.share >= replay.share * 2 / 3:
        return 0, 1
    rate = replay.hits / (replay.of + 0.5)  # Rather too many samples than another round.
    for total in range(1, _MOST_AT_ONCE + 1):
        for replays in range(total + 1):
            later = Count(replay.hits + int(rate * replays + 0.3), replay.of + replays)
            if settled(later, Count(changed.hits, changed.of + total - replays)):
                return replays, total - replays
    return _MOST_AT_ONCE // 2, _MOST_AT_ONCE // 2


def patience(replay: Count, miss: float) -> int:
    """How many clean samples in a row it takes before a fault at replay's rate would have shown."""
    return min(16, math.ceil(math.log(miss) / math.log(1 - (replay.hits + 1) / (replay.of + 2))))


def _log_likelihood(hits: int, of: int, rate: float | None = None) -> float:
    rate = hits / max(of, 1) if rate is None else rate
    return (hits * math.log(rate) if hits else 0.0) + ((of - hits) * math.log1p(-rate) if of > hits else 0.0)


@lru_cache(maxsize=4096)
def _interval(hits: int, of: int) -> tuple[float, float]:
    """Robbins's confidence sequence: the rates whose likelihood is at least 5% of a Jeffreys mixture's."""
    from scipy.optimize import brentq

    mixture = math.lgamma(hits + 0.5) + math.lgamma(of - hits + 0.5) - math.lgamma(of + 1) - math.log(math.pi)

    def excess(rate: float) -> float:
        return _log_likelihood(hits, of, rate) - mixture - math.log(0.05)

    edge = 1e-12
    middle = min(max(hits / max(of, 1), edge), 1 - edge)
    low = brentq(excess, edge, middle) if hits else 0.0
    high = brentq(excess, middle, 1 - edge) if hits < of else 1.0
    return round(low, 4), round(high, 4)
