"""Tries a suite's first fix on the cases that were right."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from harness.diagnosis.first_fix import first_fix, was_right
from harness.diagnosis.stages import describe
from harness.experiment.retrieval.lookup import lookup_for
from harness.experiment.retrieval.survey import Survey
from harness.experiment.runtime import Runtime
from harness.experiment.system import System
from harness.experiment.worker import Work
from harness.records.case import Case
from harness.records.errors import JudgeError, RetrieverError
from harness.records.ledger import Claim, Ledger
from harness.records.passage import Passage, citation_map, labelled
from harness.records.result import CaseResult
from harness.records.retrieval import Remedy, Retrieval, Trial
from harness.records.variant import Variant
from harness.variants.pieces import Newcomers

_FIRST_ANSWERS, _ANSWERS = 2, 4
_LEADING_CLAIMS = 3


def trials(count: int, stored: Callable[[int], list[CaseResult]]) -> Iterator[tuple[int, Work]]:
    """The position of each case that was right and has not had the first fix, with the work that tries it."""
    first = first_fix(result.retrieval.remedy for at in range(count) for result in stored(at) if result.retrieval)
    if first is None:
        return
    for at in range(count):
        for result in filter(was_right, stored(at)):
            trial = result.retrieval and result.retrieval.trial
            if not trial or trial.remedy != first.remedy or trial.broke is None:
                yield at, partial(_try_remedy, first.remedy, result)


async def _try_remedy(remedy: Remedy, result: CaseResult, case: Case, runtime: Runtime) -> list[CaseResult]:
    """The result of a case that was right, with what the remedy does to it. `result.case` has its context."""
    assert result.answer
    runtime.step("Trying the first fix on the cases that were right")
    runtime = runtime.under(runtime.arms)
    system = System(result.case, runtime.settings, runtime.models)
    try:
        broke, summary = await _Trial(system, result.answer, runtime).run(remedy)
    except (RetrieverError, JudgeError) as error:
        broke, summary = None, f"it could not be tried. {error}"
    trial = Trial(remedy=remedy, broke=broke, summary=f"{describe(remedy)}: {summary}")
    retrieval = (result.retrieval or Retrieval()).model_copy(update={"trial": trial})
    return [result.model_copy(update={"retrieval": retrieval})]


class _Trial:
    def __init__(self, system: System, before: Ledger, runtime: Runtime) -> None:
        self._system, self._case, self._before, self._runtime = system, system.case, before, runtime
        self._judge = runtime.assessor.judge_for(system.case)

    async def run(self, remedy: Remedy) -> tuple[bool | None, str]:
        """Whether the remedy breaks the case, and how that showed."""
        lookup, packed = lookup_for(self._case, self._runtime), labelled(self._case.context)
        await Survey.take(lookup)
        context = tuple(map(Newcomers(packed).admit, await lookup.context_after(remedy)))
        if context == packed:
            return False, "the context stays the same."
        once = self._system.generator.deterministic
        answers = await self._answers(context, 1 if once else _FIRST_ANSWERS)
        if any(answers) and not once:
            answers = await self._answers(context, _ANSWERS)
        if not answers:
            return None, "the model gave no answer."
        faults = list(filter(None, answers))
        tally = f"the answer was right {len(answers) - len(faults)} of {len(answers)} times"
        if not faults:
            return False, f"{tally}."
        # The model's own variety, and the judge's, show with nothing changed too.
        usual = await self._answers(packed, len(answers))
        rise = len(faults) - sum(map(bool, usual))
        tally += f", against {usual.count('')} of {len(usual)} with nothing changed"
        return (True, f"{tally}. {faults[0]}") if 2 * rise >= len(answers) else (False, f"{tally}.")

    async def _answers(self, context: Sequence[Passage], count: int) -> list[str]:
        """For each answer, its fault, or "" if it has none."""
        variant = Variant(id="trial", kind="fix", description="", passages=tuple(context))
        replies = [sample.reply for sample in await self._system.sample(variant, range(count)) if not sample.error]
        assess = self._runtime.assessor.assess
        ledgers = (assess(self._case, r.text, context, r.citations or citation_map(context)) for r in replies)
        return await asyncio.gather(*map(self._fault, await asyncio.gather(*ledgers)))

    async def _fault(self, after: Ledger) -> str:
        before, query = self._before, self._case.query
        if len(bad := _bad_claims(after)) > len(_bad_claims(before)):
            return f"It now says “{bad[0].text}”"
        for claim in before.claims[:_LEADING_CLAIMS]:
            if await self._judge.answers(query, claim.text):
                kept = after.claims and await self._judge.match(query, claim.text, after.text) in ("same", "undecided")
                return "" if kept else f"It no longer says “{claim.text}”"
        return "It no longer answers." if before.claims and not after.claims else ""


def _bad_claims(ledger: Ledger) -> list[Claim]:
    return [
        claim
        for claim in ledger.claims
        if claim.verdict == "not_found"
        or "contradicted" in (claim.verdict, claim.reference)
        or claim.stale
        or claim.forbidden
    ]
