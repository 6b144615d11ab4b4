"""Settings for judging."""

from pathlib import Path
from typing import Literal

from pydantic import Field, field_validator

from harness.config.models import EndpointSettings
from harness.config.validation import Pattern
from harness.records.base import Record
from harness.records.ledger import Risk


class JudgeSettings(EndpointSettings):
    """`kind` is local, llm, or module:factory for the user's own judge."""

    kind: str = "local"
    repeats: int = Field(default=1, ge=1, le=25, description="Votes on each verdict of the LLM judge.")
    batch: int = Field(default=8, ge=1, description="The most questions that share one call to the LLM judge.")
    window: int = Field(default=12_000, ge=500, description="The most prompt tokens in one call to the LLM judge.")
    multilingual: bool = Field(default=False, description="The local judge's `model` reads more than English.")
    citation_pattern: Pattern | None = Field(default=None, description="Another style of marker. Group 1 is its label.")

    @property
    def chosen(self) -> bool:
        """Whether the user has said which judge to use."""
        return "kind" in self.model_fields_set or bool(self.model or self.api_base or self.multilingual)

    @field_validator("kind")
    @classmethod
    def _known(cls, kind: str) -> str:
        if kind not in ("local", "llm") and ":" not in kind:
            raise ValueError("must be local, llm or module:factory")
        return kind


class CacheSettings(Record):
    """Verdicts and calibrations are kept here between runs. Default: the user's cache folder."""

    dir: Path | None = None


class RiskRule(Record):
    """Holds for a claim when its case has every `tag`, its text has `pattern`, and it gives this kind of `value`."""

    risk: Risk
    tag: dict[str, str] = {}
    pattern: Pattern | None = None
    value: Literal["number", "money", "percent", "quantity", "date", "name"] | None = None


class RiskSettings(Record):
    """Rules that give a claim its risk when no review does. The first that holds wins."""

    rules: tuple[RiskRule, ...] = ()
