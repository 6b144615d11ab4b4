"""Command-line overrides and config files, both read as a list of assignments."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, get_origin

from harness.config.settings import Settings
from harness.config.text import parse_yaml, read_text, scalar
from harness.config.validation import field_type
from harness.records.errors import InputError

_OVERRIDE = re.compile(r"\+{0,2}([^\s=~+-][^=]*)=(.*)", re.DOTALL)
_QUOTED = r"""(['"])((?:\\.|(?!\1)[^\\])*)\1\s*(?=,|$)"""
_BARE = r"((?:\\,|\{[^{}]*\}|\[[^\[\]]*\]|\([^()]*\)|[^,])+)"
_ITEM = re.compile(rf"\s*(?:{_QUOTED}|{_BARE})", re.DOTALL)
_FUNCTION = re.compile(r"(choice|range|glob|sort|shuffle|interval)\(.*\)")
_IN_BRACKETS = re.compile(r"""(?P<double>"(?:\\.|[^"\\])*")|'[^']*'|(?P<key>[{,]\s*[\w.-]+:)(?!//)""")
_BACKSLASH = re.compile(r'(\\["\\nrt]|\\u[0-9a-fA-F]{4})|\\')
_MAX_CHOICES = 1000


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
        return self.values[0]

    @property
    def origin(self) -> str:
        return str(self.file or "command line")


def parse_override(override: str) -> Assignment:
    """Read `key=value` in Hydra's syntax, but let a bare value hold any character but an unbracketed comma."""
    if override.startswith("~"):
        override = f"{override[1:].partition('=')[0]}=null"
    found = _OVERRIDE.fullmatch(override)
    if not found:
        raise InputError(f"{override.partition('=')[0]!r} is not an override. Write key=value, as in judge=llm.")
    path = tuple(found[1].strip().split("."))
    return Assignment(path, _values(path, found[2]))


def read_config(file: Path) -> list[Assignment]:
    """A config or experiment file: its group choices, then its values, then its sweep."""
    content = next(iter(parse_yaml(read_text(file), file)), None) or {}
    if not isinstance(content, dict):
        raise InputError(f"{file}: a config file must be a mapping of settings to values.")
    defaults, sweep, hydra = (content.pop(key, None) for key in ("defaults", "sweep", "hydra"))
    try:
        picks = [pick for entry in defaults or () if entry != "_self_" for pick in entry.items()]
        axes = [*(hydra or {}).get("sweeper", {}).get("params", {}).items(), *(sweep or {}).items()]
    except (AttributeError, TypeError) as error:
        raise InputError(f"{file}: write `defaults: [judge: llm]` and `sweep: {{prompt: [a, b]}}`.") from error
    chosen = {group.removeprefix("override").strip(" /"): option for group, option in picks}
    assignments = [*_flatten(chosen, (), file), *_flatten(content, (), file)]
    for key, values in axes:
        path = tuple(key.lstrip("+").split("."))
        if not values or isinstance(values, dict):
            raise InputError(f"{file}: sweep.{key}: give a dotted key and a list, as in generator.model: [a, b].")
        listed = tuple(map(_home, values)) if isinstance(values, list) else _values(path, str(values))
        assignments.append(Assignment(path, listed, file))
    return assignments


def _flatten(content: Mapping[str, Any], parent: tuple[str, ...], file: Path) -> Iterator[Assignment]:
    for key, value in content.items():
        # Keys of a free mapping (a tag, a header) may hold dots of their own.
        free = get_origin(field_type(Settings, parent)) is dict
        path = (*parent, *([key] if free else key.split(".")))
        if isinstance(value, dict) and value:
            yield from _flatten(value, path, file)
        elif value is not None or len(path) > 1 or path == ("prompt",):
            yield Assignment(path, (_home(value),), file)


def _values(path: tuple[str, ...], text: str) -> tuple[Any, ...]:
    kind = field_type(Settings, path)
    if _FUNCTION.fullmatch(text):
        return _hydra_sweep(path, text)
    if text.startswith(("[", "{")) and kind not in (str, Path):
        return _bracketed(".".join(path), text)
    items = [
        _home(quoted.replace(f"\\{quote}", quote) if quote else scalar(bare.strip().replace("\\,", ",")))
        for quote, quoted, bare in _ITEM.findall(text)
    ]
    if get_origin(kind) in (tuple, list) and items != [None]:
        return (items,)
    return tuple(items) or ("",)


def _bracketed(key: str, text: str) -> tuple[Any, ...]:
    r"""Lists and mappings. YAML would read Hydra's {a:1} as one word, and the "\b" of a pattern as a backspace."""

    def as_yaml(found: re.Match[str]) -> str:
        if found["double"]:
            return _BACKSLASH.sub(lambda escape: escape[1] or "\\\\", found[0])
        return f"{found[0]} " if found["key"] and "{" in text else found[0]

    try:
        return tuple(parse_yaml(f"[{_IN_BRACKETS.sub(as_yaml, text)}]", key)[0])
    except InputError as error:
        raise InputError(
            f"{key}: cannot read this list or mapping. Close each bracket, and quote any item that holds a bracket,"
            " a brace or a comma: ['[A-Z]{2}', 'b']."
        ) from error


def _hydra_sweep(path: tuple[str, ...], text: str) -> tuple[Any, ...]:
    from hydra.core.override_parser.overrides_parser import OverridesParser
    from hydra.errors import HydraException

    if text.startswith("choice("):
        return _values(path, text[len("choice(") : -1])
    try:
        override = OverridesParser.create().parse_override(f"key={text}")
        if override.is_discrete_sweep() and not text.startswith("glob"):
            return tuple(islice(override.sweep_iterator(), _MAX_CHOICES)) or (text,)
    except HydraException:
        pass
    raise InputError(f"{'.'.join(path)}: cannot expand {text}. List the values, as in a,b or range(0,1,0.5).")


def _home(value: Any) -> Any:
    """A shell leaves the `~` of `key=~/x` alone."""
    return os.path.expanduser(value) if isinstance(value, str) and value.startswith("~/") else value
