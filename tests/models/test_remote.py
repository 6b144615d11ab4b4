import asyncio
import random
import socket
import threading
import time
from collections import Counter
from contextlib import asynccontextmanager
from itertools import count

import pytest

from harness.config.models import BudgetSettings, GeneratorSettings
from harness.models import caller
from harness.models.hub import Models
from harness.records.call import Request
from harness.records.errors import InputError, RunStopped
from harness.records.prompt import Message
from tests.server import Choice, Raw, Server, error

KEY = "planted-0123456789abcdef"


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(caller.random, "uniform", lambda *_: 0.01)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)


def ask(text="q", **fields):
    return Request(messages=[Message(role="user", content=text)], **fields)


@asynccontextmanager
async def model(script=lambda request: "ok", budget=None, latency=0.0, choices=128, **settings):
    models = Models(BudgetSettings(**budget or {}))
    with Server(script, latency, choices) as server:
        settings = {"model": "openai/gpt-4o-mini", "api_base": server.url, **settings}
        try:
            yield models.generator(GeneratorSettings(**settings), None), server
        finally:
            await models.close()


async def test_repeats_share_a_call_and_are_asked_once():
    numbers = count()
    async with model(lambda request: str(next(numbers)), temperature=0.7) as (generator, server):
        first, second = await asyncio.gather(generator.generate(ask(), [0, 1, 2]), generator.generate(ask(), [2, 1]))
        (later,) = await generator.generate(ask(), [3])
    assert [reply.text for reply in [*first, *second, later]] == ["0", "1", "2", "2", "1", "3"]
    assert [(r.get("n"), r["seed"], r["temperature"]) for r in server.requests] == [(3, 0, 0.7), (None, 3, 0.7)]
    assert sum(reply.usage.prompt_tokens for reply in [*first, later]) == server.prompt_tokens
    assert sum(reply.usage.calls for reply in first) == 1
    assert later.usage.cost > 0


@pytest.mark.parametrize("refusal", [None, "'n' must be 1", "Only one completion choice is allowed"])
async def test_a_provider_without_n_still_gives_real_samples(refusal):
    def script(request):
        return error(400, refusal) if refusal and request.get("n") else str(request["seed"])

    async with model(script, choices=1) as (generator, server):
        assert [reply.text for reply in await generator.generate(ask(), [0, 1, 2])] == ["0", "1", "2"]
        await generator.generate(ask("another"), [0, 1])
    assert sum("n" in request for request in server.requests) == 1


async def test_seed_and_json_mode_are_dropped_only_when_refused():
    def script(request):
        return error(400, "Unknown parameter: seed") if "seed" in request else "{}"

    async with model(script) as (generator, server):
        for text in "ab":
            assert (await generator.generate(ask(text, json_reply=True)))[0].text == "{}"
    assert [("seed" in r, "response_format" in r) for r in server.requests] == [(True, True), *[(False, True)] * 2]


@pytest.mark.parametrize(
    ("response", "status"),
    [
        (Choice("half", "length"), "cut_off"),
        (Choice(None, "content_filter"), "filtered"),
        (Choice(None), "failed"),
        (Choice(""), "ok"),
        (error(400, "This model's maximum context length is 8192 tokens", "context_length_exceeded"), "too_long"),
        (error(400, "the request exceeds the available context size"), "too_long"),
        (error(400, "Your request was rejected by our safety system", "content_policy_violation"), "filtered"),
        (error(400, "bad request"), "failed"),
        (error(500), "failed"),
        (Raw(200, {"choices": []}), "failed"),
        (Raw(200, b"<html>Sign in</html>"), "failed"),
    ],
)
async def test_an_unusual_reply_is_recorded_as_what_it_is(response, status):
    async with model(lambda request: response, retries=1) as (generator, server):
        (reply,) = await generator.generate(ask())
    assert reply.status == status
    assert bool(reply.error) == (status != "ok")
    assert len(server.requests) <= 2


@pytest.mark.parametrize(
    ("response", "words"),
    [
        (error(401, f"Incorrect API key provided: {KEY}"), "Check OPENAI_API_KEY"),
        (error(429, "You exceeded your current quota", "insufficient_quota"), "quota .* is spent"),
        (error(402, "pay"), "quota .* is spent"),
        (error(404, "The model does not exist"), "not found"),
        (error(429, retry_after=3600), "wait 3600 s"),
        (error(400, "Unsupported value: 'temperature' does not support 0.2"), "does not take temperature=0.2"),
    ],
)
async def test_a_hopeless_endpoint_stops_the_run_without_retries(response, words):
    async with model(lambda request: response, concurrency=2, temperature=0.2) as (generator, server):
        errors = await asyncio.gather(*(generator.generate(ask(str(n))) for n in range(30)), return_exceptions=True)
    assert len(server.requests) <= 4
    for raised in errors:
        with pytest.raises(RunStopped, match=words):
            raise raised
        assert KEY not in str(raised)


async def test_a_dead_endpoint_is_named_without_its_credentials():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}/v1"
        async with model(api_base=f"http://user:hunter22@{address}") as (generator, _):
            with pytest.raises(RunStopped, match=f"{address} cannot be reached") as raised:
                await generator.generate(ask())
    assert "hunter22" not in str(raised.value)


async def test_an_endpoint_that_fails_everything_stops_the_run():
    async with model(lambda request: error(500), retries=0) as (generator, server):
        with pytest.raises(RunStopped, match="in a row"):
            await asyncio.gather(*(generator.generate(ask(str(n))) for n in range(200)))
    assert len(server.requests) < 100


async def test_a_missing_key_names_its_variable_before_anything_is_sent(monkeypatch):
    async with model(api_key_env="MY_GATEWAY_KEY") as (generator, server):
        with pytest.raises(RunStopped, match="MY_GATEWAY_KEY"):
            await generator.generate(ask())
    assert not server.requests
    monkeypatch.setenv("MY_GATEWAY_KEY", "another")
    async with model(api_key_env="MY_GATEWAY_KEY", headers={"X-Team": "a"}) as (generator, server):
        await generator.generate(ask())
    assert server.requests[0]["headers"].items() >= {"authorization": "Bearer another", "x-team": "a"}.items()


async def test_flaky_requests_lose_nothing():
    faults = random.Random(0)

    def script(request):
        return faults.choice([error(429), error(500), Raw(None)]) if faults.random() < 0.2 else request["prompt"]

    async with model(script) as (generator, _):
        replies = await asyncio.gather(*(generator.generate(ask(str(n))) for n in range(100)))
    assert [reply.text for (reply,) in replies] == [str(n) for n in range(100)]


async def test_retry_after_is_the_least_wait(monkeypatch):
    waits, tries = [], count()

    async def sleep(self, seconds):
        waits.append(seconds)

    monkeypatch.setattr(caller.Session, "sleep", sleep)
    async with model(lambda request: "ok" if next(tries) else error(429, retry_after=7)) as (generator, _):
        assert (await generator.generate(ask()))[0].text == "ok"
    assert waits == [7]


async def test_waiting_in_our_queue_or_the_servers_is_no_timeout():
    one_at_a_time = threading.Lock()

    def script(request):
        with one_at_a_time:
            time.sleep(0.1)
        return "ok"

    async with model(script, timeout=1, concurrency=14, retries=0) as (generator, server):
        replies = await asyncio.gather(*(generator.generate(ask(str(n))) for n in range(18)))
    assert Counter(reply.status for (reply,) in replies) == {"ok": 18}
    assert server.peak <= 14


async def test_a_silent_server_times_out():
    async with model(latency=1, timeout=0.1, retries=0) as (generator, _):
        assert "no reply within" in (await generator.generate(ask()))[0].error


async def test_an_unknown_price_is_not_free_and_cannot_be_capped():
    async with model(model="my-own-model") as (generator, server):
        assert (await generator.generate(ask()))[0].usage.cost is None
    assert server.requests[0]["model"] == "my-own-model"
    async with model(model="openai/my-own-model", budget={"max_cost": 1}) as (generator, server):
        with pytest.raises(InputError, match="input_price"):
            await generator.generate(ask())
    assert not server.requests


@pytest.mark.parametrize(("budget", "calls"), [({"max_calls": 5}, 5), ({"max_cost": 9.5}, 4)])
async def test_a_cap_holds_under_concurrency(budget, calls):
    prices = {"input_price": 0, "output_price": 1e6, "max_tokens": 2}
    async with model(lambda request: "four", budget, **prices) as (generator, server):
        outcomes = await asyncio.gather(*(generator.generate(ask(str(n))) for n in range(30)), return_exceptions=True)
    assert len(server.requests) == calls == sum(not isinstance(outcome, RunStopped) for outcome in outcomes)
