"""Spreads cases over a running Ray cluster. The run folder and the journal stay on the driver's node."""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path
from typing import Any, Self, cast

from harness.config.settings import Arm
from harness.experiment.runtime import Runtime
from harness.experiment.worker import CaseFailed, Work, Worker
from harness.models.hub import Models
from harness.models.journal import Journal, Role
from harness.records.calibration import Calibration, JudgeIdentity
from harness.records.case import Case
from harness.records.errors import InputError, RunStopped
from harness.records.result import CaseResult

_START_SECONDS = 120
_CALLS_AT_ONCE = 1_000_000
"""Ray's own bound is 1,000, and calls that wait on the journal would then starve the call that wakes them."""


class _Proxy:
    """An actor that looks like the object it holds, down to the exceptions."""

    def __init__(self, actor: Any) -> None:
        self.actor = actor

    def __getattr__(self, name: str) -> Callable[..., Awaitable[Any]]:
        from ray.exceptions import RayTaskError

        async def call(*arguments: Any) -> Any:
            try:
                return await getattr(self.actor, name).remote(*arguments)
            except RayTaskError as error:
                raise error.cause from None

        return call


class _RemoteWorker(Worker):
    def __init__(self, work: Work, arms: Sequence[Arm], journal: Any, share: float, folder: str) -> None:
        if not arms[0].settings.executor.workers:
            os.environ.pop("OMP_NUM_THREADS", None)  # Ray allows torch one thread, but this worker has the node.
        with suppress(OSError):
            os.chdir(folder)  # Where the node has it, plugins and relative paths are found as on the driver.
        settings = arms[0].settings
        models = Models(settings.budget, cast(Journal, _Proxy(journal)), settings.sampling.seed, share)
        self._owner = models.session.owner
        super().__init__(work, Runtime(arms, models))

    async def owner(self) -> str:
        return self._owner


@dataclass
class _Slot:
    """A place for one worker, which is filled again when its worker dies."""

    worker: _Proxy
    owner: str
    cases: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Cluster:
    """An `Executor` of long-lived workers, each of which loads its models once."""

    def __init__(self, work: Work, arms: Sequence[Arm], calls: Path, forget: Collection[Role]) -> None:
        self._work, self._arms, self._calls, self._forget = work, arms, calls, forget
        self._settings = arms[0].settings.executor
        self._actors: list[Any] = []
        self._alone = asyncio.Lock()

    async def __aenter__(self) -> Self:
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        import ray
        from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

        self._connected = not ray.is_initialized()
        if self._connected:
            try:
                ray.init(self._settings.address, logging_level=logging.ERROR, log_to_driver=False)
            except (ConnectionError, ValueError) as error:
                raise InputError(
                    f"executor.address: found no Ray cluster at {self._settings.address!r}. "
                    f"Start one with `ray start --head`, and run harness on one of its nodes."
                ) from error
        try:
            here = NodeAffinitySchedulingStrategy(ray.get_runtime_context().get_node_id(), soft=False)
            budget = self._arms[0].settings.budget
            self._journal = self._start_actor(Journal, budget, self._calls, self._forget, scheduling_strategy=here)
            self.journal = cast(Journal, self._journal)
            nodes = [node["NodeID"] for node in ray.nodes() if node["Alive"]]  # type: ignore[no-untyped-call]
            self.size = self._settings.workers or len(nodes)
            # SPREAD and soft affinity are only wishes, and can put workers that reserve nothing on one node.
            places = [
                "SPREAD" if self._settings.gpus else NodeAffinitySchedulingStrategy(node, soft=False)
                for node in islice(cycle(nodes), self.size)
            ]
            self._slots = [_Slot(*started) for started in await asyncio.gather(*map(self._start_worker, places))]
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        import ray

        for actor in self._actors:
            ray.kill(actor)
        if self._connected:
            ray.shutdown()

    async def judge(self) -> tuple[JudgeIdentity, Calibration | None]:
        return cast(tuple[JudgeIdentity, Calibration | None], await self._ask("judge"))

    async def run(self, case: Case, work: Work | None = None) -> list[CaseResult]:
        """A case whose worker dies is run again, from the replies that the journal has."""
        from ray.exceptions import RayActorError

        for _ in range(2):
            with suppress(RayActorError):
                return cast(list[CaseResult], await self._ask("run", case, work))
        # Twice is no accident. Such cases take turns, so that only the one that kills workers is blamed.
        async with self._alone:
            for _ in range(2):
                with suppress(RayActorError):
                    return cast(list[CaseResult], await self._ask("run", case, work))
        raise CaseFailed("The worker died each time that it ran this case.", None)

    async def close(self, abandon: bool) -> None:
        await asyncio.gather(*(slot.worker.close(abandon) for slot in self._slots), return_exceptions=True)

    async def _ask(self, method: str, *arguments: Any) -> Any:
        from ray.exceptions import RayActorError

        slot = min(self._slots, key=lambda slot: slot.cases)
        slot.cases += 1
        async with slot.lock:
            worker = slot.worker
        try:
            return await getattr(worker, method)(*arguments)
        except RayActorError:
            async with slot.lock:
                if slot.worker is worker:
                    await self._replace(slot)
            raise
        finally:
            slot.cases -= 1

    async def _replace(self, slot: _Slot) -> None:
        import ray

        ray.kill(slot.worker.actor)  # One that is only out of reach must not go on asking.
        await self.journal.release(slot.owner)
        slot.worker, slot.owner = await self._start_worker()

    async def _start_worker(self, place: object = "SPREAD") -> tuple[_Proxy, str]:
        from ray.exceptions import RayError

        arguments = self._work, self._arms, self._journal.actor, 1 / self.size, os.getcwd()
        worker = self._start_actor(_RemoteWorker, *arguments, scheduling_strategy=place, num_gpus=self._settings.gpus)
        try:
            return worker, await asyncio.wait_for(worker.owner(), _START_SECONDS)
        except (TimeoutError, RayError) as error:
            reason = str(error).strip().rpartition("\n")[2] or "the cluster has no room for it"
            raise RunStopped(f"A Ray worker did not start. Is harness installed on each node? ({reason})") from error

    def _start_actor(self, kind: type, *arguments: Any, **options: Any) -> _Proxy:
        import ray

        options |= {"num_cpus": 0, "max_concurrency": _CALLS_AT_ONCE}
        self._actors.append(ray.remote(kind).options(**options).remote(*arguments))
        return _Proxy(self._actors[-1])
