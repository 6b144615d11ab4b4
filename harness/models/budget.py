"""Holds a run to its caps. What a reply will cost is not known beforehand, so it is learnt from those that came."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from harness.config.models import BudgetSettings
from harness.models.backend import TYPICAL_REPLY_TOKENS
from harness.records.errors import RunStopped

_LONG_REPLY_TOKENS = 4096
_MARGIN = 2
"""A prompt may have this many times the tokens that we count, and a reply this many times the longest so far."""


class CapReached(RunStopped):
    """The next call would pass a cap."""


class CallPrice(NamedTuple):
    """The price of one call, in dollars."""

    model: str
    prompt: float
    per_token: float
    """For one more token in each of its replies."""
    max_tokens: int | None


class Budget:
    """Calls go out together only while long replies to all of them would fit. Near the cap they go one at a time."""

    def __init__(self, settings: BudgetSettings) -> None:
        self._settings = settings
        self._calls, self._cost = 0, 0.0
        self._longest: dict[str, int] = {}
        self._admitted: set[str] = set()
        self._reserved: dict[str, CallPrice] = {}
        self._call_turn, self._cost_turn, self._changed = asyncio.Lock(), asyncio.Lock(), asyncio.Event()

    def spend(self, model: str, calls: int, cost: float, reply_tokens: int) -> None:
        """Count a reply."""
        self._calls += calls
        self._cost += cost
        if reply_tokens:
            self._longest[model] = max(reply_tokens, self._longest.get(model, 0))

    async def admit(self, key: str) -> None:
        """Hold one of `max_calls` until the call is freed, however often it is retried."""
        most = self._settings.max_calls
        if most is None or key in self._admitted:
            return
        async with self._call_turn:
            await self._until(lambda: not self._admitted or self._calls + len(self._admitted) < most)
            if self._calls >= most:
                raise CapReached(f"Reached budget.max_calls={most}. Raise it to go on.")
            self._admitted.add(key)

    async def reserve(self, key: str, quote: CallPrice) -> None:
        """Hold money for an attempt that is about to be sent."""
        cap = self._settings.max_cost
        if cap is None:
            return
        async with self._cost_turn:
            await self._until(lambda: not self._reserved or self._fits_beside_others(quote, cap))
            if self._cost + self._likely(quote) > cap:
                spent = f"${self._cost:.4g} spent"
                raise CapReached(f"The next call could pass budget.max_cost={cap:g} ({spent}). Raise it to go on.")
            self._reserved[key] = quote

    def refund(self, key: str, billed: bool = False) -> None:
        """An attempt has ended. One that timed out may be `billed` all the same."""
        if (quote := self._reserved.pop(key, None)) and billed:
            self._cost += self._likely(quote)
        self._changed.set()
        self._changed.clear()

    def free(self, key: str) -> None:
        """A call has ended."""
        self._admitted.discard(key)
        self.refund(key)

    def _fits_beside_others(self, quote: CallPrice, cap: float) -> bool:
        others = self._reserved.values()
        unseen = quote.max_tokens is None and quote.model not in self._longest
        if unseen and any(other.model == quote.model for other in others):
            return False
        return self._cost + sum(map(self._worst, (quote, *others))) <= cap

    def _likely(self, quote: CallPrice) -> float:
        """Some providers bill thinking on top of `max_tokens`, so a longer reply counts even where that is set."""
        tokens = max(quote.max_tokens or 0, self._longest.get(quote.model, 0)) or TYPICAL_REPLY_TOKENS
        return quote.prompt + tokens * quote.per_token

    def _worst(self, quote: CallPrice) -> float:
        if quote.max_tokens:
            return self._likely(quote) + (_MARGIN - 1) * quote.prompt
        tokens = max(_LONG_REPLY_TOKENS, _MARGIN * self._longest.get(quote.model, 0))
        return _MARGIN * quote.prompt + tokens * quote.per_token

    async def _until(self, ready: Callable[[], bool]) -> None:
        while not ready():
            await self._changed.wait()
