"""From config files and overrides to validated settings, and back to something safe to store.

A later source wins: our conf/, the user's conf/config.yaml, the experiment, the command line. Hydra parses the
overrides and composes the options. The order is kept here, because Hydra lays an option beneath every value, however
early that was set, and forgets which file a value came from.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from harness.config.arms import combinations
from harness.config.assignments import Assignment, read_config, read_overrides
from harness.config.folders import PACKAGED, folders, option_files
from harness.config.prompts import completed, prompt_fault, read_prompt
from harness.config.secrets import masked, remember
from harness.config.settings import Arm, Settings
from harness.config.validation import FieldPath, problems
from harness.records.errors import InputError

_GROUPS = ("generator", "judge", "variants", "gates", "executor")

_Origins = dict[tuple[str, ...], str]
"""The place that set each path, earliest first."""


def compose(overrides: Sequence[str] = ()) -> Settings:
    """The settings of a run with one arm."""
    assignments = _assignments(overrides)
    for assignment in assignments:
        if len(assignment.values) > 1:
            raise InputError(
                f"{assignment.origin}: {assignment.key} has several values, which only `harness sweep` takes."
                " If the comma is part of one value, write it as \\, or quote the value."
            )
    return _settings(assignments, _composer())


def compose_arms(overrides: Sequence[str] = ()) -> list[Arm]:
    """One arm for each combination of the swept values."""
    composed = _composer()
    arms = combinations(_assignments(overrides))
    return [Arm(name=name, settings=_settings(assignments, composed)) for name, assignments in arms]


def dump(settings: Settings) -> dict[str, object]:
    """The settings as JSON values, with keys, headers and the credentials in URLs masked."""
    return {key: masked(value) for key, value in settings.model_dump(mode="json").items()}


def merged(base: Any, over: Any) -> Any:
    """`over` laid on `base`: mappings key by key, anything else whole."""
    if isinstance(base, dict) and isinstance(over, dict):
        return base | {key: merged(base.get(key), value) for key, value in over.items()}
    return over


def _composer() -> Callable[..., dict[str, Any]]:
    """Composes each set of options once, however many arms share it."""
    from harness.config.groups import compose_options  # Here, so that commands without settings need no Hydra.

    return cache(compose_options)


def _assignments(overrides: Sequence[str]) -> list[Assignment]:
    """Everything that the user set, weakest first. Of two assignments to one key, only the later is kept."""
    own = read_config(file) if (file := _own_config()) else []
    given = read_overrides(overrides)
    experiment = {assignment.key: assignment for assignment in own + given}.get("experiment")
    kept: dict[tuple[str, ...], Assignment] = {}
    for assignment in [*own, *_experiment(experiment), *given]:
        if _replaces_section(assignment, kept):
            kept = {path: earlier for path, earlier in kept.items() if path[0] != assignment.key}
        kept.pop(assignment.path, None)
        kept[assignment.path] = assignment
    kept.pop(("experiment",), None)
    return list(kept.values())


def _own_config() -> Path | None:
    file = folders()[-1] / "config.yaml"
    return file if file.parent != PACKAGED and file.is_file() else None


def _experiment(choice: Assignment | None) -> Iterator[Assignment]:
    if choice is None or choice.value is None:
        return
    if len(choice.values) > 1:
        raise InputError("experiment cannot be swept. Put a `sweep` in one experiment file.")
    name = str(choice.value)
    for file in [Path(name)] if Path(name).is_file() else option_files("experiment", name):
        for assignment in read_config(file):
            if assignment.key == "experiment":
                raise InputError(f"{file}: an experiment cannot name another experiment.")
            yield assignment


def _names_option(assignment: Assignment, groups: Sequence[str] = _GROUPS) -> bool:
    return assignment.key in groups and isinstance(assignment.value, str | int | float)


def _replaces_section(assignment: Assignment, earlier: Mapping[tuple[str, ...], Assignment]) -> bool:
    """What was set for one judge or prompt does not carry over to another."""
    if assignment.key == "prompt":
        return True
    before = earlier.get(assignment.path) or earlier.get((assignment.key, "kind"))
    return _names_option(assignment) and before is not None and before.value not in assignment.values


def _settings(assignments: Sequence[Assignment], composed: Callable[..., dict[str, Any]]) -> Settings:
    choices = filter(_names_option, [*read_config(PACKAGED / "config.yaml"), *assignments])
    options = {choice.key: str(choice.value) for choice in choices}
    origins: _Origins = {(group,): str(option_files(group, name)[-1]) for group, name in options.items()}
    values = sections = composed(**options)
    for assignment in assignments:
        value, origin = assignment.value, assignment.origin
        if _names_option(assignment):
            value, origin = sections.get(assignment.key, {}), origins[assignment.path]
        elif _names_option(assignment, ["prompt"]):
            base = assignment.file.parent if assignment.file else Path()
            value, origin = read_prompt(str(value), base, folders()), str(value)
        for key in reversed(assignment.path):
            value = {key: value}
        values = merged(values, value)
        origins[assignment.path] = origin
    return _validated(values, origins)


def _validated(values: dict[str, Any], origins: _Origins) -> Settings:
    remember(values)
    try:
        settings = Settings.model_validate(values | {"prompt": completed(values.get("prompt"))})
    except ValidationError as error:
        lines = [f"{_origin(location, origins)}: {message}" for location, message in problems(error, Settings)]
        unknown = [origin for path, origin in origins.items() if path[0] not in Settings.model_fields]
        if str(_own_config()) in unknown:
            lines.append("If conf/ belongs to another program, set HARNESS_CONF to a folder for harness.")
        raise InputError("\n".join(lines)) from None
    if settings.prompt and (fault := prompt_fault(settings.prompt)):
        raise InputError(f"{_origin(['prompt'], origins)}: {fault}")
    return settings


def _origin(location: FieldPath, origins: _Origins) -> str:
    """Where the value at `location` was last set."""
    for path, origin in reversed(origins.items()):
        if all(step == other for step, other in zip(path, location, strict=False)):
            return origin
    return "settings"
