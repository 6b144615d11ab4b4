"""What a judge must be able to do."""

from collections.abc import Sequence
from typing import Protocol

from harness.records.base import Record
from harness.records.calibration import JudgeIdentity
from harness.records.errors import JudgeError
from harness.records.ledger import Aside, Claim, Match, Outcome
from harness.records.passage import Passage


class Reading(Record):
    """A judge's view of one answer. `relevance` runs from 0 to 1, and 0.5 or more is relevant."""

    outcome: Outcome
    claims: tuple[Claim, ...] = ()
    asides: tuple[Aside, ...] = ()
    relevance: float | None = None


class NoClaims(JudgeError):
    """The judge found no claims in a text that seems to state something."""


class Judge(Protocol):
    """Many calls run at once, and a judge batches them as it likes. A failed item raises `JudgeError`."""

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
