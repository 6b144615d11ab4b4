"""What the user set, in a file or an override, each setting with its place."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_origin

from harness.config.overrides import parse_override
from harness.config.settings import Settings
from harness.config.text import read_mapping
from harness.config.validation import field_type
from harness.records.errors import InputError


@dataclass(frozen=True)
class Assignment:
    """A setting and its value, or the several values that a sweep gives it. No `file`: the command line."""

    path: tuple[str, ...]
    values: tuple[Any, ...]
    file: Path | None = None

    @property
    def key(self) -> str:
        return ".".join(self.path)

    @property
    def value(self) -> Any:
        """The first value. A shell leaves the `~` of `key=~/x` alone."""
        first = self.values[0]
        return os.path.expanduser(first) if isinstance(first, str) and first.startswith("~/") else first

    @property
    def origin(self) -> str:
        return str(self.file or "command line")


def read_overrides(overrides: Sequence[str]) -> list[Assignment]:
    """The overrides in the order typed, which names the arms, but with `judge=llm` before `judge.model=x`."""
    if not all(isinstance(override, str) for override in overrides):
        raise InputError('Give each override as a string of its own, as in "judge=llm", "sampling.repeats=3".')
    typed = [Assignment(*parse_override(override)) for override in overrides]
    sections = [assignment.path[0] for assignment in typed]
    return sorted(typed, key=lambda assignment: (sections.index(assignment.path[0]), len(assignment.path) > 1))


def read_config(file: Path) -> list[Assignment]:
    """A config or experiment file: its options, then its values, then its sweep."""
    content = read_mapping(file)
    defaults, sweep, hydra = (content.pop(key, None) for key in ("defaults", "sweep", "hydra"))
    try:
        options = [pair for entry in defaults or () if entry != "_self_" for pair in entry.items()]
        axes = [*(hydra or {}).get("sweeper", {}).get("params", {}).items(), *(sweep or {}).items()]
    except (AttributeError, TypeError) as error:
        raise InputError(f"{file}: write `defaults: [judge: llm]` and `sweep: {{prompt: [a, b]}}`.") from error
    chosen = {group.removeprefix("override").strip(" /"): option for group, option in options}
    swept = [_axis(key, values, file) for key, values in axes]
    return [*_flatten(chosen, (), file), *_flatten(content, (), file), *swept]


def _flatten(content: Mapping[str, Any], parent: tuple[str, ...], file: Path) -> Iterator[Assignment]:
    for key, value in content.items():
        # Keys of a free mapping (a tag, a header) may hold dots of their own.
        free = get_origin(field_type(Settings, parent)) is dict
        path = (*parent, *([key] if free else key.split(".")))
        if isinstance(value, dict) and value:
            yield from _flatten(value, path, file)
        elif value is not None or len(path) > 1 or path == ("prompt",):
            yield Assignment(path, (value,), file)


def _axis(key: str, values: Any, file: Path) -> Assignment:
    if not values or isinstance(values, dict):
        raise InputError(f"{file}: sweep.{key}: give a dotted key and a list, as in generator.model: [a, b].")
    if isinstance(values, list):
        return Assignment(tuple(key.lstrip("+").split(".")), tuple(values), file)
    return Assignment(*parse_override(f"{key}={values}"), file)
