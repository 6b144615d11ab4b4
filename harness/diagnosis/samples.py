"""What is known of a case before any rerun, what each sample adds, and the request for more."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from harness.diagnosis.complaint import Complaint
from harness.diagnosis.reading import Gist
from harness.records.case import Case
from harness.records.ledger import Ledger
from harness.records.passage import Passage
from harness.records.prompt import Prompt
from harness.records.result import Sample
from harness.records.variant import Variant
from harness.variants.kind import VariantKind


@dataclass(frozen=True)
class Setup:
    """One case, its answer and the system that is rerun, as the rules see them."""

    case: Case
    context: tuple[Passage, ...]
    ledger: Ledger
    complaints: tuple[Complaint, ...]
    standard: tuple[tuple[Variant, VariantKind], ...] = ()
    """The variants that are run on every case, whatever is wrong with it."""
    declines: bool = False
    """The answer says that it cannot answer, in whole or in part."""
    raw: tuple[Gist, ...] | None = None
    """What the answer gave on each complaint before post-processing, if that was recorded."""
    prompt: Prompt | None = None
    """None for a pipeline, whose prompt cannot be changed from here."""
    own_prompt: bool = True
    stand_in: str | None = None
    """The input whose lack means that reruns are not of the system that gave the answer."""

    @cached_property
    def by_id(self) -> dict[str, Passage]:
        """The packed passages."""
        return {passage.id: passage for passage in self.context}

    def variant(self, kind: str) -> Variant | None:
        """The first standard variant of a kind, if one was built."""
        return next((variant for variant, _ in self.standard if variant.kind == kind), None)


@dataclass(frozen=True)
class Observed:
    """A sample, and what it gives on each complaint."""

    sample: Sample
    readings: tuple[Gist, ...]
    raw: tuple[Gist, ...] | None = None
    """The same for a pipeline's answer before its post-processing."""
    health: str | None = None
    """What the health check of a standard variant made of it."""
    keeps_fact: bool | None = None
    """Whether it gives the fact that the variants are built around. None if the context that it had lacks that."""


@dataclass
class Samples:
    """The samples that count as evidence so far, by variant id."""

    observed: dict[str, list[Observed]] = field(default_factory=dict)
    deterministic: bool = False
    room: int = 0
    """How many more answers may be drawn."""

    def of(self, variant: Variant) -> Sequence[Observed]:
        """The samples of one variant."""
        return self.observed.get(variant.id, ())


class Need(Exception):
    """Raised by a rule that cannot decide yet: bring each variant up to this many samples, and ask again."""

    def __init__(self, *runs: tuple[Variant, int]) -> None:
        self.runs = runs
