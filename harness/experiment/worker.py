"""Runs cases in one process, whether that is this one or a cluster's."""

from collections.abc import Awaitable, Callable
from typing import Protocol

from harness.calibration.store import standing
from harness.config.secrets import remember, scrub
from harness.experiment.runtime import Runtime
from harness.records.calibration import Calibration, JudgeIdentity
from harness.records.case import Case
from harness.records.errors import InputError, JudgeError, RunStopped
from harness.records.result import CaseResult

Work = Callable[[Case, Runtime], Awaitable[list[CaseResult]]]
"""Gives one result for each arm. A cluster needs it to be picklable."""


class CaseFailed(Exception):
    """One case raised. Its arguments are the message, and the judge's reply if that was the trouble."""


class Executor(Protocol):
    """Where cases run."""

    async def judge(self) -> tuple[JudgeIdentity, Calibration | None]: ...
    async def run(self, case: Case, work: Work | None = None) -> list[CaseResult]: ...
    async def close(self, abandon: bool) -> None: ...


class Worker:
    """Tells one case's failure from one that must stop the run."""

    def __init__(self, work: Work, runtime: Runtime) -> None:
        self._work, self._runtime = work, runtime
        for arm in runtime.arms:
            remember(arm.settings.model_dump())

    async def judge(self) -> tuple[JudgeIdentity, Calibration | None]:
        """Which judge this is, and how far it can be trusted."""
        return self._runtime.assessor.judge.identity, standing(self._runtime.assessor)

    async def run(self, case: Case, work: Work | None = None) -> list[CaseResult]:
        """Do the run's own work on a case, or another."""
        try:
            return await (work or self._work)(case, self._runtime)
        except Exception as raised:
            errors = _leaves(raised)
            if fatal := next((error for error in errors if isinstance(error, RunStopped | InputError)), None):
                self._runtime.models.session.halt(str(fatal))
                raise type(fatal)(scrub(str(fatal))) from None
            if isinstance(first := errors[0], JudgeError):
                raise CaseFailed(str(first), first.raw) from None
            raise CaseFailed(f"{type(first).__name__}: {first}", None) from None

    async def close(self, abandon: bool) -> None:
        await self._runtime.models.close(abandon)


def _leaves(error: BaseException) -> list[BaseException]:
    if isinstance(error, BaseExceptionGroup):
        return [leaf for inner in error.exceptions for leaf in _leaves(inner)]
    return [error]
