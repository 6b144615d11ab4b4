"""Whether a case's context holds its answer, as far as its results show."""

from harness.faithfulness.checks import expected_facts
from harness.records.case import Case
from harness.records.ledger import Claim, Ledger
from harness.records.result import CaseResult


def is_bad(claim: Claim) -> bool:
    """Unsupported, refuted, or drawn from a source that should not be used."""
    wrong = claim.verdict in ("not_found", "contradicted") or claim.reference == "contradicted"
    return wrong or claim.stale or claim.forbidden


def has_answer(result: CaseResult) -> bool | None:
    """Whether some source answers the question, if the case says. A reference that declines says no."""
    case = result.case
    if case.gold is not None:
        return bool(case.gold)
    if case.required:
        return True
    if not case.reference:
        return None
    # Splitting a reference is slow, and a ledger's facts show that it has some.
    return bool((result.answer and result.answer.facts) or expected_facts(case))


def context_answers(result: CaseResult) -> bool | None:
    """Whether the context holds the answer. A sound answer drawn from it shows that, whatever the judge found."""
    if has_answer(result) is False:
        return False
    replays = (s.ledger for variant in result.variants if variant.kind == "replay" for s in variant.samples if s.fixed)
    if any(map(_is_sound, filter(None, (result.answer, *replays)))):
        return True
    recall = result.retrieval.recall if result.retrieval else None
    return recall > 0 if result.answerable is None and recall is not None else result.answerable


def question_key(case: Case) -> int:
    """Equal for results that must agree on whether the context holds the answer."""
    context = tuple((passage.text, passage.status, passage.access) for passage in case.context)
    return hash((case.id, case.query, context, case.access, case.gold == (), case.reference, case.required))


def _is_sound(ledger: Ledger) -> bool:
    supported = all(claim.verdict == "supported" and not is_bad(claim) for claim in ledger.claims)
    whole = all(fact.match == "same" for fact in ledger.facts if fact.source == "required")
    on_point = ledger.relevant is not False if not ledger.facts else any(f.match == "same" for f in ledger.facts)
    return ledger.outcome == "answered" and supported and whole and on_point and ledger.correct is not False
