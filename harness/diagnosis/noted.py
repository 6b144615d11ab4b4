"""Turns what a note says into a complaint."""

from dataclasses import replace

from harness.diagnosis import conflicts, omissions
from harness.diagnosis.bad_claims import about_claim, bad_claim, conflicting
from harness.diagnosis.citations import bad_citations
from harness.diagnosis.complaint import Complaint
from harness.diagnosis.inspection import Inspection
from harness.diagnosis.locating import RESTATES, SAME_SUBJECT
from harness.diagnosis.notes import Note, read_note
from harness.diagnosis.trusted import noted_by, trusted_sentences
from harness.faithfulness.claims.words import negated
from harness.variants.overlap import coverage, terms
from harness.variants.phrases import KeyFact, Phrase, key_phrases, likeness
from harness.variants.pieces import closest_sentence, text_of
from harness.variants.swaps import denied


def from_note(text: str, seen: Inspection) -> list[Complaint]:
    """The complaint that a note makes. Empty if it gives no value, and points at no claim."""
    note, by = read_note(text, seen), noted_by(seen)
    note = note._replace(right=tuple(value for value in note.right if _agrees_with_others(value, seen)))
    if seen.case.answer is None:
        # The answer was drawn after the note was written, so only the note's right value still applies.
        new = not any(value.within(seen.answer) for value in note.right)
        return _correction(note._replace(wrong=()), by, seen) if note.right and new else []
    if not any(value.kind != "words" for value in note.right) and (found := _denial(text, note, by, seen)):
        return [found]
    if note.right:
        return _correction(note, by, seen)
    if note.about_citations and (cited := bad_citations(seen)):
        return [replace(cited[0], confirmed_by=cited[0].confirmed_by or by)]
    for value in note.wrong:
        for claim in (claim for claim in seen.claims if value.within(claim.text) and claim.reference != "supported"):
            return [about_claim(claim, by, seen, value)]
    return _by_subject(text, note, by, seen)


def _agrees_with_others(value: Phrase, seen: Inspection) -> bool:
    """Beside a reference, a value that neither it nor a passage has is more likely a ticket's number than the fact."""
    trusted = [text for sentences in trusted_sentences(seen).values() for text in sentences]
    if not trusted or any(value.figure and likeness(value, other) == 1 for other in key_phrases(seen.answer)):
        return True
    return any(map(value.within, [*trusted, *(passage.text for passage in (*seen.usable, *seen.retrieved))]))


def _correction(note: Note, by: str, seen: Inspection) -> list[Complaint]:
    pointed = [claim for claim in seen.claims if any(value.within(claim.text) for value in note.wrong)]
    # An answer that says it cannot find the fact has no wrong value for it, only values for other things.
    rivals = pointed or ([] if seen.refusal else seen.claims)
    given = seen.lead and note.right[0].within(seen.lead.text)
    if not given and (conflict := conflicts.with_note(rivals, note, seen)):
        return [conflicting(conflict, by, seen)]
    facts = [omissions.plain_statement(value, seen) for value in note.right if not value.within(seen.answer)]
    return omissions.missing(facts, by, seen, note.subject)


def _denial(text: str, note: Note, by: str, seen: Inspection) -> Complaint | None:
    """A note that repeats a claim, with a "not" put in or taken out."""
    statement = text.partition(",")[2] if len(terms(text.partition(",")[0])) < 2 and "," in text else text
    for claim in seen.claims:
        repeats = len(note.subject) > 1 and coverage(note.subject, claim.text) >= RESTATES
        if repeats and negated(statement) != negated(claim.text) and not note.about_citations:
            opposite = denied(claim.text)
            return bad_claim(claim, None, KeyFact(opposite) if opposite else None, by, seen)
    return None


def _by_subject(text: str, note: Note, by: str, seen: Inspection) -> list[Complaint]:
    """With no value at all, the note may still restate a passage that the answer lacks, or a claim that it makes."""
    subject = note.subject - terms(seen.case.query)
    if len(subject) < 2 or note.approves:
        return []
    stating = [p for p in (*seen.usable, *seen.retrieved) if coverage(subject, p.text) >= SAME_SUBJECT]
    if stating and coverage(subject, seen.answer) < SAME_SUBJECT:
        passage = max(stating, key=lambda passage: coverage(subject, passage.text))
        sentence = text_of(closest_sentence(text, passage), passage)
        return omissions.missing(omissions.statements(sentence, seen), by, seen)
    claims = [claim for claim in seen.claims if claim.reference != "supported"]
    claim = max(claims, key=lambda claim: coverage(subject, claim.text), default=None)
    return [about_claim(claim, by, seen)] if claim and coverage(subject, claim.text) >= SAME_SUBJECT else []
