"""Decides which values a note gives as right and as wrong."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from harness.diagnosis.conflicts import WORTH_TESTING, Conflict, claim_with, possible, right_values
from harness.diagnosis.inspection import Inspection
from harness.diagnosis.notes import is_approved, is_correction, is_paperwork, is_rejected, may_be_private, subject_of
from harness.diagnosis.rivals.weighing import Pairing, likelihood, weigh
from harness.diagnosis.trusted import trusted_sentences
from harness.records.ledger import Claim
from harness.text.language import foreign
from harness.text.words import blanked
from harness.variants.phrases import KeyFact, Phrase, key_phrases, likeness

GIVES_A_VALUE = 0.3
"""The probability from which a note is taken to give the right value. It is low, as reruns then test that value."""
SECOND_CORRECTION = 0.95
"""The probability from which the rest of a note makes another correction."""


class Correction(NamedTuple):
    """A note may give the right value, point at the wrong one, do both, or do neither."""

    right: tuple[Phrase, ...] = ()
    said: Phrase | None = None
    claim: Claim | None = None
    conflict: Conflict | None = None


def correction_in(note: str, seen: Inspection, among: Sequence[Claim] | None = None) -> Correction:
    """The likeliest of those four, and its values. The wrong one may be sought `among` some claims only."""
    readings = _readings(note, seen)
    gives_right = _share(readings, lambda reading: reading.right) >= GIVES_A_VALUE
    readings = [reading for reading in readings if bool(reading.right) == gives_right]
    points = _share(readings, lambda reading: reading.said) > 0.5
    if gives_right and (points or among) and (found := possible(readings, seen, among, WORTH_TESTING)):
        conflict = _put_right(found[0])
        return Correction(tuple(f.value for f in conflict.facts if f.value), conflict.said, conflict.claim, conflict)
    if gives_right:
        return Correction(tuple(right.phrase for right in right_values(readings)))
    said = next((each.said for each in readings if each.said), None) if points else None
    if said and any(is_approved(note, span) for span in said.phrase.spans(note)):
        return Correction()
    return Correction(said=said.phrase, claim=claim_with(said, seen, among)) if said else Correction()


def second_correction(note: str, first: Conflict, seen: Inspection) -> Conflict | None:
    """Another value that the note corrects, once both values of its first correction are set aside."""
    values = [first.said, *(fact.value for fact in first.facts[:1] if fact.value)]
    rest = " ".join(blanked(note, [span for value in values for span in value.spans(note)]).split())
    others = [each for each in _readings(rest, seen) if not (each.said and first.said.within(each.said.sentence))]
    total = likelihood(others) or 1
    found = possible([each._replace(probability=each.probability / total) for each in others], seen)
    return _put_right(found[0]) if found and found[0].probability >= SECOND_CORRECTION else None


def _readings(note: str, seen: Inspection) -> list[Pairing]:
    """The readings whose right value may be one. Of values that no source has, only one is kept."""
    readings = weigh(seen, [note], is_note=True)
    values = dict.fromkeys(each.right.phrase for each in readings if each.right)
    allowed = [value for value in values if _may_be_right(value, note, seen)]
    allowed.sort(key=lambda value: not is_correction(note, value.span))
    allowed = [value for value in allowed if _is_sourced(value, seen) or value.overlaps(allowed[0])]
    return [each for each in readings if not each.right or each.right.phrase in allowed]


def _put_right(conflict: Conflict) -> Conflict:
    """Only a note's value may reach the generator, so each fact is the claim with a right value in it."""
    return conflict._replace(facts=tuple(KeyFact(conflict.repaired(fact), fact.value) for fact in conflict.facts))


def _share(readings: Sequence[Pairing], has: Callable[[Pairing], object]) -> float:
    return likelihood(filter(has, readings)) / (likelihood(readings) or 1)


def _may_be_right(value: Phrase, note: str, seen: Inspection) -> bool:
    """A value that no source has is sent to the generator on the note's word alone, so more is asked of it."""
    if is_paperwork(note, value.span) or is_rejected(note, value.span) or not (value.figure or subject_of(value.text)):
        return False
    if _is_sourced(value, seen):
        return True
    # Every German noun looks like a name.
    if not value.figure and foreign(seen.answer):
        return False
    has_rival = any(value.figure and likeness(value, other) == 1 for other in key_phrases(seen.answer))
    if has_rival and value.kind != "number":
        return True
    # Beside a reference that lacks it, it is more likely a ticket's number than the fact.
    return not may_be_private(note, value.span) and (has_rival or not trusted_sentences(seen))


def _is_sourced(value: Phrase, seen: Inspection) -> bool:
    trusted = [text for sentences in trusted_sentences(seen).values() for text in sentences]
    return any(map(value.within, [*trusted, *(passage.text for passage in (*seen.usable, *seen.retrieved))]))
