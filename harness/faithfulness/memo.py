"""Makes each distinct call to a judge once."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Coroutine, Hashable, Sequence
from typing import Any, TypeVar

from harness.faithfulness.protocol import Judge, Reading
from harness.records.calibration import JudgeIdentity
from harness.records.ledger import Claim, Match
from harness.records.passage import Passage

_T = TypeVar("_T")
_REMEMBERED = 20_000


class Memo:
    """Shares a call between everyone who asks for it, at once or later. A failure is not remembered."""

    def __init__(self) -> None:
        self._calls: OrderedDict[Hashable, asyncio.Task[Any]] = OrderedDict()

    async def __call__(self, method: Callable[..., Coroutine[Any, Any, _T]], *arguments: Hashable) -> _T:
        key = (method, arguments)
        task: asyncio.Task[_T] | None = self._calls.get(key)
        if task is None or (task.done() and (task.cancelled() or task.exception())):
            task = self._calls[key] = asyncio.create_task(method(*arguments))
            if len(self._calls) > _REMEMBERED:
                self._calls.popitem(last=False)
        self._calls.move_to_end(key)
        # One caller's cancellation must not take the result from the others.
        return task.result() if task.done() else await asyncio.shield(task)


class MemoisedJudge:
    """A judge behind a `Memo`."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._once = Memo()
        self.identity: JudgeIdentity = judge.identity

    async def read(self, query: str, answer: str, passages: Sequence[Passage]) -> Reading:
        return await self._once(self._judge.read, query, answer, tuple(passages))

    async def verify(self, query: str, statement: str, passages: Sequence[Passage]) -> Claim:
        return await self._once(self._judge.verify, query, statement, tuple(passages))

    async def match(self, query: str, claim: str, answer: str) -> Match:
        return await self._once(self._judge.match, query, claim, answer)

    async def answers(self, query: str, text: str) -> bool:
        return await self._once(self._judge.answers, query, text)
