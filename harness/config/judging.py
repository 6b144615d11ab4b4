"""Settings for judging."""

from pathlib import Path

from harness.config.models import EndpointSettings
from harness.records.base import Record


class JudgeSettings(EndpointSettings):
    """`kind` is local, llm, or module:factory for the user's own judge."""

    kind: str = "local"
    repeats: int = 1


class CacheSettings(Record):
    """Verdicts and calibrations are kept here between runs. Default: the user's cache folder."""

    dir: Path | None = None


class RiskSettings(Record):
    """Rules that give a claim its risk when no review does."""
