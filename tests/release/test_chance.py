from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

from experiments.benchmarks.gates import failure_rate
from harness.release.chance import FaultCounts, clearly_worse

ANSWER = st.tuples(st.integers(0, 2), st.integers(0, 1))


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.lists(ANSWER, min_size=4, max_size=4), min_size=2, max_size=3), st.integers(1, 3))
def test_of_all_the_ways_to_deal_the_same_answers_at_most_alpha_look_worse(cases, size):
    def looks_worse(deals):
        checks = {gate: {} for gate in (0, 1)}
        for (number, answers), now, gate in (
            (c, d, g) for c, d in zip(enumerate(cases), deals, strict=True) for g in checks
        ):
            sides = ([a[gate] for at, a in enumerate(answers) if (at in now) == side] for side in (False, True))
            checks[gate][str(number)] = FaultCounts(*map(tuple, sides))
        return bool(clearly_worse(checks, [0, 1], stable=False, alpha=0.1))

    verdicts = [looks_worse(deals) for deals in product(combinations(range(4), size), repeat=len(cases))]
    assert sum(verdicts) <= 0.1 * len(verdicts) + 1e-9


@pytest.mark.parametrize(("broken", "mended"), [(4, 0), (5, 0), (6, 1), (7, 1), (12, 4), (12, 5)])
def test_with_one_repeat_it_is_mcnemars_test(broken, mended):
    pairs = dict(
        enumerate(
            [FaultCounts((0,), (1,))] * broken + [FaultCounts((1,), (0,))] * mended + [FaultCounts((0,), (0,))] * 50
        )
    )
    expected = binomtest(broken, broken + mended, alternative="greater").pvalue <= 0.05
    assert bool(clearly_worse({"gate": pairs}, ["gate"], stable=False)) == expected


def test_mending_many_cases_does_not_hide_breaking_three():
    right, wrong = (0, 0, 0), (1, 1, 1)
    pairs = dict(enumerate([FaultCounts(right, wrong)] * 3 + [FaultCounts(wrong, right)] * 40))
    assert clearly_worse({"gate": pairs}, ["gate"], stable=False) == {"gate"}


def test_a_fault_that_a_case_always_has_does_not_hide_a_new_one():
    known = dict.fromkeys("abc", FaultCounts((1, 1, 1), (1, 1, 1)))
    new = {gate: {gate: FaultCounts((0, 0, 0), (1, 1, 1))} for gate in "abc"}
    assert clearly_worse({"known": known, **new}, ["known", *new], stable=False) == set(new)


@pytest.mark.parametrize(("size", "repeats", "rate"), [(8, 1, 0.2), (50, 1, 0.02), (30, 3, 0.05)])
def test_an_unchanged_system_seldom_fails(size, repeats, rate):
    assert failure_rate(size, repeats, rate, "spread", trials=100) <= 0.05


def test_three_broken_cases_fail_among_many_that_err_by_chance():
    assert failure_rate(100, 3, 0.05, "spread", trials=20, flips=3) >= 0.9
