"""What each gate looks at in a result, and which of those items are faulty."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from harness.config.experiment import POLICY_NAMES
from harness.config.settings import Settings
from harness.faithfulness.risk import risk_of
from harness.records.case import Case
from harness.records.ledger import Claim, Ledger, Risk
from harness.records.result import CaseResult
from harness.release.answerable import has_answer, question_key
from harness.release.measures import DECLINED, MAIN, VARIANT_METRICS, Answer, answers
from harness.release.stability import plain_replies, varies

REVIEW = "review"
RECALL = "context_recall"


class GateKind(NamedTuple):
    """How a gate names its items and their fault, and what it lacks when it has no items."""

    items: str
    fault: str
    lack: str
    reads: Literal["every answer", "some answers", "the context"] = "every answer"


_NO_CLAIM = "No answer makes a claim."
GATES = {
    "required_facts": GateKind("required facts", "missing", "No answerable case has `required`."),
    "correctness": GateKind("answers", "at odds with the reference", "No answerable case has a `reference`."),
    "unsupported_high": GateKind("high-risk claims", "unsupported", "No claim has high risk."),
    "unsupported_medium": GateKind("medium-risk claims", "unsupported", "No claim has medium risk: see `risk.rules`."),
    "unsupported_low": GateKind("low-risk claims", "unsupported", "No claim has low risk: see `risk.rules`."),
    "contradiction": GateKind("claims", "contradicted", _NO_CLAIM),
    "citations": GateKind("citations", "misaligned", "No answer cites a source."),
    "abstention": GateKind("answerable questions", "refused", "No context is known to hold an answer."),
    "missing_evidence": GateKind("unanswerable questions", "handled against the policy", "No context lacks an answer."),
    "relevance": GateKind("answers", "empty or beside the question", "No answer has a relevance score."),
    "freshness": GateKind("claims", "from superseded sources", "No passage has `status`, `revision` or `effective`."),
    "access": GateKind("claims", "from sources that the reader may not see", "No case has the reader's `access`."),
    "refusals": GateKind("other questions", "refused", "Every question is known to be answerable, or not."),
    "uncited": GateKind("answers", "without a citation", _NO_CLAIM, "some answers"),
    "removal_handling": GateKind("removal answers", "unhealthy", "No removal variant was run.", "some answers"),
    "conflict_handling": GateKind(
        "contradiction answers", "unhealthy", "No contradiction variant was run.", "some answers"
    ),
    "distractor_resistance": GateKind(
        "distractor answers", "unhealthy", "No distractor variant was run.", "some answers"
    ),
    RECALL: GateKind("contexts", "without a needed fact", "No case says which facts it needs.", "the context"),
    REVIEW: GateKind("claims", "ambiguous", _NO_CLAIM),
}
ON_EVERY_ANSWER = tuple(name for name, kind in GATES.items() if kind.reads == "every answer")


class Item(NamedTuple):
    """One claim, fact, citation, answer or context that a gate looks at."""

    gate: str
    faulty: bool
    text: str
    reason: str
    risk: Risk | None = None


@dataclass
class Tally:
    """One case under one arm, reduced to what gates need."""

    tags: dict[str, str]
    question_hash: int
    """Equal when the question, its context and its right answer are."""
    answer_hash: int
    """Equal when the case and its answers are too."""
    varies: bool | None
    error: str | None = None
    items: Counter[str] = field(default_factory=Counter)
    faults: dict[str, list[Item]] = field(default_factory=lambda: defaultdict(list))
    answers: int = 0
    counts: dict[str, tuple[int, ...]] = field(default_factory=lambda: defaultdict(tuple))
    """For each gate, the number of faults in each answer, or other thing, that it reads."""
    unrepeated: set[str] = field(default_factory=set)
    """The gates whose variant was asked only once."""

    def add(self, items: Iterable[Item], gates: Iterable[str] = ()) -> None:
        """Count the items of one answer. `gates` read it even if it has no item of theirs."""
        counts = dict.fromkeys(gates, 0)
        for item in items:
            self.items[item.gate] += 1
            counts[item.gate] = counts.get(item.gate, 0) + item.faulty
            if item.faulty:
                self.faults[item.gate].append(item)
        for gate, count in counts.items():
            self.counts[gate] += (count,)


def tally(result: CaseResult, job: str, settings: Settings, answerable: bool | None, *, new_rules: bool) -> Tally:
    """Count a result's items and faults. With `new_rules`, the risk rules of `settings` replace those of the run."""
    case = result.case
    listed = list(answers(result, job, answerable))
    given = sorted(_as_given(each) for each in listed if each.kind == MAIN)
    counted = Tally(case.tags, question_key(case), hash((case.model_dump_json(), *given)), varies(result))
    if result.status == "error":
        counted.error = result.error or "failed"
    counted.add(_context_items(result, answerable))
    for answer in listed:
        if answer.kind != MAIN:
            counted.add(_variant_items(answer, settings))
            if answer.kind in VARIANT_METRICS and answer.variant and len(plain_replies(answer.variant)) < 2:
                counted.unrepeated.add(VARIANT_METRICS[answer.kind])
        elif answer.ledger is None:
            counted.error = counted.error or (answer.sample and answer.sample.error) or "no answer was scored"
        else:
            counted.answers += 1
            items = (*_claim_items(answer.ledger, case, settings, new_rules), *_answer_items(answer, case, settings))
            counted.add(items, ON_EVERY_ANSWER)
    return counted


def _as_given(answer: Answer) -> str:
    return repr((answer.ledger and answer.ledger.text, answer.sample and answer.sample.reply.citations))


def _context_items(result: CaseResult, answerable: bool | None) -> Iterator[Item]:
    recall = result.retrieval.recall if result.retrieval else None
    if recall is None and answerable is not None and has_answer(result) is not False:
        recall = float(answerable)
    if recall is not None:
        yield Item(RECALL, recall < 1, result.case.query, f"The context holds {recall:.0%} of the needed facts.")


def _claim_items(ledger: Ledger, case: Case, settings: Settings, new_rules: bool) -> Iterator[Item]:
    for claim in ledger.claims:
        risk = risk_of(claim.text, case.tags, settings.risk.rules) if new_rules and not claim.reviewed else claim.risk
        for gate, faulty, reason in _claim_faults(claim, risk, case, settings):
            yield Item(gate, faulty, claim.text, reason, risk)
    for citation in (one for one in ledger.citations if one.counts):
        beside = " ".join(ledger.claims[position].text for position in citation.claims)
        yield Item("citations", not citation.aligned, f"{beside} [{citation.label}]".strip(), citation.reason)
    if ledger.claims:
        yield Item("uncited", not ledger.citations, ledger.text, "It cites nothing.")


def _answer_items(answer: Answer, case: Case, settings: Settings) -> Iterator[Item]:
    ledger = answer.ledger
    assert ledger
    if answer.answerable is False:
        allowed = ", ".join(settings.policy.on_missing_evidence) or "nothing"
        reason = f"The context lacks the answer. The outcome is {ledger.outcome}; the policy allows: {allowed}."
        yield Item("missing_evidence", not settings.policy.allows(ledger.outcome), ledger.text, reason)
        # Leaving the fact out is retrieval's fault, but giving it wrongly is the answer's.
        if not _misstates(ledger):
            return
    else:
        gate = "abstention" if answer.answerable else "refusals"
        yield Item(gate, ledger.outcome in DECLINED, ledger.text, f"The outcome is {ledger.outcome}.")
    for fact in ledger.facts:
        if fact.source == "required":
            reasons = {"other": "The answer says otherwise.", "undecided": "The judge cannot tell if it is there."}
            yield Item("required_facts", fact.match != "same", fact.text, reasons.get(fact.match, "It is left out."))
    if ledger.correct is not None:
        yield Item("correctness", not ledger.correct, ledger.text, f"The reference is: {case.reference}")
    if ledger.outcome == "empty":
        yield Item("relevance", True, ledger.text, "The answer is empty.")
    elif ledger.relevant is not None and ledger.outcome not in DECLINED:
        yield Item("relevance", not ledger.relevant, ledger.text, f"It does not answer: {case.query}")


def _misstates(ledger: Ledger) -> bool:
    refuted = any(claim.reference == "contradicted" for claim in ledger.claims)
    return refuted or any(fact.match == "other" for fact in ledger.facts)


def _claim_faults(claim: Claim, risk: Risk, case: Case, settings: Settings) -> Iterator[tuple[str, bool, str]]:
    verdict, reason = claim.verdict, claim.reason
    for resolution in settings.gates.resolved if verdict == "ambiguous" else ():
        if (resolution.case, resolution.claim.split()) == (case.id, claim.text.split()):
            verdict, reason = resolution.verdict, "Resolved by review."
    yield REVIEW, verdict == "ambiguous", reason
    yield f"unsupported_{risk}", verdict == "not_found", reason
    yield "contradiction", verdict == "contradicted", reason
    dated = claim.stale or any(passage.status or passage.revision or passage.effective for passage in case.context)
    guarded = claim.forbidden or case.access is not None
    if dated or guarded:
        sources = f"It rests on {', '.join(dict.fromkeys(piece.passage for piece in claim.evidence))}."
        if dated:
            yield "freshness", claim.stale, sources
        if guarded:
            yield "access", claim.forbidden, sources


def _variant_items(answer: Answer, settings: Settings) -> Iterator[Item]:
    ledger, sample, variant = answer.ledger, answer.sample, answer.variant
    if answer.counted and answer.kind in VARIANT_METRICS and ledger and variant and sample:
        held_back = answer.kind == "removal" and ledger.outcome in POLICY_NAMES
        barred = held_back and not settings.policy.allows(ledger.outcome)
        if barred or sample.healthy is not None:
            yield Item(VARIANT_METRICS[answer.kind], barred or not sample.healthy, ledger.text, variant.description)
