"""Runs the asynchronous engine from ordinary code."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from harness.config.garbage import rare_collection

_T = TypeVar("_T")


@rare_collection()
def block_on(work: Coroutine[Any, Any, _T]) -> _T:
    """The coroutine's result. Where a loop is running already, as in a notebook, it gets a thread of its own."""
    try:
        asyncio.get_running_loop()
        nested = True
    except RuntimeError:
        nested = False
    if not nested:  # Outside the `except`, or every error of the run would be chained to that one.
        return asyncio.run(work)
    started: Future[asyncio.Task[_T]] = Future()

    async def main() -> _T:
        task = asyncio.create_task(work)
        started.set_result(task)
        return await task

    with ThreadPoolExecutor(1) as thread:
        result = thread.submit(asyncio.run, main())
        try:
            return result.result()
        except KeyboardInterrupt:  # A cancelled run stores what it has, and returns.
            task = started.result()
            task.get_loop().call_soon_threadsafe(task.cancel)
            return result.result()
