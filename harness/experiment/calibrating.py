"""Stores a calibration as a run."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from harness.calibration.measure import calibrate
from harness.config.secrets import scrub
from harness.config.settings import Arm
from harness.experiment.folder import inputs_of, locked_folder
from harness.experiment.preflight import preflight
from harness.experiment.runner import Progress
from harness.experiment.store import CALLS
from harness.faithfulness.assessor import Assessor
from harness.models.hub import Models
from harness.models.journal import Journal
from harness.records.case import Case
from harness.records.result import Run


async def calibration_run(
    cases: Sequence[Case],
    arm: Arm,
    data: str,
    anchors: bool,
    *,
    out: Path | None,
    resume: bool,
    command: str,
    progress: Progress | None,
) -> Run:
    """Measure the judge against the cases' reviews. The run holds the figures, and no case."""
    preflight("calibrate", cases, [arm])
    settings, done = arm.settings, count(1)
    with locked_folder(
        out, resume, inputs_of("calibrate", None, cases, [arm]) | {"--anchors": anchors}, cases, [arm]
    ) as folder:
        # Stored replies only count toward the caps: the usable ones are in the verdict cache.
        journal = Journal(settings.budget, folder.path / CALLS, forget=["judge"])
        models = Models(settings.budget, journal)
        try:
            calibration = await calibrate(
                cases,
                Assessor(settings, models),
                data=data,
                anchors=anchors,
                progress=lambda: progress and progress(next(done), len(cases), ""),
            )
        finally:
            await models.close()
            await journal.close()
        errors = {case: scrub(error) for case, error in calibration.errors.items()}
        return folder.finish(
            command,
            await journal.usage(),
            job="calibrate",
            judge=calibration.judge,
            calibration=calibration.model_copy(update={"errors": errors}),
            expected=0,
            errors=len(calibration.errors),
        )
