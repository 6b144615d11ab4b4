"""Settings for reports."""

from harness.records.base import Record


class RedactSettings(Record):
    """What a redacted copy masks."""
