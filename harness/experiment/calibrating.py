"""Stores a calibration as a run."""

import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from itertools import count
from pathlib import Path

from harness.config.compose import dump
from harness.config.settings import Arm
from harness.experiment.preflight import preflight
from harness.experiment.store import new_folder, write_results
from harness.faithfulness.assessor import Assessor
from harness.faithfulness.calibration import calibrate
from harness.models.hub import Models
from harness.models.secrets import scrub
from harness.records.call import Usage
from harness.records.case import Case
from harness.records.result import Run, RunInfo


async def calibration_run(
    cases: Sequence[Case],
    arm: Arm,
    data: str,
    anchors: bool,
    out: Path | None,
    command: str,
    progress: Callable[[int, int, str], None],
) -> Run:
    """Measure the judge against the cases' reviews. The run holds the figures, and no case."""
    preflight("calibrate", cases, [arm])
    folder = out and new_folder(out, "calibrate")  # A folder that is taken is refused before the work.
    began, started, done = time.monotonic(), datetime.now(UTC).isoformat(timespec="seconds"), count(1)
    models = Models(arm.settings.budget)
    try:
        calibration = await calibrate(
            cases,
            Assessor(arm.settings, models),
            data=data,
            anchors=anchors,
            progress=lambda: progress(next(done), len(cases), ""),
        )
    finally:
        await models.close()
    info = RunInfo(
        job="calibrate",
        command=scrub(command, arm.settings.judge),
        started=started,
        seconds=round(time.monotonic() - began, 2),
        version=version("harness"),
        judge=calibration.judge,
        calibration=calibration,
        expected=0,
        errors=len(calibration.errors),
        judge_usage=(await models.session.journal.usage()).get("judge", Usage()),
        settings=dump(arm.settings),
    )
    folder = folder or new_folder(None, "calibrate")
    write_results(run := Run(info, (), folder), folder)
    return run
