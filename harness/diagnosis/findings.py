"""Weaknesses that the standard variants expose, apart from what caused this answer."""

from collections import Counter

from harness.diagnosis.samples import Need, Observed, Samples, Setup
from harness.diagnosis.statistics import Count
from harness.records.diagnosis import Finding
from harness.records.prompt import fill
from harness.variants.kind import HEALTHY, Weakness
from harness.variants.pieces import quoted

_REPEATS = 3
"""A weakness is reported if most of this many answers show it."""


def findings(setup: Setup, samples: Samples) -> tuple[Finding, ...]:
    """The findings. Raises `Need` to repeat a variant whose first answer gave a signal."""
    found: dict[str, Finding] = {}
    again = []
    # If replays are worse than the answer too, "worse under this change" says nothing of the change.
    unsteady = any(observed.sample.healthy is False for observed in samples.observed.get("replay", ()))
    for variant, kind in setup.standard:
        checks = [o.health for o in samples.of(variant) if o.health and not _has_the_fault(o, setup)]
        if not checks or (unsteady and not setup.complaints and not (variant.fact or variant.answer)):
            continue
        name, times = Counter(checks).most_common(1)[0]
        repeatable = not samples.deterministic and variant.answer is None and samples.room > 0
        if repeatable and times < 2 and set(checks) & set(kind.weaknesses) and len(samples.of(variant)) < _REPEATS:
            again.append((variant, _REPEATS))
            continue
        words: Weakness | None = kind.weaknesses.get(name)
        if name == HEALTHY and kind.strength:
            name, words = kind.strength
        if words and 2 * times > len(checks) and name not in found:
            found[name] = Finding(
                kind=name,
                summary=fill(words.summary, {"fact": quoted(variant.fact or ""), "description": variant.description}),
                next_action=words.next_action,
                variant=variant.id,
                rate=Count(times, len(checks)).rate(),
            )
    if again:
        raise Need(*again)
    return tuple(found.values())


def _has_the_fault(observed: Observed, setup: Setup) -> bool:
    """The fault under diagnosis is no further weakness."""
    pairs = zip(setup.complaints, observed.readings, strict=True)
    return observed.health != HEALTHY and any(c.kind == "bad_claim" and r.gives == "wrong" for c, r in pairs)
