"""Has Hydra compose config files: ours, the user's, experiments, and the options that their `defaults` name."""

import json
import os
import threading
from pathlib import Path
from typing import Any

import hydra
from hydra.core.config_store import ConfigStore
from hydra.core.global_hydra import GlobalHydra
from hydra.core.object_type import ObjectType
from hydra.core.plugins import Plugins
from hydra.errors import HydraException
from hydra.plugins.config_source import ConfigResult, ConfigSource
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from harness.config.folders import GROUPS, folders, option_files, option_names, own_config
from harness.config.hiding import HIDDEN, hidden, revealed
from harness.config.layers import Layer, SourcedValue, flattened, merged, nested
from harness.config.prompts import read_prompt
from harness.config.text import read_mapping, read_text
from harness.config.validation import suggest
from harness.records.errors import InputError

_HYDRA_LOCK = threading.Lock()
_UNCHOSEN = [{group: None} for group in GROUPS]
"""Hydra lets a file override only a group that is already in the defaults list."""


def compose_options(chosen: dict[str, Any], file: Path | None = None) -> Layer:
    """One option of each of these groups. `file` is where they were chosen."""
    return _composed([{group: _option(group, name, file)} for group, name in chosen.items()])


def compose_config() -> Layer:
    """The user's config.yaml, if there is one."""
    file = own_config()
    return _composed([*_UNCHOSEN, hidden(file)]) if file else Layer({}, {})


def compose_experiment(name: object, file: Path | None) -> Layer:
    """An experiment, by its name or path."""
    return _composed([*_UNCHOSEN, f"experiment/{_option('experiment', name, file)}"])


def _option(group: str, chosen: object, named_in: Path | None) -> str:
    """Hydra's name for an option. A prompt or an experiment may be a file, whose name is then its hidden path."""
    name = str(chosen)
    if option_files(group, name) and not os.path.isabs(name) and ".." not in name:
        return name
    if group in ("prompt", "experiment"):
        path = Path(os.path.expanduser(name))
        for file in (named_in.parent / path if named_in else path, path):
            if os.path.isfile(file):
                return hidden(file)
    hint = f" To name a model, write {group}.model=NAME." if group in ("generator", "judge") else ""
    advice = suggest(name, option_names(group)) + hint
    raise InputError(f"{named_in or 'command line'}: {group}: cannot find {name!r}. {advice}")


def _composed(defaults: list[Any]) -> Layer:
    try:
        config = _run_hydra(defaults)
    except (HydraException, OmegaConfBaseException, ValueError) as error:
        reason = revealed(str(error.__cause__ or error)).partition("Config search path")[0].strip()
        raise InputError(f"Cannot compose the config. {reason}") from error
    except RecursionError:
        raise InputError(f"{folders()[-1]}: the `defaults` of a file lead back to itself.") from None
    choices = config.pop("hydra")["runtime"]["choices"]
    values = {key: json.loads(revealed(word)) for key, word in flattened(config)}
    return Layer(
        {key: SourcedValue(value, Path(file)) for key, (value, file) in values.items()},
        {group: choices[group] for group in GROUPS if choices.get(group)},
    )


def _run_hydra(defaults: list[Any]) -> Any:
    """Hydra's state is global, so threads take turns, and a caller that is a Hydra application gets its own back."""
    with _HYDRA_LOCK:
        Plugins.instance().register(_Source)
        ConfigStore.instance().store("_harness_", {"defaults": defaults})
        theirs, GlobalHydra.instance().hydra = GlobalHydra.instance().hydra, None
        try:
            with hydra.initialize(config_path=None, job_name="harness", version_base=None):
                config = hydra.compose("_harness_", ["hydra.searchpath=['harness://']"], return_hydra_config=True)
        finally:
            GlobalHydra.instance().hydra = theirs
    return OmegaConf.to_container(config)


class _Source(ConfigSource):
    """Reads files for Hydra. Its own reader takes `no` for false, and lets our file hide the user's of that name."""

    @staticmethod
    def scheme() -> str:
        return "harness"

    def load_config(self, config_path: str) -> ConfigResult:
        group = config_path.partition("/")[0] if "/" in config_path else ""
        *ours, file = self._files(config_path)
        content = read_prompt(file) if group == "prompt" else read_mapping(file)
        defaults = content.pop("defaults", None) or []
        if not isinstance(defaults, list) or not all(isinstance(entry, str | dict) for entry in defaults):
            raise InputError(f"{file}: write `defaults` as a list, as in `defaults: [llm]` or `[judge: llm]`.")
        defaults = [dict(entry) if isinstance(entry, dict) else entry for entry in defaults]
        header = self._get_header_dict("" if group == "prompt" else read_text(file))
        package = f"_global_.{group}"
        if group in ("", "experiment"):
            defaults, content = _as_experiment(defaults, content, file)
            package = header["package"] = "_global_"
        if ours and group != "prompt":
            defaults.insert(0, f"{hidden(ours[0])}@{package}")
        # Each value travels with its file, for messages: Hydra forgets where a value came from.
        words = nested((key, hidden(json.dumps([value, str(file)]))) for key, value in flattened(content))
        return ConfigResult(self.provider, self.full_path(), OmegaConf.create({"defaults": defaults} | words), header)

    def is_config(self, config_path: str) -> bool:
        return not config_path.startswith("hydra/") and bool(self._files(config_path))

    def is_group(self, config_path: str) -> bool:
        return config_path in GROUPS

    def available(self) -> bool:
        return True

    def _files(self, config_path: str) -> list[Path]:
        group, _, name = config_path.rpartition("/")
        return [Path(revealed(name))] if HIDDEN.fullmatch(name) else option_files(group, name.removesuffix(".yaml"))

    def list(self, config_path: str, results_filter: ObjectType | None) -> list[str]:
        return option_names(config_path)


def _as_experiment(defaults: list[Any], content: dict[str, Any], file: Path) -> tuple[list[Any], dict[str, Any]]:
    """A config or experiment file in Hydra's form, where `judge: llm` is written `override /judge: llm`."""
    entries = [pair for entry in defaults if isinstance(entry, dict) for pair in entry.items()]
    chosen = {group.removeprefix("override").strip(" /"): name for group, name in entries if name is not None}
    chosen |= {group: content.pop(group) for group in GROUPS if isinstance(content.get(group), str | int | float)}
    overrides = [{f"override /{group}": _option(group, chosen.pop(group), file)} for group in GROUPS if group in chosen]
    for_hydra = flattened({"hydra": content.pop("hydra", None)})
    params = {".".join(key[3:]): value for key, value in for_hydra if key[1:3] == ("sweeper", "params")}
    # A heading whose settings are all commented out sets nothing.
    content = {name: value for name, value in content.items() if value is not None or name == "prompt"}
    included = [entry for entry in defaults if not isinstance(entry, dict)]
    return included + overrides, merged(chosen | {"sweep": params}, content)
