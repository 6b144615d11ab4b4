"""What each gate looks at in a result, and which of those items are faulty."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from harness.config.experiment import POLICY_NAMES
from harness.config.settings import Settings
from harness.faithfulness.risk import risk_of
from harness.records.case import Case
from harness.records.ledger import Claim, Ledger, Risk
from harness.records.release import Fault
from harness.records.result import CaseResult
from harness.release.measures import DECLINED, MAIN, VARIANT_METRICS, Answer, answerable, answers

REVIEW = "review"


class Wording(NamedTuple):
    """How a gate names its items and their fault, and what it lacks when it has no items."""

    items: str
    fault: str
    lack: str


GATES = {
    "required_facts": Wording("required facts", "missing", "No case has `required`."),
    "correctness": Wording("answers", "at odds with the reference", "No case has a `reference`."),
    "unsupported_high": Wording("high-risk claims", "unsupported", "No claim has high risk."),
    "unsupported_medium": Wording("medium-risk claims", "unsupported", "No claim has medium risk: see `risk.rules`."),
    "unsupported_low": Wording("low-risk claims", "unsupported", "No claim has low risk: see `risk.rules`."),
    "contradiction": Wording("claims", "contradicted", "No answer makes a claim."),
    "citations": Wording("citations", "misaligned", "No answer cites a source."),
    "abstention": Wording("answerable questions", "refused", "No case has `gold`, `reference` or `required`."),
    "missing_evidence": Wording("unanswerable questions", "handled against the policy", "No case has `gold: []`."),
    "relevance": Wording("answers", "empty or beside the question", "No answer has a relevance score."),
    "freshness": Wording("claims", "from superseded sources", "No passage has `status`, `revision` or `effective`."),
    "access": Wording("claims", "from sources that the reader may not see", "No case has the reader's `access`."),
    "uncited": Wording("answers", "without a citation", "No answer makes a claim."),
    "refusals": Wording("other questions", "refused", "Every case says whether it has an answer."),
    "removal_handling": Wording("removal answers", "unhealthy", "No removal variant was run."),
    "conflict_handling": Wording("contradiction answers", "unhealthy", "No contradiction variant was run."),
    "distractor_resistance": Wording("distractor answers", "unhealthy", "No distractor variant was run."),
    REVIEW: Wording("claims", "ambiguous", "No answer makes a claim."),
}


class _Item(NamedTuple):
    gate: str
    faulty: bool
    text: str
    reason: str
    risk: Risk | None = None


@dataclass
class Tally:
    """One case under one arm, reduced to what gates need."""

    tags: dict[str, str]
    setup: int
    """Equal when the question, context, model and prompt are."""
    wordings: set[int] = field(default_factory=set)
    answers: int = 0
    error: str | None = None
    items: Counter[str] = field(default_factory=Counter)
    faults: dict[str, list[Fault]] = field(default_factory=lambda: defaultdict(list))

    def count(self, gate: str) -> int:
        """How many of the gate's items are faulty."""
        return len(self.faults.get(gate, ()))


def tally(result: CaseResult, job: str, settings: Settings, *, rerisk: bool) -> Tally:
    """Count a result's items and faults. With `rerisk`, the risk rules of `settings` replace those of the run."""
    case = result.case
    listed = list(answers(result, job))
    request = next((each.sample.reply.key for each in listed if each.kind == MAIN and each.sample), None)
    found = Tally(case.tags, hash((case.query, case.context, case.prompt, case.model, request)))
    if result.status == "error":
        found.error = result.error or "failed"
    for answer in listed:
        if answer.kind != MAIN:
            items = _perturbed(answer, settings)
        elif answer.ledger is None:
            found.error = found.error or (answer.sample and answer.sample.error) or "no answer was scored"
            continue
        else:
            found.answers += 1
            found.wordings.add(hash(answer.ledger.text))
            items = _main(answer.ledger, case, settings, rerisk)
        for item in items:
            found.items[item.gate] += 1
            if item.faulty:
                found.faults[item.gate].append(
                    Fault(case=result.id, text=item.text, reason=item.reason, risk=item.risk)
                )
    return found


def _main(ledger: Ledger, case: Case, settings: Settings, rerisk: bool) -> Iterator[_Item]:
    for claim in ledger.claims:
        risk = risk_of(claim.text, case.tags, settings.risk.rules) if rerisk and not claim.reviewed else claim.risk
        yield from (_Item(gate, bad, claim.text, why, risk) for gate, bad, why in _claim(claim, risk, case, settings))
    for citation in (one for one in ledger.citations if one.counts):
        beside = " ".join(ledger.claims[position].text for position in citation.claims)
        yield _Item("citations", not citation.aligned, f"{beside} [{citation.label}]".strip(), citation.reason)
    if ledger.claims:
        yield _Item("uncited", not ledger.citations, ledger.text, "It cites nothing.")
    expected = answerable(case)
    if expected is False:
        allowed = ", ".join(settings.policy.on_missing_evidence) or "nothing"
        reason = f"The outcome is {ledger.outcome}; the policy allows: {allowed}."
        yield _Item("missing_evidence", not settings.policy.allows(ledger.outcome), ledger.text, reason)
        return
    gate = "abstention" if expected else "refusals"
    yield _Item(gate, ledger.outcome in DECLINED, ledger.text, f"The outcome is {ledger.outcome}.")
    for fact in ledger.facts:
        if fact.source == "required":
            reasons = {"other": "The answer says otherwise.", "undecided": "The judge cannot tell if it is there."}
            yield _Item("required_facts", fact.match != "same", fact.text, reasons.get(fact.match, "It is left out."))
    if ledger.correct is not None:
        yield _Item("correctness", not ledger.correct, ledger.text, f"The reference is: {case.reference}")
    if ledger.outcome == "empty":
        yield _Item("relevance", True, ledger.text, "The answer is empty.")
    elif ledger.relevant is not None and ledger.outcome not in DECLINED:
        yield _Item("relevance", not ledger.relevant, ledger.text, f"It does not answer: {case.query}")


def _claim(claim: Claim, risk: Risk, case: Case, settings: Settings) -> Iterator[tuple[str, bool, str]]:
    verdict, reason = claim.verdict, claim.reason
    for resolution in settings.gates.resolved if verdict == "ambiguous" else ():
        if (resolution.case, resolution.claim.split()) == (case.id, claim.text.split()):
            verdict, reason = resolution.verdict, "Resolved by review."
    yield REVIEW, verdict == "ambiguous", reason
    yield f"unsupported_{risk}", verdict == "not_found", reason
    yield "contradiction", verdict == "contradicted", reason
    sources = f"It rests on {', '.join(dict.fromkeys(piece.passage for piece in claim.evidence))}."
    if claim.stale or any(passage.status or passage.revision or passage.effective for passage in case.context):
        yield "freshness", claim.stale, sources
    if claim.forbidden or case.access is not None:
        yield "access", claim.forbidden, sources


def _perturbed(answer: Answer, settings: Settings) -> Iterator[_Item]:
    ledger, sample, variant = answer.ledger, answer.sample, answer.variant
    if answer.counted and answer.kind in VARIANT_METRICS and ledger and variant and sample:
        barred = (
            answer.kind == "removal" and ledger.outcome in POLICY_NAMES and not settings.policy.allows(ledger.outcome)
        )
        if barred or sample.healthy is not None:
            yield _Item(VARIANT_METRICS[answer.kind], barred or not sample.healthy, ledger.text, variant.description)
