import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import multinomial

from experiments.benchmarks.comparisons import wins
from harness.release.intervals import ALPHA, cases_needed, interval


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.floats(-1, 1), min_size=2, max_size=40))
def test_an_interval_holds_its_mean_has_width_and_is_symmetric(gaps):
    value, low, high = interval(np.array(gaps), (-1, 1))
    assert -1 <= low <= value <= high <= 1
    assert high > low
    assert interval(-np.array(gaps), (-1, 1)).low == pytest.approx(-high)


@pytest.mark.parametrize("cases", [2, 5, 6, 10, 25, 60])
def test_the_exact_chance_that_identical_arms_differ_is_at_most_five_percent(cases):
    clear = [
        (up, down, cases - up - down)
        for up in range(cases + 1)
        for down in range(cases + 1 - up)
        if interval(np.repeat([1.0, -1.0, 0.0], [up, down, cases - up - down]), (-1, 1)).sign
    ]
    for flips in (0.02, 0.1, 0.25):
        assert not clear or multinomial.pmf(clear, cases, [flips, flips, 1 - 2 * flips]).sum() <= ALPHA


def test_simulated_identical_arms_seldom_yield_a_winner_and_a_better_one_is_found():
    assert wins(12, repeats=3, trials=200) <= ALPHA
    assert wins(100, gain=0.3, trials=30) >= 0.9


def test_the_cases_needed_do_decide_it():
    cases = cases_needed(size=0.1, variance=0.29, largest_gap=1, alpha=ALPHA)
    gaps = np.random.default_rng(0).choice([1.0, -1.0, 0.0], (400, cases), p=[0.2, 0.1, 0.7])
    assert 0.72 < np.mean([interval(row, (-1, 1)).sign for row in gaps]) < 0.88
