"""Settings for reports."""

from harness.config.validation import Pattern
from harness.records.base import Record


class RedactSettings(Record):
    """`patterns` are regular expressions for a redacted copy to mask, besides emails and phone numbers."""

    patterns: tuple[Pattern, ...] = ()
