"""Stores every reply as it arrives, so that nothing is asked or paid for twice, and holds the run to its budget."""

import asyncio
import io
import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, Literal

from harness.config.models import BudgetSettings
from harness.models.backend import rough_tokens
from harness.models.budget import Budget, CallPrice
from harness.records.base import Record, optional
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
    estimated_cost: float | None = optional("What counts toward the cap, for a reply that reports no usage.")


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


def entries(lines: LineFile) -> Iterator[tuple[int, int, Entry]]:
    """Each stored call with its offset and length. A power cut can leave a damaged line, whose call is asked again."""
    for offset, line in lines:
        try:
            entry = Entry.model_validate_json(line)
        except ValueError:
            continue
        yield offset, len(line), entry


class Journal:
    """The calls of one run. Its methods are coroutines so that a cluster can share one journal.

    On opening an earlier run's file, failed calls and those of the roles in `forget` count as not yet asked.
    """

    def __init__(self, budget: BudgetSettings, path: Path | None = None, forget: Collection[Role] = ()) -> None:
        self._budget = Budget(budget)
        self._lines = LineFile(path)
        self._stored: dict[str, tuple[int, int]] = {}
        self._claims: dict[str, tuple[str, asyncio.Event]] = {}
        self._usage: defaultdict[Role, Usage] = defaultdict(Usage)
        for offset, length, entry in entries(self._lines):
            self._count(entry)
            if entry.reply.status != "failed" and entry.role not in forget:
                self._stored[entry.key] = offset, length

    async def claim(self, keys: Sequence[str], owner: str) -> dict[str, Reply]:
        """The stored replies. The other keys are now the owner's to ask, until it records or releases them."""
        while busy := next((self._claims[key] for key in keys if key in self._claims), None):
            await busy[1].wait()
        self._claims |= {key: (owner, asyncio.Event()) for key in keys if key not in self._stored}
        lines = {key: self._lines.read(*self._stored[key]) for key in keys if key in self._stored}
        return {key: Reply.model_validate(json.loads(line)["reply"]) for key, line in lines.items()}

    async def admit(self, key: str) -> None:
        """Hold one call against `max_calls`, or stop the run."""
        await self._budget.admit(key)

    async def reserve(self, key: str, price: CallPrice) -> int:
        """Hold the cost of one attempt against `max_cost`, or stop the run. Returns how many replies to ask for."""
        return await self._budget.reserve(key, price)

    async def refund(self, key: str, billed: bool) -> None:
        """The attempt gave no reply."""
        self._budget.refund(key, billed)

    async def record(self, entries: Sequence[Entry]) -> None:
        """Store the replies of one call."""
        for entry in entries:
            line = entry.model_dump_json().encode()
            self._stored[entry.key] = self._lines.append(line), len(line)
            self._count(entry)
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

    def _count(self, entry: Entry) -> None:
        usage = entry.reply.usage
        self._usage[entry.role] += usage
        tokens = usage.completion_tokens or (rough_tokens(entry.reply.text) if entry.reply.text else 0)
        self._budget.spend(f"{entry.role} {entry.model}", usage.calls, usage.cost or entry.estimated_cost or 0, tokens)

    def _free(self, key: str) -> None:
        self._budget.free(key)
        if claim := self._claims.pop(key, None):
            claim[1].set()
