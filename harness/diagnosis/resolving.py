"""Decides which complaint to follow. A person's word comes first, and the judge's worst claim last."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from rapidfuzz import fuzz, utils

from harness.diagnosis import conflicts, omissions
from harness.diagnosis.advice import Advice, advised
from harness.diagnosis.bad_claims import about_claim, bad_claim, conflicting, unsourced, with_location
from harness.diagnosis.citations import bad_citations
from harness.diagnosis.complaint import Complaint, Location
from harness.diagnosis.flags import from_ledger
from harness.diagnosis.inspection import Inspection, flagged
from harness.diagnosis.locating import REPEATS, RESTATES, SAME_SUBJECT
from harness.diagnosis.noted import from_note
from harness.diagnosis.trusted import BY_GOLD, BY_REFERENCE, BY_REQUIRED, BY_REVIEW, as_written, trusted_sentences
from harness.records.case import Case
from harness.records.diagnosis import Symptom
from harness.records.ledger import RISKS, Claim
from harness.text.words import negated
from harness.variants.overlap import coverage, terms
from harness.variants.phrases import KeyFact, key_phrases

MOST_COMPLAINTS = 3
QUOTES = 65
"""How well a text must contain the user's words to be what they quoted, from 0 to 100."""


def resolve(seen: Inspection, quoted: str | None = None, advice: Advice | None = None) -> list[Complaint]:
    """The complaints to follow, the main one first. `quoted` is the user's --claim."""
    reviewed = sorted((c for c in seen.claims if c.reviewed and flagged(c)), key=lambda c: RISKS.index(c.risk))
    if quoted:
        if not (found := _quoted(quoted, seen)):
            return []
    elif reviewed:
        found = [about_claim(claim, BY_REVIEW, seen) for claim in reviewed[:MOST_COMPLAINTS]]
    else:
        found = _from_people(seen, advice) or from_ledger(seen)
        if found and all(complaint.minor for complaint in found):
            found = [complaint for complaint in from_ledger(seen) if complaint.confirmed_by] + found
    if found and _may_be_unpacked(found[0]) and not any(other.fallback and other.unpacked for other in found):
        found = with_unpacked_reading(found, seen)
    # A leak is a fault whatever else the person came about.
    leaks = [c for c in seen.claims if c.forbidden and all(c != complaint.claim for complaint in found)][:1]
    found = found[: MOST_COMPLAINTS - len(leaks)]
    return found + [about_claim(claim, "a source that the reader may not see", seen) for claim in leaks]


def may_lack_evidence(found: Sequence[Complaint], seen: Inspection) -> bool:
    """Whether the first complaint's value is packed, yet no replay gives it: the passage may be about another thing."""
    values = [fact.value for complaint in found[:1] if complaint.packed for fact in complaint.facts if fact.value]
    return bool(values) and not any(value.within(text) for value in values for text in seen.replays)


def with_unpacked_reading(found: Sequence[Complaint], seen: Inspection) -> list[Complaint]:
    """The complaints, with a fallback for the first in which its fact is not packed after all."""
    first = replace(found[0], location=replace(found[0].location, doubtful=True))
    return [first, replace(with_location(first, Location(), seen), fallback=True), *found[1:]]


def noticed(seen: Inspection, followed: Sequence[Complaint]) -> list[Symptom]:
    """The other flags and omissions."""
    sentences = {complaint.claim.sentence for complaint in followed if complaint.claim and not complaint.citations}
    facts = {fact.text for complaint in followed for fact in complaint.facts}
    bad = [c for c in seen.claims if (flagged(c) or c.stale or c.forbidden) and c.sentence not in sentences]
    lacking = [fact for fact in seen.ledger.facts if fact.match in ("absent", "other") and fact.text not in facts]
    others = [
        *(Complaint("bad_claim", c.text, BY_REVIEW if c.reviewed else None, c) for c in bad),
        *(found for found in bad_citations(seen) if all(found.span != complaint.span for complaint in followed)),
        *(Complaint("missing_fact", fact.text, None, minor=fact.source == "reference") for fact in lacking),
    ]
    return [complaint.symptom(f"n{number}") for number, complaint in enumerate(others, 1)]


def mentions(case: Case, quoted: str) -> bool:
    """Whether a case may hold the claim that the user quoted. One with no answer yet may."""
    texts = [case.answer or quoted, case.reference or "", *case.required]
    return any(_resemblance(quoted, text) >= QUOTES for text in texts)


def _may_be_unpacked(complaint: Complaint) -> bool:
    """Whether the packed passages may have the right value for something else only."""
    return complaint.location.doubtful or (complaint.packed and complaint.unsure)


def _from_people(seen: Inspection, advice: Advice | None) -> list[Complaint]:
    if advice and (found := advised(advice, seen)):
        return found
    # A model that finds nothing wrong is believed, unless its own ledger says otherwise or the answer declines.
    sound = advice is not None and advice.complaint == "none" and not (seen.refuses or seen.refusal)
    if seen.case.feedback and not sound and (found := from_note(seen.case.feedback, seen)):
        return found
    trusted = trusted_sentences(seen)
    claims = [claim for claim in seen.claims if not sound or claim.reference == "contradicted"]
    for source in trusted:
        if conflict := conflicts.with_sentences(as_written(source, seen), seen, claims if sound else None):
            return conflicting(conflict, f"a conflict with {source}", seen)
    if denial := _denied_fact(claims, seen):
        return [denial]
    lacking = ({} if sound else trusted).items()
    return [complaint for source, sentences in lacking for complaint in _lacking(source, sentences, seen)]


def _denied_fact(claims: Sequence[Claim], seen: Inspection) -> Complaint | None:
    """A claim that says the opposite of an expected fact, where no value differs. Only a "not" confirms that."""
    for fact, claim in product((fact for fact in seen.ledger.facts if fact.match == "other"), claims):
        alike = coverage(terms(claim.text), fact.text) >= SAME_SUBJECT
        turned = negated(claim.text) != negated(fact.text) and coverage(terms(claim.text), fact.text) >= RESTATES
        # The local judge often sets a true claim against a reference, so there it takes a flag too.
        opposed = claim.reference == "contradicted" and (claim.support is None or flagged(claim))
        if claim.reference != "supported" and (turned or (alike and opposed)):
            source = BY_REQUIRED if fact.source == "required" else BY_REFERENCE
            return bad_claim(claim, None, KeyFact(fact.text), f"a conflict with {source}" if turned else None, seen)
    return None


def _lacking(source: str, sentences: Sequence[str], seen: Inspection) -> list[Complaint]:
    """A reference is one good answer, so an answer that gives what was asked may leave out the rest of it."""
    if source == BY_REQUIRED:
        absent = [fact.text for fact in seen.ledger.facts if fact.source == "required" and fact.match != "same"]
        absent = [text for text in absent if not _has_values(text, seen)]
        return [
            found for text in absent for found in omissions.missing(omissions.statements(text, seen), source, seen)[:1]
        ]
    best = omissions.ranked(sentences, seen)
    if seen.refuses or seen.refusal:
        return omissions.missing(
            omissions.declined(best, conflicts.left_out(as_written(source, seen), seen), seen), source, seen
        )
    if omissions.gives_part(best[0], seen):
        return []
    overlaps = any(claim.reference == "supported" for claim in seen.claims) or (
        source == BY_GOLD and not seen.unanswered
    )
    partly = overlaps or any(omissions.gives_part(text, seen) for text in sentences)
    found = omissions.missing(omissions.statements(best[0], seen), source, seen)
    if partly:
        return [replace(complaint, minor=True) for complaint in found[:1] if complaint.unpacked]
    # It gives none of what was asked. If that was packed, a bad claim on the subject stands in its place.
    subject = terms(seen.case.query) | terms(best[0])
    bad = [c for c in seen.claims if c.reference == "contradicted" or c.stale or (flagged(c) and seen.leads_with(c))]
    if found[0].packed and (claim := next((claim for claim in bad if subject & terms(claim.text)), None)):
        return [bad_claim(claim, unsourced(claim, seen), found[0].facts[0], source, seen)]
    # Only words say that the fact is lacking, so a citation that is plainly wrong comes first.
    return [cited for cited in bad_citations(seen)[:1] if cited.confirmed_by] or found


def _has_values(text: str, seen: Inspection) -> bool:
    """A second look at a required fact that the judge missed: its figures and most of its words are there."""
    figures = [value for value in key_phrases(text) if value.figure]
    return (
        bool(figures) and all(f.within(seen.answer) for f in figures) and coverage(terms(text), seen.answer) >= REPEATS
    )


def _quoted(quoted: str, seen: Inspection) -> list[Complaint]:
    """The claim or the missing fact that is most like the user's words."""
    text = seen.ledger.text

    def likeness(claim: Claim) -> float:
        return max(_resemblance(quoted, words) for words in (claim.text, text[slice(*claim.span or (0, 0))]))

    claim = max(seen.ledger.claims, key=likeness, default=None)
    lacking = [fact for fact in seen.ledger.facts if fact.match != "same"]
    fact = max(lacking, key=lambda fact: _resemblance(quoted, fact.text), default=None)
    as_claim, as_fact = likeness(claim) if claim else 0, _resemblance(quoted, fact.text) if fact else 0
    if claim and as_claim >= max(QUOTES, as_fact):
        miscited = [found for found in bad_citations(seen) if found.claim == claim]
        return miscited[:1] or [about_claim(claim, BY_REVIEW if claim.reviewed and flagged(claim) else None, seen)]
    if fact is None or as_fact < QUOTES:
        return []
    source = BY_REQUIRED if fact.source == "required" else BY_REFERENCE
    if conflict := conflicts.with_sentences([fact.text], seen):
        return conflicting(conflict, f"a conflict with {source}", seen)
    return omissions.missing(omissions.statements(fact.text, seen), source, seen)


def _resemblance(quoted: str, text: str) -> float:
    """How well a text contains what the user quoted, from 0 to 100. Whole words beat parts of words."""
    quoted, text = (" ".join(utils.default_process(each).split()) for each in (quoted, text))
    return 100 if f" {quoted} " in f" {text} " else 0.9 * fuzz.partial_ratio(quoted, text)
