"""Runs cases in one process, whether that is this one or a cluster's."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol

from harness.config.settings import Arm
from harness.experiment.services import Services
from harness.models.secrets import scrub
from harness.records.calibration import Calibration, JudgeIdentity
from harness.records.case import Case
from harness.records.errors import InputError, JudgeError, RunStopped
from harness.records.result import CaseResult

Work = Callable[[Case, Services], Awaitable[list[CaseResult]]]
"""Gives one result for each arm. A cluster needs it to be picklable."""


class Executor(Protocol):
    """Where cases run."""

    async def judge(self) -> tuple[JudgeIdentity, Calibration | None]: ...
    async def run(self, case: Case) -> list[CaseResult]: ...
    async def close(self, abandon: bool) -> None: ...


class Worker:
    """Turns one case's failure into that case's result. A failure that is not one case's stops the run."""

    def __init__(self, work: Work, services: Services) -> None:
        self._work, self._services = work, services

    async def judge(self) -> tuple[JudgeIdentity, Calibration | None]:
        """Which judge this is, and how far it can be trusted."""
        return self._services.assessor.judge.identity, self._services.assessor.calibration

    async def run(self, case: Case) -> list[CaseResult]:
        try:
            return await self._work(case, self._services)
        except Exception as raised:
            errors = _leaves(raised)
            if fatal := next((error for error in errors if isinstance(error, RunStopped | InputError)), None):
                self._services.models.session.halt(str(fatal))
                raise fatal from None
            return failed(case, self._services.arms, errors[0])

    async def close(self, abandon: bool) -> None:
        await self._services.models.close(abandon)


def failed(case: Case, arms: Sequence[Arm], error: BaseException) -> list[CaseResult]:
    """The results of a case that raised."""
    message, raw = (
        (str(error), error.raw) if isinstance(error, JudgeError) else (f"{type(error).__name__}: {error}", None)
    )
    names = [arm.name for arm in arms] if len(arms) > 1 else [None]
    return [
        CaseResult(id=case.id, arm=name, status="error", error=scrub(message), raw_reply=raw, case=case)
        for name in names
    ]


def _leaves(error: BaseException) -> list[BaseException]:
    return (
        [leaf for inner in error.exceptions for leaf in _leaves(inner)]
        if isinstance(error, BaseExceptionGroup)
        else [error]
    )
