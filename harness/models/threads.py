"""Runs the user's code where a call that never returns can stall neither the run nor the end of the process."""

import asyncio
import functools
import inspect
import os
import queue
import sys
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

_EXIT_SECONDS = 3
_running: set[object] = set()


class DaemonThreads(ThreadPoolExecutor):
    """Python waits for a standard pool's threads at exit. This one starts a thread whenever none is idle."""

    def __init__(self) -> None:
        super().__init__()
        self._jobs: queue.SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = queue.SimpleQueue()
        self._idle = threading.Semaphore(0)

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()
        _running.add(future)
        self._jobs.put((future, functools.partial(fn, *args, **kwargs)))
        if not self._idle.acquire(blocking=False):
            threading.Thread(target=self._work, daemon=True).start()
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Let each thread end once it is idle. Nothing is waited for."""
        self._jobs.put(None)

    async def call(self, function: Callable[[], Any]) -> Any:
        """The result of a function, which may be `async`."""
        returned = await asyncio.wrap_future(self.submit(function))
        if inspect.isawaitable(returned):
            return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(_awaited(returned), _users_loop()))
        return returned

    def _work(self) -> None:
        while job := self._jobs.get():
            future, function = job
            try:
                finish = functools.partial(future.set_result, function())
            except BaseException as error:
                finish = functools.partial(future.set_exception, error)
            # Idle first, so that a caller who makes one call at a time always gets the same thread.
            self._idle.release()
            _running.discard(future)
            finish()
        self._jobs.put(None)


def exit_despite_stuck_calls(status: int) -> None:
    """If a call is still out, see that the process ends even where the call waits on threads of its own."""
    if not _running:
        return
    leaving = threading.Event()

    def leave() -> None:
        leaving.wait()
        time.sleep(_EXIT_SECONDS)
        sys.stdout.flush()
        os._exit(status)

    threading.Thread(target=leave, daemon=True).start()
    # `atexit` would be too late: it runs after threads have been waited for.
    threading._register_atexit(leaving.set)  # type: ignore[attr-defined]


async def _awaited(result: Awaitable[Any]) -> Any:
    _running.add(result)
    try:
        return await result
    except SystemExit as error:  # It would stop the loop for every other call.
        raise RuntimeError(f"It called exit({error}).") from error
    finally:
        _running.discard(result)


@functools.cache
def _users_loop() -> asyncio.AbstractEventLoop:
    """One for the whole process, since a client in the user's module is bound to the loop that first used it."""
    loop = asyncio.new_event_loop()
    loop.set_default_executor(DaemonThreads())
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop
