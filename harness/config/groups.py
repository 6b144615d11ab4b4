"""The config groups: ours, and the user's own in the working folder, composed by Hydra."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from harness.config.validation import suggest
from harness.records.errors import InputError

GROUPS = ("generator", "judge", "variants", "gates", "executor")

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


def compose_groups(folder: Path, picks: Mapping[str, str]) -> dict[str, Any]:
    """The values of the picked options that `folder` defines. Interpolations are left as text."""
    from hydra import compose, initialize_config_dir
    from hydra.core.global_hydra import GlobalHydra
    from hydra.errors import HydraException
    from omegaconf import OmegaConf
    from omegaconf.errors import OmegaConfBaseException

    chosen = [
        f"+{group}={_quoted(name)}" for group, name in picks.items() if (folder / group / f"{name}.yaml").is_file()
    ]
    if not chosen:
        return {}
    # The caller may be a Hydra application itself.
    instance = GlobalHydra.instance()
    theirs, instance.hydra = instance.hydra, None
    try:
        with initialize_config_dir(str(folder), version_base=None):
            config = compose(overrides=[*chosen, f"hydra.searchpath=[{_quoted(f'file://{PACKAGED}')}]"])
    except (HydraException, OmegaConfBaseException, yaml.YAMLError, ValueError, OSError) as error:
        reason = str(error.__cause__ or error).partition("Config search path")[0].strip()
        raise InputError(f"{folder}: cannot compose {' '.join(chosen)}: {reason}") from error
    finally:
        GlobalHydra.instance().hydra = theirs
    values: Any = OmegaConf.to_container(config, resolve=False)
    return dict(values)


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "\\'") + "'"
