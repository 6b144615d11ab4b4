"""Settings for release gates."""

from harness.records.base import Record


class GateSettings(Record):
    """The thresholds that a run must meet."""
