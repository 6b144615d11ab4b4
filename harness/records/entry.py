"""One side of two answers that are shown side by side."""

from harness.records.base import Record
from harness.records.ledger import Ledger
from harness.records.passage import Passage


class CaseEntry(Record):
    """What one arm or run answered on one case. `faulty` of its `decided` repeats did not succeed."""

    name: str
    case: str
    query: str
    context: tuple[Passage, ...]
    answer: Ledger | None
    """A faulty repeat, if there is one. None: no answer was scored."""
    faulty: int
    decided: int
