"""Makes the complaint about a bad claim: its wrong value, the right fact, and where each of the two stands."""

from dataclasses import replace
from itertools import filterfalse

from harness.diagnosis import conflicts, omissions
from harness.diagnosis.complaint import Complaint, Location
from harness.diagnosis.conflicts import Conflict
from harness.diagnosis.corrections import correction_in
from harness.diagnosis.inspection import Inspection, flagged
from harness.diagnosis.locating import SAME_SUBJECT, lenders, locate, repeating
from harness.diagnosis.trusted import BY_VALUE, as_written, noted_by, trusted_sentences
from harness.records.ledger import Claim
from harness.variants.overlap import coverage, on_topic, terms, titled
from harness.variants.phrases import KeyFact, Phrase, key_phrases
from harness.variants.pieces import closest_sentence, text_of


def about_claim(claim: Claim, confirmed_by: str | None, seen: Inspection, said: Phrase | None = None) -> Complaint:
    """A complaint about a claim that is known to be the one, with the right fact if any source gives it."""
    note = seen.case.feedback
    if note and (conflict := correction_in(note, seen, [claim]).conflict):
        return conflicting(conflict, confirmed_by or noted_by(seen), seen)[0]
    trusted = trusted_sentences(seen)
    for source in trusted:
        if conflict := conflicts.with_sentences(
            as_written(source, seen), seen, [claim], known_wrong=bool(confirmed_by)
        ):
            return conflicting(conflict, confirmed_by or f"a conflict with {source}", seen)[0]
    if not seen.unanswerable and (conflict := with_evidence(claim, seen)):
        return replace(conflicting(conflict, confirmed_by or BY_VALUE, seen)[0], expected=False)
    said = said or unsourced(claim, seen)
    # The fact that should stand in its place is on its subject. Another that the answer lacks is not this claim's.
    sentences = [text for texts in trusted.values() for text in texts if not omissions.gives_part(text, seen)]
    subject = terms(claim.text) - terms(said.text if said else "")
    sentences = [text for text in sentences if coverage(subject, text) >= SAME_SUBJECT or claim == seen.lead]
    if not trusted and seen.case.gold is None and flagged(claim) and not any(omissions.answering(seen.usable, seen)):
        near = on_topic(seen.case.query, [*seen.retrieved, *seen.outside], 1)
        sentences = [text_of(closest_sentence(seen.case.query, passage), passage) for passage in near]
    facts = omissions.statements(omissions.ranked(sentences, seen)[0], seen) if sentences else []
    return bad_claim(claim, said, facts[0] if facts else None, confirmed_by, seen)


def with_evidence(claim: Claim, seen: Inspection) -> Conflict | None:
    """A conflict with the current passages that the judge set against a claim."""
    against = [*claim.conflicts, *(claim.evidence if claim.verdict == "contradicted" else ())]
    pieces = [piece for piece in against if any(passage.id == piece.passage for passage in seen.usable)]
    if claim.stale and not pieces:
        pieces = [closest_sentence(claim.text, passage) for passage in on_topic(claim.text, seen.usable, 1)]
    sentences = [text_of(piece, seen.passage(piece.passage)) for piece in pieces]
    return conflicts.with_sentences(sentences, seen, [claim]) if sentences else None


def unsourced(claim: Claim, seen: Inspection) -> Phrase | None:
    """The claim's value that no passage has, and that the user did not give."""
    case = seen.case
    texts = [case.query, *(titled(passage) for passage in seen.context), *(t.content for t in case.history)]
    # A bare count in words, as in "those three", is mostly wording. One with a unit is a value.
    values = [
        v for v in key_phrases(claim.text) if v.within(seen.answer) and not (v.kind == "number" and v.text.isalpha())
    ]
    known = terms(" ".join(texts))

    def stands(value: Phrase) -> bool:
        return any(map(value.within, texts)) or (value.kind in ("name", "words") and terms(value.text) <= known)

    return min(filterfalse(stands, values), key=lambda value: not value.figure, default=None)


def conflicting(conflict: Conflict, confirmed_by: str, seen: Inspection) -> list[Complaint]:
    """The complaint about a conflict, and then fallbacks for right values that are in another place."""
    claim, said = conflict.claim, conflict.said
    groups = omissions.by_place(conflict.facts, _subject(claim, said, seen), seen)
    complaint = Complaint("bad_claim", claim.text, confirmed_by, claim, said, unsure=not conflict.sure)
    return [
        with_location(replace(complaint, facts=facts, fallback=bool(n)), location, seen)
        for n, (facts, location) in enumerate(groups)
    ]


def bad_claim(
    claim: Claim, said: Phrase | None, fact: KeyFact | None, confirmed_by: str | None, seen: Inspection
) -> Complaint:
    """The complaint, after a look at where the right fact and the wrong value stand."""
    location = locate(fact, _subject(claim, said, seen), seen) if fact else Location()
    return with_location(
        Complaint("bad_claim", claim.text, confirmed_by, claim, said, (fact,) if fact else ()), location, seen
    )


def with_location(complaint: Complaint, location: Location, seen: Inspection) -> Complaint:
    """The complaint with its fact in this place, and with the passages from which a bad claim could then have come."""
    claim, said = complaint.claim, complaint.said
    if claim is None:
        return replace(complaint, location=location)
    known = terms(seen.case.query).union(*(terms(passage.text) for passage in location.passages))
    lent = lenders(claim, said, known, seen)
    others = [name for name in dict.fromkeys(p.passage for p in lent) if all(name != p.id for p in location.passages)]
    repeated = repeating(claim, said, next(iter(complaint.facts), None), location.place == "context", others, seen)
    return replace(complaint, location=location, lenders=tuple(lent), repeated=repeated)


def _subject(claim: Claim, said: Phrase | None, seen: Inspection) -> frozenset[str]:
    return (seen.topic | terms(claim.text) | terms(seen.case.feedback or "")) - terms(said.text if said else "")
