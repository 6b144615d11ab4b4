"""Where config files are: in our conf/, and in the user's own."""

import os
from pathlib import Path

from harness.config.validation import suggest
from harness.records.errors import InputError

_PACKAGE = Path(__file__).resolve().parents[1]
PACKAGED = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"
"""Inside the package in a wheel, beside it in a checkout."""


def folders() -> list[Path]:
    """Where config is looked for. The last wins."""
    named = os.environ.get("HARNESS_CONF")
    own = Path(named or "conf").expanduser().resolve()
    if named and not own.is_dir():
        raise InputError(f"HARNESS_CONF: {own} is not a folder.")
    return [PACKAGED, own] if own.is_dir() and own != PACKAGED else [PACKAGED]


def option_files(group: str, option: str) -> list[Path]:
    """Every file that defines the option, ours first."""
    files = [path for folder in folders() if (path := folder / group / f"{option}.yaml").is_file()]
    if not files:
        known = sorted({path.stem for folder in folders() for path in folder.glob(f"{group}/*.yaml")})
        hint = f" To name a model, write {group}.model=NAME." if group in ("generator", "judge") else ""
        raise InputError(f"{group}: there is no conf/{group}/{option}.yaml. {suggest(option, known)}{hint}")
    return files
