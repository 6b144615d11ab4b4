import asyncio
import time
from itertools import count

import pytest

from harness.config.models import BudgetSettings, GeneratorSettings
from harness.models.hub import Models
from harness.models.journal import Journal
from harness.records.call import Request
from harness.records.errors import RunStopped
from tests.server import Raw, Server, error

CAP, OUTPUT_PRICE = 0.25, 10
HELD_BACK = 4096 * OUTPUT_PRICE / 1e6
LONG = "word" * 2000


async def spend(server, cap=CAP, calls=None, repeats=(0,), requests=200, **settings):
    """What the provider would bill, once every request was tried."""
    budget = BudgetSettings(max_cost=cap)
    journal = Journal(budget, calls)
    models = Models(budget, journal)
    prices = {"input_price": 0, "output_price": OUTPUT_PRICE}
    generator = models.generator(GeneratorSettings(model="openai/x", api_base=server.url, **prices, **settings), None)
    asked = (Request(messages=[{"role": "user", "content": str(number)}]) for number in range(requests))
    outcomes = await asyncio.gather(*(generator.generate(each, repeats) for each in asked), return_exceptions=True)
    await models.close()
    await journal.close()
    assert all(isinstance(outcome, list | RunStopped) for outcome in outcomes)
    return server.completion_tokens * OUTPUT_PRICE / 1e6


@pytest.mark.parametrize(("short_replies", "repeats"), [(0, [0]), (0, range(8)), (40, [0])])
async def test_long_replies_keep_to_the_cap_and_the_decoding_is_left_alone(short_replies, repeats):
    numbers = count()
    with Server(lambda request: "ok" if next(numbers) < short_replies else LONG, latency=0.01) as server:
        assert CAP - HELD_BACK <= await spend(server, repeats=repeats, concurrency=64) <= CAP
    assert not any("max_tokens" in request or "max_completion_tokens" in request for request in server.requests)


@pytest.mark.parametrize("max_tokens", [None, 4000])
async def test_the_last_call_keeps_to_the_cap_though_its_reply_is_the_longest_yet(max_tokens):
    def reply(request):
        nearly_spent = server.completion_tokens * OUTPUT_PRICE / 1e6 > CAP - 0.02
        return LONG * 2 if nearly_spent else "word" * 200

    with Server(reply) as server:
        assert await spend(server, max_tokens=max_tokens) <= CAP


async def test_a_first_reply_of_any_length_goes_alone():
    with Server(lambda request: LONG * 10, latency=0.01) as server:
        assert await spend(server) <= CAP


async def test_calls_go_together_far_from_the_cap():
    with Server(latency=0.05) as server:
        await spend(server, cap=100, requests=40)
    assert (len(server.requests), server.peak > 4) == (40, True)


async def test_a_resumed_run_knows_what_was_spent_and_how_long_replies_are(tmp_path):
    with Server(lambda request: LONG) as server:
        first = await spend(server, calls=tmp_path / "calls.jsonl")
        assert await spend(server, calls=tmp_path / "calls.jsonl") == first


async def test_replies_that_report_no_usage_are_counted_by_their_length(tmp_path):
    body = {"choices": [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": LONG}}]}
    with Server(lambda request: Raw(200, body)) as server:
        for _ in range(2):
            await spend(server, calls=tmp_path / "calls.jsonl")
    assert len(server.requests) == 11


async def test_retries_neither_stall_the_queue_nor_cost_anything():
    numbers = count()
    with Server(lambda request: error(500) if next(numbers) % 3 == 0 else LONG) as server:
        assert CAP - HELD_BACK <= await spend(server, concurrency=2) <= CAP


async def test_a_call_that_times_out_counts_as_paid_for():
    with Server(lambda request: time.sleep(0.3) or LONG) as server:
        await spend(server, requests=30, timeout=0.1, max_tokens=10_000)
        assert len(server.requests) <= 2
