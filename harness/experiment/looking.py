"""Looks before running: resolves the complaint, asks retrieval about a missing fact, and prepares the variants."""

from collections.abc import Sequence
from dataclasses import dataclass

from harness.diagnosis.advice import Advice
from harness.diagnosis.complaint import Complaint
from harness.diagnosis.focus import Focus, focus_of
from harness.diagnosis.inspection import Inspection
from harness.diagnosis.locating import MOST_ASKED, holding
from harness.diagnosis.misses import Miss
from harness.diagnosis.placing import located, placed
from harness.diagnosis.preparing import prepared
from harness.diagnosis.resolving import may_lack_evidence, resolve, with_unpacked_reading
from harness.diagnosis.verdicts import each
from harness.experiment.adviser import write_material
from harness.experiment.judging import Judging
from harness.experiment.retrieval import find_miss, search
from harness.experiment.runtime import Runtime
from harness.records.case import Case
from harness.records.ledger import Ledger
from harness.records.passage import Passage
from harness.records.result import Sample
from harness.variants.kind import PreparedCase
from harness.variants.overlap import terms
from harness.variants.pieces import Newcomers

_OUTSIDE = 5


@dataclass(frozen=True)
class Look:
    """What is known of one answer before any rerun."""

    seen: Inspection
    complaints: tuple[Complaint, ...]
    focus: Focus | None


async def look(
    case: Case,
    ledger: Ledger,
    advice: Advice | None,
    quoted: str | None,
    judging: Judging,
    runtime: Runtime,
    replays: Sequence[Sample] = (),
) -> Look:
    """The complaints against an answer, and where their facts are. `quoted` is the user's --claim."""
    outside = tuple(await search(case, case.query, _OUTSIDE, runtime))
    seen = Inspection(case, ledger, judging.verdicts, outside, tuple(s.reply.text for s in replays if not s.error))
    found = await judging.decided(lambda: resolve(seen, quoted, advice))
    # One hunt is all that the limit on retriever calls allows.
    lost = next((c for c in found if c.facts and c.location.place in ("elsewhere", "nowhere")), None)
    miss = await _miss(lost, seen, judging, runtime) if lost else None
    if lost is None and outside and may_lack_evidence(found, seen):
        miss = await _miss(found[0], seen, judging, runtime)
        if miss and miss.passages:
            found = await judging.decided(lambda: with_unpacked_reading(found, seen))
            lost = found[1]
    newcomers = Newcomers(seen.context)
    complaints = tuple(placed(complaint, miss if complaint is lost else None, seen, newcomers) for complaint in found)
    focus = await judging.decided(lambda: focus_of(seen, complaints))
    if focus and not any(complaint.facts for complaint in complaints):
        focus = focus._replace(location=located(focus.location, (focus.fact,), None, newcomers))
    return Look(seen, complaints, focus)


async def prepare(found: Look, shows_status: bool, judging: Judging, runtime: Runtime) -> PreparedCase:
    """The case as the variants see it."""
    seen, focus, settings = found.seen, found.focus, runtime.settings
    writing = await write_material(seen.case, focus.fact if focus else None, runtime)
    seed = f"{settings.sampling.seed}/{seen.case.id}"
    case = await judging.decided(
        lambda: prepared(seen, found.complaints, focus, writing, settings.variants.distractors, seed)
    )
    return case.model_copy(update={"shows_status": shows_status})


async def _miss(complaint: Complaint, seen: Inspection, judging: Judging, runtime: Runtime) -> Miss | None:
    facts = complaint.facts[:MOST_ASKED]
    subject = seen.topic | terms(complaint.text) | terms(seen.case.feedback or "")

    async def holders(passages: Sequence[Passage]) -> list[Passage]:
        found = await judging.decided(lambda: each(lambda f: holding(f, subject, passages, seen.verdicts), facts))
        return list(next((location.passages for location in found if location.passages), ()))

    return await find_miss(seen.case, facts[0].text, holders, runtime)
