"""What is known of a case before any rule is applied, and what each sample adds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Literal

from harness.records.case import Case
from harness.records.diagnosis import Symptom
from harness.records.ledger import Claim, Ledger, Match
from harness.records.passage import Passage
from harness.records.prompt import Prompt
from harness.records.result import Sample
from harness.records.variant import Variant

Place = Literal["context", "retrieved", "corpus", "elsewhere"]
REFUSALS = ("abstained", "clarified", "escalated", "empty")


def unanswering(ledger: Ledger) -> bool:
    """Whether an answer declines, or speaks of something else."""
    return ledger.outcome in REFUSALS or ledger.relevant is False


class Likeness(IntEnum):
    """How closely a sample repeats a symptom. A model that invents rarely invents the same thing twice."""

    NONE = 0
    INVENTS = 1
    """Some other claim that no passage supports."""
    SAME_PART = 2
    """Another bad claim that answers the same part of the question."""
    ITSELF = 3


@dataclass(frozen=True)
class Located:
    """A needed fact, where it was found, and the labelled passages that hold it."""

    text: str
    place: Place
    passages: tuple[Passage, ...]


@dataclass(frozen=True)
class Lead:
    """A symptom, with what the judge found of it in the recorded case."""

    symptom: Symptom
    claim: Claim | None = None
    facts: tuple[Located, ...] = ()
    """The needed facts that it displaces or lacks."""
    supporters: tuple[str, ...] = ()
    """Packed passages that state the claim."""
    answering: tuple[str, ...] = ()
    """Those of the supporters that answer the query."""
    refuted: bool = False
    """The reference or gold says otherwise."""
    in_raw: bool | None = None
    """Whether the answer had it before post-processing, if that is known."""


@dataclass(frozen=True)
class Dossier:
    """One case as the rules see it."""

    case: Case
    context: tuple[Passage, ...]
    ledger: Ledger
    leads: tuple[Lead, ...]
    facts: tuple[Located, ...] = ()
    gold: tuple[Passage, ...] = ()
    standard: tuple[Variant, ...] = ()
    """The variants that are run on every case, whatever its symptoms."""
    prompt: Prompt | None = None
    """None for a pipeline, whose prompt cannot be changed from here."""
    own_prompt: bool = True
    stand_in: str | None = None
    """The input whose lack means that replays are not of the system that gave the answer."""
    searched_corpus: bool = False

    @cached_property
    def by_id(self) -> dict[str, Passage]:
        """The packed passages."""
        return {passage.id: passage for passage in self.context}

    @cached_property
    def holders(self) -> frozenset[Passage]:
        """The passages, packed or not, that are gold or hold a needed fact."""
        return frozenset([*self.gold, *(passage for fact in self.facts for passage in fact.passages)])

    @cached_property
    def evidence(self) -> frozenset[str]:
        """Ids of the holders that are packed."""
        return frozenset(passage.id for passage in self.holders if passage.id in self.by_id)

    def variant(self, kind: str) -> Variant | None:
        """The first standard variant of a kind, if one was built."""
        return next((variant for variant in self.standard if variant.kind == kind), None)


@dataclass(frozen=True)
class Observed:
    """A sample, and how closely it repeats each symptom. None: undecided."""

    sample: Sample
    likeness: Mapping[str, Likeness | None]
    repeats_a_claim: bool = False
    """It makes one of the bad claims under diagnosis."""
    states_fact: Match | None = None
    """What it says of the fact that the variant removed or contradicted."""


@dataclass
class Outcomes:
    """The samples that count as evidence so far, by variant id."""

    samples: dict[str, list[Observed]] = field(default_factory=dict)
    deterministic: bool = False
    room: int = 0
    """How many more answers may be drawn."""

    def of(self, variant: Variant) -> Sequence[Observed]:
        """The samples of one variant."""
        return self.samples.get(variant.id, ())


class Need(Exception):
    """Raised by a rule that cannot decide yet: run each variant this many more times, and ask again."""

    def __init__(self, *runs: tuple[Variant, int]) -> None:
        self.runs = runs
