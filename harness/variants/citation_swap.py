"""The variant that tests the citation check itself: the answer stays, and its citations move."""

from collections.abc import Sequence

from harness.records.ledger import Ledger
from harness.records.passage import Passage
from harness.records.variant import Variant
from harness.variants.overlap import share, terms


def citation_swap(context: Sequence[Passage], ledger: Ledger) -> tuple[Variant, str] | None:
    """The variant and the answer to check under it. None without a claim and a passage unrelated to it.

    An answer that cites nothing is given one marker, so that the check is still put to the test.
    The new passage is picked by words, not by the judge, whose blindness is what is being looked for.
    """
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
        if claims and (others := [(share(wanted, p.text), p.id) for p in context if p.id not in used]):
            moved[label] = min(others)[1]
    if not moved:
        return None
    variant = Variant(
        id="citation_swap",
        kind="citation_swap",
        description=f"With citations moved to passages that do not support them{note}",
        passages=tuple(context),
        citations=moved,
    )
    return variant, text
