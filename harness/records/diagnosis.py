"""Symptoms, and the causes and weaknesses found for them."""

from typing import Literal

from harness.records.base import Record, Span, optional
from harness.records.ledger import Evidence, Risk
from harness.records.passage import Passage

Confidence = Literal["high", "medium", "low"]
Presence = Literal["present", "absent", "undecided"]
Gives = Literal["right", "wrong", "other", "none", "undecided"]
"""What one answer says on the subject of a symptom: the right fact, the wrong one, another, or nothing."""
Stage = Literal["not_indexed", "chunk_boundary", "below_cutoff", "query_rewrite", "filter", "not_ranked"]
"""The stage of retrieval that lost a fact."""


class Symptom(Record):
    """One thing wrong with the answer. `text` is the bad claim, the missing fact or the cited claim."""

    id: str
    kind: Literal["bad_claim", "missing_fact", "bad_citation"]
    text: str
    span: Span | None = None
    risk: Risk = "high"
    confirmed_by: str | None = None
    """What shows it to be wrong, beyond the judge's word. None: its causes are provisional."""
    said: str | None = optional("The wrong value, in the answer's words. Absent: see `text`.")
    should_say: str | None = optional("The right value. Absent: see `fact`.")
    fact: str | None = optional("A sentence that states what the answer should have said.")
    evidence: tuple[Evidence, ...] = optional("Where the context states that.", ())


class Rate(Record):
    """How often a symptom showed. The interval holds wherever sampling stopped; undecided is not in `of`."""

    count: int
    of: int
    undecided: int = 0
    low: float = 0.0
    high: float = 1.0


class Observation(Record):
    """One outcome that speaks for or against a cause, as a sentence."""

    text: str
    variant: str | None = None
    rate: Rate | None = None


class Hypothesis(Record):
    """A cause, with its evidence. `passages` holds every culprit passage and no other."""

    cause: str
    summary: str
    next_action: str
    confidence: Confidence
    provisional: bool = False
    symptoms: tuple[str, ...] = ()
    passages: tuple[str, ...] = ()
    sentences: tuple[Evidence, ...] = optional("The guilty sentences within the culprit passages.", ())
    instruction: str | None = optional("The guilty instruction.")
    stage: Stage | None = optional("For retrieval_omission, the stage that lost the fact.")
    missed: tuple[Passage, ...] = optional("Passages that hold the needed fact and never reached the model.", ())
    supporting: tuple[Observation, ...] = ()
    opposing: tuple[Observation, ...] = ()
    needs: str | None = optional("The one input or run that would decide what is left.")


class RuledOut(Record):
    """A cause that an outcome excludes."""

    cause: str
    reason: str


class Finding(Record):
    """What a variant showed of the model, apart from what caused this answer."""

    kind: str
    summary: str
    next_action: str
    variant: str | None = None
    rate: Rate | None = None


class Fix(Record):
    """A candidate fix that was run. It is no part of the diagnosis."""

    description: str
    variant: str
    symptom_gone: bool | None
    facts_kept: bool | None
    rate: Rate
    summary: str
    extra_tokens: int | None = optional("About how many prompt tokens the fix adds to each request.")

    @property
    def worked(self) -> bool:
        """Whether the fault went, and no needed fact with it."""
        return bool(self.symptom_gone) and self.facts_kept is not False
