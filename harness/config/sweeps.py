"""Turns the settings that have several values into the arms of a sweep. Hydra's compose API has no sweeps."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from harness.config.layers import Layer, stacked
from harness.config.secrets import masked
from harness.config.settings import DEFAULT_ARM
from harness.records.errors import InputError

MAX_ARMS = 256
_SWEEPABLE = ("generator", "prompt", "retriever", "corpus")
_LONGEST_LABEL = 60


class Axis(NamedTuple):
    """A layer for each value of a setting. A file, or a setting that is not swept, has one layer."""

    layers: Sequence[Layer]
    key: str = ""
    values: Sequence[object] = ()
    origin: object = None


def in_effect(axes: Sequence[Axis]) -> list[Axis]:
    """The axes, with one layer for any whose values are all replaced by a later source."""
    firsts = [axis.layers[0] for axis in axes]
    whole, kept = stacked(firsts).values, []
    for at, axis in enumerate(axes):
        if len(set(map(repr, axis.values))) < len(axis.values):
            raise InputError(f"{axis.origin}: {axis.key} lists one value twice.")
        others = (stacked([*firsts[:at], layer, *firsts[at + 1 :]]).values for layer in axis.layers[1:])
        kept.append(axis if any(other != whole for other in others) else Axis(axis.layers[:1]))
    return kept


def arms(axes: Sequence[Axis]) -> Iterator[tuple[str, Layer]]:
    """Each arm's name and settings."""
    for axis in axes:
        if len(axis.layers) > 1 and axis.key.partition(".")[0] not in _SWEEPABLE:
            raise InputError(
                f"{axis.origin}: {axis.key} cannot be swept: arms share all but the generator, the prompt and"
                " retrieval, so that they can be compared. Make one run for each value."
            )
    if math.prod(len(axis.layers) for axis in axes) > MAX_ARMS:
        raise InputError(f"The sweep has more than the limit of {MAX_ARMS} arms. Sweep fewer values.")
    names = product(*(_labels(axis) for axis in axes if len(axis.layers) > 1))
    for labels, layers in zip(names, product(*(axis.layers for axis in axes)), strict=True):
        yield " + ".join(labels) or DEFAULT_ARM, stacked(layers)


def _labels(axis: Axis) -> list[str]:
    """The shortest names that tell the axis's values apart."""
    name = axis.key.rpartition(".")[2]
    whole = [str(masked({name: value}, secret=".headers" in axis.key)[name]) for value in axis.values]
    if axis.key in ("prompt", "retriever.cases", "corpus.path"):
        forms = [[Path(text).stem for text in whole], whole]
    elif axis.key in ("generator", "generator.model", "retriever.function"):
        forms = [[Path(text).name for text in whole], whole]
    else:
        forms = [[f"{name}={text}" for text in whole]]
    for labels in forms:
        if len(set(labels)) == len(labels) and all(0 < len(label) <= _LONGEST_LABEL for label in labels):
            return labels
    return [f"{name} {number}" for number in range(1, len(whole) + 1)]
