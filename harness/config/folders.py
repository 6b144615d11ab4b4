"""Where config files are: in our conf/, and in the user's own."""

import os
from pathlib import Path

from harness.config.text import read_mapping
from harness.records.errors import InputError

_PACKAGE = Path(__file__).resolve().parents[1]
PACKAGED = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"
"""Inside the package in a wheel, beside it in a checkout."""

GROUPS = dict(pair for entry in read_mapping(PACKAGED / "config.yaml")["defaults"] for pair in entry.items())
"""Each group, and its default option."""


def folders() -> list[Path]:
    """Where config is looked for. The last wins."""
    named = os.environ.get("HARNESS_CONF")
    own = Path(named or "conf").expanduser().resolve()
    if named and not own.is_dir():
        raise InputError(f"HARNESS_CONF: {own} is not a folder.")
    return [PACKAGED, own] if own.is_dir() and own != PACKAGED else [PACKAGED]


def own_config() -> Path | None:
    file = folders()[-1] / "config.yaml"
    return file if file.parent != PACKAGED and file.is_file() else None


def option_files(group: str, name: str) -> list[Path]:
    """The files that define an option, ours first."""
    suffixes = (".yaml", ".yml", ".txt", ".md") if group == "prompt" else (".yaml",)
    files = (folder / group / f"{name}{suffix}" for folder in folders() for suffix in suffixes)
    return list(filter(os.path.isfile, files))


def option_names(group: str) -> list[str]:
    return sorted({file.stem for folder in folders() for file in (folder / group).glob("*.*")})
