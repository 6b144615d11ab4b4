"""Decides which complaint to follow. A person's word comes first, and the judge's worst claim last."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, get_args

from rapidfuzz import fuzz, utils

from harness.diagnosis import conflicts, omissions
from harness.diagnosis.citations import bad_citations
from harness.diagnosis.complaint import Complaint, Location
from harness.diagnosis.conflicts import Conflict
from harness.diagnosis.inspection import Inspection, flagged
from harness.diagnosis.locating import SAME_SUBJECT, lenders, locate, repeating
from harness.diagnosis.notes import read_note
from harness.records.base import Record
from harness.records.case import Case
from harness.records.diagnosis import Symptom
from harness.records.ledger import Claim, Risk
from harness.variants.overlap import coverage, on_topic, terms, titled
from harness.variants.phrases import Phrase, Statement, key_phrases, phrase_of
from harness.variants.pieces import closest_sentence, sentences_of, text_of

MOST_COMPLAINTS = 3
QUOTES = 65
"""How well a text must contain the user's words to be what they quoted, from 0 to 100."""
NO_SUPPORT = 0.1
"""The local judge flags many true claims. One of its flags is followed only below this probability."""
BY_REVIEW, BY_REFERENCE, BY_REQUIRED = "the review", "the reference", "the required facts"
BY_GOLD, BY_VALUE = "the gold passages", "a value that the evidence gives differently"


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
        [_about(claim, BY_REVIEW, seen) for claim in reviewed[:MOST_COMPLAINTS]]
        or _from_people(seen, advice)
        or _from_ledger(seen)
    )
    # A leak is a fault whatever else the person came about.
    leaks = [c for c in seen.claims if c.forbidden and all(c != complaint.claim for complaint in found)][:1]
    found = found[: MOST_COMPLAINTS - len(leaks)]
    return found + [_about(claim, "a source that the reader may not see", seen) for claim in leaks]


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


def trusted_sentences(seen: Inspection) -> dict[str, list[str]]:
    """What a person has said that the answer should hold, by its source. Gold counts only if there is nothing else."""
    facts = seen.ledger.facts
    found = {
        BY_REQUIRED: [fact.text for fact in facts if fact.source == "required"],
        BY_REFERENCE: [fact.text for fact in facts if fact.source == "reference"],
    }
    if not facts:
        found[BY_GOLD] = [text_of(piece, p) for p in seen.case.gold or () for piece in sentences_of(p)]
    return {source: sentences for source, sentences in found.items() if sentences and seen.case.gold != ()}


def _from_people(seen: Inspection, advice: Advice | None) -> list[Complaint]:
    if advice and (found := _advised(advice, seen)) is not None:
        return found
    if seen.case.feedback and (found := _from_note(seen.case.feedback, seen)):
        return found
    trusted = trusted_sentences(seen)
    for source, sentences in trusted.items():
        if conflict := conflicts.with_sentences(seen.claims, sentences, seen):
            return [_conflicting(conflict, f"a conflict with {source}", seen)]
    return [complaint for source, sentences in trusted.items() for complaint in _lacking(source, sentences, seen)]


def _noted_by(seen: Inspection) -> str:
    return f"the {seen.case.feedback_from}'s note"


def _from_note(text: str, seen: Inspection) -> list[Complaint]:
    note, by = read_note(text, seen), _noted_by(seen)
    wrong = note.wrong if seen.case.answer is not None else ()  # A note cannot point at an answer drawn after it.
    pointed = [claim for claim in seen.claims if any(value.within(claim.text) for value in wrong)]
    if note.right:
        # An answer that says it cannot find the fact has no wrong value for it, only values for other things.
        rivals = pointed or ([] if seen.refusal else seen.claims)
        conflict = conflicts.with_value(rivals, note.right, text, seen, wrong)
        if conflict:
            return [_conflicting(conflict._replace(fact=Statement(conflict.repaired, conflict.fact.value)), by, seen)]
        facts = [omissions.plain_statement(value, seen) for value in note.right]
        return omissions.missing(facts, by, seen, note.subject)
    if note.about_citations and (cited := bad_citations(seen)):
        return [replace(cited[0], confirmed_by=cited[0].confirmed_by or by)]
    if pointed:
        return [_about(pointed[0], by, seen, next(value for value in note.wrong if value.within(pointed[0].text)))]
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
    return [_about(claim, by, seen)] if claim and coverage(subject, claim.text) >= SAME_SUBJECT else []


def _advised(advice: Advice, seen: Inspection) -> list[Complaint] | None:
    """None if the advice does not fit the texts, so that the rules decide."""
    case = seen.case
    sources = {_noted_by(seen): case.feedback, BY_REQUIRED: " ".join(case.required), BY_REFERENCE: case.reference}
    sources = {name: text for name, text in sources.items() if text}
    right = phrase_of(advice.should_say) if advice.should_say else None
    by = next((name for name, text in sources.items() if right is None or right.within(text or "")), None)
    if advice.complaint == "none":
        return []
    if advice.complaint == "citation":
        return [replace(found, confirmed_by=found.confirmed_by or by) for found in bad_citations(seen)[:1]] or None
    if by is None:
        return None
    fact = Statement(advice.fact, right, terms(advice.fact) - terms(case.query)) if advice.fact else None
    if advice.complaint == "missing":
        return omissions.missing([fact], by, seen) if fact else None
    said = phrase_of(advice.said or "")
    if not (claim := next((c for c in seen.claims if advice.said and said.within(c.text)), None)):
        return None
    return [_bad_claim(claim, said, fact, by, seen)]


def _lacking(source: str, sentences: Sequence[str], seen: Inspection) -> list[Complaint]:
    """A reference is one good answer, so an answer that gives what was asked may leave out the rest of it."""
    if source == BY_REQUIRED:
        absent = [fact.text for fact in seen.ledger.facts if fact.source == "required" and fact.match != "same"]
        absent = [text for text in absent if not _has_values(text, seen)]
        return [found for text in absent for found in omissions.missing(_gist(text, seen), source, seen)[:1]]
    best = omissions.ranked(sentences, seen)
    if seen.refuses or seen.refusal:
        near = best[: omissions.MOST_SENTENCES]
        facts = [fact for text in near for fact in omissions.statements(text, seen) if fact.value or text in best[:2]]
        # An answer that gives nothing at all is put right by any figure of the reference.
        further = (fact for text in best[len(near) :] for fact in omissions.statements(text, seen))
        facts += [fact for fact in further if seen.refuses and fact.value and fact.value.figure]
        return omissions.missing(facts, source, seen) if facts else []
    if omissions.gives_part(best[0], seen) or not (facts := omissions.statements(best[0], seen)):
        return []
    partly = any(omissions.gives_part(text, seen) for text in sentences) or any(
        claim.reference == "supported" for claim in seen.claims
    )
    if source == BY_GOLD and not seen.unanswered:
        partly = True
    found = omissions.missing(facts, source, seen)
    if partly:
        return [replace(complaint, minor=True) for complaint in found[:1] if complaint.unpacked]
    # It gives none of what was asked. If that was packed, a bad claim on the subject stands in its place.
    subject = terms(seen.case.query) | terms(best[0])
    bad = [c for c in seen.claims if c.reference == "contradicted" or c.stale or flagged(c)]
    if found[0].packed and (claim := next((claim for claim in bad if subject & terms(claim.text)), None)):
        return [_bad_claim(claim, _unsourced(claim, seen), found[0].facts[0], source, seen)]
    return found


def _has_values(text: str, seen: Inspection) -> bool:
    """A second look at a required fact that the judge missed: its figures and most of its words are there."""
    figures = [value for value in key_phrases(text) if value.figure]
    return bool(figures) and all(f.within(seen.answer) for f in figures) and coverage(terms(text), seen.answer) >= 0.8


def _gist(text: str, seen: Inspection) -> list[Statement]:
    return omissions.statements(text, seen) or [Statement(text)]


def _from_ledger(seen: Inspection) -> list[Complaint]:
    """What the ledger alone holds against the answer, the surest first."""
    case, claims = seen.case, seen.claims
    if case.gold == () and (guess := _guess(seen)):
        return [_about(guess, "the case, which says that no source answers this", seen)]
    if stale := next((claim for claim in claims if claim.stale), None):
        return [_about(stale, "a superseded source", seen)]
    for claim in (claim for claim in claims if flagged(claim) and claim.exact and claim.reference != "supported"):
        # The judge takes two names from one list for rivals, so a name must be one that no passage has.
        if (conflict := _with_evidence(claim, seen)) and (conflict.said.figure or _unsourced(claim, seen)):
            return [replace(_conflicting(conflict, BY_VALUE, seen), expected=False)]
    cited = bad_citations(seen)
    if cited and cited[0].confirmed_by:
        return cited[:1]
    unknown = case.gold is None and not trusted_sentences(seen)
    if unknown and (seen.unanswered or case.feedback) and (unused := _unused_answer(seen)):
        return omissions.missing(_gist(unused, seen), None, seen)[:1]
    doubted = [claim for claim in claims if flagged(claim) and (case.feedback or doubtful(claim, seen))]
    if worst := min(doubted, key=lambda c: (get_args(Risk).index(c.risk), c.support or 0), default=None):
        return [_about(worst, None, seen)]
    return cited[:1] if cited and (case.feedback or cited[0].claim is None or cited[0].claim.support is None) else []


def _unused_answer(seen: Inspection) -> str | None:
    """A sentence that seems to answer the query and that the answer lacks: a packed one first, if it declines."""
    for passages in [seen.usable] * seen.unanswered + [seen.retrieved, seen.outside]:
        if sentence := next(omissions.answering(passages, seen), None):
            return None if omissions.gives_part(sentence, seen) else sentence
    return None


def doubtful(claim: Claim, seen: Inspection) -> bool:
    """Whether a flag stands a second look. A claim that rewords one passage and keeps its values does not."""
    if claim.reference == "supported":
        return False
    if claim.support is None:
        return True
    said = _unsourced(claim, seen)
    if said and (said.figure or said.kind == "code"):
        return True
    figures = [value for value in key_phrases(claim.text) if value.figure]
    backed = max((coverage(terms(claim.text), titled(passage)) for passage in seen.usable), default=0.0)
    return claim.support < NO_SUPPORT and not figures and backed < 1 / 3


def _guess(seen: Inspection) -> Claim | None:
    """Where no source answers, the claim that answers all the same."""
    doubted = [claim for claim in seen.claims if flagged(claim)]
    lead = seen.lead
    if lead and (flagged(lead) or (not lead.reviewed and not seen.refusal and _unsourced(lead, seen))):
        return lead
    if doubted:
        return next((claim for claim in doubted if _unsourced(claim, seen)), doubted[0])
    return lead if lead and not lead.reviewed and not seen.refusal and seen.verdicts.answers(lead.text) else None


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
        return miscited[:1] or [_about(claim, BY_REVIEW if claim.reviewed and flagged(claim) else None, seen)]
    if fact is None or as_fact < QUOTES:
        return []
    source = BY_REQUIRED if fact.source == "required" else BY_REFERENCE
    if conflict := conflicts.with_sentences(seen.claims, [fact.text], seen):
        return [_conflicting(conflict, f"a conflict with {source}", seen)]
    return omissions.missing(_gist(fact.text, seen), source, seen)


def _resemblance(quoted: str, text: str) -> float:
    """How well a text contains what the user quoted, from 0 to 100. Whole words beat parts of words."""
    quoted, text = (" ".join(utils.default_process(each).split()) for each in (quoted, text))
    return 100 if f" {quoted} " in f" {text} " else 0.9 * fuzz.partial_ratio(quoted, text)


def _about(claim: Claim, confirmed_by: str | None, seen: Inspection, said: Phrase | None = None) -> Complaint:
    """A complaint about a claim that is known to be the one, with the right fact if any source gives it."""
    note = seen.case.feedback
    if (
        note
        and (right := read_note(note, seen).right)
        and (conflict := conflicts.with_value([claim], right, note, seen))
    ):
        fact = Statement(conflict.repaired, conflict.fact.value)
        return _conflicting(conflict._replace(fact=fact), confirmed_by or _noted_by(seen), seen)
    trusted = trusted_sentences(seen)
    for source, sentences in trusted.items():
        if conflict := conflicts.with_sentences([claim], sentences, seen, known_wrong=bool(confirmed_by)):
            return _conflicting(conflict, confirmed_by or f"a conflict with {source}", seen)
    if seen.case.gold != () and (conflict := _with_evidence(claim, seen)):
        return replace(_conflicting(conflict, confirmed_by or BY_VALUE, seen), expected=False)
    said = said or _unsourced(claim, seen)
    # The fact that should stand in its place is on its subject. Another that the answer lacks is not this claim's.
    sentences = [text for texts in trusted.values() for text in texts if not omissions.gives_part(text, seen)]
    subject = terms(claim.text) - terms(said.text if said else "")
    sentences = [text for text in sentences if coverage(subject, text) >= SAME_SUBJECT or claim == seen.lead]
    if not trusted and seen.case.gold is None and flagged(claim) and not any(omissions.answering(seen.usable, seen)):
        near = on_topic(seen.case.query, [*seen.retrieved, *seen.outside], 1)
        sentences = [text_of(closest_sentence(seen.case.query, passage), passage) for passage in near]
    facts = _gist(omissions.ranked(sentences, seen)[0], seen) if sentences else []
    return _bad_claim(claim, said, facts[0] if facts else None, confirmed_by, seen)


def _with_evidence(claim: Claim, seen: Inspection) -> Conflict | None:
    """A conflict with the current passages that the judge set against a claim."""
    against = [*claim.conflicts, *(claim.evidence if claim.verdict == "contradicted" else ())]
    pieces = [piece for piece in against if any(passage.id == piece.passage for passage in seen.usable)]
    if claim.stale and not pieces:
        pieces = [closest_sentence(claim.text, passage) for passage in on_topic(claim.text, seen.usable, 1)]
    sentences = [text_of(piece, seen.passage(piece.passage)) for piece in pieces]
    return conflicts.with_sentences([claim], sentences, seen) if sentences else None


def _unsourced(claim: Claim, seen: Inspection) -> Phrase | None:
    """The claim's value that no passage has, and that the user did not give."""
    case = seen.case
    texts = [case.query, *(titled(passage) for passage in seen.context), *(t.content for t in case.history)]
    values = [value for value in key_phrases(claim.text) if value.within(seen.answer)]
    found = [value for value in values if not any(value.within(text) for text in texts)]
    found = [
        value
        for value in found
        if value.kind not in ("name", "words") or not terms(value.text) <= terms(" ".join(texts))
    ]
    return min(found, key=lambda value: not value.figure, default=None)


def _conflicting(conflict: Conflict, confirmed_by: str, seen: Inspection) -> Complaint:
    return _bad_claim(conflict.claim, conflict.said, conflict.fact, confirmed_by, seen)


def _bad_claim(
    claim: Claim, said: Phrase | None, fact: Statement | None, confirmed_by: str | None, seen: Inspection
) -> Complaint:
    """The complaint, after a look at where the right fact and the wrong value stand."""
    subject = terms(seen.case.query) | terms(claim.text) | terms(seen.case.feedback or "")
    location = locate(fact, subject - terms(said.text if said else ""), seen) if fact else Location()
    known = terms(seen.case.query).union(*(terms(passage.text) for passage in location.passages))
    lent = lenders(claim, said, known, seen)
    others = [name for name in dict.fromkeys(p.passage for p in lent) if all(name != p.id for p in location.passages)]
    return Complaint(
        "bad_claim",
        claim.text,
        confirmed_by,
        claim,
        said,
        facts=(fact,) if fact else (),
        location=location,
        lenders=tuple(lent),
        repeated=repeating(claim, said, fact, location.place == "context", others, seen),
    )
