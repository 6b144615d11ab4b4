"""Before a run is resumed, asks the user's pipeline and retriever again for a few of the replies that it stored.

That finds what no digest can: a new prompt file or index, or a new release behind the same URL.
"""

import asyncio
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from harness.config.settings import Arm
from harness.experiment.store import CALLS
from harness.models.budget import CapReached
from harness.models.caller import AGAIN, Caller
from harness.models.hub import Models
from harness.models.journal import Entry, Journal, LineFile, entries
from harness.records.errors import InputError

_REQUESTS = 5
_TRIES = 3
"""A new reply counts as a change only if it comes this many times in a row."""
_CHANGES_IF_SAMPLING = 3

_Replies = Mapping[str, set[int]]
"""For each request, the hashes of its stored replies."""


async def recheck(folder: Path, arms: Sequence[Arm], generates: bool) -> None:
    """Raise `InputError` if the pipeline or retriever now answers otherwise."""
    generators = [arm.settings.generator for arm in arms] if generates else []
    piped = [settings for settings in generators if settings.function or settings.url]
    retrievers = [arm.settings.retriever for arm in arms if arm.settings.retriever.live]
    if not (piped or retrievers) or not (folder / CALLS).stat().st_size:
        return
    budget = arms[0].settings.budget
    journal = Journal(budget, folder / CALLS)
    models = Models(budget, journal)
    try:
        callers = {models.generator(settings, None): "pipeline" for settings in piped}
        callers |= {models.retriever(settings).caller: "retriever" for settings in retrievers}
        for caller, role in callers.items():
            with suppress(CapReached):  # Then the run can add nothing either.
                if await _has_changed(caller, folder / CALLS):
                    raise InputError(
                        f"Cannot resume {folder}: the {role} {caller.spec.name} changed since it began, as it now "
                        f"answers a stored request otherwise. Undo the change, or start a new run with another --out."
                    )
    finally:
        await models.close()
        await journal.close()


async def _has_changed(caller: Caller, calls: Path) -> bool:
    chosen, replies = _stored(caller, calls)
    changes = await asyncio.gather(*(_differs(caller, entry, replies[_request(entry)]) for entry in chosen))
    samples = any(len(texts) > 1 for texts in replies.values())
    return sum(changes) >= (_CHANGES_IF_SAMPLING if samples else 1)


def _stored(caller: Caller, calls: Path) -> tuple[list[Entry], _Replies]:
    """A few calls from all over the run, and the replies to every request."""
    replies: dict[str, set[int]] = defaultdict(set)
    chosen: dict[str, Entry] = {}
    lines = LineFile(calls)
    for _, _, entry in entries(lines):
        if entry.reply.status == "ok" and AGAIN not in entry.key and entry.model == caller.spec.name:
            request = _request(entry)
            if request in replies or request == caller.digest(entry.request):
                replies[request].add(hash(entry.reply.text))
                # A request that was put twice shows more. Beyond that, sorting by digest picks at random.
                chosen[request] = max(chosen.get(request, entry), entry, key=lambda each: each.repeat)
                best = sorted(chosen, key=lambda name: (not chosen[name].repeat, name))[:_REQUESTS]
                chosen = {name: chosen[name] for name in best}
    lines.close()
    return list(chosen.values()), replies


async def _differs(caller: Caller, entry: Entry, stored: set[int]) -> bool:
    fresh = set()
    for _ in range(_TRIES):
        reply = await caller.ask_again(entry.request, entry.repeat)
        fresh.add(reply.text)
        if reply.status != "ok" or hash(reply.text) in stored or len(fresh) > 1:
            return False
    return True


def _request(entry: Entry) -> str:
    return entry.key.partition("-")[0]
