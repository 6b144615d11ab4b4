"""What a judge must be able to do."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from harness.records.base import Record
from harness.records.calibration import JudgeIdentity
from harness.records.errors import JudgeError
from harness.records.ledger import Aside, AsideKind, Claim, Match, Outcome
from harness.records.passage import Passage


class Reading(Record):
    """A judge's view of one answer. `relevance` runs from 0 to 1, and 0.5 or more is relevant."""

    outcome: Outcome
    claims: tuple[Claim, ...] = ()
    asides: tuple[Aside, ...] = ()
    relevance: float | None = None


def outcome(asides: Iterable[Aside], *, claims: bool) -> Outcome:
    """What an answer does as a whole. A refusal that names someone else to ask is still a refusal."""
    kinds = {aside.kind for aside in asides}
    if claims:
        return "partial" if kinds & {"refusal", "handoff"} else "answered"
    ranked: dict[AsideKind, Outcome] = {"handoff": "escalated", "question": "clarified", "refusal": "abstained"}
    return next((result for kind, result in ranked.items() if kind in kinds), "empty")


def worst(claims: Iterable[Claim]) -> Claim:
    """The first claim with the worst verdict."""
    return min(claims, key=lambda claim: ("contradicted", "not_found", "ambiguous", "supported").index(claim.verdict))


class NoClaims(JudgeError):
    """The judge found no claims in a text that seems to state something."""


class Judge(Protocol):
    """Many calls run at once, and a judge batches them as it likes. A failed item raises `JudgeError`.

    A judge that can use the earlier turns also has `in_conversation(history)`, which gives a judge that sees them.
    """

    identity: JudgeIdentity

    async def read(self, query: str, answer: str, passages: Sequence[Passage]) -> Reading:
        """Split an answer into claims, and give each a verdict from the passages alone."""
        ...

    async def verify(self, query: str, statement: str, passages: Sequence[Passage]) -> Claim:
        """One verdict for a statement as a whole, read with the query."""
        ...

    async def match(self, query: str, claim: str, answer: str) -> Match:
        """Whether the answer makes the claim, with its values and qualifiers."""
        ...

    async def answers(self, query: str, text: str) -> bool:
        """Whether the text gives an answer, right or wrong, to this very question and not to a similar one."""
        ...
