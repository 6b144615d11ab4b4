"""Decides where each case's context comes from, and checks before a run that it can be had."""

from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

from harness.cases.recorded import Recorded
from harness.config.settings import Arm
from harness.experiment.retrieval.lookup import DEFAULT_K
from harness.models.hub import Models
from harness.records.case import Case
from harness.records.errors import InputError
from harness.records.passage import Passage

_TYPICAL_CHUNK = Passage(id="chunk", text="word " * 200)


def retrieves(job: str, case: Case, arms: Sequence[Arm]) -> bool:
    """Whether a case gets a new context. A sweep tests the system that its settings name, retriever included."""
    if job != "sweep":
        return job == "diagnose" and case.retrieve
    named = any(it.live or it.cases or it.k for it in (arm.settings.retriever for arm in arms))
    return case.retrieve or named or len({arm.settings.corpus for arm in arms}) > 1


def likely_context(job: str, case: Case, arm: Arm, arms: Sequence[Arm]) -> tuple[Passage, ...]:
    """Passages of about the size that an arm will show, for a forecast that may not call the retriever."""
    if not retrieves(job, case, arms):
        return case.context
    k = arm.settings.retriever.k or len(case.context) or DEFAULT_K
    return tuple(islice(cycle(case.context or [_TYPICAL_CHUNK]), k))


def check_retrieval(job: str, cases: Sequence[Case], arms: Sequence[Arm], models: Models) -> None:
    """Raise `InputError` for a retriever or corpus that is not there, or a case that it cannot serve."""
    fetching = [case for case in cases if retrieves(job, case, arms)]
    files: set[Path] = set()
    for arm in arms:
        retriever, corpus = arm.settings.retriever, arm.settings.corpus.path
        if corpus and not corpus.exists():
            raise InputError(f"corpus.path: {corpus} does not exist.")
        if retriever.live:
            models.retriever(retriever)
        elif retriever.cases:
            files.add(retriever.cases)
        else:
            for case in fetching:
                _check_stand_in(case, corpus, retriever.relax)
    for recorded in map(Recorded, sorted(files)):
        for case in fetching:
            recorded.find(case)


def _check_stand_in(case: Case, corpus: Path | None, relax: Sequence[str]) -> None:
    remedy = "Name your retriever with retriever.function or retriever.url"
    if corpus is None and case.retrieve:
        raise InputError(
            f"Case {case.id!r}: context: is missing. List the passages that the model saw, or write [] if it saw "
            f"none. To have them retrieved, set retriever.function, retriever.url or corpus.path."
        )
    if corpus is None:
        raise InputError(f"There is nothing to retrieve with. {remedy}, or your chunks with corpus.path.")
    if strict := sorted(case.filters.keys() - set(relax)):
        raise InputError(
            f"Case {case.id!r} has a filter on {strict[0]}, which BM25 over the corpus cannot keep. {remedy}, or "
            f"allow that with retriever.relax=[{','.join(strict)}]."
        )
