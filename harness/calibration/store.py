"""Keeps calibrations under the identity of the judge, so that one lapses when the judge changes."""

import os
from pathlib import Path

import platformdirs
from pydantic import ValidationError

from harness.faithfulness.assessor import Assessor
from harness.models.cache import cache_folder
from harness.records.calibration import Calibration, JudgeIdentity
from harness.records.errors import InputError

SHIPPED = Path(__file__).with_name("default_calibration.json")
"""The default judge's own calibration, which ships in the package."""


def load_calibration(judge: JudgeIdentity, cache: Path | None) -> Calibration | None:
    """The user's last calibration of this judge, else the shipped one if it is of this judge."""
    for path in (_path(judge, cache), _path(judge, cache_folder(cache)), SHIPPED):
        try:
            calibration = Calibration.model_validate_json(path.read_bytes())
        except (OSError, ValidationError):
            continue
        if calibration.judge.key == judge.key:
            return calibration
    return None


def standing(assessor: Assessor) -> Calibration | None:
    """How well this very judge agrees with people, if measured. It holds no text of the cases measured on."""
    saved = load_calibration(assessor.judge.identity, assessor.settings.cache.dir)
    return saved and saved.model_copy(update={"disagreements": (), "splits": (), "verdicts": {}})


def save_calibration(calibration: Calibration, cache: Path | None) -> None:
    """Replace the judge's saved calibration in one step. No text of a case is kept."""
    path = _path(calibration.judge, cache)
    draft = path.with_suffix(f".{os.getpid()}.tmp")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.write_text(calibration.model_dump_json(exclude={"splits", "disagreements"}), encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        raise InputError(f"cache.dir: cannot save the calibration in {path.parent} ({error.strerror}).") from error


def _path(judge: JudgeIdentity, cache: Path | None) -> Path:
    """People's labels went into it, so by default it is not left where a cache cleaner would delete it."""
    return (
        (cache_folder(cache) if cache else platformdirs.user_data_path("harness"))
        / "calibrations"
        / f"{judge.key}.json"
    )
