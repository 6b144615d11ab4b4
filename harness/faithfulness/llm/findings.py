"""Gets the finding for a task at the least cost: from the cache, from an earlier finding, or from the model."""

import asyncio
from collections import OrderedDict, deque
from functools import partial

from pydantic import TypeAdapter, ValidationError

from harness.faithfulness.cache import VerdictCache
from harness.faithfulness.llm.caller import Caller, TooLong
from harness.faithfulness.llm.tasks import LABELS, NON_CLAIMS, Finding, Quote, Source, Task, halves
from harness.records.errors import JudgeError

_STORED = TypeAdapter(Finding)
_CLAIMS_REMEMBERED, _CONTEXTS_REMEMBERED = 10_000, 16
_AROUND_QUOTE = 150


class Findings:
    """Each vote on each task is kept the moment that it arrives, whichever call it came in."""

    def __init__(self, caller: Caller, cache: VerdictCache, judge: str) -> None:
        self._caller, self._cache, self._judge = caller, cache, judge
        self._under_way: dict[tuple[Task, int], asyncio.Future[Finding]] = {}
        self._earlier: OrderedDict[tuple[object, ...], deque[tuple[set[Source], Finding]]] = OrderedDict()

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
        earlier = self._history(task, vote)
        finding = self._cached(key, task)
        if finding is None:
            inferred = _infer(task, earlier)
            if isinstance(inferred, Finding):
                keep(finding := inferred)
            else:
                try:
                    finding = await self._caller.ask(inferred, vote, owner, keep)
                except TooLong:
                    keep(finding := await self._in_parts(inferred, vote, owner))
        earlier.appendleft((set(task.sources), finding))
        return finding

    def _cached(self, key: str, task: Task) -> Finding | None:
        try:
            finding = (stored := self._cache.get(key)) and _STORED.validate_python(stored)
        except ValidationError:
            return None
        return finding if finding and finding.label in LABELS[task.kind] else None

    def _history(self, task: Task, vote: int) -> deque[tuple[set[Source], Finding]]:
        key = task.kind, task.query, task.text, task.about, vote
        history = self._earlier.setdefault(key, deque(maxlen=_CONTEXTS_REMEMBERED))
        if len(self._earlier) > _CLAIMS_REMEMBERED:
            self._earlier.popitem(last=False)
        return history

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
            if _length(pieces) < _length(task.sources):
                joint = await self.get(task._replace(sources=pieces), vote, owner)
                if joint.label == "supported":
                    return joint
        return best._replace(backing=backing)


def _infer(task: Task, earlier: deque[tuple[set[Source], Finding]]) -> Finding | Task:
    """What findings on the same claim in other contexts settle, or else the task that is left to ask.

    Taking passages away changes a verdict only if it takes evidence. Adding some cannot take support away,
    so a supported claim needs only its evidence and the new passages, which may conflict with it.
    """
    present, names = set(task.sources), {source.name for source in task.sources}
    left = task
    for seen, finding in earlier:
        if task.kind != "claim" or finding.label in NON_CLAIMS:
            return finding
        backing = tuple(quote for quote in finding.backing if quote.source in names)
        against = tuple(quote for quote in finding.against if quote.source in names)
        stands = {
            "supported": backing == finding.backing,
            "contradicted": against == finding.against,
            "not_found": True,
        }
        # Pieces of a passage share its name, so only whole passages can be told apart by their quotes.
        if not stands.get(finding.label) or any(source.piece for source in present | seen):
            continue
        if present <= seen:
            return finding._replace(backing=backing, against=against)
        if finding.label == "supported":
            quoted = {quote.source for quote in (*backing, *against)}
            needed = tuple(source for source in task.sources if source.name in quoted or source not in seen)
            left = min(left, task._replace(sources=needed), key=lambda option: len(option.sources))
    return left


def _around(quote: Quote, task: Task) -> Source:
    whole = next(s for s in task.sources if s.name == quote.source and 0 <= quote.start - s.offset < len(s.text))
    start = max(0, quote.start - whole.offset - _AROUND_QUOTE)
    return whole.cut(start, quote.end - whole.offset + _AROUND_QUOTE)


def _length(sources: tuple[Source, ...]) -> int:
    return sum(len(source.text) for source in sources)
