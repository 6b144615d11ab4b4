"""Packs waiting tasks into shared calls, and repairs what comes back unusable."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from harness.config.judging import JudgeSettings
from harness.faithfulness.llm import prompt, replies
from harness.faithfulness.llm.prompt import Load
from harness.faithfulness.llm.tasks import Ruling, Task
from harness.models.cache import VerdictCache
from harness.models.protocol import Generator
from harness.records.call import Reply, Request
from harness.records.errors import JudgeError
from harness.text.reasoning import spoken

_REPAIRS = 2
_REPLY_TOKENS = {"claim": 70, "answer": 10, "match": 10}
_LEAST_SPARE, _THINKING_SPARE, _MOST_SPARE = 256, 8192, 32_768
"""Reply tokens beyond those of the verdicts."""
_SMALLEST_WINDOW = 600
_LINGER, _SLOW_CALL = 0.02, 3.0


class TooLong(Exception):
    """A task does not fit the model's window, even alone."""


@dataclass(eq=False)
class _Ticket:
    """One vote on one task. Tickets with one `owner` come from one answer, and stand or fall together."""

    task: Task
    vote: int
    owner: object
    keep: Callable[[Ruling], None]
    result: asyncio.Future[Ruling]
    arrived: float = field(default_factory=time.monotonic)

    def settle(self, outcome: Ruling | Exception) -> None:
        if isinstance(outcome, Ruling):
            self.keep(outcome)
            if not self.result.done():
                self.result.set_result(outcome)
        elif not self.result.done():
            self.result.set_exception(outcome)


class Dispatcher:
    """Asks the model. Tasks on one question go together, so that their passages are sent once."""

    def __init__(self, settings: JudgeSettings, model: Generator, cache: VerdictCache, judge: str) -> None:
        self._settings, self._model = settings, model
        self._keep_spare = partial(cache.put, f"spare {judge}")
        self._window = settings.window
        self._spare: int = cache.get(f"spare {judge}") or (
            _THINKING_SPARE if settings.reasoning_effort else _LEAST_SPARE
        )
        self._call_seconds = 0.0
        self._waiting: dict[str, list[_Ticket]] = {}
        self._calls: set[asyncio.Task[None]] = set()
        self._packer: asyncio.Task[None] | None = None

    def ask(self, task: Task, vote: int, owner: object, keep: Callable[[Ruling], None]) -> asyncio.Future[Ruling]:
        """The ruling of one vote. `keep` gets it as it arrives. Raises `TooLong`, `JudgeError` or `RunStopped`."""
        ticket = _Ticket(task, vote, owner, keep, asyncio.get_running_loop().create_future())
        self._enqueue(ticket)
        return ticket.result

    def _enqueue(self, ticket: _Ticket) -> None:
        self._waiting.setdefault(ticket.task.query, []).append(ticket)
        if self._packer is None or self._packer.done():
            self._packer = asyncio.create_task(self._dispatch())

    async def _dispatch(self) -> None:
        while self._waiting:
            if len(self._calls) >= self._settings.concurrency:
                await asyncio.wait(self._calls, return_when=asyncio.FIRST_COMPLETED)
                continue
            if len(self._waiting) <= self._settings.batch:
                # Company is worth a short wait, and a longer one while other calls may yet bring follow-ups.
                waited = time.monotonic() - next(iter(self._waiting.values()))[0].arrived
                if waited < max(_LINGER, self._call_seconds * (0.7 if self._calls else 0.1)):
                    await asyncio.sleep(_LINGER / 2)
                    continue
            if batch := self._pack():
                call = asyncio.create_task(self._run(batch))
                self._calls.add(call)
                call.add_done_callback(self._calls.discard)

    def _pack(self) -> list[_Ticket]:
        """Take whole questions while they fit, or else whatever fits of the first."""
        batch: list[_Ticket] = []
        load = Load(self._window)
        for query, queue in list(islice(self._waiting.items(), self._settings.batch)):
            if not batch and not load.admit(queue[0].task):
                for ticket in queue:
                    if not Load(self._window).admit(ticket.task):
                        ticket.settle(TooLong())
            taken: list[_Ticket] = []
            left: list[_Ticket] = []
            for ticket in queue:
                if not ticket.result.done():
                    (taken if load.admit(ticket.task) else left).append(ticket)
            if left and batch:
                break
            batch += taken
            if left:
                self._waiting[query] = left
                break
            del self._waiting[query]
        return batch

    async def _run(self, batch: list[_Ticket]) -> None:
        try:
            await self._call(batch)
        except Exception as error:
            for ticket in batch:
                ticket.settle(error)

    async def _call(self, batch: list[_Ticket], flaw: str = "", rejected: Sequence[str] = (), tries: int = 0) -> None:
        """Ask once, then follow up on what is left. `tries` counts the fruitless calls that one owner had alone."""
        sheet = prompt.write((ticket.task for ticket in batch), flaw, rejected)
        spare = self._spare
        budget = self._settings.max_tokens or spare + sum(_REPLY_TOKENS[task.kind] for task in sheet.tasks.values())
        votes = sorted({ticket.vote for ticket in batch})
        # The same request under the same repeat number would be handed the same bad reply.
        repeats = [vote + tries * self._settings.repeats for vote in votes]
        answers = await self._model.generate(
            Request(messages=sheet.messages, max_tokens=budget, json_reply=True), repeats
        )
        self._call_seconds = min(answers[0].usage.seconds, _SLOW_CALL)

        follow_ups = []
        for vote, reply in zip(votes, answers, strict=True):
            tickets = [ticket for ticket in batch if ticket.vote == vote]
            if _overflowed(reply, sheet):
                self._shrink(tickets)
                continue
            text = reply.text if reply.status in ("ok", "cut_off") else ""
            results = replies.read(text, sheet, cut_off=reply.status == "cut_off")
            left: dict[object, dict[_Ticket, replies.Flaw]] = {}
            for ticket in tickets:
                if isinstance(result := results[ticket.task], Ruling):
                    ticket.settle(result)
                elif result.fallback and flaw == result.problem:
                    ticket.settle(result.fallback)
                else:
                    left.setdefault(ticket.owner, {})[ticket] = result
            if left and self._thought_too_long(reply, budget, spare):
                follow_ups.append(self._call([ticket for flaws in left.values() for ticket in flaws], tries=tries))
                continue
            fruitless = sum(map(len, left.values())) == len(tickets)
            shared = len({ticket.owner for ticket in tickets}) > 1
            follow_ups += [self._repair(flaws, reply, tries, fruitless, shared) for flaws in left.values()]
        await asyncio.gather(*follow_ups)

    def _thought_too_long(self, reply: Reply, budget: int, spare: int) -> bool:
        """If thinking took the budget, a smaller batch would not help: raise the budget, for later runs too."""
        written = len(text.encode(errors="replace")) // 2 if (text := spoken(reply.text).strip())[:1] in "{`" else 0
        if reply.status != "cut_off" or self._settings.max_tokens or spare >= _MOST_SPARE or written >= budget - spare:
            return False
        self._spare = max(self._spare, _THINKING_SPARE, min(4 * spare, _MOST_SPARE))
        self._keep_spare(self._spare)
        return True

    async def _repair(
        self, flaws: dict[_Ticket, replies.Flaw], reply: Reply, tries: int, fruitless: bool, shared: bool
    ) -> None:
        """Ask again for one owner's tasks alone, so that what spoils one answer spoils no other."""
        tickets = list(flaws)
        parts, problem = [tickets], flaws[tickets[0]].problem
        if reply.status == "cut_off":
            problem = "it was cut off."
            if middle := len(tickets) // 2:
                parts = [tickets[:middle], tickets[middle:]]
        tries += fruitless and not shared and len(parts) == 1
        # A failed call has had its retries already.
        if tries > (_REPAIRS if reply.status in ("ok", "cut_off") else 0):
            why = f"The judge's call ended as {reply.status}: {reply.error}"
            if reply.status in ("ok", "cut_off"):
                why = f"The judge's reply could not be used, even after repairs: {problem}"
            for ticket, flaw in flaws.items():
                ticket.settle(flaw.fallback or JudgeError(why, raw=reply.text or None))
            return
        for part in parts:
            failure = next((t.result.exception() for t in tickets if _failed(t.result)), None)
            if isinstance(failure, JudgeError):
                for ticket in part:
                    ticket.settle(failure)
            else:
                await self._call(part, problem, [quote for t in part for quote in flaws[t].rejected], tries)

    def _shrink(self, tickets: Sequence[_Ticket]) -> None:
        """The window is smaller than was thought: pack these again, for a smaller one."""
        load = Load(self._window)
        fitted = all(load.admit(ticket.task) for ticket in tickets)
        if fitted:  # Otherwise another call has found this out already.
            self._window = max(load.tokens * 2 // 3, min(self._window, _SMALLEST_WINDOW))
        for ticket in tickets:
            if fitted and load.tokens <= self._window:
                ticket.settle(TooLong())
            else:
                self._enqueue(ticket)


def _failed(result: asyncio.Future[Ruling]) -> bool:
    return result.done() and not result.cancelled() and result.exception() is not None


def _overflowed(reply: Reply, sheet: prompt.Sheet) -> bool:
    """Some servers cut a long prompt without a word; it shows in how few tokens they say they read."""
    read = reply.usage.prompt_tokens
    return reply.status == "too_long" or 1000 <= read < sum(len(message.content) for message in sheet.messages) / 7
