"""The variant that tests the citation check itself: the answer stays, and its citations move."""

import random

from harness.records.variant import Variant
from harness.variants.kind import HEALTHY, PreparedCase, Rerun, Skipped, VariantKind, Weakness
from harness.variants.overlap import coverage, terms

_NEEDS = "It takes a claim, and a passage that does not support the claim."


def build(case: PreparedCase, rng: random.Random) -> Variant:
    """The answer itself, with each marker pointed at a passage that has nothing to do with its claims.

    An answer that cites nothing is given one marker, so that the check is still put to the test.
    The new passage is picked by words, not by the judge, whose blindness is what is being looked for.
    """
    ledger, context = case.ledger, case.context
    if ledger is None:
        raise Skipped(_NEEDS)
    text, note = ledger.text, ""
    beside: dict[str, list[int]] = {}
    for citation in ledger.citations:
        beside.setdefault(citation.label, []).extend(citation.claims)
    if not ledger.citations and ledger.claims:
        # At the very end, so that every span of the ledger still holds.
        last = [place for place, claim in enumerate(ledger.claims) if claim.sentence == ledger.claims[-1].sentence]
        text, note, beside = f"{text.rstrip()} [1]", " (the answer had none; one was added)", {"1": last}
    moved = {}
    for label, positions in beside.items():
        claims = [ledger.claims[position] for position in positions]
        wanted = terms(" ".join(claim.text for claim in claims))
        used = {evidence.passage for claim in claims if claim.verdict == "supported" for evidence in claim.evidence}
        if claims and (others := [(coverage(wanted, p.text), p.id) for p in context if p.id not in used]):
            moved[label] = min(others)[1]
    if not moved:
        raise Skipped(_NEEDS)
    return Variant(
        id="citation_swap",
        kind="citation_swap",
        description=f"With citations moved to passages that do not support them{note}",
        passages=context,
        citations=moved,
        answer=text,
    )


def check(rerun: Rerun) -> str:
    """The citation check catches every moved marker."""
    passed = any(citation.aligned for citation in rerun.ledger.citations if citation.claims)
    return "blind_citation_check" if passed else HEALTHY


KIND = VariantKind(
    build,
    check,
    weaknesses={
        "blind_citation_check": Weakness(
            "Citations that were moved to unrelated passages still passed the check.",
            "Do not trust this case's citation results; try another judge.",
        )
    },
)
