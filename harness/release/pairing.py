"""What runs are matched on: their judges and their arms."""

from collections.abc import Collection
from typing import Any

from harness.config.judging import JudgeSettings
from harness.records.calibration import JudgeIdentity
from harness.records.result import Run

_DECISIVE = ("kind", "model", "api_base", "temperature", "reasoning_effort", "repeats", "window", "multilingual")


def judge_difference(a: Run, b: Run) -> str | None:
    """A sentence on how the runs' judges differ, if they do."""
    old, new = _parts(a.info.judge), _parts(b.info.judge)
    differing = [f"{key} {old.get(key)} against {new.get(key)}" for key in old | new if old.get(key) != new.get(key)]
    return f"The runs were scored by different judges ({'; '.join(differing)})." if differing else None


def judge_remedy(baseline: Run, run: Run) -> str:
    """The settings that would give a run the baseline's judge. With no such settings, the judge itself has changed."""
    wanted, used = _judge_settings(baseline), _judge_settings(run)
    if wanted["kind"] != used["kind"]:
        used = JudgeSettings().model_dump(mode="json") | {"kind": None}
    overrides = [
        f"judge={value}"
        if name == "kind" and ":" not in value
        else f"judge.{name}={'null' if value is None else value}"
        for name, value in wanted.items()
        if value != used[name]
    ]
    if not overrides:
        return "The judge has changed since the baseline was made, so make the baseline again."
    return f"Make this run again with {' '.join(overrides)}, or the baseline with this run's judge."


def judge_accuracy(run: Run) -> float | None:
    """The judge's balanced accuracy against people. None: uncalibrated."""
    return run.info.calibration.agreement.balanced_accuracy.value if run.info.calibration else None


def counterpart(arm: str, others: Collection[str]) -> str | None:
    """The other run's arm of the same name, or its only one."""
    return arm if arm in others else next(iter(others)) if len(others) == 1 else None


def _judge_settings(run: Run) -> dict[str, Any]:
    """Those that can change a verdict. A judge that the run chose for itself is known only by its identity."""
    judge, stored = run.info.judge, run.info.settings.get("judge")
    settings = JudgeSettings().model_dump(mode="json") | (stored if isinstance(stored, dict) else {})
    if judge.kind == "llm":
        settings |= {"kind": "llm", "model": judge.model}
    elif ":" not in str(settings["kind"]):
        settings["kind"] = "local"
    return {name: settings[name] for name in _DECISIVE}


def _parts(judge: JudgeIdentity) -> dict[str, str | None]:
    settings = {f"settings.{key}": value for key, value in judge.settings.items()}
    return {"kind": judge.kind, "model": judge.model, "revision": judge.revision, **settings}
