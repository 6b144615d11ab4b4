"""The interface of a cause: its rule, its rank, its words and its fix."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from harness.diagnosis.experiment import Experiment
from harness.records.diagnosis import Observation, Stage
from harness.records.ledger import Evidence
from harness.records.passage import Passage
from harness.records.variant import Variant


@dataclass(frozen=True)
class Explanation:
    """How a cause accounts for a complaint, with the outcomes for and against it."""

    summary: str
    supporting: Sequence[Observation] = ()
    opposing: Sequence[Observation] = ()
    passages: Sequence[str] = ()
    """Every culprit passage, and no other."""
    sentences: Sequence[Evidence] = ()
    instruction: str | None = None
    stage: Stage | None = None
    missed: Sequence[Passage] = ()
    next_action: str | None = None
    """Replaces the cause's own."""
    doubts: Sequence[str] = ()
    """What would make it surer: an input that is lacking, or a check that could not be made."""
    shown: bool = True
    """False if it rests on a look at the case, and no rerun bore it out."""


@dataclass(frozen=True)
class Excluded:
    """The outcome that rules a cause out."""

    reason: str


Result = Explanation | Excluded | None
"""None: the cause does not apply."""


@dataclass(frozen=True)
class Cause:
    """Rules are tried by rank, the lowest first, and causes are listed in that order."""

    name: str
    rank: int
    title: str
    next_action: str
    rule: Callable[[Experiment], Result]
    fix: Callable[[Experiment, Explanation], Variant | None] | None = None
    """The change that should cure it, which is then tried."""
    alone: bool = False
    """If it holds, no later rule is tried."""


def candidate_fix(description: str, passages: Sequence[Passage], **changes: object) -> Variant:
    """The variant under which a fix is tried."""
    description = description[0].upper() + description[1:]
    return Variant.model_validate(
        {"id": "fix", "kind": "fix", "description": description, "passages": passages, **changes}
    )
