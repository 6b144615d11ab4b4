"""Settles which passages stand for a fact that the context lacks: real ones if any are known, else a made-up one."""

from dataclasses import replace

from harness.diagnosis.complaint import Complaint, Location
from harness.diagnosis.inspection import Inspection
from harness.diagnosis.misses import Miss
from harness.diagnosis.omissions import plain_statement
from harness.diagnosis.trusted import noted_by
from harness.records.passage import Passage
from harness.variants.phrases import KeyFact
from harness.variants.pieces import Newcomers, closest_sentence, sentence_at, text_of

MADE_UP = "made-up"


def placed(complaint: Complaint, miss: Miss | None, seen: Inspection, newcomers: Newcomers) -> Complaint:
    """The complaint, with passages for its fact that a variant can show. `miss` is what retrieval says of it."""
    if complaint.facts:
        complaint = replace(complaint, location=located(complaint.location, complaint.facts, miss, newcomers))
    if complaint.facts and complaint.location.place != "nowhere":
        return replace(complaint, facts=tuple(_in_sources_words(f, complaint.location, seen) for f in complaint.facts))
    # An end user may be mistaken, so their note confirms nothing unless a passage agrees with it.
    unconfirmed = seen.case.feedback_from == "user" and complaint.confirmed_by == noted_by(seen)
    return replace(complaint, confirmed_by=None) if unconfirmed else complaint


def located(location: Location, facts: tuple[KeyFact, ...], miss: Miss | None, newcomers: Newcomers) -> Location:
    """A location whose passages have ids and labels that no packed passage has."""
    if location.place == "context":
        return location
    real = (miss and miss.passages) or location.passages
    if miss:
        miss = replace(miss, fixed_context=tuple(map(newcomers.admit, miss.fixed_context)))
    made_up = Passage(id=MADE_UP, text=" ".join(dict.fromkeys(fact.text for fact in facts)))
    passages = tuple(dict.fromkeys(map(newcomers.admit, real or [made_up])))
    return Location(
        "nowhere" if not real else "retrieved" if location.place == "retrieved" else "elsewhere", passages, miss=miss
    )


def _in_sources_words(fact: KeyFact, location: Location, seen: Inspection) -> KeyFact:
    """A real sentence says more than the one that was made up for a bare value."""
    if fact.value is None or fact != plain_statement(fact.value, seen):
        return fact
    for passage in location.passages:
        if spans := fact.value.spans(passage.text):
            known = [piece for piece in location.sentences if piece.passage == passage.id]
            near = closest_sentence(fact.text, passage)
            piece = next((p for p in [*known, near] if fact.value.within(text_of(p, passage))), None)
            return fact._replace(text=text_of(piece or sentence_at(passage, spans[0]), passage))
    return fact
