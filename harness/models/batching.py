"""Gathers concurrent calls into batches."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Batcher(Generic[Item, Result]):
    """Hands `run` up to `size` waiting items at a time, with at most `lanes` batches under way.

    `run` gives one result for each item. An exception among the results fails its own item; one that
    is raised fails the batch. A batch that is not full waits `linger` seconds for more.
    """

    def __init__(
        self,
        run: Callable[[list[Item]], Awaitable[Sequence[Result | Exception]]],
        size: int,
        lanes: int = 1,
        linger: float = 0.005,
    ) -> None:
        self._run, self._size, self._lanes, self._linger = run, size, lanes, linger
        self._waiting: deque[tuple[Item, asyncio.Future[Result]]] = deque()
        self._busy: set[asyncio.Task[None]] = set()

    async def submit(self, item: Item) -> Result:
        """The result for one item."""
        future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, future))
        self._busy = {lane for lane in self._busy if not lane.done()}
        if len(self._busy) < self._lanes:
            self._busy.add(asyncio.create_task(self._lane()))
        return await future

    async def _lane(self) -> None:
        while self._waiting:
            if len(self._waiting) < self._size:
                await asyncio.sleep(self._linger)
            taken = [self._waiting.popleft() for _ in range(min(self._size, len(self._waiting)))]
            if wanted := [(item, future) for item, future in taken if not future.done()]:
                await self._answer(wanted)

    async def _answer(self, batch: list[tuple[Item, asyncio.Future[Result]]]) -> None:
        futures = [future for _, future in batch]
        try:
            outcomes = list(zip(futures, await self._run([item for item, _ in batch]), strict=True))
        except Exception as error:
            outcomes = [(future, error) for future in futures]
        except asyncio.CancelledError:
            for future in futures:
                future.cancel()
            raise
        for future, outcome in outcomes:
            if future.done():
                continue
            if isinstance(outcome, Exception):
                future.set_exception(outcome)
            else:
                future.set_result(outcome)
