"""The one answer that stands for a case's repeats."""

from harness.records.entry import CaseEntry
from harness.records.result import CaseResult
from harness.release.measures import MAIN, answers, measure


def entry(result: CaseResult, job: str, name: str = "", answerable: bool | None = None) -> CaseEntry:
    """A case that fails in any repeat is shown by an answer that fails. `name` is its arm's or run's."""
    judged = (each for each in answers(result, job, answerable) if each.kind == MAIN and each.ledger)
    scored = [(each.ledger, measure(each).success) for each in judged]
    faulty = [ledger for ledger, success in scored if success == 0]
    return CaseEntry(
        name=name,
        case=result.id,
        query=result.case.query,
        context=result.case.context,
        answer=faulty[0] if faulty else result.answer,
        faulty=len(faulty),
        decided=sum(success is not None for _, success in scored),
    )
