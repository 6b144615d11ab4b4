"""Runs a job over its cases and stores the run."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from harness.config.models import BudgetSettings
from harness.config.settings import Arm, Settings
from harness.experiment.cluster import Cluster
from harness.experiment.default_judge import choose
from harness.experiment.folder import RunFolder, inputs_of, locked_folder
from harness.experiment.preflight import Job, generates, preflight
from harness.experiment.rechecking import recheck
from harness.experiment.retrieval.contexts import with_retrieval
from harness.experiment.retrieval.trial import trials
from harness.experiment.runtime import Runtime
from harness.experiment.store import CALLS
from harness.experiment.worker import CaseFailed, Executor, Work, Worker
from harness.models.hub import Models
from harness.models.journal import Journal, Role
from harness.records.case import Case
from harness.records.errors import InputError, RunStopped
from harness.records.result import CaseResult, Run

Progress = Callable[[int, int, str], None]
"""Is told how many cases are done, of how many, and what is being done."""

Tasks = Iterator[tuple[int, Work | None]]
"""The positions of cases, each with the work to do on it if that is not the run's own."""

INTERRUPTED = "Interrupted."
_GRACE_SECONDS = 2.0


async def execute(
    job: Job,
    work: Work,
    cases: Sequence[Case],
    arms: Sequence[Arm],
    *,
    out: Path | None = None,
    resume: bool = False,
    command: str = "",
    progress: Progress | None = None,
) -> Run:
    """Do `work` on every case. A run that is stopped or cancelled is returned with `info.stopped` set."""
    preflight(job, cases, arms)
    with locked_folder(out and Path(out), resume, inputs_of(job, work, cases, arms), cases, arms) as folder:
        await recheck(folder.path, arms, generates(job))
        arms, judge_reason = await choose(job, cases, arms, folder.path, folder.earlier)
        folder.use(arms)
        settings = arms[0].settings
        names = tuple(arm.name for arm in arms) if job == "sweep" else ()
        work = partial(with_retrieval, job, work)
        work = partial(_prepared, work) if generates(job) else work
        queue = _Queue(cases, names, folder, progress)
        async with _executor(work, arms, folder, queue.step) as (executor, journal, processes):
            judge, calibration = await executor.judge()
            if folder.earlier and folder.earlier.judge != judge:
                raise InputError(f"Cannot resume {folder.path}: its judge was another version. Start a new run.")
            width = processes * _width(job, settings)
            # Starting wide would spend a small budget on the first steps of many cases, and finish none.
            cautious = generates(job) and settings.budget != BudgetSettings()
            retrieval = job == "diagnose" and (settings.retriever.live or settings.corpus.path)
            afterwards = trials(len(cases), folder.results) if retrieval else None
            stopped = await queue.drain(executor, width, 2 if cautious else width, afterwards)
            usage = await journal.usage()
        return folder.finish(
            command,
            usage,
            job=job,
            judge=judge,
            judge_reason=judge_reason,
            calibration=calibration,
            arms=names,
            expected=len(cases) * len(arms),
            errors=folder.errors,
            stopped=stopped,
        )


async def _prepared(work: Work, case: Case, runtime: Runtime) -> list[CaseResult]:
    """Stop on a missing key before the judge has spent its time on loading."""
    for arm in runtime.arms:
        runtime.models.generator(arm.settings.generator, case.model).backend.prepare()
    return await work(case, runtime)


def _width(job: Job, settings: Settings) -> int:
    """Enough cases at once to fill every call's batch, and few enough that they finish steadily."""
    calls = max(settings.generator.concurrency, settings.judge.concurrency)
    return min(2048, calls * (4 if generates(job) else 16))


@asynccontextmanager
async def _executor(
    work: Work, arms: Sequence[Arm], folder: RunFolder, step: Callable[[str], None]
) -> AsyncIterator[tuple[Executor, Journal, int]]:
    """Where cases run, the journal of their calls, and how many processes there are."""
    settings = arms[0].settings
    # A judge's unusable reply would fail its case again. Its usable ones are in the verdict cache.
    forget: tuple[Role, ...] = ("judge",) if folder.errors else ()
    if settings.executor.kind == "ray":
        async with Cluster(work, arms, folder.path.resolve() / CALLS, forget) as cluster:
            yield cluster, cluster.journal, cluster.size
        return
    journal = Journal(settings.budget, folder.path / CALLS, forget)
    try:
        models = Models(settings.budget, journal, settings.sampling.seed)
        yield Worker(work, Runtime(arms, models, step)), journal, 1
    finally:
        await journal.close()


class _Queue:
    """The cases that are still to do."""

    def __init__(
        self, cases: Sequence[Case], arms: Sequence[str], folder: RunFolder, progress: Progress | None
    ) -> None:
        self._cases, self._arms, self._folder, self._progress = cases, arms, folder, progress
        self._todo = [index for index in range(len(cases)) if not folder.is_done(index)]
        self._done, self._note = len(cases) - len(self._todo), ""
        self._failure: Exception | None = None
        self.step("")

    def step(self, note: str) -> None:
        self._note = note
        if self._progress:
            self._progress(self._done, len(self._cases), note)

    async def drain(self, executor: Executor, width: int, first: int, afterwards: Tasks | None) -> str | None:
        """Run `first` cases at once, one more as each ends up to `width`, and say why if that ended early.

        `afterwards` is first read when every case is done.
        """
        todo: Tasks = ((index, None) for index in self._todo)
        room, interrupted = asyncio.Semaphore(first), False

        def start(tasks: Tasks, count: int) -> list[asyncio.Task[None]]:
            return [asyncio.create_task(self._lane(executor, tasks, room)) for _ in range(count)]

        lanes = start(todo, max(1, min(width, len(self._todo))))
        try:
            await asyncio.wait(lanes, return_when=asyncio.FIRST_EXCEPTION)
            if afterwards and not self._failure:
                lanes = start(afterwards, width)
                await asyncio.wait(lanes, return_when=asyncio.FIRST_EXCEPTION)
            await asyncio.wait(lanes, timeout=_GRACE_SECONDS)  # Cases that have their replies can still finish.
            await self._end(lanes, executor, abandon=False)
        except asyncio.CancelledError:
            interrupted = True
            await self._end(lanes, executor, abandon=True)
        if self._failure and not isinstance(self._failure, RunStopped):
            raise self._failure
        if self._failure:
            return str(self._failure)
        return INTERRUPTED if interrupted else None

    async def _lane(self, executor: Executor, todo: Tasks, room: asyncio.Semaphore) -> None:
        """Takes one case after another, once there is room for it to start."""
        await room.acquire()
        try:
            while not self._failure and (task := next(todo, None)):
                index, work = task
                self._folder.add(index, await self._results(executor, self._cases[index], work))
                if work is None:
                    self._done += 1
                self.step(self._note)
                room.release()
                await asyncio.sleep(0)  # With every verdict cached, a case never waits, and Ctrl-C would go unheard.
        except Exception as error:
            self._failure = self._failure or error
            raise
        finally:
            room.release()

    async def _results(self, executor: Executor, case: Case, work: Work | None) -> list[CaseResult]:
        try:
            return await executor.run(case, work)
        except CaseFailed as failure:
            message, raw = failure.args
            result = CaseResult(id=case.id, status="error", error=message, raw_reply=raw, case=case)
            return [result.model_copy(update={"arm": arm}) for arm in self._arms] or [result]

    @staticmethod
    async def _end(lanes: Sequence[asyncio.Task[None]], executor: Executor, abandon: bool) -> None:
        for lane in lanes:
            lane.cancel()
        await asyncio.gather(*lanes, return_exceptions=True)
        await executor.close(abandon)
