"""Builds the standard variants of a case. They depend on the seed and the case, so a sweep's arms share them."""

import random
from collections import Counter
from typing import NamedTuple

from harness.config.experiment import BUILT_IN_KINDS
from harness.records.errors import InputError
from harness.records.passage import labelled
from harness.records.result import VariantResult
from harness.records.variant import Variant
from harness.variants.controls import RECORDED
from harness.variants.kind import PreparedCase, Skipped, VariantKind, load_kind

SWAP = "citation_swap"
"""It calls no model and is built from each answer, so it is never frozen."""


class Built(NamedTuple):
    """The variants to run, each with its kind, and those that could not be built."""

    variants: list[tuple[Variant, VariantKind]]
    skipped: list[VariantResult]


def build(case: PreparedCase, kinds: tuple[str, ...], seed: int) -> Built:
    """The variants of these kinds, or the case's frozen ones in their place."""
    built = Built([], [])
    for variant in case.variants:
        kind = load_kind(variant.kind) if variant.kind in BUILT_IN_KINDS else VariantKind(lambda case, rng: None)
        built.variants.append((_with_labels(variant), kind))
    for name in (name for name in dict.fromkeys(kinds) if not case.variants or name == SWAP):
        kind = load_kind(name)
        try:
            built.variants.extend((variant, kind) for variant in _made(name, kind, case, seed))
        except Skipped as reason:
            built.skipped.append(skipped(name, str(reason)))
    ids = Counter(["replay", RECORDED, "fix", *(variant.id for variant, _ in built.variants)])
    if taken := [name for name, count in ids.items() if count > 1]:
        raise InputError(f"variants.kinds: the variant id {taken[0]!r} is taken. Give each variant its own.")
    return built


def skipped(kind: str, reason: str) -> VariantResult:
    """A variant that was not run."""
    description = kind.replace("_", " ").capitalize()
    return VariantResult(id=kind, kind=kind, description=description, status="skipped", reason=reason)


def _made(name: str, kind: VariantKind, case: PreparedCase, seed: int) -> list[Variant]:
    made = kind.build(case, random.Random(f"{seed}/{case.id}/{name}"))
    variants = [made] if isinstance(made, Variant) else list(made or ())
    if not all(isinstance(variant, Variant) for variant in variants):
        raise InputError(f"variants.kinds: {name} must return a Variant, a list of them, or None.")
    if not variants:
        raise Skipped(f"{name} gave no variant for this case.")
    return list(map(_with_labels, variants))


def _with_labels(variant: Variant) -> Variant:
    return variant.model_copy(update={"passages": labelled(variant.passages)})
