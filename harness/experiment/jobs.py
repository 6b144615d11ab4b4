"""What each command does with one case."""

import asyncio

from harness.experiment.answerable import answerable
from harness.experiment.diagnosing import Diagnosis, read_recorded
from harness.experiment.freezing import unanswered
from harness.experiment.judging import Judging
from harness.experiment.looking import Look, look, prepare
from harness.experiment.runtime import Runtime
from harness.experiment.system import System
from harness.records.case import Case
from harness.records.result import CaseResult


async def score_case(case: Case, runtime: Runtime) -> list[CaseResult]:
    """The ledger of the recorded answer."""
    if case.answer is None:
        return [CaseResult(id=case.id, case=case, notes=("There is nothing to score. Add `answer`.",))]
    ledger = await runtime.assessor.assess(case, case.answer, recorded=True)
    held = await answerable(case, ledger, runtime.assessor.judge_for(case))
    return [CaseResult(id=case.id, case=case, answer=ledger, answerable=held)]


async def diagnose_case(case: Case, runtime: Runtime, claim: str | None = None) -> list[CaseResult]:
    """Why the recorded answer, or a new one if there is none, went wrong."""
    system, judging = System(case, runtime.settings, runtime.models), Judging(case, runtime.assessor)
    diagnosis = Diagnosis(system, judging, runtime, claim)
    found = await diagnosis.look()
    if not isinstance(found, Look):
        return [found]
    return [await diagnosis.run(found, await prepare(found, _shows_status(system), judging, runtime))]


async def sweep_case(case: Case, runtime: Runtime) -> list[CaseResult]:
    """Each arm's own answer and its diagnosis, on variants that are built once for all arms."""
    systems = [System(unanswered(case), arm.settings, runtime.models) for arm in runtime.arms]
    judging = Judging(case, runtime.assessor)
    given = await look(case, *await read_recorded(case, True, runtime), None, judging, runtime)
    prepared = await prepare(given, all(map(_shows_status, systems)), judging, runtime)

    async def run(system: System, arm: str) -> CaseResult:
        diagnosis = Diagnosis(system, Judging(system.case, runtime.assessor), runtime)
        found = await diagnosis.look()
        result = await diagnosis.run(found, prepared) if isinstance(found, Look) else found
        return result.model_copy(update={"arm": arm})

    return await asyncio.gather(*(run(system, arm.name) for system, arm in zip(systems, runtime.arms, strict=True)))


def _shows_status(system: System) -> bool:
    return "{status}" in system.prompt.passage
