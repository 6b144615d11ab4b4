"""Makes each distinct call once, however many ask for it at the same time."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Coroutine, Hashable
from functools import partial
from typing import Any, TypeVar, cast

Result = TypeVar("Result")


class Memo:
    """Shares a call while it is under way, and keeps the last `remembered` results. A failure is not kept."""

    def __init__(self, remembered: int = 20_000) -> None:
        self._remembered = remembered
        self._under_way: dict[Hashable, asyncio.Task[Any]] = {}
        self._results: OrderedDict[Hashable, Any] = OrderedDict()

    async def __call__(self, method: Callable[..., Coroutine[Any, Any, Result]], *arguments: Hashable) -> Result:
        """The result of `method(*arguments)`."""
        return await self.get((method, arguments), partial(method, *arguments))

    async def get(self, key: Hashable, call: Callable[[], Coroutine[Any, Any, Result]]) -> Result:
        """The result of `call()`, or of an earlier call with this key."""
        if key in self._results:
            self._results.move_to_end(key)
            return cast(Result, self._results[key])
        if (task := self._under_way.get(key)) is None:
            task = self._under_way[key] = asyncio.create_task(call())
            task.add_done_callback(partial(self._finished, key))
        # One caller's cancellation must not take the result from the others.
        return cast(Result, await asyncio.shield(task))

    def _finished(self, key: Hashable, task: asyncio.Task[Any]) -> None:
        del self._under_way[key]
        if not task.cancelled() and task.exception() is None:
            self._results[key] = task.result()
            if len(self._results) > self._remembered:
                self._results.popitem(last=False)
