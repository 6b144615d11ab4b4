import asyncio

import pytest

from harness.models.memo import Memo


@pytest.fixture
def calls():
    return []


@pytest.fixture
def double(calls):
    async def double(number):
        calls.append(number)
        await asyncio.sleep(0.001)
        return 2 / (1 / number)

    return double


async def test_calls_at_once_are_shared_even_if_no_result_is_kept(double, calls):
    once = Memo(remembered=0)
    assert await asyncio.gather(once(double, 1), once(double, 2), once(double, 1)) == [2, 4, 2]
    await once(double, 1)
    assert calls == [1, 2, 1]


async def test_the_result_that_was_used_longest_ago_is_forgotten(double, calls):
    once = Memo(remembered=2)
    for number in (1, 2, 1, 4, 1, 2):
        assert await once(double, number) == 2 * number
    assert calls == [1, 2, 4, 2]


async def test_a_failure_is_not_kept(double, calls):
    once = Memo()
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            await once(double, 0)
    assert calls == [0, 0]


async def test_a_cancelled_caller_leaves_the_result_to_the_others(double, calls):
    once = Memo()
    first, second = (asyncio.create_task(once(double, 1)) for _ in range(2))
    await asyncio.sleep(0)
    first.cancel()
    assert (await second, calls) == (2, [1])
