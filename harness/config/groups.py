"""Has Hydra compose the chosen option of each group, from our conf/ and the user's."""

from pathlib import Path
from typing import Any

from hydra import compose, initialize
from hydra.core.global_hydra import GlobalHydra
from hydra.core.object_type import ObjectType
from hydra.core.override_parser.types import Quote, QuotedString
from hydra.core.plugins import Plugins
from hydra.errors import HydraException
from hydra.plugins.config_source import ConfigResult, ConfigSource
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from harness.config.folders import PACKAGED, folders
from harness.config.hiding import hidden, revealed
from harness.config.text import read_mapping, read_text
from harness.records.errors import InputError

_OURS = "_packaged_/"
"""Before the name of an option, it means our file even where the user has one of that name."""


def compose_options(**options: str) -> dict[str, Any]:
    """The values of one option for each group."""
    chosen = [f"+{group}={QuotedString(name, Quote.single).with_quotes()}" for group, name in options.items()]
    Plugins.instance().register(_Source)
    # The caller may be a Hydra application itself.
    instance = GlobalHydra.instance()
    theirs, instance.hydra = instance.hydra, None
    try:
        with initialize(config_path=None, job_name="harness", version_base=None):
            config = compose(overrides=[*chosen, "hydra.searchpath=['harness://']"])
    except (HydraException, OmegaConfBaseException, ValueError) as error:
        reason = revealed(str(error.__cause__ or error)).partition("Config search path")[0].strip()
        raise InputError(f"{folders()[-1]}: cannot compose the options: {reason}") from error
    except RecursionError:
        raise InputError(f"{folders()[-1]}: the `defaults` of an option lead back to itself.") from None
    finally:
        GlobalHydra.instance().hydra = theirs
    return dict(revealed(OmegaConf.to_container(config)))


class _Source(ConfigSource):
    """Hands Hydra an option's file, read like every other file of the user's."""

    @staticmethod
    def scheme() -> str:
        return "harness"

    def load_config(self, config_path: str) -> ConfigResult:
        *ours, file = self._files(config_path)
        content = read_mapping(file)
        defaults = content.pop("defaults", None) or []
        if not isinstance(defaults, list):
            raise InputError(f"{file}: write `defaults` as a list, as in `defaults: [llm]`.")
        if ours:
            defaults.insert(0, f"/{_OURS}{config_path}@_global_.{file.parent.name}")
        plain = [dict(entry) if isinstance(entry, dict) else entry for entry in defaults]
        config = OmegaConf.create({"defaults": plain} | hidden(content))
        return ConfigResult(self.provider, self.full_path(), config, self._get_header_dict(read_text(file)))

    def is_config(self, config_path: str) -> bool:
        return bool(self._files(config_path))

    def is_group(self, config_path: str) -> bool:
        return any((folder / config_path).is_dir() for folder in folders())

    def available(self) -> bool:
        return True

    def _files(self, config_path: str) -> list[Path]:
        places = [PACKAGED] if config_path.startswith(_OURS) else folders()
        name = self._normalize_file_name(config_path.removeprefix(_OURS))
        return [folder / name for folder in places if (folder / name).is_file()]

    def list(self, config_path: str, results_filter: ObjectType | None) -> list[str]:
        return sorted({file.stem for folder in folders() for file in (folder / config_path).glob("*.yaml")})
