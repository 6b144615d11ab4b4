"""Asks the user's corpus about a fact that the context lacks."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from harness.experiment.services import Services
from harness.faithfulness.checks import forbidden, superseded
from harness.records.case import Case
from harness.records.diagnosis import Observation, Stage
from harness.records.passage import Passage

_CANDIDATES = 5

Holding = Callable[[Sequence[Passage]], Awaitable[list[Passage]]]
"""Picks the passages that each state the fact."""


@dataclass(frozen=True)
class Miss:
    """How retrieval lost a fact."""

    passages: tuple[Passage, ...]
    """The chunks that hold it, and that this case's reader may see. Empty if none was found."""
    summary: str
    next_action: str
    stage: Stage | None = None
    evidence: tuple[Observation, ...] = ()
    fix: str | None = None
    """The change to retrieval that brings the fact in, such as "Raise k to 6"."""
    fixed_context: tuple[Passage, ...] = ()
    """What the model is given after that change."""
    needs: str | None = None
    """The input or run that would decide what is left."""


async def search(case: Case, text: str, most: int, services: Services) -> list[Passage]:
    """Passages from outside the case that are about `text`, the best first, and that its reader may see."""
    hits = services.corpus.search(text, most) if services.corpus else []
    barred = superseded(hits) | forbidden(hits, case.access)
    return [hit for hit in hits if hit.id not in barred]


async def find_miss(case: Case, fact: str, holding: Holding, services: Services) -> Miss | None:
    """Where a fact is that was neither packed nor retrieved. None if there is nowhere to look."""
    if services.corpus is None:
        return None
    abstain = "and tell the model to abstain when the sources do not answer."
    if found := await holding(await search(case, f"{case.query} {fact}", _CANDIDATES, services)):
        summary = f"The fact is in the corpus, in {found[0].id}, but the retriever missed it."
        return Miss(tuple(found), summary, f"Fix retrieval for this query, {abstain}")
    return Miss((), "A search of the corpus found no document that has it.", f"Add the fact to the corpus, {abstain}")
