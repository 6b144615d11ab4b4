"""Lays one source of settings over another.

Hydra composes each source, but cannot stack them: it puts an option beneath every value, so `generator=local` on the
command line would lose to a model named in config.yaml.
"""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

Key = tuple[str, ...]


class SourcedValue(NamedTuple):
    """A setting's value, and the file that holds it. No file means the command line."""

    value: Any
    file: Path | None = None


class Layer(NamedTuple):
    """What a file or an override sets, and the option that it chooses in each group."""

    values: dict[Key, SourcedValue]
    options: dict[str, str]


def stacked(layers: Iterable[Layer]) -> Layer:
    """The later layer wins, and its values come last."""
    values: dict[Key, SourcedValue] = {}
    options: dict[str, str] = {}
    for layer in layers:
        for group, option in layer.options.items():
            earlier = options.get(group) or values.get((group, "kind"), SourcedValue(option)).value
            if group == "prompt" or earlier != option:  # What was set for one judge must not reach another.
                values = {key: value for key, value in values.items() if key[0] != group}
        values = {key: value for key, value in values.items() if key not in layer.values} | layer.values
        options |= layer.options
    return Layer(values, options)


def flattened(content: Mapping[str, Any], parent: Key = ()) -> Iterator[tuple[Key, Any]]:
    """Each value in nested mappings, with its key. `a.b: 1` means `a: {b: 1}`, but a header's name stays whole."""
    for name, value in content.items():
        key = (*parent, name) if parent[-1:] in (("headers",), ("sweep",)) else (*parent, *name.split("."))
        if isinstance(value, dict):
            yield from flattened(value, key)
        else:
            yield key, value


def nested(values: Iterable[tuple[Key, Any]]) -> dict[str, Any]:
    """The reverse of `flattened`."""
    content: dict[str, Any] = {}
    for key, value in values:
        for name in reversed(key):
            value = {name: value}
        content = merged(content, value)
    return content


def merged(base: Any, over: Any) -> Any:
    """`over` laid on `base`: mappings key by key, anything else whole. OmegaConf's merge would refuse a `${`."""
    if isinstance(base, dict) and isinstance(over, dict):
        return base | {key: merged(base.get(key), value) for key, value in over.items()}
    return over
