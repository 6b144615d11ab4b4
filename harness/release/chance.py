"""Tells a real change on a fixed set of cases from a system's own sampling.

These are permutation tests. If nothing changed, any other split of a case's answers between the two runs was as likely.
Counting those splits, case by case, gives exact p-values that hold however much the cases differ in difficulty.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import compress, count
from typing import NamedTuple, TypeVar

import numpy as np

from harness.release.intervals import ALPHA, Values

Key = TypeVar("Key", bound=Hashable)

STABLE_CASES = 3
"""A stable system is clearly worse once this many more cases got worse than got better."""
_FLIP_SHARE = 0.9
"""The most of the error rate that the test on flips may take. It mostly takes far less, and leaves the rest."""
_CLEAR_Z = 3.0
"""A rise of this many standard errors is found about four times in five."""


class FaultCounts(NamedTuple):
    """One case on one check: the number of faults in each answer of two runs."""

    before: tuple[int, ...]
    now: tuple[int, ...]

    @property
    def rise(self) -> float:
        """How many more faults it has now than before, over as many answers."""
        return sum(self.now) - sum(self.before) * len(self.now) / len(self.before)

    @property
    def flipped(self) -> bool:
        """No answer was faulty, and now every one is."""
        return not any(self.before) and all(self.now)

    @property
    def swapped(self) -> "FaultCounts":
        return FaultCounts(self.now, self.before)


CountsByCase = Mapping[str, FaultCounts]
"""By case id."""


def swapped(checks: Mapping[Key, CountsByCase]) -> dict[Key, CountsByCase]:
    """The same with the runs exchanged, so that "worse" finds what got better."""
    return {check: {case: p.swapped for case, p in pairs.items()} for check, pairs in checks.items()}


def clearly_worse(
    checks: Mapping[Key, CountsByCase], joint: Collection[Key], *, stable: bool, alpha: float = ALPHA
) -> set[Key]:
    """The checks that got worse. With a system that samples and did not change, the chance of any is `alpha` at most.

    The `joint` checks read the same answers, so they are also tested together: a few new faults on each add up.
    """
    varied = {check: _varied(pairs) for check, pairs in checks.items()}
    by_case: dict[str, list[FaultCounts]] = defaultdict(list)
    for check in joint:
        for case, pair in varied[check].items():
            by_case[case].append(pair)
    merged = _varied({case: _any_fault(pairs) for case, pairs in by_case.items()})
    tests = [tuple(pairs.values()) for pairs in (merged, *varied.values())]
    flipped: list[str] = []
    if stable:
        rose_jointly, *rose = (sum(np.sign(pair.rise) for pair in pairs) >= STABLE_CASES for pairs in tests)
    else:
        flipped, spent = _flip_test(merged, alpha)
        rose_jointly, *rose = _rise_tests(tests, alpha - spent)
    worse = set(compress(varied, rose))
    for check in joint:
        pairs = varied[check]
        shares_the_rise = rose_jointly and sum(pair.rise for pair in pairs.values()) > 0
        if shares_the_rise or any(case in pairs and pairs[case].rise > 0 for case in flipped):
            worse.add(check)
    return worse


def repeats_needed(cases: CountsByCase) -> int | None:
    """How many repeats would show a rise that is not yet clear, if it is real. None: nothing hints at one."""
    if not (pairs := _varied(cases).values()):
        return None
    repeats = min(len(pair.now) for pair in pairs)
    if flips := sum(pair.flipped for pair in pairs):
        return next(n for n in count(max(3, repeats + 1)) if math.comb(2 * n, n) ** min(flips, 9) >= 5 / ALPHA)
    rise = _rise(pairs)
    return max(3, repeats + 1, math.ceil(repeats * (_CLEAR_Z / rise.z) ** 2)) if rise.z >= 1 else None


def _varied(pairs: CountsByCase) -> CountsByCase:
    """A case whose answers are all alike says nothing."""
    return {case: pair for case, pair in pairs.items() if len({*pair.before, *pair.now}) > 1}


def _any_fault(pairs: Sequence[FaultCounts]) -> FaultCounts:
    """Which answers have a fault that some other answer to the case lacks."""
    fewest = [min(pair.before + pair.now) for pair in pairs]

    def faulty(by_check: Iterable[tuple[int, ...]]) -> tuple[int, ...]:
        return tuple(int(list(faults) != fewest) for faults in zip(*by_check, strict=True))

    return FaultCounts(faulty(pair.before for pair in pairs), faulty(pair.now for pair in pairs))


def _flip_test(pairs: CountsByCase, alpha: float) -> tuple[list[str], float]:
    """The cases that flipped whole, if they are too many for chance, and how much of `alpha` the test took.

    A case that was wholly mended is left out, or mending many would hide breaking a few. So one that could flip does so
    in one of its splits, less the split that would mend it.
    """
    chances = {
        case: 1 / (math.comb(len(before + now), len(now)) - (len(before) == len(now)))
        for case, (before, now) in pairs.items()
        if sum(before + now) == len(now)
    }
    spent = next(float(p) for p in _tail(chances.values()) if p <= alpha * _FLIP_SHARE)
    flipped = [case for case in chances if pairs[case].flipped]
    p_value = _tail(chance for case, chance in chances.items() if not pairs[case].swapped.flipped)[len(flipped)]
    return flipped if _within(p_value, spent) else [], spent


def _tail(chances: Iterable[float]) -> Values:
    """The chance that at least 0, 1, 2... of some independent events happen, down to one more than there are."""
    return _at_least(reduce(np.convolve, ([1 - chance, chance] for chance in chances), np.ones(1)))


class _Rise(NamedTuple):
    p_value: float
    least: float
    """The smallest p-value that any split could give."""
    z: float


def _rise_tests(columns: Sequence[tuple[FaultCounts, ...]], alpha: float) -> list[bool]:
    """Bonferroni's rule, in Tarone's form: a test that could never pass, or is a copy of another, takes no share."""
    rises = {column: _rise(column) for column in set(columns)}
    tests = next(n for n in count(1) if sum(_within(rise.least, alpha / n) for rise in rises.values()) <= n)
    return [_within(rises[column].p_value, alpha / tests) for column in columns]


def _rise(pairs: Iterable[FaultCounts]) -> _Rise:
    """The test on the total number of faults. With one answer a run and one fault an answer, it is McNemar's."""
    chances, seen = np.ones(1), 0
    for pair, times in Counter(pairs).items():
        fewest, own = _totals(tuple(sorted(pair.before + pair.now)), len(pair.now))
        chances = reduce(np.convolve, [own] * times, chances)
        seen += times * (sum(pair.now) - fewest)
    totals, tail = np.arange(len(chances)), _at_least(chances)
    mean = totals @ chances
    spread = math.sqrt((totals - mean) ** 2 @ chances)
    return _Rise(tail[seen], tail[-2], float(seen - mean) / spread if spread else 0)


@lru_cache(maxsize=4096)
def _totals(faults: tuple[int, ...], size: int) -> tuple[int, Values]:
    """The fewest faults that `size` of these sorted answers can hold, and the chance of each total from there on."""
    fewest, most = sum(faults[:size]), sum(faults[-size:])
    ways = np.zeros((size + 1, most + 1))
    ways[0, 0] = 1
    for each in faults:
        ways[1:, each:] += ways[:-1, : most + 1 - each].copy()
    return fewest, ways[size, fewest:] / ways[size].sum()


def _at_least(chances: Values) -> Values:
    return np.append(chances[::-1].cumsum()[::-1], 0)


def _within(p_value: float, alpha: float) -> bool:
    """A p-value that equals its bound but for rounding is within it."""
    return bool(p_value <= alpha * (1 + 1e-9))
