"""Across a suite, the change to retrieval that mends most cases."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from harness.records.result import CaseResult
from harness.records.retrieval import Remedy


class FirstFix(NamedTuple):
    """`cases` is how many wrong answers it put right."""

    remedy: Remedy
    cases: int


def mended(result: CaseResult) -> bool:
    """Whether a stage of retrieval leads the diagnosis, and its fix worked."""
    leads = bool(result.hypotheses and result.hypotheses[0].stage)
    return leads and bool(result.fix and result.fix.worked)


def first_fix(remedies: Iterable[Remedy | None]) -> FirstFix | None:
    """Remedies that differ only in how far they go count as one, which goes as far as any of them."""
    kinds: dict[Remedy, list[Remedy]] = defaultdict(list)
    for remedy in filter(None, remedies):
        kinds[remedy.model_copy(update={"k": remedy.k and 1, "keywords": min(remedy.keywords, 1)})].append(remedy)
    if not kinds:
        return None
    # A tie goes by name, so that the order of the cases cannot change the advice.
    _, alike = max(kinds.items(), key=lambda kind: (len(kind[1]), kind[0].model_dump_json()))
    return FirstFix(max(alike, key=lambda remedy: (remedy.k or 0, remedy.keywords)), len(alike))


def was_right(result: CaseResult) -> bool:
    """Whether the diagnosis found nothing wrong with the answer."""
    return bool(result.answer and result.hypotheses and result.hypotheses[0].cause == "no_fault")
