"""Release gates as a test assertion."""

from os import PathLike
from pathlib import Path

from harness.config.compose import compose
from harness.experiment.store import open_run
from harness.records.release import GateResult
from harness.records.result import Run
from harness.release.gate import gate
from harness.report.gate import failures

Source = Run | str | PathLike[str]


def assert_passes(run: Source, *overrides: str, baseline: Source | None = None) -> GateResult:
    """Fail the test, with every failed gate and its faults, unless the run passes."""
    __tracebackhide__ = True
    result = gate(_opened(run), compose(overrides), None if baseline is None else _opened(baseline))
    if not result.passed:
        raise AssertionError(failures(result))
    return result


def _opened(source: Source) -> Run:
    return source if isinstance(source, Run) else open_run(Path(source))
