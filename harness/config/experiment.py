"""Settings for what is run on each case."""

from pathlib import Path
from typing import Literal

from pydantic import Field, field_validator

from harness.config.models import EndpointSettings
from harness.config.validation import suggest
from harness.records.base import Record
from harness.records.ledger import Outcome

BUILT_IN_KINDS = ("gold", "removal", "contradiction", "distractor", "citation_swap")

POLICY_NAMES = {"partial": "partial", "clarified": "clarify", "escalated": "escalate", "abstained": "abstain"}
"""The outcomes that a policy can allow, and its name for each."""


class VariantSettings(Record):
    """`kinds` are built-in names, or module:function for the user's own variant."""

    kinds: tuple[str, ...] = BUILT_IN_KINDS
    distractors: int = Field(default=2, ge=1)
    writer: EndpointSettings = EndpointSettings()

    @field_validator("kinds")
    @classmethod
    def _known(cls, kinds: tuple[str, ...]) -> tuple[str, ...]:
        if unknown := next((kind for kind in kinds if kind not in BUILT_IN_KINDS and ":" not in kind), None):
            raise ValueError(f"{unknown!r} is neither built in nor module:function. {suggest(unknown, BUILT_IN_KINDS)}")
        return kinds


class SamplingSettings(Record):
    """How many answers are drawn."""

    repeats: int = Field(default=1, ge=1)
    max_answers: int = Field(default=120, ge=1)
    seed: int = 0


class PolicySettings(Record):
    """What the product may do when the evidence is missing."""

    on_missing_evidence: tuple[Literal["partial", "clarify", "escalate", "abstain"], ...] = (
        "partial",
        "clarify",
        "escalate",
        "abstain",
    )

    def allows(self, outcome: Outcome) -> bool:
        """Whether an answer may end this way when its evidence is missing."""
        return POLICY_NAMES.get(outcome) in self.on_missing_evidence


class CorpusSettings(Record):
    """Documents to search for a missing fact. They never count toward faithfulness."""

    path: Path | None = None
