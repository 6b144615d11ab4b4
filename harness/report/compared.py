"""The file in a comparison's folder that names its runs, so that its report can be built again or redacted."""

import os
from pathlib import Path

from pydantic import ValidationError

from harness.records.base import Record
from harness.records.errors import InputError

_FILE = "comparison.json"


class Compared(Record):
    """What `harness compare` was given."""

    runs: tuple[Path, ...]
    allow_different_judges: bool = False


def write_compared(compared: Compared, folder: Path) -> None:
    """The paths are stored from the folder, so that it can be moved together with its runs."""
    paths = tuple(Path(os.path.relpath(run.expanduser().resolve(), folder.resolve())) for run in compared.runs)
    (folder / _FILE).write_text(compared.model_copy(update={"runs": paths}).model_dump_json(), encoding="utf-8")


def read_compared(folder: Path) -> Compared | None:
    """None if the folder holds no comparison."""
    if not (folder / _FILE).is_file():
        return None
    try:
        stored = Compared.model_validate_json((folder / _FILE).read_bytes())
    except ValidationError:
        raise InputError(f"{folder / _FILE} is damaged. Run `harness compare` again.") from None
    return stored.model_copy(update={"runs": tuple((folder / run).resolve() for run in stored.runs)})
