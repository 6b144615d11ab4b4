"""Stores every reply as it arrives, so that nothing is asked or paid for twice, and holds the run to its budget."""

import asyncio
import io
import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, Literal

from harness.config.models import BudgetSettings
from harness.records.base import Record
from harness.records.call import Reply, Request, Usage
from harness.records.errors import RunStopped

Role = Literal["generator", "judge", "writer", "retriever"]


class Entry(Record):
    """One line of calls.jsonl."""

    key: str
    role: Role
    model: str
    repeat: int
    request: Request
    reply: Reply


class LineFile:
    """Lines that are handed to the operating system one by one. Without a path they stay in memory."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._file: BinaryIO = io.BytesIO() if path is None else path.open("a+b", buffering=0)

    def __iter__(self) -> Iterator[tuple[int, bytes]]:
        """Each stored line with its offset. A last line that a crash cut short is removed."""
        if self._path is None:
            return
        offset = 0
        with self._path.open("rb") as lines:
            for line in lines:
                if line.endswith(b"\n"):
                    yield offset, line
                    offset += len(line)
        self._file.truncate(offset)

    def append(self, line: bytes) -> int:
        """Store a line whole or not at all, and give its offset."""
        offset, rest = self._file.seek(0, io.SEEK_END), line + b"\n"
        try:
            while rest:
                rest = rest[self._file.write(rest) :]
        except OSError as error:
            self._file.truncate(offset)
            raise RunStopped(f"Cannot write {self._path}: {error.strerror}.") from error
        return offset

    def read(self, offset: int, length: int) -> bytes:
        self._file.seek(offset)
        return self._file.read(length)

    def close(self) -> None:
        self._file.close()


class Journal:
    """The calls of one run. Its methods are coroutines so that a cluster can share one journal.

    On opening an earlier run's file, failed calls and those of the roles in `forget` count as not yet asked.
    """

    def __init__(self, budget: BudgetSettings, path: Path | None = None, forget: Collection[Role] = ()) -> None:
        self._budget = budget
        self._lines = LineFile(path)
        self._stored: dict[str, tuple[int, int]] = {}
        self._claims: dict[str, tuple[str, asyncio.Event]] = {}
        self._held: dict[str, float] = {}
        self._turn, self._changed = asyncio.Lock(), asyncio.Event()
        self._usage: defaultdict[Role, Usage] = defaultdict(Usage)
        self._calls, self._cost = 0, 0.0
        for offset, line in self._lines:
            try:
                entry = Entry.model_validate_json(line)
            except ValueError:
                continue  # A power cut can leave a damaged line, whose call is then asked again.
            self._count(entry)
            if entry.reply.status != "failed" and entry.role not in forget:
                self._stored[entry.key] = offset, len(line)

    async def claim(self, keys: Sequence[str], owner: str) -> dict[str, Reply]:
        """The stored replies. The other keys are now the owner's to ask, until it records or releases them."""
        while busy := next((self._claims[key] for key in keys if key in self._claims), None):
            await busy[1].wait()
        self._claims |= {key: (owner, asyncio.Event()) for key in keys if key not in self._stored}
        lines = {key: self._lines.read(*self._stored[key]) for key in keys if key in self._stored}
        return {key: Reply.model_validate(json.loads(line)["reply"]) for key, line in lines.items()}

    async def permit(self, key: str, cost: float) -> None:
        """Hold one call and its likely cost against the caps, or stop the run."""
        if key in self._held:
            return
        async with self._turn:
            while reached := self._cap_reached(cost):
                if not self._held:
                    raise RunStopped(reached)
                await self._changed.wait()  # A call under way may cost less than was held for it.
            self._held[key] = cost

    async def record(self, entries: Sequence[Entry]) -> None:
        """Store the replies of one call."""
        for entry in entries:
            line = entry.model_dump_json().encode()
            self._stored[entry.key] = self._lines.append(line), len(line)
            self._count(entry, self._held.get(entry.key, 0.0))
            self._free(entry.key)

    async def release(self, owner: str, keys: Sequence[str] | None = None) -> None:
        """Give up claims that will get no reply: these, or all of an owner that has died."""
        for key in list(self._claims) if keys is None else keys:
            if key in self._claims and self._claims[key][0] == owner:
                self._free(key)

    async def usage(self) -> dict[Role, Usage]:
        """What each role has taken since the run began."""
        return dict(self._usage)

    async def close(self) -> None:
        self._lines.close()

    def _cap_reached(self, cost: float) -> str | None:
        calls, dollars = self._budget.max_calls, self._budget.max_cost
        if calls is not None and self._calls + len(self._held) >= calls:
            return f"Reached budget.max_calls={calls}. Raise it to go on."
        if dollars is not None and self._cost + sum(self._held.values()) + cost > dollars:
            return f"The next call could pass budget.max_cost={dollars:g} (${self._cost:.4g} spent). Raise it to go on."
        return None

    def _count(self, entry: Entry, likely_cost: float = 0.0) -> None:
        usage = entry.reply.usage
        self._usage[entry.role] += usage
        self._calls += usage.calls
        self._cost += likely_cost if usage.cost is None else usage.cost

    def _free(self, key: str) -> None:
        self._held.pop(key, None)
        if claim := self._claims.pop(key, None):
            claim[1].set()
        self._changed.set()
        self._changed.clear()
