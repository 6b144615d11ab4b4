"""Turns a backend into a generator: each call is asked once, within limits, retried and stored."""

import asyncio
import hashlib
import random
import time
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from typing import Any, TypeVar
from uuid import uuid4

from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type

from harness.config.models import EndpointSettings
from harness.config.secrets import remember, scrub, scrubbed
from harness.models.backend import (
    TYPICAL_REPLY_TOKENS,
    Backend,
    Transient,
    prompt_tokens,
    rough_tokens,
    timed,
    unanswered,
)
from harness.models.budget import CallPrice
from harness.models.journal import Entry, Journal, Role
from harness.models.secrets import address_digest
from harness.models.throttle import Throttle
from harness.records.call import Reply, Request
from harness.records.errors import InputError, RunStopped

Result = TypeVar("Result")

AGAIN = "-again-"
"""Marks the key of a call that was made only to see whether a stored reply still holds."""
_LONGEST_RETRY_AFTER = 300
_MOST_LOST_CALLS = 32


class Session:
    """The calls that one process has under way."""

    def __init__(self, journal: Journal, capped: bool) -> None:
        self.journal, self.capped = journal, capped
        self.owner = uuid4().hex
        self.tasks: set[asyncio.Task[Any]] = set()
        self.stopped: str | None = None
        self._stop_error = RunStopped
        self._stop = asyncio.Event()

    async def finish(self, call: Coroutine[Any, Any, Result]) -> Result:
        """Run a call to its end even if whoever wanted it is cancelled, since it is paid for."""
        task = asyncio.create_task(call)
        self.tasks.add(task)
        task.add_done_callback(self._forget)
        await asyncio.wait([task])
        return task.result()

    def halt(self, reason: str, kind: type[RunStopped] = RunStopped) -> None:
        """Send nothing more. The first reason stands."""
        if not self.stopped:
            self.stopped, self._stop_error = reason, kind
        self._stop.set()

    def check(self) -> None:
        if self.stopped:
            raise self._stop_error(self.stopped) from None

    async def sleep(self, seconds: float) -> None:
        """A wait that ends early when the run stops."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stop.wait(), seconds)

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self.tasks.discard(task)
        if not task.cancelled():
            task.exception()  # Nobody may be waiting any more, and asyncio would print it.


class Caller:
    """The one implementation of `Generator`."""

    def __init__(
        self, backend: Backend, settings: EndpointSettings, role: Role, throttle: Throttle, session: Session
    ) -> None:
        self.backend = backend
        self.spec, self.deterministic, self.reads_prompt = backend.spec, backend.deterministic, backend.reads_prompt
        self._settings, self._role, self._throttle, self._session = settings, role, throttle, session
        self._identity = f"{role} {self.spec.model_dump_json()} {address_digest(settings)}"
        remember(settings.model_dump())

    async def generate(self, request: Request, repeats: Sequence[int] = (0,)) -> list[Reply]:
        if self.reads_prompt:
            request = Request(messages=request.messages, max_tokens=request.max_tokens, json_reply=request.json_reply)
        else:
            request = Request(messages=(), query=request.query, passages=request.passages, history=request.history)
        digest = self.digest(request)
        numbers = [0 if self.deterministic else repeat for repeat in repeats]
        keys = {number: f"{digest}-{number}" for number in numbers}
        replies = await self._session.finish(self._obtain(request, keys))
        return [replies[keys[number]] for number in numbers]

    async def ask_again(self, request: Request, repeat: int) -> Reply:
        """A new reply to a request as it was stored."""
        key = f"{self.digest(request)}-{repeat}{AGAIN}{uuid4().hex[:8]}"
        return (await self._session.finish(self._obtain(request, {repeat: key})))[key]

    def digest(self, request: Request) -> str:
        """What the keys of this caller's replies to a request start with."""
        return hashlib.sha256((self._identity + request.model_dump_json()).encode()).hexdigest()[:24]

    async def _obtain(self, request: Request, keys: dict[int, str]) -> dict[str, Reply]:
        session = self._session
        replies = await session.journal.claim(list(keys.values()), session.owner)
        try:
            while missing := [(repeat, key) for repeat, key in keys.items() if key not in replies]:
                size = self.backend.choices
                calls = [self._call(request, dict(missing[at : at + size])) for at in range(0, len(missing), size)]
                for outcome in await asyncio.gather(*calls, return_exceptions=True):
                    if isinstance(outcome, BaseException):
                        raise outcome
                    replies |= outcome
        except BaseException:
            await session.journal.release(session.owner, list(keys.values()))
            raise
        return replies

    async def _call(self, request: Request, keys: dict[int, str]) -> dict[str, Reply]:
        try:
            replies = await self._with_retries(request, keys)
            answered = zip(keys.items(), replies, strict=False)  # The other repeats are asked in a later call.
            entries = [self._entry(request, repeat, key, reply) for (repeat, key), reply in answered]
            await self._session.journal.record(entries)
        except RunStopped as error:
            self._session.halt(_clean(str(error)), type(error))
            self._session.check()
        return {entry.key: entry.reply for entry in entries}

    def _entry(self, request: Request, repeat: int, key: str, reply: Reply) -> Entry:
        unmetered = self._session.capped and reply.usage.cost is None
        sent = prompt_tokens(request) * reply.usage.calls if unmetered else 0
        entry = Entry(
            key=key,
            role=self._role,
            model=self.spec.name,
            repeat=repeat,
            request=request,
            reply=reply.model_copy(update={"key": key, "error": reply.error and _clean(reply.error)}),
            estimated_cost=self._price(sent, rough_tokens(reply.text)) if unmetered else None,
        )
        return scrubbed(entry)

    async def _with_retries(self, request: Request, keys: dict[int, str]) -> list[Reply]:
        throttle, answers_before = self._throttle, self._throttle.answers
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(Transient),
            stop=self._give_up,
            wait=_pause,
            sleep=self._session.sleep,
            reraise=True,
        )
        try:
            return await retrying(self._attempt, request, keys)
        except Transient as error:
            if throttle.answers == answers_before:
                throttle.lost += 1
            where = f"The {self._role} {self.spec.name} at {self.backend.destination}"
            if error.kind == "unreachable":
                raise RunStopped(f"{where} cannot be reached. Check the address and the server. ({error})") from None
            if error.wait > _LONGEST_RETRY_AFTER:
                raise RunStopped(f"{where} asks us to wait {error.wait:.0f} s. ({error})") from None
            if throttle.lost >= _MOST_LOST_CALLS:
                raise RunStopped(f"{where} has failed {throttle.lost} calls in a row. ({error})") from None
            return unanswered("failed", str(error), len(keys))

    def _give_up(self, state: RetryCallState) -> bool:
        error, retries = _error(state), self._settings.retries
        if error.kind == "timeout" or (error.kind == "unreachable" and not self._throttle.answers):
            retries = min(retries, 2)
        return state.attempt_number > retries or error.wait > _LONGEST_RETRY_AFTER

    async def _attempt(self, request: Request, keys: dict[int, str]) -> list[Reply]:
        backend, session, throttle = self.backend, self._session, self._throttle
        session.check()
        backend.prepare()
        repeats, key = list(keys), next(iter(keys.values()))
        sent, max_tokens = prompt_tokens(request), request.max_tokens or self.spec.max_tokens
        costs_money = session.capped and self._price(sent, 1) > 0
        await session.journal.admit(key)
        if backend.queues_itself:
            return await backend.ask(request, repeats)
        async with throttle.slot():
            session.check()
            if costs_money:  # Only now, so that the call is priced by every reply that came while it queued.
                model = f"{self._role} {self.spec.name}"
                price = CallPrice(model, self._price(sent, 0), self._price(0, 1), len(repeats), max_tokens)
                repeats = repeats[: await session.journal.reserve(key, price)]
            await throttle.pace(sent + len(repeats) * (max_tokens or TYPICAL_REPLY_TOKENS), session.sleep)
            session.check()
            began = time.monotonic()
            try:
                replies = await throttle.watch(backend.ask(request, repeats))
            except Transient as error:
                await session.journal.refund(key, error.kind == "timeout")
                raise
        return timed(replies, time.monotonic() - began)

    def _price(self, sent: int, made: int) -> float:
        if (cost := self.backend.price(sent, made)) is None:
            raise InputError(
                f"budget.max_cost cannot be kept, because the price of {self.spec.name} is unknown. "
                f"Set its input_price and output_price (dollars for a million tokens), or use budget.max_calls."
            )
        return cost


def _clean(message: str) -> str:
    return scrub(message)[:1000]


def _error(state: RetryCallState) -> Transient:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, Transient)
    return error


def _pause(state: RetryCallState) -> float:
    """Seven retries outlast a rate limit's minute, but spend only seconds on a request that always fails."""
    error = _error(state)
    first, longest = (0.6, 40.0) if error.kind == "overloaded" and not error.wait else (0.2, 2.0)
    return max(error.wait, min(longest, first * 2.0 ** min(state.attempt_number - 1, 10)) * random.uniform(0.8, 1.2))
