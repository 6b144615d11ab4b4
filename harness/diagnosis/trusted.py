"""What a person has said that the answer should hold, and the words for who or what confirms a complaint."""

from harness.diagnosis.inspection import Inspection
from harness.variants.pieces import sentences_of, text_of

BY_REVIEW, BY_REFERENCE, BY_REQUIRED = "the review", "the reference", "the required facts"
BY_GOLD, BY_VALUE = "the gold passages", "a value that the evidence gives differently"


def trusted_sentences(seen: Inspection) -> dict[str, list[str]]:
    """What a person has said that the answer should hold, by its source. Gold counts only if there is nothing else."""
    facts = seen.ledger.facts
    found = {
        BY_REQUIRED: [fact.text for fact in facts if fact.source == "required"],
        BY_REFERENCE: [fact.text for fact in facts if fact.source == "reference"],
    }
    if not facts:
        found[BY_GOLD] = [text_of(piece, p) for p in seen.gold for piece in sentences_of(p)]
    return {source: sentences for source, sentences in found.items() if sentences and not seen.unanswerable}


def as_written(source: str, seen: Inspection) -> list[str]:
    """A source's own text. The judge's facts are cut from it, and lose its links and code."""
    return [seen.case.reference or ""] if source == BY_REFERENCE else trusted_sentences(seen)[source]


def noted_by(seen: Inspection) -> str:
    """Whose note the case has."""
    return f"the {seen.case.feedback_from}'s note"
