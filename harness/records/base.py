"""What every record shares."""

from functools import partial
from operator import eq
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

Span = tuple[int, int]
"""Half-open character offsets."""


class Record(BaseModel):
    """A frozen value. Unknown keys are errors, and no number can be NaN."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True
    )


def optional(description: str, default: Any = None) -> Any:
    """A field that is left out of stored JSON while it holds its default."""
    return Field(default=default, description=description, exclude_if=partial(eq, default))
