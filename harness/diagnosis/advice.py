"""Checks a chat model's reading of the note or the reference. Nothing in it counts until it is found in the texts."""

from dataclasses import replace
from typing import Literal

from harness.diagnosis import omissions
from harness.diagnosis.bad_claims import bad_claim
from harness.diagnosis.citations import bad_citations
from harness.diagnosis.complaint import Complaint
from harness.diagnosis.inspection import Inspection, flagged
from harness.diagnosis.locating import NEAR
from harness.diagnosis.trusted import BY_REFERENCE, BY_REQUIRED, noted_by
from harness.records.base import Record
from harness.records.ledger import Claim
from harness.text.words import negated, words
from harness.variants.overlap import coverage, terms
from harness.variants.phrases import KeyFact, Phrase, key_phrases, phrase_of

_ECHO = 8
"""A fact with this many of a note's words in a row is the note itself, which the generator is never sent."""


class Advice(Record):
    """What a chat model makes of the note or the reference."""

    complaint: Literal["wrong", "missing", "citation", "none"]
    said: str | None = None
    should_say: str | None = None
    fact: str | None = None


def advised(advice: Advice, seen: Inspection) -> list[Complaint]:
    """The complaint that the model names. Empty if it names none, or one that the texts do not bear out."""
    case = seen.case
    if advice.complaint == "citation":
        cited = bad_citations(seen, noted=True)[:1] if case.feedback else []
        return [replace(found, confirmed_by=found.confirmed_by or noted_by(seen)) for found in cited]
    right = phrase_of(advice.should_say) if advice.should_say else None
    texts = {noted_by(seen): case.feedback, BY_REQUIRED: " ".join(case.required), BY_REFERENCE: case.reference}
    by = next((name for name, text in texts.items() if text and _gives(text, right, advice.fact)), None)
    if advice.complaint == "none" or by is None:
        return []
    if advice.complaint == "missing":
        fact = _fact(advice.fact, right, None, seen)
        given = right and right.figure and right.within(seen.answer)
        return omissions.missing([fact], by, seen) if fact and not given else []
    said = phrase_of(advice.said or "")
    claim = next((claim for claim in seen.claims if advice.said and said.within(claim.text)), None)
    if claim is None or not _is_wrong(claim, said, right, by == noted_by(seen) and seen.disliked):
        return []
    repaired = said.replaced(claim.text, right.text) if right else None
    return [bad_claim(claim, said, _fact(advice.fact, right, repaired, seen), by, seen)]


def _gives(text: str, right: Phrase | None, fact: str | None) -> bool:
    """Whether a person's text is where the right value, or the fact, comes from."""
    if right:
        return right.within(text)
    return fact is None or coverage(terms(fact), text) >= NEAR


def _is_wrong(claim: Claim, said: Phrase, right: Phrase | None, noted: bool) -> bool:
    if right is None:
        return claim.reference != "supported" and (noted or flagged(claim) or claim.reference == "contradicted")
    same = right.within(said.text) if right.figure else terms(right.text) == terms(said.text)
    return not same or negated(said.text) != negated(right.text)


def _fact(text: str | None, right: Phrase | None, repaired: str | None, seen: Inspection) -> KeyFact | None:
    """The model's sentence, if it has the right value and nothing else of the note's. Otherwise one of our own."""
    if text and not _echoes(text, right, seen) and (right is None or right.kind == "words" or right.within(text)):
        return KeyFact(text, right, terms(text) - terms(seen.case.query))
    if right is None:
        return None
    return KeyFact(repaired, right) if repaired else omissions.plain_statement(right, seen)


def _echoes(fact: str, right: Phrase | None, seen: Inspection) -> bool:
    note, stated = seen.case.feedback or "", " ".join(words(fact))
    typed = words(note)
    runs = (" ".join(typed[start : start + _ECHO]) for start in range(len(typed) - _ECHO + 1))
    known = " ".join([seen.case.query, seen.answer, right.text if right else "", *(p.text for p in seen.context)])
    private = [value for value in key_phrases(note) if right and not value.within(known)]
    return any(run in stated for run in runs) or any(value.within(fact) for value in private)
