"""Gets the ruling for a task from the cache or from the model. It never depends on what was asked before."""

import asyncio
from functools import partial

from pydantic import TypeAdapter, ValidationError

from harness.faithfulness.llm.dispatch import Dispatcher, TooLong
from harness.faithfulness.llm.tasks import LABELS, USER, Quote, Ruling, Source, Task, halves, length
from harness.models.cache import VerdictCache
from harness.models.memo import Memo
from harness.records.errors import JudgeError

_STORED = TypeAdapter(Ruling)
_AROUND_QUOTE = 150


class Rulings:
    """Each vote on each task is kept the moment that it arrives, whichever call it came in."""

    def __init__(self, dispatcher: Dispatcher, cache: VerdictCache, judge: str) -> None:
        self._dispatcher, self._cache, self._judge = dispatcher, cache, judge
        self._once = Memo(remembered=0)

    async def get(self, task: Task, vote: int, owner: object) -> Ruling:
        """One vote's ruling. Tasks with one `owner` are repaired together."""
        sources = sorted((source.name, source.offset, len(source.text)) for source in task.sources)
        key = repr((self._judge, vote, task._replace(sources=()), sources))
        return await self._once.get(key, partial(self._obtain, key, task, vote, owner))

    async def _obtain(self, key: str, task: Task, vote: int, owner: object) -> Ruling:
        keep = partial(self._cache.put, key)
        try:
            return self._cached(key, task) or await self._dispatcher.ask(task, vote, owner, keep)
        except TooLong:
            keep(ruling := await self._in_parts(task, vote, owner))
            return ruling

    def _cached(self, key: str, task: Task) -> Ruling | None:
        try:
            ruling = (stored := self._cache.get(key)) and _STORED.validate_python(stored)
        except ValidationError:
            return None
        return ruling if ruling and ruling.label in LABELS[task.kind] else None

    async def _in_parts(self, task: Task, vote: int, owner: object) -> Ruling:
        """Judge both halves of a task that is too long, then together whatever each had toward the claim."""
        if not (parts := halves(task)):
            raise JudgeError("The question and claim do not fit the judge's window. Raise judge.window if it is low.")
        found = await asyncio.gather(*(self.get(part, vote, owner) for part in parts))
        best = min(found, key=lambda ruling: LABELS[task.kind].index(ruling.label))
        against = tuple(dict.fromkeys(quote for ruling in found for quote in ruling.against))
        if best.label == "supported":
            return best._replace(against=against)
        backing = tuple(dict.fromkeys(quote for ruling in found for quote in ruling.backing))
        if all(ruling.backing for ruling in found):
            pieces = tuple(
                dict.fromkeys(_around(quote, task) for quote in (*backing, *against) if quote.source != USER)
            )
            if length(pieces) < length(task.sources):
                joint = await self.get(task._replace(sources=pieces), vote, owner)
                if joint.label == "supported":
                    return joint
        return best._replace(backing=backing)


def _around(quote: Quote, task: Task) -> Source:
    whole = next(s for s in task.sources if s.name == quote.source and 0 <= quote.start - s.offset < len(s.text))
    start = max(0, quote.start - whole.offset - _AROUND_QUOTE)
    return whole.cut(start, quote.end - whole.offset + _AROUND_QUOTE)
