"""Turns the settings that have several values into the arms of a sweep."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

from harness.config.assignments import Assignment
from harness.config.secrets import masked
from harness.config.settings import DEFAULT_ARM
from harness.records.errors import InputError

MAX_ARMS = 256
_SWEEPABLE = ("generator", "prompt", "retriever", "corpus")
_LONGEST_LABEL = 60


def combinations(assignments: Sequence[Assignment]) -> Iterator[tuple[str, list[Assignment]]]:
    """Each arm's name, and its assignments of one value each."""
    for axis in assignments:
        if len(axis.values) > 1 and axis.path[0] not in _SWEEPABLE:
            raise InputError(
                f"{axis.origin}: {axis.key} cannot be swept: arms share all but the generator, the prompt and"
                " retrieval, so that they can be compared. Make one run for each value."
            )
    if math.prod(len(assignment.values) for assignment in assignments) > MAX_ARMS:
        raise InputError(f"The sweep has more than the limit of {MAX_ARMS} arms. Sweep fewer values.")
    for arm in product(*map(_choices, assignments)):
        yield " + ".join(label for label, _ in arm if label) or DEFAULT_ARM, [assignment for _, assignment in arm]


def _choices(assignment: Assignment) -> list[tuple[str, Assignment]]:
    labels = _labels(assignment) if len(assignment.values) > 1 else [""]
    fixed = [replace(assignment, values=(value,)) for value in assignment.values]
    return list(zip(labels, fixed, strict=True))


def _labels(axis: Assignment) -> list[str]:
    """The shortest names that tell the axis's values apart."""
    if len(set(map(repr, axis.values))) < len(axis.values):
        raise InputError(f"{axis.origin}: {axis.key} lists one value twice.")
    name = "headers" if "headers" in axis.path else axis.path[-1]
    whole = [str(masked({name: value})[name]) for value in axis.values]
    if axis.key in ("prompt", "retriever.cases", "corpus.path"):
        forms = [[Path(text).stem for text in whole], whole]
    elif axis.key in ("generator", "generator.model", "retriever.function"):
        forms = [[Path(text).name for text in whole], whole]
    else:
        forms = [[f"{axis.path[-1]}={text}" for text in whole]]
    for labels in forms:
        if len(set(labels)) == len(labels) and all(0 < len(label) <= _LONGEST_LABEL for label in labels):
            return labels
    return [f"{axis.path[-1]} {number}" for number in range(1, len(whole) + 1)]
