"""Turns what a note says into a complaint."""

from dataclasses import replace

from harness.diagnosis import omissions
from harness.diagnosis.bad_claims import about_claim, bad_claim, conflicting
from harness.diagnosis.citations import bad_citations
from harness.diagnosis.complaint import Complaint
from harness.diagnosis.corrections import Correction, correction_in, second_correction
from harness.diagnosis.inspection import Inspection
from harness.diagnosis.locating import RESTATES, SAME_SUBJECT
from harness.diagnosis.notes import approves, is_about_citations, is_approved, subject_of
from harness.diagnosis.trusted import noted_by
from harness.text.words import negated
from harness.variants.overlap import coverage, terms
from harness.variants.phrases import KeyFact, key_phrases
from harness.variants.pieces import closest_sentence, text_of
from harness.variants.swaps import denied


def from_note(note: str, seen: Inspection) -> list[Complaint]:
    """The complaints that a note makes. Empty if it gives no value, and points at no claim."""
    by, found = noted_by(seen), correction_in(note, seen)
    if seen.case.answer is None:
        # The answer was drawn after the note was written, so only the note's right value still applies.
        new = found.right and not found.right[0].within(seen.answer)
        return _corrected(found, note, by, seen) if new else []
    exact = any(value.kind != "words" and not value.within(seen.answer) for value in found.right)
    if not exact and (denial := _denial(note, by, seen)):
        return [denial]
    cited = bad_citations(seen, noted=True) if is_about_citations(note) else []
    if found.right and (exact or not cited):
        second = found.conflict and second_correction(note, found.conflict, seen)
        made = _corrected(found, note, by, seen) + (conflicting(second, by, seen)[:1] if second else [])
        # A note that praises the answer may name a value for another reason, so it confirms nothing.
        return [replace(complaint, confirmed_by=None) for complaint in made] if approves(note) else made
    if cited:
        return [replace(cited[0], confirmed_by=cited[0].confirmed_by or by)]
    if found.claim and found.claim.reference != "supported" and not approves(note):
        return [about_claim(found.claim, by, seen, found.said)]
    return _by_subject(note, by, seen)


def _corrected(found: Correction, note: str, by: str, seen: Inspection) -> list[Complaint]:
    if found.conflict:
        return conflicting(found.conflict, by, seen)
    if found.right[0].within(seen.lead.text if seen.lead else ""):
        return []
    facts = [omissions.plain_statement(value, seen) for value in found.right if not value.within(seen.answer)]
    return omissions.missing(facts, by, seen, subject_of(note))


def _denial(note: str, by: str, seen: Inspection) -> Complaint | None:
    """A note that repeats a claim, with a "not" put in or taken out."""
    opening, comma, rest = note.partition(",")
    statement, subject = rest if comma and len(terms(opening)) < 2 else note, subject_of(note)
    for claim in seen.claims:
        repeats = len(subject) > 1 and coverage(subject, claim.text) >= RESTATES
        if repeats and negated(statement) != negated(claim.text) and not is_about_citations(note):
            opposite = denied(claim.text)
            return bad_claim(claim, None, KeyFact(opposite) if opposite else None, by, seen)
    return None


def _by_subject(note: str, by: str, seen: Inspection) -> list[Complaint]:
    """With no value at all, the note may still restate a passage that the answer lacks, or a claim that it makes."""
    subject = subject_of(note) - terms(seen.case.query)
    confirms = any(is_approved(note, value.span) and value.within(seen.answer) for value in key_phrases(note))
    if len(subject) < 2 or approves(note) or confirms:
        return []
    stating = [p for p in (*seen.usable, *seen.retrieved) if coverage(subject, p.text) >= SAME_SUBJECT]
    if stating and coverage(subject, seen.answer) < SAME_SUBJECT:
        passage = max(stating, key=lambda passage: coverage(subject, passage.text))
        sentence = text_of(closest_sentence(note, passage), passage)
        return omissions.missing(omissions.statements(sentence, seen), by, seen)
    claims = [claim for claim in seen.claims if claim.reference != "supported"]
    claim = max(claims, key=lambda claim: coverage(subject, claim.text), default=None)
    return [about_claim(claim, by, seen)] if claim and coverage(subject, claim.text) >= SAME_SUBJECT else []
