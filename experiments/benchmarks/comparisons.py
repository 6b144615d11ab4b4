"""How often a sweep names a winner, on simulated arms that sample and whose true rates are known.

python -m experiments.benchmarks.comparisons [TRIALS]
"""

import sys
from itertools import product

import numpy as np

from experiments.benchmarks.gates import SIZES, header, row
from harness.release.winner import Contender, pick_winner

DESIGNS = [(2, 1), (2, 3), (4, 1)]


def arm(rng, chances, repeats):
    failed = (rng.random((len(chances), repeats)) >= chances[:, None]).astype(int).tolist()
    failures = {str(case): tuple(each) for case, each in enumerate(failed)}
    return Contender(failures, lost={}, answers=len(chances) * repeats, varies=True, refuses=False)


def wins(cases, *, arms=2, repeats=1, gain=0.0, trials=1000, seed=0):
    """The share of trials with a winner. With a gain, only a win by the arm that has it counts.

    Each case has a difficulty that all arms share. The mean success rate is 50%, where chance differences are largest.
    """
    rng = np.random.default_rng(seed)
    won = 0
    for _ in range(trials):
        chances = np.tile(rng.beta(2, 2, cases), (arms, 1))
        chances[0] += 2 * gain * (1 - chances[0])
        winner = pick_winner({str(number): arm(rng, own, repeats) for number, own in enumerate(chances)}).winner
        won += winner == "0" if gain else winner is not None
    return won / trials


def main(trials):
    header("True gain, points", "Arms", "Repeats")
    for gain, (arms, repeats) in product((0, 10, 30), DESIGNS):
        row(gain, arms, repeats, *(wins(n, arms=arms, repeats=repeats, gain=gain / 100, trials=trials) for n in SIZES))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
