"""The interface of a kind of variant. The built-in kinds and the user's own are loaded and run alike."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from harness.config.experiment import PolicySettings
from harness.config.plugins import load_plugin
from harness.records.case import Case
from harness.records.diagnosis import Gives
from harness.records.errors import InputError
from harness.records.ledger import Evidence, Ledger
from harness.records.passage import Passage
from harness.records.variant import Variant

HEALTHY = "healthy"


class PreparedCase(Case):
    """A case with a labelled context, and with `gold`, `conflict` and `distractors` filled in where they could be."""

    ledger: Ledger | None = None
    """That of the answer under diagnosis."""
    fact: str | None = None
    """The fact that is followed, which the variants are built around."""
    holder: Passage | None = None
    """A passage that states the fact. It need not be packed."""
    carriers: tuple[Evidence, ...] = ()
    """The pieces of the context without which the judge no longer finds `remove`."""
    rival: str | None = None
    """The sentence of `conflict` that contradicts the fact."""
    shows_status: bool = False
    """Whether the prompt tells the model which passages are superseded."""


class Rerun(NamedTuple):
    """One answer under a variant, as its health check sees it."""

    ledger: Ledger
    gives: Gives | None
    """What it says of the variant's fact, where `wrong` is the rival. None if there is no such fact."""
    invents: bool
    """It makes a bad claim on the subject of the question."""
    worse: bool
    """It lost the fact, gave up or invents, where the answer under diagnosis did not."""
    policy: PolicySettings


class Weakness(NamedTuple):
    """The words of a finding. `summary` may use {fact} and {description}."""

    summary: str
    next_action: str


class Skipped(Exception):
    """A variant cannot be built. The message says why, and which field to add."""


def no_worse(rerun: Rerun) -> str:
    """The health check of a variant that has none of its own."""
    return "fails_variant" if rerun.worse else HEALTHY


_FAILS = Weakness("The answer gets worse under this change: {description}.", "Read the answers that it drew.")


@dataclass(frozen=True)
class VariantKind:
    """How to build a variant, and what its answers show."""

    build: Callable[[PreparedCase, random.Random], Variant | Sequence[Variant] | None]
    check: Callable[[Rerun], str | None] = no_worse
    """`HEALTHY`, the name of a weakness, or None if the answer does not tell."""
    weaknesses: Mapping[str, Weakness] = field(default_factory=lambda: {"fails_variant": _FAILS})
    strength: tuple[str, Weakness] | None = None
    """The name and words of a finding to report when the answers are healthy."""

    def health(self, rerun: Rerun) -> str | None:
        """What `check` makes of an answer."""
        found = self.check(rerun)
        if self.weaknesses and found not in (HEALTHY, None, *self.weaknesses):
            names = ", ".join(map(repr, [HEALTHY, *self.weaknesses]))
            raise InputError(f"variants.kinds: a check returned {found!r}. It must return {names} or None.")
        return found


def load_kind(name: str) -> VariantKind:
    """A built-in kind by its name, or the user's module:attribute. A plain function is taken as `build`."""
    found = load_plugin(name if ":" in name else f"harness.variants.{name}:KIND", "variants.kinds")
    return found if isinstance(found, VariantKind) else VariantKind(found)
