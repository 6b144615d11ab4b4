"""What a reader must learn first of a case, whatever the medium."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from harness.diagnosis import causes
from harness.faithfulness.checks import unordered
from harness.records.diagnosis import Confidence, Fix, Hypothesis, Stage
from harness.records.ledger import RISKS, Risk
from harness.records.result import CaseResult, RunInfo
from harness.records.retrieval import Retrieval
from harness.release.entries import entry
from harness.report import words
from harness.report.escape import line
from harness.report.problems import Problem, after_reasoning, problems

_LONGEST_HEADING = 110
RETRIEVAL = {"recall": "Context recall", "precision": "Context precision", "reciprocal_rank": "Reciprocal rank"}


@dataclass(frozen=True, slots=True)
class CaseSummary:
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
    finding: str
    """The leading cause or, with no diagnosis, how the claims fared."""
    lead: Hypothesis | None
    fix: Fix | None
    retrieval: Retrieval | None
    problems: tuple[Problem, ...]
    repeats: str
    """How many of a sweep's repeats are faulty, as in "2 of 3". Empty with one answer, or no fault."""
    culprits: tuple[tuple[str, str], ...]
    """The id and opening of each guilty passage in the context. Ids alone may be local to a case."""
    faithfulness: float | None
    relevant: bool | None
    needs_review: bool
    imported: dict[str, float]
    model: str | None
    stand_in_model: bool
    stand_in_prompt: bool
    replay_gaps: tuple[str, ...]
    unclear_dates: tuple[str, ...]
    """The dates of one document whose order could not be told."""

    @property
    def title(self) -> str:
        """The id, with its arm in a sweep."""
        return f"{self.id} ({self.arm})" if self.arm else self.id

    @property
    def headline(self) -> str:
        """What every medium leads with."""
        return self.problems[0].complaint if self.problems else self.finding

    @property
    def heading(self) -> str:
        """The headline if it is short. A page that quotes the sentences beneath needs only name the problem."""
        if not self.problems or len(self.headline) <= _LONGEST_HEADING:
            return self.headline
        return self.problems[0].heading

    @property
    def fix_worked(self) -> bool:
        """The fault went, and no right fact went with it."""
        return bool(self.fix and self.fix.worked)

    @property
    def stage(self) -> Stage | None:
        """Where retrieval lost the fact, if that is the leading cause."""
        return self.lead.stage if self.lead else None

    @property
    def cause(self) -> str:
        """The finding with its stage, since each stage has a fix of its own."""
        return f"{self.finding}. {words.STAGES[self.stage]}" if self.stage else self.finding

    @property
    def state(self) -> str:
        """A word or two for a list of cases."""
        if self.failed:
            return "Failed"
        if self.problems and self.repeats:
            return f"Faulty, {self.repeats}"
        if self.risk:
            return f"{self.risk.capitalize()} risk"
        return "Clean" if self.judged else "No answer"

    @property
    def risk(self) -> Risk | None:
        """That of the riskiest problem."""
        return min((problem.risk for problem in self.problems), key=RISKS.index, default=None)

    @property
    def rank(self) -> tuple[int, bool, bool, int, float, int]:
        """Sorts by risk, then confirmed before provisional, then by confidence and score. Clean cases come last."""
        return (
            RISKS.index(self.risk) if self.risk else len(RISKS) + (not self.failed),
            not any(problem.confirmed_by for problem in self.problems),
            self.provisional,
            get_args(Confidence).index(self.lead.confidence) if self.lead else 0,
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
        labels = list(dict.fromkeys(problem.label for problem in self.problems))
        if self.failed or not self.problems:
            labels.append(self.state)
        if self.provisional:
            labels.append("Provisional")
        return {
            "cause": [self.cause] if self.lead else [],
            "problem": labels,
            "risk": [self.risk] if self.risk else [],
            "arm": [self.arm] if self.arm else [],
            "tag": [f"{name}: {value}" for name, value in self.tags.items()],
        }

    @property
    def provisional(self) -> bool:
        """Whether the leading cause rests on the judge's word alone."""
        return self.lead is not None and self.lead.provisional


def certainty(hypothesis: Hypothesis) -> str:
    """Confidence in words."""
    return f"{hypothesis.confidence.capitalize()} confidence" + (", provisional" if hypothesis.provisional else "")


def reported(result: CaseResult, info: RunInfo) -> CaseResult:
    """The result to report. If a sweep found no fault in one repeat while another fails, that one stands for it."""
    if info.job != "sweep" or problems(result):
        return result
    repeats = entry(result, info.job)
    if repeats.faulty and repeats.decided > 1:
        return result.model_copy(update={"answer": repeats.answer, "hypotheses": (), "symptoms": (), "noticed": ()})
    return result


def summarise(result: CaseResult, position: int, info: RunInfo) -> CaseSummary:
    """The first things to say of one case. Its arm is named only if the run has others."""
    answer = result.answer
    lead = result.hypotheses[0] if result.hypotheses else None
    found = problems(result)
    unclear = (line(p.effective or p.revision or "", 40) for p in unordered(result.case.context))
    blamed = {name for cause in result.hypotheses for name in cause.passages}
    return CaseSummary(
        position=position,
        id=result.id,
        arm=result.arm if len(info.arms) > 1 else None,
        query=result.case.query,
        answer=after_reasoning(answer) if answer else result.case.answer or "",
        tags=result.case.tags,
        failed=result.status == "error",
        judged=answer is not None,
        error=result.error or "",
        finding=_finding(result, found),
        lead=lead,
        fix=result.fix,
        retrieval=result.retrieval,
        problems=found,
        repeats=_faulty_repeats(result) if info.job == "sweep" else "",
        culprits=tuple((p.id, line(p.text, 120)) for p in result.case.context if p.id in blamed),
        faithfulness=answer.faithfulness if answer else None,
        relevant=answer.relevant if answer else None,
        needs_review=answer is not None and any(claim.verdict == "ambiguous" for claim in answer.claims),
        imported=result.case.scores,
        model=result.model.name if result.model else None,
        stand_in_model=result.stand_in_model,
        stand_in_prompt=result.stand_in_prompt,
        replay_gaps=result.case.replay_gaps if result.generated else (),
        unclear_dates=tuple(dict.fromkeys(unclear)),
    )


def _faulty_repeats(result: CaseResult) -> str:
    repeats = entry(result, "sweep")
    return f"{repeats.faulty} of {repeats.decided}" if repeats.faulty and repeats.decided > 1 else ""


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
    measured = {name: getattr(result.retrieval, field, None) for field, name in RETRIEVAL.items()}
    shown += [(name, words.score(value)) for name, value in measured.items() if value is not None]
    return shown + [(f"Imported {name}", words.score(value)) for name, value in result.case.scores.items()]


def _finding(result: CaseResult, found: Sequence[Problem]) -> str:
    if result.hypotheses:
        return causes.title(result.hypotheses[0].cause)
    if result.status == "error":
        return "This case did not finish"
    if result.answer is None:
        return "There is no answer to score"
    claims = result.answer.claims
    if unsupported := sum(claim.verdict != "supported" for claim in claims):
        return f"{unsupported} of {words.count(len(claims), 'claim')} not supported by the sources"
    state = "Every claim is supported" if claims else words.OUTCOMES[result.answer.outcome]
    return f"{state}. Problem: {found[0].label.lower()}" if found else state
