"""Keeps calls to one endpoint within what it can take."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from harness.config.models import EndpointSettings
from harness.models.backend import Transient

Result = TypeVar("Result")


class Throttle:
    """Halves concurrency when the endpoint is overloaded, and wins it back with each answer.

    `share` is this process's part of the configured limits.
    """

    def __init__(self, settings: EndpointSettings, share: float = 1.0) -> None:
        self._settings, self._share = settings, share
        self._most = max(1, int(settings.concurrency * share))
        self._queue: deque[asyncio.Future[None]] = deque()
        self._pace = asyncio.Lock()
        self._active = 0
        self._cut_at = self._free_at = 0.0
        self.limit = float(self._most)
        self.answers = 0
        self.lost = 0
        """Calls given up since the last answer, during which nothing else was answered either."""

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        """Wait for a turn, first come first served."""
        turn = asyncio.get_running_loop().create_future()
        self._queue.append(turn)
        self._admit()
        try:
            await turn
            yield
        finally:
            if not turn.cancelled():
                self._active -= 1
            self._admit()

    async def pace(self, tokens: int, sleep: Callable[[float], Awaitable[None]]) -> None:
        """Space calls evenly, since providers enforce a minute's limit over shorter spans.

        A bucket limiter would refuse a call larger than its bucket, or else send a whole bucket at once.
        """
        requests, allowed = self._settings.requests_per_minute, self._settings.tokens_per_minute
        if requests or allowed:
            async with self._pace:
                await sleep(self._free_at - time.monotonic())
                minutes = max(1 / requests if requests else 0, tokens / allowed if allowed else 0)
                self._free_at = time.monotonic() + 60 * minutes / self._share

    async def watch(self, call: Awaitable[Result]) -> Result:
        """Time a call out, but not while the server is still working through the calls queued before it."""
        began, task = time.monotonic(), asyncio.ensure_future(call)
        first = seen = self.answers
        ahead = self._settings.concurrency
        try:
            while not (await asyncio.wait([task], timeout=self._settings.timeout))[0]:
                if self.answers == seen or seen - first >= ahead:
                    raise Transient(f"no reply within {self._settings.timeout:g} s", "timeout")
                seen = self.answers
            result = task.result()
        except Transient as error:
            # Calls sent before the last cut say nothing about the new limit.
            if error.kind in ("overloaded", "timeout") and began > self._cut_at:
                self.limit, self._cut_at = max(1.0, self.limit / 2), time.monotonic()
            raise
        finally:
            task.cancel()
        self.limit = min(self._most, self.limit + 0.25)
        self.answers, self.lost = self.answers + 1, 0
        return result

    def _admit(self) -> None:
        while self._queue and self._active < int(self.limit):
            if not (turn := self._queue.popleft()).done():
                self._active += 1
                turn.set_result(None)
