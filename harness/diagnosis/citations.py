"""Picks out the citation that points to the wrong place, beside a claim that holds."""

from harness.diagnosis.complaint import Complaint, Location
from harness.diagnosis.inspection import Inspection
from harness.records.ledger import Citation, Claim
from harness.records.passage import Passage
from harness.variants.overlap import coverage, terms, titled
from harness.variants.phrases import key_phrases
from harness.variants.pieces import closest_sentence

PLAINLY_LESS = 0.5
"""A cited passage with at most this share of the words that another has of the claim is plainly the wrong one."""
BACKS = 0.4
"""A passage with this share of a flagged claim's words, and its figures and names, is taken to be its source."""


def bad_citations(seen: Inspection, noted: bool = False) -> list[Complaint]:
    """A complaint for each marker that fails the check, those that the words confirm first.

    If a person has `noted` that a citation is wrong, the claim beside one is not held against it.
    """
    failed = (_complaint(citation, noted, seen) for citation in seen.ledger.citations if not citation.aligned)
    found = {complaint.span: complaint for complaint in failed if complaint}
    return sorted(found.values(), key=lambda complaint: not complaint.confirmed_by)


def _complaint(citation: Citation, noted: bool, seen: Inspection) -> Complaint | None:
    ledger = seen.ledger
    claims = [ledger.claims[place] for place in citation.claims]
    sources = [_source(claim, noted, seen) for claim in claims]
    if None in sources:  # Beside a bad claim, the claim is the fault.
        return None
    claim, source = max(zip(claims, sources, strict=True), key=lambda p: len(p[0].text), default=(None, None))
    text = claim.text if claim else ledger.text[slice(*(citation.span or (0, 0)))]
    if citation.passage is None:
        confirmed_by: str | None = "a marker that points to no passage"
    elif source and _plainly_lacks(seen.passage(citation.passage), source, text):
        confirmed_by = "a cited passage that lacks the claim's words"
    elif noted or all(claim.verdict == "supported" for claim in claims):
        confirmed_by = None
    else:
        return None
    location = Location("context", (source,), (closest_sentence(text, source),)) if source else Location()
    markers = tuple(other for other in ledger.citations if other.span == citation.span and not other.aligned)
    return Complaint("bad_citation", text, confirmed_by, claim, location=location, citations=markers)


def _source(claim: Claim, noted: bool, seen: Inspection) -> Passage | None:
    """The passage behind a claim. A false flag must not hide a wrong citation, so words count too."""
    wanted = terms(claim.text)
    if claim.verdict == "supported":
        named = {piece.passage for piece in claim.evidence}
        backers = [passage for passage in seen.context if passage.id in named or not named]
    elif claim.reviewed or claim.reference == "contradicted":
        return None
    else:
        values = [phrase for phrase in key_phrases(claim.text) if phrase.figure] or key_phrases(claim.text)[:1]
        backers = [passage for passage in seen.usable if all(value.within(titled(passage)) for value in values)]
        if claim.reference != "supported" and not noted:
            backers = [passage for passage in backers if values and coverage(wanted, titled(passage)) >= BACKS]
        elif not any(
            value.figure for value in values
        ):  # A person vouches for the claim, and names are spelt many ways.
            backers = backers or [p for p in seen.usable if coverage(wanted, titled(p)) >= BACKS]
    return max(backers, key=lambda passage: coverage(wanted, titled(passage)), default=None)


def _plainly_lacks(cited: Passage, source: Passage, claim: str) -> bool:
    backed = terms(claim) & terms(titled(source))
    exact = [p for p in key_phrases(claim) if (p.figure or p.kind == "code") and p.within(source.text)]
    if cited == source or not backed:
        return False
    if not all(value.within(titled(cited)) for value in exact):
        return True
    return coverage(backed, titled(cited)) <= (PLAINLY_LESS**2 if exact else PLAINLY_LESS)
