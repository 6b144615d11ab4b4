"""Gets the pure functions of a diagnosis the verdicts that they ask for, and gets samples their ledgers."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from harness.diagnosis.verdicts import Compare, JudgeCall, Unasked, Verdicts, Verify
from harness.faithfulness.assessor import Assessor
from harness.records.case import Case
from harness.records.errors import JudgeError
from harness.records.ledger import Claim, Ledger
from harness.records.passage import citation_map
from harness.records.result import Sample
from harness.records.variant import Variant

_Result = TypeVar("_Result")


class Judging:
    """The judge's work on one case."""

    def __init__(self, case: Case, assessor: Assessor) -> None:
        self.verdicts = Verdicts()
        self.failures: list[str] = []
        """Why questions went unanswered. Each then counts as undecided."""
        self._case, self._assessor, self._judge = case, assessor, assessor.judge_for(case)

    async def decided(self, decide: Callable[[], _Result]) -> _Result:
        """What `decide` returns, once the judge has answered all that it asks."""
        while True:
            try:
                return decide()
            except Unasked as unasked:
                questions = unasked.questions
            answers = await asyncio.gather(*map(self._ask, questions))
            self.verdicts.known.update(zip(questions, answers, strict=True))

    async def in_full(self, sample: Sample, variant: Variant) -> Sample:
        """The sample with its ledger, judged against what the model saw in that run."""
        if sample.error:
            return sample
        citations = sample.reply.citations or variant.citations or citation_map(variant.passages)
        case = self._case if variant.history is None else self._case.model_copy(update={"history": variant.history})
        if case.answer is not None and variant.kind != "replay":
            # The complaint has been taken from the reference, and each rerun is asked about that alone.
            case = case.model_copy(update={"reference": None})
        try:
            ledger = await self._assessor.assess(case, sample.reply.text, variant.passages, citations)
        except JudgeError as error:
            return sample.model_copy(update={"error": str(error)})
        return sample.model_copy(update={"ledger": ledger})

    async def recited(self, ledger: Ledger, variant: Variant) -> Ledger:
        """The same claims, with the citations of a variant that brings its own answer."""
        moved = ledger.model_copy(update={"text": variant.answer})
        return await self._assessor.cite(
            moved, self._case.query, variant.passages, variant.citations or {}, self._case.history
        )

    async def _ask(self, question: JudgeCall) -> object:
        judge, query = self._judge, self._case.query
        try:
            if isinstance(question, Verify):
                return await judge.verify(query, question.statement, question.passages)
            if isinstance(question, Compare):
                return await judge.match(query, question.claim, question.text)
            return await judge.answers(query, question.text)
        except JudgeError as error:
            self.failures.append(str(error))
        if isinstance(question, Verify):
            return Claim(text=question.statement, verdict="ambiguous")
        return "undecided" if isinstance(question, Compare) else False
