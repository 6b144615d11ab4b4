"""What a reader must learn first of a case or a run, whatever the medium."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from harness.records.diagnosis import Hypothesis, Symptom
from harness.records.ledger import Claim, Ledger, Risk
from harness.records.result import CaseResult, Run, RunInfo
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

    @property
    def title(self) -> str:
        """The id, with its arm in a sweep."""
        return f"{self.id} ({self.arm})" if self.arm else self.id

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
        states = {"Failed": self.failed, "Provisional": self.provisional, "Clean": not (self.problems or self.failed)}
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


def facets(briefs: Sequence[Brief]) -> dict[str, list[tuple[str, int]]]:
    """The filters that tell some cases from others, each with its commonest values and their counts."""
    counts: dict[str, Counter[str]] = {}
    for item in briefs:
        for name, values in item.facets.items():
            counts.setdefault(name, Counter()).update(values)
    return {name: seen.most_common(100) for name, seen in counts.items() if set(seen.values()) - {len(briefs)}}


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


def brief(result: CaseResult, position: int = 0) -> Brief:
    """The first things to say of one case."""
    answer = result.answer
    lead = result.hypotheses[0] if result.hypotheses else None
    diagnosed = result.symptoms or (lead and lead.cause == "no_fault")
    problems = _diagnosed(result) if diagnosed or not answer else tuple(_scored(answer))
    blamed = {name for cause in result.hypotheses for name in cause.passages}
    return Brief(
        position=position,
        id=result.id,
        arm=result.arm,
        query=result.case.query,
        answer=answer.text if answer else result.case.answer or "",
        tags=result.case.tags,
        failed=result.status == "error",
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
        if answer.citations:
            shown.append(
                ("Citations aligned", f"{sum(c.aligned for c in answer.citations)} of {len(answer.citations)}")
            )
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
    if result.answer is None or result.status == "error":
        return "This case did not finish"
    claims = result.answer.claims
    if unsupported := sum(claim.verdict != "supported" for claim in claims):
        return f"{unsupported} of {words.count(len(claims), 'claim')} not supported by the sources"
    state = "Every claim is supported" if claims else words.OUTCOMES[result.answer.outcome]
    return f"{state}. Problem: {problems[0].label.lower()}" if problems else state


class Share(NamedTuple):
    """One leading cause across a suite. `example` is its riskiest case."""

    title: str
    cases: int
    provisional: int
    example: Brief


class Overview:
    """A run at a glance, from the briefs of its cases."""

    def __init__(self, run: Run, briefs: Sequence[Brief]) -> None:
        self.info: RunInfo = run.info
        self.complete = run.complete
        self.ranked = sorted(briefs, key=lambda item: item.rank)
        self.flagged = [item for item in self.ranked if item.problems]
        self.judge = words.judge(run.info.judge, run.info.calibration)

    @property
    def headline(self) -> str:
        """How many answers have something wrong."""
        judged = sum(bool(item.problems) or not item.failed for item in self.ranked)
        if not judged:
            return "No case finished"
        if not self.flagged:
            return f"No problem found in {words.count(judged, 'answer')}"
        verb = "has" if len(self.flagged) == 1 else "have"
        return f"{len(self.flagged):,} of {words.count(judged, 'answer')} {verb} a problem"

    @property
    def causes(self) -> list[Share]:
        """The leading causes, commonest first."""
        groups: dict[str, list[Brief]] = {}
        for item in self.ranked:
            if item.lead and item.lead.cause != "no_fault":
                groups.setdefault(item.headline, []).append(item)
        shares = [
            Share(title, len(items), sum(item.provisional for item in items), items[0])
            for title, items in groups.items()
        ]
        return sorted(shares, key=lambda share: -share.cases)

    @property
    def kinds(self) -> list[tuple[str, int]]:
        """How many answers have each kind of problem."""
        labels = (label for item in self.flagged for label in dict.fromkeys(p.label for p in item.problems))
        return Counter(labels).most_common()

    @property
    def scores(self) -> list[tuple[str, str]]:
        """Mean scores, ours and imported, each with the number of answers behind it."""
        values = {"Mean faithfulness": [item.faithfulness for item in self.ranked if item.faithfulness is not None]}
        for item in self.ranked:
            for name, value in item.imported.items():
                values.setdefault(f"Mean imported {name}", []).append(value)
        shown = [
            (name, f"{words.score(sum(listed) / len(listed))} ({words.count(len(listed), 'answer')})")
            for name, listed in values.items()
            if listed
        ]
        counts = {
            "No claims to score": sum(item.faithfulness is None and not item.failed for item in self.ranked),
            "High risk": sum(item.risk == "high" for item in self.flagged),
            "Need review": sum(item.needs_review for item in self.ranked),
        }
        return shown + [(name, f"{number:,}") for name, number in counts.items() if number]

    @property
    def notices(self) -> list[tuple[str, str]]:
        """What limits everything else in the report, as a title and a sentence."""
        found = []
        if not self.complete:
            done = sum(not item.failed for item in self.ranked)
            progress = f"{done:,} of {words.count(self.info.expected, 'case')} finished. " if self.ranked else ""
            cause = self.info.stopped or f"{words.count(self.info.errors, 'case')} failed."
            found.append(("Incomplete run", progress + cause))
        if self.info.redacted:
            found.append(("Redacted copy", "Private text is masked with █."))
        return found + caveats(self.ranked, self.info)


def is_single(run: Run) -> bool:
    """Whether the report is about one case alone."""
    return len(run.cases) == run.info.expected == 1


def caveats(briefs: Sequence[Brief], info: RunInfo) -> list[tuple[str, str]]:
    """Stand-ins and provisional causes among some cases."""

    def scope(number: int) -> str:
        return "" if number == len(briefs) else f" ({number:,} of {words.count(len(briefs), 'case')})"

    found = []
    # A sweep's models and prompts are the candidates themselves, not stand-ins.
    rerun = () if info.job == "sweep" else briefs
    if models := [item.model or "another model" for item in rerun if item.stand_in_model]:
        names = ", ".join(dict.fromkeys(models))
        text = f"This is not your system: the reruns used {names}, not the model that gave the answer."
        found.append((f"Stand-in model{scope(len(models))}", text))
    if prompts := sum(item.stand_in_prompt for item in rerun):
        text = "The reruns did not use the prompt that gave the answer, so that prompt was not tested."
        found.append((f"Stand-in prompt{scope(prompts)}", text))
    if provisional := sum(item.provisional for item in briefs):
        text = "Only the judge says that the answer is wrong. A review or a reference answer would confirm it."
        found.append((f"Provisional cause{scope(provisional)}", text))
    return found
