"""What the ledger alone holds against an answer, when no person has said what is wrong."""

from dataclasses import replace

from harness.diagnosis import omissions
from harness.diagnosis.bad_claims import about_claim, conflicting, unsourced, with_evidence
from harness.diagnosis.citations import bad_citations
from harness.diagnosis.complaint import Complaint
from harness.diagnosis.inspection import Inspection, flagged
from harness.diagnosis.trusted import BY_VALUE, trusted_sentences
from harness.faithfulness.checks import superseded
from harness.records.ledger import RISKS, Claim
from harness.text.words import negated
from harness.variants.overlap import ON_TOPIC, coverage, terms, titled
from harness.variants.phrases import key_phrases

NO_SUPPORT = 0.1
"""The local judge flags many true claims. One of its flags is followed only below this probability."""


def from_ledger(seen: Inspection) -> list[Complaint]:
    """What the ledger alone holds against the answer, the surest first."""
    case, claims = seen.case, seen.claims
    if seen.unanswerable and (guess := _guess(seen)):
        return [about_claim(guess, "the case, which says that no source answers this", seen)]
    if stale := next((claim for claim in claims if claim.stale or _only_in_old(claim, seen)), None):
        return [about_claim(stale, "a superseded source", seen)]
    for claim in (claim for claim in claims if flagged(claim) and claim.exact and claim.reference != "supported"):
        # The judge takes any two names for rivals, so a name must be the answer's own, and one that no passage has.
        conflict = with_evidence(claim, seen)
        if conflict and (conflict.said.figure or (seen.leads_with(claim) and conflict.said == unsourced(claim, seen))):
            return [replace(conflicting(conflict, BY_VALUE, seen)[0], expected=False)]
    cited = bad_citations(seen)
    if cited and cited[0].confirmed_by:
        return cited[:1]
    unknown = case.gold is None and not trusted_sentences(seen)
    if unknown and (seen.unanswered or seen.disliked) and (unused := _unused_answer(seen)):
        return omissions.missing(omissions.statements(unused, seen), None, seen)[:1]
    doubted = [claim for claim in claims if flagged(claim) and (seen.disliked or doubtful(claim, seen))]
    if worst := min(doubted, key=lambda c: (RISKS.index(c.risk), c.support or 0), default=None):
        return [about_claim(worst, None, seen)]
    # The local judge fails many sound citations, so of its own accord only the leading claim's is followed.
    return [c for c in cited if seen.disliked or not c.claim or c.claim.support is None or c.claim == seen.lead][:1]


def _only_in_old(claim: Claim, seen: Inspection) -> bool:
    """Whether a claim has a value that only superseded passages give. A judge can miss one changed word."""
    old = superseded(seen.context)
    for value in key_phrases(claim.text) if old and not claim.reviewed else ():
        having = {passage.id for passage in seen.context if value.within(titled(passage))}
        if having and having <= old and value.distinctive and not value.within(seen.case.query):
            return not negated(claim.text) and claim.verdict == "supported" and claim.reference != "supported"
    return False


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
    said = unsourced(claim, seen)
    if said and (said.figure or said.kind == "code"):
        return True
    figures = [value for value in key_phrases(claim.text) if value.figure]
    backed = max((coverage(terms(claim.text), titled(passage)) for passage in seen.usable), default=0.0)
    return claim.support < NO_SUPPORT and not figures and backed < ON_TOPIC


def _guess(seen: Inspection) -> Claim | None:
    """Where no source answers, the claim that answers all the same."""
    doubted = [claim for claim in seen.claims if flagged(claim)]
    lead = seen.lead
    if lead and (lead.verdict != "supported" or (not lead.reviewed and not seen.refusal and unsourced(lead, seen))):
        doubted.insert(0, lead)
    # A lead that is neither a value nor the answer to the question is an opening remark.
    if guess := next((c for c in doubted if unsourced(c, seen) or (c == lead and seen.verdicts.answers(c.text))), None):
        return guess
    if doubted:
        return doubted[0]
    return lead if lead and not lead.reviewed and not seen.refusal and seen.verdicts.answers(lead.text) else None
