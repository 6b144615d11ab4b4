"""Settings for release gates."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from harness.records.base import Record

Share = Annotated[float, Field(ge=0, le=1)]


class Tolerances(Record):
    """The share of each gate's items that may be faulty. 1 turns a gate off; null checks it only against a baseline."""

    required_facts: Share | None = 0
    correctness: Share | None = 0.05
    unsupported_high: Share | None = 0
    unsupported_medium: Share | None = 0.02
    unsupported_low: Share | None = 0.1
    contradiction: Share | None = 0
    citations: Share | None = 0.05
    abstention: Share | None = 0.05
    missing_evidence: Share | None = 0
    relevance: Share | None = 0.05
    freshness: Share | None = 0
    access: Share | None = 0
    uncited: Share | None = None
    refusals: Share | None = 0.5
    removal_handling: Share | None = None
    conflict_handling: Share | None = None
    distractor_resistance: Share | None = None
    context_recall: Share | None = None


class Slice(Record):
    """Cases with every one of these tags are gated apart, on the gates that `tolerance` names."""

    tag: dict[str, str] = Field(min_length=1)
    tolerance: dict[str, Share | None]

    @field_validator("tolerance")
    @classmethod
    def _names_gates(cls, tolerance: dict[str, float | None]) -> dict[str, float | None]:
        if unknown := tolerance.keys() - Tolerances.model_fields.keys():
            raise ValueError(f"{min(unknown)} is not a gate. The gates: {', '.join(Tolerances.model_fields)}")
        return tolerance


class Resolution(Record):
    """A person's verdict on a claim that the judge left ambiguous."""

    case: str
    claim: str
    verdict: Literal["supported", "contradicted", "not_found"]


class GateSettings(Record):
    """The thresholds that a run must meet."""

    tolerance: Tolerances = Tolerances()
    slices: tuple[Slice, ...] = ()
    known_faults: Literal["allow", "fail"] = Field(
        default="allow", description="Whether a gate that the baseline also breaks passes while it is no worse."
    )
    subset: bool = Field(default=False, description="The run is meant to hold only some of the baseline's cases.")
    resolved: tuple[Resolution, ...] = ()
