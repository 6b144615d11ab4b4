"""How often a comparison names a winner and a gate fails, on simulated arms whose true rates are known.

python experiments/benchmarks/comparisons.py [TRIALS]
"""

import sys
from collections import Counter
from itertools import product

import numpy as np
import pandas as pd

from harness.records.release import Fault
from harness.release import ranking, thresholds
from harness.release.faults import Tally

GATE = "unsupported_high"
DESIGNS = [(2, 1), (2, 3), (4, 1)]
SIZES = [8, 30, 100, 300]


def arm(rng, chances, repeats):
    success = rng.binomial(repeats, chances) / repeats
    return pd.DataFrame({"success": success, "answered": 1.0, "right_abstention": np.nan})


def wins(cases, *, arms=2, repeats=1, gain=0.0, trials=1000, seed=0):
    """The share of trials with a winner. With a gain, only a win by the arm that has it counts.

    Each case has a difficulty that all arms share, and a fit to each arm that all its repeats share. The mean success
    rate is 50%, where chance differences are largest.
    """
    rng = np.random.default_rng(seed)
    won = 0
    for _ in range(trials):
        chances = (rng.beta(0.7, 0.7, cases) + rng.beta(0.7, 0.7, (arms, cases))) / 2
        chances[0] += 2 * gain * (1 - chances[0])
        contenders = {str(number): arm(rng, own, repeats) for number, own in enumerate(chances)}
        winner, _ = ranking.decide(contenders, ranking.differences(contenders))
        won += winner == "0" if gain else winner is not None
    return won / trials


def tallies(rng, chances, repeats):
    cases = {}
    for number, bad in enumerate(rng.binomial(repeats, chances)):
        wordings = set(rng.integers(2**31, size=repeats))
        faults = {GATE: [Fault(case=str(number), text="", reason="")] * bad} if bad else {}
        cases[str(number)] = Tally({}, 0, wordings, repeats, items=Counter({GATE: repeats}), faults=faults)
    return cases


def alarms(cases, *, repeats, rise, trials, seed=0):
    """The share of trials in which one gate fails, for a model that samples and whose baseline is 20% faulty."""
    rng = np.random.default_rng(seed)
    failed = 0
    for _ in range(trials):
        chances = rng.beta(0.5, 2, cases)
        before, after = tallies(rng, chances, repeats), tallies(rng, chances + rise / 0.8 * (1 - chances), repeats)
        baseline = thresholds.Baseline(before, excuses=True, varies=thresholds.varies(after, before), gates=1)
        failed += thresholds.decide(GATE, 0, after, baseline).status == "failed"
    return failed / trials


def row(*cells):
    print("|", " | ".join(f"{cell:.1%}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def header(*names):
    print()
    row(*names, *(f"{size} cases" for size in SIZES))
    row(*["---"] * (len(names) + len(SIZES)))


def main(trials):
    header("True gain, points", "Arms", "Repeats")
    for gain, (arms, repeats) in product((0, 10, 30), DESIGNS):
        # Telling 4% from 5% takes more trials than showing the power does.
        draws = trials if gain else 4 * trials
        rates = [wins(size, arms=arms, repeats=repeats, gain=gain / 100, trials=draws) for size in SIZES]
        row(gain, arms, repeats, *rates)
    header("True rise, points", "Repeats")
    for rise, repeats in product((0, 10, 30), (1, 3)):
        row(rise, repeats, *(alarms(size, repeats=repeats, rise=rise / 100, trials=trials) for size in SIZES))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
