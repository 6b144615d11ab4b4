"""Gives each arm the context that its own retriever finds, and adds the retrieval metrics to a job's results."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence

from harness.config.settings import Arm
from harness.diagnosis.first_fix import mended
from harness.experiment.freezing import unanswered
from harness.experiment.retrieval.lookup import Lookup, lookup_for
from harness.experiment.retrieval.metrics import measure
from harness.experiment.retrieval.supply import retrieves
from harness.experiment.runtime import Runtime
from harness.experiment.worker import Work
from harness.records.case import Case
from harness.records.errors import RetrieverError
from harness.records.passage import Passage
from harness.records.result import CaseResult
from harness.records.retrieval import Retrieval


async def with_retrieval(job: str, work: Work, case: Case, runtime: Runtime) -> list[CaseResult]:
    """Do `work` once for each setting of retrieval. Arms that share one share its context and its variants."""
    groups: dict[str, list[Arm]] = defaultdict(list)
    for arm in runtime.arms:
        groups[arm.settings.model_dump_json(include={"retriever", "corpus"})].append(arm)
    if job == "score" and case.retrieve:
        return await work(case, runtime)
    fetch = retrieves(job, case, runtime.arms)
    found = await asyncio.gather(*(_run(job, work, case, runtime.under(arms), fetch) for arms in groups.values()))
    order = {arm.name: position for position, arm in enumerate(runtime.arms)}
    return sorted((result for results in found for result in results), key=lambda r: order.get(r.arm or "", 0))


async def _run(job: str, work: Work, case: Case, runtime: Runtime, fetch: bool) -> list[CaseResult]:
    if job != "score":
        lookup_for(case, runtime)  # Indexes the corpus before any call is under way and could time out.
    try:
        case = await _fetched(case, runtime) if fetch else case
    except RetrieverError as error:
        arms = [arm.name for arm in runtime.arms] if job == "sweep" else [None]
        return [CaseResult(id=case.id, arm=arm, status="error", error=str(error), case=case) for arm in arms]
    results, measured = await asyncio.gather(work(case, runtime), measure(case, runtime.assessor.judge))
    lookup = runtime.lookups.get(case.id)
    settings = runtime.settings.retriever
    measured = measured.model_copy(update={"stand_in": fetch and not (settings.live or settings.cases)})

    def completed(result: CaseResult) -> CaseResult:
        retrieval = _ranked(measured, lookup, mended(result))
        return result.model_copy(update={"retrieval": None if retrieval == Retrieval() else retrieval})

    return list(map(completed, results))


async def _fetched(case: Case, runtime: Runtime) -> Case:
    """The case over this arm's context, without what belongs to the recorded one."""
    settings, lookup = runtime.settings.retriever, lookup_for(case, runtime)
    source = runtime.recorded(settings.cases).find(case) if settings.cases else case
    context = source.context[: settings.k] if settings.cases else tuple(await lookup.retrieve(lookup.k))
    gold = case.gold if source.gold is None else source.gold
    unchanged = [passage.text for passage in context] == [passage.text for passage in case.context]
    update = {
        "context": context,
        "retrieved": source.retrieved if settings.cases else None,
        "rewrites": source.rewrites,
        "retrieve": False,
        "messages": (),
        "variants": case.variants if unchanged else (),
        "gold": gold and tuple([await _named(passage, context, lookup) for passage in gold]),
    }
    fetched = (case if case.retrieve else unanswered(case)).model_copy(update=update)
    runtime.lookups[case.id] = lookup.over(fetched)
    return fetched


async def _named(gold: Passage, context: Sequence[Passage], lookup: Lookup) -> Passage:
    """A case with no context can give gold only as text, which may be the id of a chunk."""
    if chunk := lookup.corpus and lookup.corpus.named(gold.text):
        return chunk
    known = list(context)
    if lookup.retriever and " " not in gold.text and all(passage.id != gold.text for passage in known):
        known += await lookup.retrieve(lookup.depth)
    return next((passage for passage in known if passage.id == gold.text), gold)


def _ranked(measured: Retrieval, lookup: Lookup | None, mended: bool) -> Retrieval:
    """With where the needed passage ranks, if there is a ranking to read past the cut."""
    if lookup is None or not (lookup.retriever or lookup.corpus):
        return measured
    update: dict[str, object] = {"k": lookup.k, "calls": len(lookup.searches)}
    update |= {"error": str(lookup.failure)} if lookup.failure else {}
    if lookup.misses:
        first = lookup.misses[0]
        update |= {"remedy": first.remedy if mended else None}
        update |= {"rank": first.rank, "depth": first.depth} if first.ranked else {}
    elif measured.reciprocal_rank:
        update |= {"rank": round(1 / measured.reciprocal_rank), "depth": lookup.depth}
    return measured.model_copy(update=update)
