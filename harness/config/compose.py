"""From config files and overrides to validated settings, and back to something safe to store."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from harness.config.files import compose_config, compose_experiment, compose_options
from harness.config.folders import GROUPS, own_config
from harness.config.layers import Layer, SourcedValue, flattened, nested, stacked
from harness.config.overrides import parse_override
from harness.config.prompts import completed, prompt_fault
from harness.config.secrets import masked, remember
from harness.config.settings import Arm, Settings
from harness.config.sweeps import Axis, arms, in_effect
from harness.config.validation import FieldPath, field_type, problems
from harness.records.errors import InputError


def compose(overrides: Sequence[str] = ()) -> Settings:
    """The settings of a run with one arm."""
    axes = _axes(overrides)
    if swept := next((axis for axis in axes if len(axis.layers) > 1), None):
        raise InputError(
            f"{swept.origin}: {swept.key} has several values, which only `harness sweep` takes."
            " If the comma is part of one value, write it as \\, or quote the value."
        )
    return _validated(stacked(axis.layers[0] for axis in axes))


def compose_arms(overrides: Sequence[str] = ()) -> list[Arm]:
    """One arm for each combination of the swept values."""
    return [Arm(name=name, settings=_validated(layer)) for name, layer in arms(_axes(overrides))]


def dump(settings: Settings) -> dict[str, object]:
    """The settings as JSON values, with keys, headers and the credentials in URLs masked."""
    return {key: masked(value) for key, value in settings.model_dump(mode="json").items()}


def _axes(overrides: Sequence[str]) -> list[Axis]:
    """Every source of settings, the weakest first."""
    given = dict(map(parse_override, overrides))
    own = compose_config()
    experiment = own.values.pop(("experiment",), SourcedValue(None))
    if names := given.pop("experiment", None):
        if len(names) > 1:
            raise InputError("experiment cannot be swept. Put a `sweep` in one experiment file.")
        experiment = SourcedValue(names[0])
    axes = _file_axes(own)
    if experiment.value is not None:
        axes += _file_axes(compose_experiment(*experiment))

    # The order typed names the arms, but `judge=llm` must come before `judge.model=x`.
    sections = [key.partition(".")[0] for key in given]
    for key in sorted(given, key=lambda key: (sections.index(key.partition(".")[0]), "." in key)):
        axes.append(_axis(key, given[key]))
    chosen = stacked(axis.layers[0] for axis in axes).options
    defaults = compose_options({group: name for group, name in GROUPS.items() if group not in chosen})
    return in_effect([Axis([defaults]), *axes])


def _file_axes(layer: Layer) -> list[Axis]:
    """A file's values, then its sweep."""
    if named := layer.values.get(("experiment",)):
        raise InputError(f"{named.file}: to build on another experiment, write `defaults: [{named.value}]`.")
    swept = {path: layer.values.pop(path) for path in list(layer.values) if path[0] == "sweep"}
    axes = [Axis([layer])]
    for path, (values, file) in swept.items():
        key = ".".join(path[1:]).lstrip("+")
        if not key or values in (None, []):
            raise InputError(f"{file}: sweep: give each key a list, as in `sweep: {{generator.model: [a, b]}}`.")
        axes.append(_axis(key, values if isinstance(values, list) else parse_override(f"{key}={values}")[1], file))
    return axes


def _axis(key: str, values: list[Any], file: Path | None = None) -> Axis:
    def layer(value: Any) -> Layer:
        if key in GROUPS and isinstance(value, str | int | float):
            return compose_options({key: value}, file)
        return Layer({path: SourcedValue(each, file) for path, each in flattened({key: value})}, {})

    return Axis([layer(value) for value in values], key, values, file or "command line")


def _validated(layer: Layer) -> Settings:
    values = nested((key, _expanded(key, value)) for key, (value, _) in layer.values.items())
    remember(values)
    try:
        settings = Settings.model_validate(values | {"prompt": completed(values.get("prompt"))})
    except ValidationError as error:
        lines = [f"{_origin(location, layer)}: {message}" for location, message in problems(error, Settings)]
        if own_config() in [_origin([name], layer) for name in values.keys() - Settings.model_fields.keys()]:
            lines.append("If conf/ belongs to another program, set HARNESS_CONF to a folder for harness.")
        raise InputError("\n".join(lines)) from None
    if settings.prompt and (fault := prompt_fault(settings.prompt)):
        raise InputError(f"{_origin(['prompt'], layer)}: {fault}")
    return settings


def _expanded(key: FieldPath, value: Any) -> Any:
    """A shell leaves the `~` of `key=~/x` alone."""
    return os.path.expanduser(value) if isinstance(value, str) and field_type(Settings, key) is Path else value


def _origin(location: FieldPath, layer: Layer) -> Path | str:
    """Where the value at `location` was last set."""
    for key, value in reversed(layer.values.items()):
        if all(step == other for step, other in zip(key, location, strict=False)):
            return value.file or "command line"
    return "settings"
