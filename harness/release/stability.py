"""Whether the system under test is stable, or samples: gives different answers to one request."""

from collections.abc import Iterable

from harness.records.result import CaseResult, VariantResult


def varies(result: CaseResult) -> bool | None:
    """Whether one request got different answers. None: no request was put twice to the system under test."""
    repeats = map(plain_replies, () if result.stand_in_model else result.variants)
    return any_known(len(set(texts)) > 1 for texts in repeats if len(texts) > 1)


def plain_replies(variant: VariantResult) -> list[str]:
    """The answers to the variant's request as it stands, with no filler text added to vary them."""
    usable = (s for s in variant.samples if s.change is None and s.reply.status == "ok" and not s.error)
    return [sample.ledger.text if sample.ledger else sample.reply.text for sample in usable]


def either_samples(*sides: Iterable[bool | None]) -> bool | None:
    """From `varies` of each case on each side: True if one side samples, False if all are stable, else unknown."""
    seen = {any_known(side) for side in sides}
    return True if True in seen else None if None in seen else False


def any_known(values: Iterable[bool | None]) -> bool | None:
    """True if any value is, else False if any is, else None."""
    return max((value for value in values if value is not None), default=None)
