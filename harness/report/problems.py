"""What is wrong with an answer: what it said, and what it should have said."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness.records.diagnosis import Symptom
from harness.records.ledger import RISKS, Claim, Evidence, Fact, Ledger, Risk
from harness.records.passage import Passage
from harness.records.result import CaseResult
from harness.release.measures import DECLINED
from harness.report import words
from harness.report.escape import line, plain

MISSING, MISCITED, OFF_TOPIC = "Missing fact", "Wrong citation", "Does not answer the question"
_SYMPTOMS = {"bad_claim": "Wrong claim", "missing_fact": MISSING, "bad_citation": MISCITED}
_HEADINGS = {
    MISSING: "The answer leaves out a needed fact",
    MISCITED: "The answer cites the wrong source",
    OFF_TOPIC: "The answer misses the question",
    words.VERDICTS["not_found"]: "The answer makes a claim that is not in the sources",
    words.VERDICTS["contradicted"]: "The answer contradicts its sources",
    words.VERDICTS["ambiguous"]: "The answer makes a claim that needs review",
}
_VERBS = {MISCITED: "Wrong citation for", OFF_TOPIC: f"{OFF_TOPIC}:"}
_QUOTED = 200


class Problem(NamedTuple):
    """One thing wrong with an answer. `said` and `should_say` are short values, and `text` and `right` sentences."""

    label: str
    text: str
    risk: Risk
    claim: int | None = None
    """Its position in the ledger."""
    said: str | None = None
    should_say: str | None = None
    right: str | None = None
    right_label: str = "Should say"
    evidence: tuple[Evidence, ...] = ()
    """Where the context states `right`."""
    declined: bool = False
    """The fact is missing because the model did not answer."""
    symptom: str | None = None
    confirmed_by: str | None = None

    @property
    def heading(self) -> str:
        """The kind of problem, as a sentence."""
        if self.declined:
            return "The model gave no answer, though there is one"
        return _HEADINGS.get(self.label, "The answer makes a wrong claim")

    @property
    def complaint(self) -> str:
        """As in "Said 90 days. Should say 12 months."."""
        if self.said:
            wrong = _value("Said", self.said)
        elif self.declined:
            wrong = "Gave no answer."
        elif self.label == MISSING:
            return _value("Left out", self.should_say) if self.should_say else _quote("Left out", self.text)
        else:
            wrong = _quote(_VERBS.get(self.label, "Said"), self.text)
        if self.should_say:
            return f"{wrong} {_value(self.right_label, self.should_say)}"
        if self.right:
            return f"{wrong} {_quote(self.right_label, self.right)}"
        return wrong if self.label in _VERBS else f"{wrong} {self.label}."


def fault(claim: Claim) -> str | None:
    """What the ledger holds against a claim."""
    if claim.verdict != "supported":
        return words.VERDICTS[claim.verdict]
    if claim.forbidden:
        return "From a forbidden source"
    if claim.stale:
        return "From an outdated source"
    return "Conflicts with the reference" if claim.reference == "contradicted" else None


def problems(result: CaseResult) -> tuple[Problem, ...]:
    """The symptoms that a diagnosis followed, the leading cause's first; with no diagnosis, the ledger's faults."""
    lead = result.hypotheses[0] if result.hypotheses else None
    if lead and lead.cause == "no_fault":
        return ()
    if result.symptoms:
        ordered = sorted(result.symptoms, key=lambda symptom: lead is not None and symptom.id not in lead.symptoms)
        return tuple(_diagnosed(symptom, result) for symptom in ordered)
    return tuple(scored(result.answer, result.case.context)) if result.answer else ()


def noticed(result: CaseResult) -> list[Problem]:
    """The flags and omissions that the diagnosis did not follow."""
    return [_diagnosed(symptom, result) for symptom in result.noticed]


def scored(answer: Ledger, context: Sequence[Passage]) -> Iterator[Problem]:
    """Every fault in a ledger, the worst first."""
    claims = answer.claims
    faulty = [(index, label) for index, claim in enumerate(claims) if (label := fault(claim))]
    for index, label in sorted(faulty, key=lambda item: _severity(claims[item[0]])):
        yield _corrected(Problem(label, claims[index].text, claims[index].risk, index), answer, context)
    for fact in unsaid(answer):
        yield Problem(MISSING, fact.text, "high", right=fact.text, declined=answer.outcome in DECLINED)
    for citation in answer.citations:
        if not citation.aligned and citation.claims:
            index = min(citation.claims, key=lambda index: RISKS.index(claims[index].risk))
            yield Problem(MISCITED, claims[index].text, claims[index].risk, index)
        elif not citation.aligned:
            yield Problem(MISCITED, f"[{citation.label}]", "high")
    if answer.outcome == "empty" or (claims and answer.relevant is False):
        yield Problem(OFF_TOPIC, after_reasoning(answer), "high")


def unsaid(answer: Ledger) -> list[Fact]:
    """The facts that an answer should give and does not. A right answer may leave out a reference's side remarks."""
    needed = [fact for fact in answer.facts if fact.source == "required" or not answer.correct]
    return [fact for fact in needed if fact.match in ("absent", "other")]


def after_reasoning(answer: Ledger) -> str:
    """What follows the model's reasoning."""
    thought = max((aside.span[1] for aside in answer.asides if aside.kind == "reasoning"), default=0)
    return answer.text[thought:]


def _quoted(evidence: Sequence[Evidence], context: Sequence[Passage]) -> str:
    """The words of the context that some evidence points at."""
    texts = {passage.id: passage.text for passage in context}
    return " … ".join(texts[e.passage][slice(*e.span)] for e in evidence if e.span and e.passage in texts)


def _severity(claim: Claim) -> tuple[int, bool, bool, bool]:
    refuted = claim.reference == "contradicted"
    return RISKS.index(claim.risk), not refuted, claim.verdict != "contradicted", claim.verdict == "ambiguous"


def _diagnosed(symptom: Symptom, result: CaseResult) -> Problem:
    is_missing = symptom.kind == "missing_fact"
    claims = result.answer.claims if result.answer and not is_missing else ()
    same = [index for index, claim in enumerate(claims) if claim.text == symptom.text]
    same += [index for index, claim in enumerate(claims) if symptom.span and claim.span == symptom.span]
    index = same[0] if same else None
    label = fault(claims[index]) if index is not None and symptom.kind == "bad_claim" else None
    problem = Problem(
        label=label or _SYMPTOMS[symptom.kind],
        text=symptom.text,
        risk=symptom.risk,
        claim=index,
        said=symptom.said,
        should_say=symptom.should_say,
        right=symptom.fact or (symptom.text if is_missing else None),
        evidence=symptom.evidence,
        declined=is_missing and result.answer is not None and result.answer.outcome in DECLINED,
        symptom=symptom.id,
        confirmed_by=symptom.confirmed_by,
    )
    if problem.right or problem.should_say or symptom.kind != "bad_claim" or not result.answer:
        return problem
    return _corrected(problem, result.answer, result.case.context)


def _corrected(problem: Problem, answer: Ledger, context: Sequence[Passage]) -> Problem:
    """A bad claim beside whatever says otherwise. Nothing has established that as right, so its source is named."""
    claim = None if problem.claim is None else answer.claims[problem.claim]
    if claim and claim.verdict == "contradicted" and (source := _quoted(claim.evidence[:1], context)):
        return problem._replace(right=source, right_label="The source says", evidence=claim.evidence[:1])
    misstated = [fact.text for fact in answer.facts if fact.match == "other"]
    refuted = [each for each in answer.claims if each.reference == "contradicted"]
    # With several of either, which fact belongs to which claim is not known.
    if len(misstated) == 1 and (refuted or [each for each in answer.claims if fault(each)]) == [claim]:
        return problem._replace(right=misstated[0])
    return problem


def _value(verb: str, value: str) -> str:
    return f"{verb} {line(plain(value), _QUOTED).rstrip('.')}."


def _quote(verb: str, text: str) -> str:
    return f"{verb} “{line(plain(text), _QUOTED).rstrip('.')}”."
