"""Settings for the user's retriever."""

from pathlib import Path
from typing import Self

from pydantic import Field, field_validator, model_validator

from harness.config.models import ConnectionSettings, GeneratorSettings, web_address

MOST_PASSAGES = 1000


class RetrieverSettings(ConnectionSettings):
    """A `function` (or a LangChain or LlamaIndex retriever), a `url`, or a file of `cases` with recorded contexts."""

    function: str | None = None
    url: str | None = None
    cases: Path | None = None
    k: int | None = Field(default=None, ge=1, le=MOST_PASSAGES, description="Default: as many as the case recorded.")
    depth: int | None = Field(default=None, ge=1, le=MOST_PASSAGES, description="How far down a ranking to look.")
    relax: tuple[str, ...] = Field(default=(), description="The filters that a test may drop.")
    timeout: float = Field(default=30, gt=0)

    _url = field_validator("url")(web_address)

    @model_validator(mode="after")
    def _one_retriever(self) -> Self:
        if sum(name is not None for name in (self.function, self.url, self.cases)) > 1:
            raise ValueError("set only one of function, url and cases")
        return self

    @property
    def live(self) -> bool:
        """Whether there is a retriever to call."""
        return bool(self.function or self.url)

    @property
    def endpoint(self) -> GeneratorSettings:
        """The retriever as the code that calls models, and keeps their secrets, knows an endpoint."""
        return GeneratorSettings(**self.model_dump(include={"function", "url", *ConnectionSettings.model_fields}))
