"""Gets the finding for a task at the least cost: from the cache, from an earlier finding, or from the model."""

import asyncio
from functools import partial

from pydantic import TypeAdapter, ValidationError

from harness.faithfulness.cache import VerdictCache
from harness.faithfulness.llm.caller import Caller, TooLong
from harness.faithfulness.llm.precedents import Precedent, Precedents
from harness.faithfulness.llm.tasks import LABELS, Finding, Quote, Source, Task, halves, length
from harness.records.errors import JudgeError

_STORED = TypeAdapter(Finding)
_AROUND_QUOTE = 150


class Findings:
    """Each vote on each task is kept the moment that it arrives, whichever call it came in."""

    def __init__(self, caller: Caller, cache: VerdictCache, judge: str) -> None:
        self._caller, self._cache, self._judge = caller, cache, judge
        self._under_way: dict[tuple[Task, int], asyncio.Future[Finding]] = {}
        self._precedents = Precedents()

    async def get(self, task: Task, vote: int, owner: object) -> Finding:
        """One vote's finding. Tasks with one `owner` are repaired together."""
        if (task, vote) not in self._under_way:
            future = self._under_way[task, vote] = asyncio.ensure_future(self._obtain(task, vote, owner))
            future.add_done_callback(lambda _: self._under_way.pop((task, vote)))
        return await asyncio.shield(self._under_way[task, vote])

    async def _obtain(self, task: Task, vote: int, owner: object) -> Finding:
        sources = sorted((source.name, source.offset, len(source.text)) for source in task.sources)
        key = repr((self._judge, vote, task.kind, task.query, task.text, task.about, sources))
        keep = partial(self._cache.put, key)
        wording, finding = task.text, self._cached(key, task)
        if finding is None and (settled := self._precedents.settled(task, vote)):
            _, finding, wording = settled
            keep(finding)
        if finding is None and (shortcut := self._precedents.excerpt(task, vote)):
            excerpt, precedent = shortcut
            # Any other verdict may turn on what the excerpt leaves out.
            if (found := await self.get(excerpt, vote, owner)).label == precedent.finding.label:
                finding, wording = found, precedent.wording
                keep(finding)
        if finding is None:
            try:
                finding = await self._caller.ask(task, vote, owner, keep)
            except TooLong:
                keep(finding := await self._in_parts(task, vote, owner))
        self._precedents.add(vote, Precedent(task, finding, wording))
        return finding

    def _cached(self, key: str, task: Task) -> Finding | None:
        try:
            finding = (stored := self._cache.get(key)) and _STORED.validate_python(stored)
        except ValidationError:
            return None
        return finding if finding and finding.label in LABELS[task.kind] else None

    async def _in_parts(self, task: Task, vote: int, owner: object) -> Finding:
        """Judge both halves of a task that is too long, then together whatever each had toward the claim."""
        if not (parts := halves(task)):
            raise JudgeError("The question and claim do not fit the judge's window. Raise judge.window if it is low.")
        found = await asyncio.gather(*(self.get(part, vote, owner) for part in parts))
        best = min(found, key=lambda finding: LABELS[task.kind].index(finding.label))
        against = tuple(dict.fromkeys(quote for finding in found for quote in finding.against))
        if best.label == "supported":
            return best._replace(against=against)
        backing = tuple(dict.fromkeys(quote for finding in found for quote in finding.backing))
        if all(finding.backing for finding in found):
            pieces = tuple(dict.fromkeys(_around(quote, task) for quote in (*backing, *against)))
            if length(pieces) < length(task.sources):
                joint = await self.get(task._replace(sources=pieces), vote, owner)
                if joint.label == "supported":
                    return joint
        return best._replace(backing=backing)


def _around(quote: Quote, task: Task) -> Source:
    whole = next(s for s in task.sources if s.name == quote.source and 0 <= quote.start - s.offset < len(s.text))
    start = max(0, quote.start - whole.offset - _AROUND_QUOTE)
    return whole.cut(start, quote.end - whole.offset + _AROUND_QUOTE)
