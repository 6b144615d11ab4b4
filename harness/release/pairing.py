"""What runs are matched on: their judges and their arms."""

from collections.abc import Collection

from harness.records.calibration import JudgeIdentity
from harness.records.result import Run


def judge_difference(a: Run, b: Run) -> str | None:
    """A sentence on how the runs' judges differ, if they do."""
    old, new = _parts(a.info.judge), _parts(b.info.judge)
    differing = [f"{key} {old.get(key)} against {new.get(key)}" for key in old | new if old.get(key) != new.get(key)]
    return f"The runs were scored by different judges ({'; '.join(differing)})." if differing else None


def judge_accuracy(run: Run) -> float | None:
    """The judge's balanced accuracy against people. None: uncalibrated."""
    return run.info.calibration.agreement.balanced_accuracy.value if run.info.calibration else None


def counterpart(arm: str, others: Collection[str]) -> str | None:
    """The other run's arm of the same name, or its only one."""
    return arm if arm in others else next(iter(others)) if len(others) == 1 else None


def _parts(judge: JudgeIdentity) -> dict[str, str | None]:
    settings = {f"settings.{key}": value for key, value in judge.settings.items()}
    return {"kind": judge.kind, "model": judge.model, "revision": judge.revision, **settings}
