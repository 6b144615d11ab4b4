"""From config files and overrides to validated settings, and back to something safe to store.

A later source wins: our conf/, the user's conf/config.yaml, the experiment, the command line.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from harness.config.groups import GROUPS, PACKAGED, compose_groups, folders, option_files
from harness.config.overrides import Assignment, parse_override, read_config
from harness.config.prompts import completed, prompt_fault, read_prompt
from harness.config.secrets import masked, remember
from harness.config.settings import DEFAULT_ARM, Arm, Settings
from harness.config.validation import problems
from harness.records.errors import InputError

MAX_ARMS = 256
_SWEEPABLE = ("generator", "prompt", "retriever", "corpus")

_Picks = tuple[tuple[str, str], ...]


def compose(overrides: Sequence[str] = ()) -> Settings:
    """The settings of a run with one arm."""
    assignments = _assignments(overrides)
    if axis := next((a for a in assignments if len(a.values) > 1), None):
        raise InputError(
            f"{axis.origin}: {axis.key} has several values, which only `harness sweep` takes."
            " If the comma is part of one value, write it as \\, or quote the value."
        )
    return _settings(assignments, _group_values)


def compose_arms(overrides: Sequence[str] = ()) -> list[Arm]:
    """One arm for each combination of the swept values."""
    assignments = _assignments(overrides)
    axes = {index: a for index, a in enumerate(assignments) if len(a.values) > 1}
    for axis in axes.values():
        if axis.path[0] not in _SWEEPABLE:
            raise InputError(
                f"{axis.origin}: {axis.key} cannot be swept: arms share all but the generator, the prompt and"
                " retrieval, so that they can be compared. Make one run for each value."
            )
    if math.prod(len(axis.values) for axis in axes.values()) > MAX_ARMS:
        raise InputError(f"The sweep has more than the limit of {MAX_ARMS} arms. Sweep fewer values.")
    group_values = cache(_group_values)
    arms = []
    for choice in product(*(zip(axis.values, _labels(axis), strict=True) for axis in axes.values())):
        fixed = list(assignments)
        for index, (value, _) in zip(axes, choice, strict=True):
            fixed[index] = replace(fixed[index], values=(value,))
        name = " + ".join(label for _, label in choice) or DEFAULT_ARM
        arms.append(Arm(name=name, settings=_settings(fixed, group_values)))
    return arms


def dump(settings: Settings) -> dict[str, object]:
    """The settings as JSON values, with keys, headers and the credentials in URLs masked."""
    return {key: masked(value) for key, value in settings.model_dump(mode="json").items()}


def _assignments(overrides: Sequence[str]) -> list[Assignment]:
    """Everything that the user set, weakest first. Of two assignments to one key, only the later is kept."""
    own = [a for folder in folders()[1:] if (file := folder / "config.yaml").is_file() for a in read_config(file)]
    if not all(isinstance(override, str) for override in overrides):
        raise InputError('Give each override as a string of its own, as in "judge=llm", "sampling.repeats=3".')
    typed = [parse_override(override) for override in overrides]
    # judge=llm must come before judge.model=x. Otherwise the typed order stands, and names the arms.
    sections = [a.path[0] for a in typed]
    given = sorted(typed, key=lambda a: (sections.index(a.path[0]), len(a.path) > 1))
    experiment = {a.path: a for a in own + given}.get(("experiment",))
    kept: dict[tuple[str, ...], Assignment] = {}
    for assignment in [*own, *_experiment(experiment), *given]:
        if _replaces_section(assignment, kept):
            kept = {path: a for path, a in kept.items() if path[0] != assignment.key}
        kept.pop(assignment.path, None)
        kept[assignment.path] = assignment
    kept.pop(("experiment",), None)
    return list(kept.values())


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


def _is_pick(assignment: Assignment) -> bool:
    return assignment.key in GROUPS and isinstance(assignment.value, str | int | float)


def _replaces_section(assignment: Assignment, earlier: Mapping[tuple[str, ...], Assignment]) -> bool:
    """What was set for one judge or prompt does not carry over to another."""
    if assignment.key == "prompt":
        return True
    before = earlier.get(assignment.path) or earlier.get((assignment.key, "kind"))
    return _is_pick(assignment) and before is not None and before.value not in assignment.values


def _group_values(picks: _Picks) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for folder in folders():
        values = merged(values, compose_groups(folder, dict(picks)))
    return values


def _settings(assignments: Sequence[Assignment], group_values: Callable[[_Picks], dict[str, Any]]) -> Settings:
    picks = {a.key: str(a.value) for a in [*read_config(PACKAGED / "config.yaml"), *assignments] if _is_pick(a)}
    origins: dict[tuple[str, ...], str] = {
        (group,): str(option_files(group, option)[-1]) for group, option in picks.items()
    }
    values = groups = group_values(tuple(picks.items()))
    for assignment in assignments:
        value, origin = assignment.value, assignment.origin
        if _is_pick(assignment):
            value, origin = groups.get(assignment.key, {}), origins[assignment.path]
        elif assignment.key == "prompt" and isinstance(value, str | int | float):
            base = assignment.file.parent if assignment.file else Path()
            value, origin = read_prompt(str(value), base, folders()), str(value)
        for key in reversed(assignment.path):
            value = {key: value}
        values = merged(values, value)
        origins[assignment.path] = origin
    remember(values)
    try:
        settings = Settings.model_validate(values | {"prompt": completed(values.get("prompt"))})
    except ValidationError as error:
        lines = [f"{_origin(location, origins)}: {message}" for location, message in problems(error, Settings)]
        own = folders()[-1] / "config.yaml"
        if any(a.file == own and a.path[0] not in Settings.model_fields for a in assignments):
            lines.append("If conf/ belongs to another program, set HARNESS_CONF to a folder for harness.")
        raise InputError("\n".join(lines)) from None
    if settings.prompt and (fault := prompt_fault(settings.prompt)):
        raise InputError(f"{_origin(['prompt'], origins)}: {fault}")
    return settings


def _origin(location: Sequence[str | int], origins: Mapping[tuple[str, ...], str]) -> str:
    """Where the value at `location` was last set."""
    related = [origin for path, origin in origins.items() if all(a == b for a, b in zip(path, location, strict=False))]
    return related[-1] if related else "settings"


def merged(base: Any, over: Any) -> Any:
    """`over` laid on `base`: mappings key by key, anything else whole."""
    if isinstance(base, dict) and isinstance(over, dict):
        return base | {key: merged(base.get(key), value) for key, value in over.items()}
    return over


def _labels(axis: Assignment) -> list[str]:
    """The shortest names that tell the axis's values apart."""
    name = "headers" if "headers" in axis.path else axis.path[-1]
    whole = [str(masked({name: value})[name]) for value in axis.values]
    if len(set(map(repr, axis.values))) < len(whole):
        raise InputError(f"{axis.origin}: {axis.key} lists one value twice.")
    forms = [[f"{axis.path[-1]}={text}" for text in whole], [f"{axis.path[-1]} {n + 1}" for n in range(len(whole))]]
    if axis.key in ("prompt", "retriever.cases", "corpus.path"):
        forms = [[Path(text).stem for text in whole], whole, forms[1]]
    elif axis.key in ("generator", "generator.model", "retriever.function"):
        forms = [[Path(text).name for text in whole], whole, forms[1]]
    return next(names for names in forms if len(set(names)) == len(names) and all(0 < len(n) <= 60 for n in names))
