"""Release gates as a test assertion."""

from harness import api
from harness.records.release import GateResult
from harness.records.result import Run
from harness.report.gate import failures


def assert_passes(
    run: Run | api.AnyPath,
    *overrides: str,
    baseline: Run | api.AnyPath | None = None,
    arm: str | None = None,
    baseline_arm: str | None = None,
) -> GateResult:
    """Fail the test, with every failed gate and its faults, unless the run passes."""
    __tracebackhide__ = True
    result = api.gate(run, *overrides, baseline=baseline, arm=arm, baseline_arm=baseline_arm)
    if not result.passed:
        raise AssertionError(failures(result))
    return result
