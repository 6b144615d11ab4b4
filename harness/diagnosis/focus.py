"""Picks the one fact that a case's variants are built around."""

from collections.abc import Sequence
from typing import NamedTuple

from harness.diagnosis import omissions
from harness.diagnosis.complaint import Complaint, Location
from harness.diagnosis.inspection import Inspection
from harness.diagnosis.locating import locate
from harness.diagnosis.trusted import trusted_sentences
from harness.records.ledger import Claim
from harness.variants.overlap import terms
from harness.variants.phrases import KeyFact, key_phrases


class Focus(NamedTuple):
    """A fact and where it is. It is `expected` if a person says that the answer should give it."""

    fact: KeyFact
    location: Location
    expected: bool = True


def focus_of(seen: Inspection, complaints: Sequence[Complaint]) -> Focus | None:
    """The fact that is followed. With no complaint, the one that was asked for, or that the answer leads with."""
    if followed := next((complaint for complaint in complaints if complaint.facts), None):
        return Focus(followed.facts[0], followed.location, followed.expected)
    sentences = [text for texts in trusted_sentences(seen).values() for text in texts]
    facts = [
        f
        for text in omissions.ranked(sentences, seen)[: omissions.MOST_SENTENCES]
        for f in omissions.statements(text, seen, lacking=False)
    ]
    given = [fact for fact in facts if fact.value and fact.value.within(seen.answer)]
    looked = (Focus(fact, locate(fact, seen.asked, seen)) for fact in [*given, *facts[:1]])
    if packed := next(
        (found for found in looked if found.location.place == "context" and not found.location.doubtful), None
    ):
        return packed
    return Focus(facts[0], locate(facts[0], seen.asked, seen)) if facts else leading_claim(seen)


def leading_claim(seen: Inspection) -> Focus | None:
    """The first claim of the answer that rests on a current passage."""
    for claim in seen.claims:
        if claim.verdict == "supported" and (location := _evidence(claim, seen)).passages:
            return Focus(statement_of(claim.text, seen.case.query, location), location, expected=False)
    return None


def statement_of(text: str, query: str, location: Location | None = None) -> KeyFact:
    """A sentence with the value on which it turns: the first that the query lacks, and a figure before a name."""
    values = [value for value in key_phrases(text) if not value.within(query) and not terms(value.text) <= terms(query)]
    if location:
        values = [value for value in values if any(value.within(passage.text) for passage in location.passages)]
    value = min(values, key=lambda value: not value.figure, default=None)
    return KeyFact(text, value, terms(text) - terms(query))


def context_answers(seen: Inspection, focus: Focus | None) -> bool | None:
    """Whether the context holds what the question asks for. None if that was not looked into."""
    if seen.unanswerable:
        return False
    if focus and focus.expected:
        return focus.location.place == "context"
    return any(omissions.answering(seen.usable, seen)) if seen.refuses else None


def _evidence(claim: Claim, seen: Inspection) -> Location:
    passages = tuple(p for p in seen.usable if any(piece.passage == p.id for piece in claim.evidence))
    names = {passage.id for passage in passages}
    return Location("context", passages, tuple(piece for piece in claim.evidence if piece.passage in names))
