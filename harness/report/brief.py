"""What a reader must learn first of a case, whatever the medium."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from harness.faithfulness.checks import unordered
from harness.records.diagnosis import Hypothesis, Symptom
from harness.records.ledger import Claim, Ledger, Risk
from harness.records.result import CaseResult, RunInfo
from harness.report import words
from harness.report.escape import line

RISKS: tuple[Risk, ...] = ("high", "medium", "low")
SYMPTOMS = {"bad_claim": "Bad claim", "missing_fact": "Missing fact", "bad_citation": "Bad citation"}


class Problem(NamedTuple):
    """One thing wrong with an answer. `symptom` is its id, if it was diagnosed."""

    label: str
    text: str
    risk: Risk
    symptom: str | None = None
    confirmed_by: str | None = None


@dataclass(frozen=True, slots=True)
class Brief:
    """The little that is kept of each case while a report is built. `position` finds it in the run."""

    position: int
    id: str
    arm: str | None
    query: str
    answer: str
    tags: dict[str, str]
    failed: bool
    judged: bool
    error: str
    headline: str
    lead: Hypothesis | None
    problems: tuple[Problem, ...]
    culprits: tuple[tuple[str, str], ...]
    """The id and opening of each guilty passage in the context. Ids alone may be local to a case."""
    faithfulness: float | None
    relevant: bool | None
    needs_review: bool
    imported: dict[str, float]
    model: str | None
    stand_in_model: bool
    stand_in_prompt: bool
    unclear_dates: tuple[str, ...]
    """The dates of one document whose order could not be told."""

    @property
    def title(self) -> str:
        """The id, with its arm in a sweep."""
        return f"{self.id} ({self.arm})" if self.arm else self.id

    @property
    def state(self) -> str:
        """A word or two for a list of cases."""
        if self.failed:
            return "Failed"
        return f"{self.risk.capitalize()} risk" if self.risk else "Clean" if self.judged else "No answer"

    @property
    def risk(self) -> Risk | None:
        """That of the riskiest problem."""
        return min((problem.risk for problem in self.problems), key=RISKS.index, default=None)

    @property
    def rank(self) -> tuple[int, bool, bool, float, int]:
        """Sorts by risk, then confirmed before provisional, then by score. Clean cases come last."""
        return (
            RISKS.index(self.risk) if self.risk else len(RISKS) + (not self.failed),
            not any(problem.confirmed_by for problem in self.problems),
            self.provisional,
            1.0 if self.faithfulness is None else self.faithfulness,
            -len(self.problems),
        )

    @property
    def certainty(self) -> str:
        """How sure the leading cause is."""
        return certainty(self.lead) if self.lead else ""

    @property
    def facets(self) -> dict[str, list[str]]:
        """The values by which a list of cases can be filtered."""
        states = {self.state: not self.problems or self.failed, "Provisional": self.provisional}
        return {
            "Cause": [self.headline] if self.lead else [],
            "Problem": [*dict.fromkeys(p.label for p in self.problems), *(name for name in states if states[name])],
            "Risk": [self.risk] if self.risk else [],
            "Arm": [self.arm] if self.arm else [],
            "Tag": [f"{name}: {value}" for name, value in self.tags.items()],
        }

    @property
    def provisional(self) -> bool:
        """Whether the leading cause rests on the judge's word alone."""
        return self.lead is not None and self.lead.provisional


def certainty(hypothesis: Hypothesis) -> str:
    """Confidence in words."""
    return f"{hypothesis.confidence.capitalize()} confidence" + (", provisional" if hypothesis.provisional else "")


def fault(claim: Claim) -> str | None:
    """What the ledger holds against a claim."""
    if claim.verdict != "supported":
        return words.VERDICTS[claim.verdict]
    if claim.forbidden:
        return "From a forbidden source"
    if claim.stale:
        return "From an outdated source"
    return "Conflicts with the reference" if claim.reference == "contradicted" else None


def brief(result: CaseResult, position: int, info: RunInfo) -> Brief:
    """The first things to say of one case. Its arm is named only if the run has others."""
    answer = result.answer
    lead = result.hypotheses[0] if result.hypotheses else None
    diagnosed = result.symptoms or (lead and lead.cause == "no_fault")
    problems = _diagnosed(result) if diagnosed or not answer else tuple(_scored(answer))
    blamed = {name for cause in result.hypotheses for name in cause.passages}
    return Brief(
        position=position,
        id=result.id,
        arm=result.arm if len(info.arms) > 1 else None,
        query=result.case.query,
        answer=answer.text if answer else result.case.answer or "",
        tags=result.case.tags,
        failed=result.status == "error",
        judged=answer is not None,
        error=result.error or "",
        headline=_headline(result, problems),
        lead=lead,
        problems=problems,
        culprits=tuple((p.id, line(p.text, 120)) for p in result.case.context if p.id in blamed),
        faithfulness=answer.faithfulness if answer else None,
        relevant=answer.relevant if answer else None,
        needs_review=answer is not None and any(claim.verdict == "ambiguous" for claim in answer.claims),
        imported=result.case.scores,
        model=result.model.name if result.model else None,
        stand_in_model=result.stand_in_model,
        stand_in_prompt=result.stand_in_prompt,
        unclear_dates=tuple(
            dict.fromkeys(line(p.effective or p.revision or "", 40) for p in unordered(result.case.context))
        ),
    )


def scores(result: CaseResult) -> list[tuple[str, str]]:
    """Our measures of an answer, then those that came with the case. What was not measured is left out."""
    shown = []
    if answer := result.answer:
        supported = sum(claim.verdict == "supported" for claim in answer.claims)
        basis = f"{supported} of {words.count(len(answer.claims), 'claim')}" if answer.claims else "no claims"
        shown.append(("Faithfulness", f"{words.score(answer.faithfulness)} ({basis})"))
        if answer.relevance is not None:
            shown.append(("Relevance", words.score(answer.relevance)))
        if counted := [citation.aligned for citation in answer.citations if citation.counts]:
            shown.append(("Citations aligned", f"{sum(counted)} of {len(counted)}"))
        if answer.facts:
            shown.append(("Expected facts", f"{sum(f.match == 'same' for f in answer.facts)} of {len(answer.facts)}"))
        if answer.correct is not None:
            shown.append(("Matches the reference", "yes" if answer.correct else "no"))
    return shown + [(f"Imported {name}", words.score(value)) for name, value in result.case.scores.items()]


def _diagnosed(result: CaseResult) -> tuple[Problem, ...]:
    """The symptoms, with those of the leading cause first."""
    faults = {claim.span: fault(claim) for claim in result.answer.claims if fault(claim)} if result.answer else {}
    leading = result.hypotheses[0].symptoms if result.hypotheses else ()

    def label(symptom: Symptom) -> str:
        return (symptom.kind == "bad_claim" and faults.get(symptom.span)) or SYMPTOMS[symptom.kind]

    ordered = sorted(result.symptoms, key=lambda symptom: symptom.id not in leading)
    return tuple(Problem(label(s), s.text, s.risk, s.id, s.confirmed_by) for s in ordered)


def _scored(answer: Ledger) -> Iterator[Problem]:
    for claim in sorted(answer.claims, key=lambda c: (RISKS.index(c.risk), c.verdict != "contradicted")):
        if label := fault(claim):
            yield Problem(label, claim.text, claim.risk)
    for fact in answer.facts:
        if fact.match in ("absent", "other"):
            yield Problem(SYMPTOMS["missing_fact"], fact.text, "high")
    for citation in answer.citations:
        if not citation.aligned:
            risk = min((answer.claims[index].risk for index in citation.claims), key=RISKS.index, default=RISKS[0])
            yield Problem(SYMPTOMS["bad_citation"], f"[{citation.label}] {citation.reason}", risk)
    if answer.outcome == "empty" or (answer.claims and answer.relevant is False):
        yield Problem("Does not answer the question", answer.text, "high")


def _headline(result: CaseResult, problems: Sequence[Problem]) -> str:
    if result.hypotheses:
        return words.CAUSES[result.hypotheses[0].cause]
    if result.status == "error":
        return "This case did not finish"
    if result.answer is None:
        return "There is no answer to score"
    claims = result.answer.claims
    if unsupported := sum(claim.verdict != "supported" for claim in claims):
        return f"{unsupported} of {words.count(len(claims), 'claim')} not supported by the sources"
    state = "Every claim is supported" if claims else words.OUTCOMES[result.answer.outcome]
    return f"{state}. Problem: {problems[0].label.lower()}" if problems else state
