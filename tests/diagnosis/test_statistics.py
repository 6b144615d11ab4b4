import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.diagnosis.statistics import Count, settled


def running(rng, rate, length):
    hits = 0
    for drawn in range(1, length + 1):
        hits += rng.random() < rate
        yield Count(hits, drawn)


@pytest.mark.parametrize("rate", [0.2, 0.5, 0.8])
def test_equal_rates_are_rarely_told_apart_however_often_one_looks(rate):
    rng = random.Random(1)
    told = sum(any(map(settled, running(rng, rate, 45), running(rng, rate, 45))) for _ in range(600))
    assert told / 600 <= 0.025


def test_the_interval_holds_at_every_look():
    rng = random.Random(2)
    missed = sum(any(not c.rate().low <= 0.4 <= c.rate().high for c in running(rng, 0.4, 40)) for _ in range(400))
    assert missed / 400 <= 0.05


def test_a_clear_contrast_takes_few_samples_and_a_close_one_more():
    assert settled(Count(4, 4), Count(0, 4)) is True
    assert settled(Count(4, 4), Count(2, 2)) is False
    assert settled(Count(2, 4), Count(0, 4)) is None


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 200), st.integers(0, 200))
def test_the_interval_contains_the_share(hits, misses):
    rate = Count(hits, hits + misses).rate()
    assert 0 <= rate.low <= Count(hits, hits + misses).share <= rate.high <= 1
