"""Claims, their verdicts, and the checks that stand beside the score."""

from typing import Literal, get_args

from harness.records.base import Record, Span, optional

Verdict = Literal["supported", "contradicted", "not_found", "ambiguous"]
Outcome = Literal["answered", "partial", "abstained", "clarified", "escalated", "empty"]
Risk = Literal["high", "medium", "low"]
RISKS: tuple[Risk, ...] = get_args(Risk)
"""The worst first."""
Match = Literal["same", "other", "absent", "undecided"]
"""An answer makes a claim, gives another value for the same thing (or denies it), or does neither."""
AsideKind = Literal["heading", "citation", "code", "reasoning", "courtesy", "advice", "refusal", "question", "handoff"]
"""What a part of an answer is, if it is no claim. A `heading` may be a lead-in, a table's header or a JSON key."""


class Evidence(Record):
    """A piece of one passage."""

    passage: str
    span: Span | None = None


class Vote(Record):
    """The verdict of one judge repeat."""

    verdict: Verdict
    reason: str = ""


class Claim(Record):
    """One self-contained statement of an answer, judged against the context."""

    text: str
    span: Span | None = None
    verdict: Verdict
    reason: str = ""
    evidence: tuple[Evidence, ...] = ()
    sentence: Span | None = optional("The sentence, list item or table row that holds `span`.")
    conflicts: tuple[Evidence, ...] = optional("Passages that contradict a supported claim.", ())
    support: float | None = optional("The local judge's probability that the claim is supported.")
    exact: bool = optional("Contradicted by a number, date or name that the evidence gives differently.", False)
    votes: tuple[Vote, ...] = optional("Every judge repeat, when there are several.", ())
    risk: Risk = "high"
    reviewed: bool = optional("The verdict is a person's.", False)
    judge_verdict: Verdict | None = optional("What the judge said of a reviewed claim.")
    stale: bool = optional("Only superseded passages support it.", False)
    forbidden: bool = optional("Only passages that the reader may not see support it.", False)
    reference: Verdict | None = optional("Its verdict against the case's reference.")


class Aside(Record):
    """A part of an answer that asserts nothing, and so has no verdict."""

    span: Span
    kind: AsideKind


class Citation(Record):
    """One marker in an answer. `passage` is None when it resolves to no delivered passage."""

    label: str
    passage: str | None
    aligned: bool
    span: Span | None = None
    claims: tuple[int, ...] = optional("Positions of the claims beside it in the ledger.", ())
    reason: str = ""

    @property
    def counts(self) -> bool:
        """Whether it enters precision. A sound marker beside no claim, as in a list of sources, does not."""
        return bool(self.claims) or not self.aligned


class Fact(Record):
    """Whether an answer holds a fact that it should."""

    text: str
    source: Literal["required", "reference"]
    match: Match


class Ledger(Record):
    """Everything known of one answer. None means not measured, never zero."""

    text: str
    outcome: Outcome
    faithfulness: float | None
    claims: tuple[Claim, ...] = ()
    asides: tuple[Aside, ...] = optional("What lies outside the claims' sentences, in order.", ())
    citations: tuple[Citation, ...] = ()
    citation_precision: float | None = None
    citation_recall: float | None = None
    relevance: float | None = None
    relevant: bool | None = None
    facts: tuple[Fact, ...] = ()
    correct: bool | None = None
