"""Settings for reaching models."""

from harness.records.base import Record


class EndpointSettings(Record):
    """Where a model is, and how hard it may be pushed."""

    model: str | None = None
    api_base: str | None = None
    api_key_env: str | None = None
    temperature: float | None = None
    max_tokens: int | None = None
    concurrency: int = 16


class GeneratorSettings(EndpointSettings):
    """The system under test. What is left unset comes from the case."""


class BudgetSettings(Record):
    """Caps that stop a run cleanly."""

    max_cost: float | None = None
    max_calls: int | None = None


class ExecutorSettings(Record):
    """Where cases run."""

    kind: str = "local"
