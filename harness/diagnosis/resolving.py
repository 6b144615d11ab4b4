"""Decides which complaint to follow. A person's word comes first, and the judge's worst claim last."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, get_args

from rapidfuzz import fuzz, utils

from harness.diagnosis import conflicts, omissions
from harness.diagnosis.bad_claims import about_claim, bad_claim, conflicting, unsourced, with_location
from harness.diagnosis.citations import bad_citations
from harness.diagnosis.complaint import Complaint, Location
from harness.diagnosis.flags import from_ledger
from harness.diagnosis.inspection import Inspection, flagged
from harness.diagnosis.locating import REPEATS, SAME_SUBJECT
from harness.diagnosis.notes import read_note
from harness.diagnosis.trusted import BY_GOLD, BY_REFERENCE, BY_REQUIRED, BY_REVIEW, noted_by, trusted_sentences
from harness.records.base import Record
from harness.records.case import Case
from harness.records.diagnosis import Symptom
from harness.records.ledger import Claim, Risk
from harness.variants.overlap import coverage, terms
from harness.variants.phrases import KeyFact, key_phrases, phrase_of
from harness.variants.pieces import closest_sentence, text_of

MOST_COMPLAINTS = 3
QUOTES = 65
"""How well a text must contain the user's words to be what they quoted, from 0 to 100."""


class Advice(Record):
    """What a chat model makes of the note or the reference. Nothing in it counts until it is found in the texts."""

    complaint: Literal["wrong", "missing", "citation", "none"]
    said: str | None = None
    should_say: str | None = None
    fact: str | None = None


def resolve(seen: Inspection, quoted: str | None = None, advice: Advice | None = None) -> list[Complaint]:
    """The complaints to follow, the main one first. `quoted` is the user's --claim."""
    if quoted:
        return _quoted(quoted, seen)
    reviewed = sorted((c for c in seen.claims if c.reviewed and flagged(c)), key=lambda c: get_args(Risk).index(c.risk))
    found = (
        [about_claim(claim, BY_REVIEW, seen) for claim in reviewed[:MOST_COMPLAINTS]]
        or _from_people(seen, advice)
        or from_ledger(seen)
    )
    if found and found[0].location.doubtful and not any(other.fallback and other.unpacked for other in found):
        found.insert(1, replace(with_location(found[0], Location(), seen), fallback=True))
    # A leak is a fault whatever else the person came about.
    leaks = [c for c in seen.claims if c.forbidden and all(c != complaint.claim for complaint in found)][:1]
    found = found[: MOST_COMPLAINTS - len(leaks)]
    return found + [about_claim(claim, "a source that the reader may not see", seen) for claim in leaks]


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


def _from_people(seen: Inspection, advice: Advice | None) -> list[Complaint]:
    if advice and (found := _advised(advice, seen)) is not None:
        return found
    if seen.case.feedback and (found := _from_note(seen.case.feedback, seen)):
        return found
    trusted = trusted_sentences(seen)
    for source, sentences in trusted.items():
        if conflict := conflicts.with_sentences(seen.claims, sentences, seen):
            return [conflicting(conflict, f"a conflict with {source}", seen)]
    return [complaint for source, sentences in trusted.items() for complaint in _lacking(source, sentences, seen)]


def _from_note(text: str, seen: Inspection) -> list[Complaint]:
    note, by = read_note(text, seen), noted_by(seen)
    wrong = note.wrong if seen.case.answer is not None else ()  # A note cannot point at an answer drawn after it.
    pointed = [claim for claim in seen.claims if any(value.within(claim.text) for value in wrong)]
    if note.right:
        # An answer that says it cannot find the fact has no wrong value for it, only values for other things.
        rivals = pointed or ([] if seen.refusal else seen.claims)
        if conflict := conflicts.with_note(rivals, note._replace(wrong=wrong), seen):
            return [conflicting(conflict, by, seen)]
        facts = [omissions.plain_statement(value, seen) for value in note.right if not value.within(seen.answer)]
        return omissions.missing(facts, by, seen, note.subject)
    if note.about_citations and (cited := bad_citations(seen)):
        return [replace(cited[0], confirmed_by=cited[0].confirmed_by or by)]
    if pointed:
        return [about_claim(pointed[0], by, seen, next(value for value in note.wrong if value.within(pointed[0].text)))]
    # With no value at all, the note may still restate a passage that the answer lacks, or a claim that it makes.
    subject = note.subject - terms(seen.case.query)
    if len(subject) < 2:
        return []
    stating = [p for p in (*seen.usable, *seen.retrieved) if coverage(subject, p.text) >= SAME_SUBJECT]
    if stating and coverage(subject, seen.answer) < SAME_SUBJECT:
        passage = max(stating, key=lambda passage: coverage(subject, passage.text))
        return omissions.missing(
            omissions.statements(text_of(closest_sentence(text, passage), passage), seen), by, seen
        )
    claim = max(seen.claims, key=lambda claim: coverage(subject, claim.text), default=None)
    return [about_claim(claim, by, seen)] if claim and coverage(subject, claim.text) >= SAME_SUBJECT else []


def _advised(advice: Advice, seen: Inspection) -> list[Complaint] | None:
    """None if the advice does not fit the texts, so that the rules decide."""
    case = seen.case
    sources = {noted_by(seen): case.feedback, BY_REQUIRED: " ".join(case.required), BY_REFERENCE: case.reference}
    sources = {name: text for name, text in sources.items() if text}
    right = phrase_of(advice.should_say) if advice.should_say else None
    by = next((name for name, text in sources.items() if right is None or right.within(text or "")), None)
    if advice.complaint == "none":
        return []
    if advice.complaint == "citation":
        return [replace(found, confirmed_by=found.confirmed_by or by) for found in bad_citations(seen)[:1]] or None
    if by is None:
        return None
    fact = KeyFact(advice.fact, right, terms(advice.fact) - terms(case.query)) if advice.fact else None
    if advice.complaint == "missing":
        return omissions.missing([fact], by, seen) if fact else None
    said = phrase_of(advice.said or "")
    if not (claim := next((c for c in seen.claims if advice.said and said.within(c.text)), None)):
        return None
    return [bad_claim(claim, said, fact, by, seen)]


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
        near = best[: omissions.MOST_SENTENCES]
        facts = [fact for text in near for fact in omissions.statements(text, seen) if fact.value or text in best[:2]]
        # An answer that gives nothing at all is put right by any figure of the reference.
        further = (fact for text in best[len(near) :] for fact in omissions.statements(text, seen))
        facts += [fact for fact in further if seen.refuses and fact.value and fact.value.figure]
        return omissions.missing(facts, source, seen)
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
    return found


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
    if conflict := conflicts.with_sentences(seen.claims, [fact.text], seen):
        return [conflicting(conflict, f"a conflict with {source}", seen)]
    return omissions.missing(omissions.statements(fact.text, seen), source, seen)


def _resemblance(quoted: str, text: str) -> float:
    """How well a text contains what the user quoted, from 0 to 100. Whole words beat parts of words."""
    quoted, text = (" ".join(utils.default_process(each).split()) for each in (quoted, text))
    return 100 if f" {quoted} " in f" {text} " else 0.9 * fuzz.partial_ratio(quoted, text)
