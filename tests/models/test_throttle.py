import asyncio
from contextlib import suppress

import pytest

from harness.config.models import EndpointSettings
from harness.models.backend import Transient
from harness.models.batching import Batcher
from harness.models.throttle import Throttle


async def call(throttle, overloaded=False):
    async def respond():
        await asyncio.sleep(0.001)
        if overloaded:
            raise Transient("slow down", "overloaded")

    with suppress(Transient):
        async with throttle.slot():
            await throttle.watch(respond())


async def test_one_burst_halves_concurrency_once_and_answers_win_it_back():
    throttle = Throttle(EndpointSettings(concurrency=16))
    await asyncio.gather(*(call(throttle, overloaded=True) for _ in range(16)))
    assert throttle.limit == 8
    await asyncio.gather(*(call(throttle) for _ in range(50)))
    assert throttle.limit == 16


async def test_cancelled_waiters_leak_no_slots():
    throttle = Throttle(EndpointSettings(concurrency=1))
    tasks = [asyncio.create_task(call(throttle)) for _ in range(5)]
    await asyncio.sleep(0)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    await asyncio.wait_for(call(throttle), 10)
    assert throttle.answers == 1


@pytest.mark.parametrize(
    ("limits", "share", "wait"),
    [({"requests_per_minute": 1}, 1, 60), ({"tokens_per_minute": 50}, 1, 120), ({"requests_per_minute": 1}, 0.5, 120)],
)
async def test_limits_a_minute_space_the_calls(limits, share, wait):
    throttle, waits = Throttle(EndpointSettings(**limits), share), []

    async def sleep(seconds):
        waits.append(max(0, seconds))

    for _ in range(2):
        await throttle.pace(100, sleep)
    assert waits == pytest.approx([0, wait], abs=10)


def test_retry_after_may_be_a_date_or_nonsense():
    assert Transient.from_http("", 429, {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}).wait > 1e8
    assert Transient.from_http("", 429, {"Retry-After": "soon"}).wait == 0


async def test_a_batcher_fills_batches_and_fails_only_the_bad_item():
    sizes = []

    async def run(items):
        sizes.append(len(items))
        return [ValueError() if item == 3 else item * 2 for item in items]

    batcher = Batcher(run, size=4)
    results = await asyncio.gather(*map(batcher.submit, range(6)), return_exceptions=True)
    assert sizes == [4, 2]
    assert isinstance(results.pop(3), ValueError)
    assert results == [0, 2, 4, 8, 10]
