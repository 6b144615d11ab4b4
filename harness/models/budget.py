"""Holds a run to its caps, by setting aside the most that a call may cost before it is sent."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from harness.config.models import BudgetSettings
from harness.records.errors import RunStopped

_LONG_REPLY_TOKENS = 4096
_MARGIN = 2
"""A prompt may have this many times the tokens that we count, and a reply this many times the longest so far."""


class CapReached(RunStopped):
    """The next call could pass a cap."""


class CallPrice(NamedTuple):
    """What one call is charged for, in dollars."""

    model: str
    prompt: float
    per_reply_token: float
    replies: int
    max_tokens: int | None


class Budget:
    """Calls go out while long replies to all of them would fit under the cap. So near it they go one at a time."""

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

    async def reserve(self, key: str, price: CallPrice) -> int:
        """Hold money for an attempt that is about to be sent. Returns how many of its replies to ask for."""
        cap = self._settings.max_cost
        assert cap is not None
        async with self._cost_turn:
            await self._until(lambda: not self._reserved or self._fits(price, cap))
            while price.replies > 1 and (self._unmeasured(price) or not self._fits(price, cap)):
                price = price._replace(replies=price.replies - 1)
            if not self._fits(price, cap):
                advice = "" if price.max_tokens else ", or set max_tokens so that less is held back"
                raise CapReached(
                    f"The next call may cost up to ${self._worst(price):.2g}, which would pass budget.max_cost={cap:g}"
                    f" (${self._cost:.4g} spent). Raise it to go on{advice}."
                )
            self._reserved[key] = price
            return price.replies

    def refund(self, key: str, billed: bool = False) -> None:
        """An attempt has ended. One that timed out may be `billed` all the same."""
        if (price := self._reserved.pop(key, None)) and billed:
            self._cost += self._worst(price)
        self._changed.set()
        self._changed.clear()

    def free(self, key: str) -> None:
        """A call has ended."""
        self._admitted.discard(key)
        self.refund(key)

    def _fits(self, price: CallPrice, cap: float) -> bool:
        others = self._reserved.values()
        if self._unmeasured(price) and any(other.model == price.model for other in others):
            return False
        return self._cost + sum(map(self._worst, (price, *others))) <= cap

    def _unmeasured(self, price: CallPrice) -> bool:
        """Nothing says yet how long this model's replies are, so it is asked for one at a time."""
        return price.max_tokens is None and price.model not in self._longest

    def _worst(self, price: CallPrice) -> float:
        longest = self._longest.get(price.model, 0)
        # Some providers bill thinking on top of `max_tokens`, so a longer reply counts even where that is set.
        tokens = max(price.max_tokens, longest) if price.max_tokens else max(_LONG_REPLY_TOKENS, _MARGIN * longest)
        return _MARGIN * price.prompt + price.replies * tokens * price.per_reply_token

    async def _until(self, ready: Callable[[], bool]) -> None:
        while not ready():
            await self._changed.wait()
