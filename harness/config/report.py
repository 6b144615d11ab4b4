"""Settings for reports."""

import re

from pydantic import field_validator

from harness.records.base import Record


class RedactSettings(Record):
    """`patterns` are regular expressions for a redacted copy to mask, besides emails and phone numbers."""

    patterns: tuple[str, ...] = ()

    @field_validator("patterns")
    @classmethod
    def _compile(cls, patterns: tuple[str, ...]) -> tuple[str, ...]:
        for pattern in patterns:
            try:
                re.compile(pattern)
            except re.error as error:
                raise ValueError(f"{pattern!r} is not a regular expression: {error}") from None
        return patterns
