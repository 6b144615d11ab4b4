"""Settings for reaching models."""

import re
from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, field_validator, model_validator

from harness.config.secrets import login
from harness.records.base import Record


def web_address(url: str | None) -> str | None:
    if url is None:
        return None
    if re.search("[/?#]", login(url) or ""):
        raise ValueError("has a password with / ? or #. Write those as %2F, %3F and %23")
    if not (urlsplit(url).scheme in ("http", "https") and urlsplit(url).hostname):
        raise ValueError("must start with http:// or https:// and name a host")
    return url


class ConnectionSettings(Record):
    """A service's credentials, and how hard it may be pushed."""

    api_key_env: str | None = Field(default=None, pattern=r"^[A-Za-z_]\w*$")
    headers: dict[str, str] = {}
    thinking_budget: int | None = Field(default=None, ge=-1)
    num_ctx: int | None = Field(default=None, ge=1)
    concurrency: int = Field(default=16, ge=1, le=4096)
    requests_per_minute: float | None = Field(default=None, gt=0)
    timeout: float = Field(default=120, gt=0)
    retries: int = Field(default=7, ge=0)


class EndpointSettings(ConnectionSettings):
    """Where a model is, and how it is asked. Prices are in dollars for a million tokens."""

    model: str | None = None
    api_base: str | None = None
    temperature: float | None = Field(default=None, ge=0)
    max_tokens: int | None = Field(default=None, ge=1)
    reasoning_effort: str | None = None
    tokens_per_minute: float | None = Field(default=None, gt=0)
    input_price: float | None = Field(default=None, ge=0)
    output_price: float | None = Field(default=None, ge=0)

    _api_base = field_validator("api_base")(web_address)

    @model_validator(mode="after")
    def _both_prices(self) -> Self:
        if (self.input_price is None) != (self.output_price is None):
            raise ValueError("set both input_price and output_price, or neither")
        return self


class GeneratorSettings(EndpointSettings):
    """The system under test: a model, or the user's own `function` or `url`. What is unset comes from the case."""

    function: str | None = None
    url: str | None = None
    top_p: float | None = Field(default=None, gt=0, le=1)
    seed: int | None = None
    stop: tuple[str, ...] | None = None

    _url = field_validator("url")(web_address)

    @model_validator(mode="after")
    def _one_system(self) -> Self:
        if sum(name is not None for name in (self.model, self.function, self.url)) > 1:
            raise ValueError("set only one of model, function and url")
        return self


class BudgetSettings(Record):
    """Caps that stop a run cleanly. They count from the run's start, across resumes."""

    max_cost: float | None = Field(default=None, ge=0)
    max_calls: int | None = Field(default=None, ge=0)


class ExecutorSettings(Record):
    """Where cases run. `workers` defaults to one for each node of the Ray cluster at `address`."""

    kind: Literal["local", "ray"] = "local"
    address: str = "auto"
    workers: int | None = Field(default=None, ge=1)
    gpus: float = Field(default=0, ge=0)
