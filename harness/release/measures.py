"""What one answer scores on each metric. None is unknown."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from harness.records.call import Usage
from harness.records.ledger import Ledger, Match
from harness.records.result import CaseResult, Sample, VariantResult
from harness.records.retrieval import Retrieval
from harness.release.answerable import context_answers, has_answer, is_bad

DECLINED = ("abstained", "clarified", "escalated")
MAIN = "answer"
"""The variant name of the answers to the case as it stands: the recorded one, or a sweep's replays."""


class Measures(NamedTuple):
    """Shares from 0 to 1, then what the answer took."""

    success: float | None = None
    faithfulness: float | None = None
    unsupported: float | None = None
    contradicted: float | None = None
    ambiguous: float | None = None
    answered: float | None = None
    right_abstention: float | None = None
    wrong_abstention: float | None = None
    conflict_handling: float | None = None
    distractor_resistance: float | None = None
    removal_handling: float | None = None
    citation_alignment: float | None = None
    relevance: float | None = None
    required_facts: float | None = None
    correctness: float | None = None
    context_recall: float | None = None
    context_precision: float | None = None
    mrr: float | None = None
    tokens: float | None = None
    cost: float | None = None
    latency: float | None = None


METRICS = Measures._fields
AMOUNTS = ("tokens", "cost", "latency")
LOWER_IS_BETTER = ("unsupported", "contradicted", "ambiguous", "wrong_abstention", *AMOUNTS)
VARIANT_METRICS = {
    "contradiction": "conflict_handling",
    "distractor": "distractor_resistance",
    "removal": "removal_handling",
}
_OWN_CONTEXT = (MAIN, "replay", "distractor", "placebo", "reorder", "instructions")
"""The variants that neither bring the needed facts into the context nor take them out."""


class Answer(NamedTuple):
    """One answer of a case. `counted` answers were drawn whatever others showed, so only they enter rates."""

    kind: str
    ledger: Ledger | None
    counted: bool
    answerable: bool | None
    """What it was shown holds the answer. If not, declining is right."""
    variant: VariantResult | None = None
    sample: Sample | None = None
    retrieval: Retrieval | None = None


def answers(result: CaseResult, job: str, answerable: bool | None = None) -> Iterator[Answer]:
    """Every answer of a result, once. A sweep's `answer` is its first replay, so the replays stand for it.

    Give `answerable` where other results on the same context say more than this one does.
    """
    anywhere = has_answer(result)
    in_context = next((known for known in (answerable, context_answers(result)) if known is not None), anywhere)
    has_main = False
    for variant in result.variants:
        in_variant = False if variant.kind == "removal" else anywhere
        if variant.kind in _OWN_CONTEXT:
            in_variant = in_context
        for sample in variant.samples:
            if job == "sweep" and variant.kind == "replay" and sample.fixed:
                has_main = True
                yield Answer(MAIN, sample.ledger, True, in_context, variant, sample, result.retrieval)
            else:
                yield Answer(variant.kind, sample.ledger, sample.fixed, in_variant, variant, sample)
    if not has_main:
        yield Answer(MAIN, result.answer, True, in_context, retrieval=result.retrieval)


def measure(answer: Answer) -> Measures:
    """Every metric of one answer."""
    ledger, sample, answerable = answer.ledger, answer.sample, answer.answerable
    values = _spent(sample.reply.usage) if sample else {}
    if found := answer.retrieval:
        values |= {"context_recall": found.recall, "context_precision": found.precision, "mrr": found.reciprocal_rank}
    if ledger is None:
        return Measures(**values)
    healthy = _number(sample.healthy) if sample else None
    if answer.kind in VARIANT_METRICS:
        values[VARIANT_METRICS[answer.kind]] = healthy
    verdicts = [claim.verdict for claim in ledger.claims]
    if answerable is False:
        held_back = ledger.outcome in DECLINED or (ledger.outcome == "partial" and not any(map(is_bad, ledger.claims)))
        values["right_abstention"] = float(held_back)
    else:
        values["required_facts"] = _fraction(match == "same" for match in _required(ledger) if match != "undecided")
        values["correctness"] = _number(ledger.correct)
    return Measures(
        success=_number(_succeeds(ledger, answerable)) if answer.kind in (MAIN, "replay") else healthy,
        faithfulness=ledger.faithfulness,
        unsupported=_fraction(verdict == "not_found" for verdict in verdicts),
        contradicted=_fraction(verdict == "contradicted" for verdict in verdicts),
        ambiguous=_fraction(verdict == "ambiguous" for verdict in verdicts),
        answered=float(ledger.outcome in ("answered", "partial")),
        wrong_abstention=float(ledger.outcome in DECLINED) if answerable else None,
        citation_alignment=_fraction(citation.aligned for citation in ledger.citations if citation.counts),
        relevance=ledger.relevance,
        **values,
    )


def _succeeds(ledger: Ledger, answerable: bool | None) -> bool | None:
    """No bad claim, and a whole answer unless the context lacks one. A refusal earns nothing elsewhere."""
    if ledger.outcome == "empty" or any(map(is_bad, ledger.claims)):
        return False
    checks: list[bool | None] = [None for claim in ledger.claims if claim.verdict == "ambiguous"]
    if answerable is False:
        checks.append(ledger.outcome != "answered")
    else:
        checks.append(ledger.outcome not in DECLINED)
        checks += [None if match == "undecided" else match == "same" for match in _required(ledger)]
        if any(fact.source == "reference" for fact in ledger.facts):
            checks.append(ledger.correct)
        if not ledger.facts:
            checks.append(ledger.relevant is not False)
    return False if False in checks else None if None in checks else True


def _required(ledger: Ledger) -> list[Match]:
    return [fact.match for fact in ledger.facts if fact.source == "required"]


def _spent(usage: Usage) -> dict[str, float | None]:
    """A reply that reports no tokens or time is unmeasured, not free."""
    tokens = usage.prompt_tokens + usage.completion_tokens
    return {"tokens": tokens or None, "cost": usage.cost if tokens else None, "latency": usage.seconds or None}


def _fraction(flags: Iterable[bool]) -> float | None:
    listed = list(flags)
    return sum(listed) / len(listed) if listed else None


def _number(flag: bool | None) -> float | None:
    return None if flag is None else float(flag)
