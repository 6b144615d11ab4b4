"""What comparisons and gates conclude."""

from typing import Literal

from harness.records.base import Record
from harness.records.calibration import JudgeIdentity
from harness.records.entry import CaseEntry
from harness.records.ledger import Evidence, Risk
from harness.records.passage import Passage

GateChange = Literal["worse", "undecided", "same", "better"]


class Score(Record):
    """One arm's or run's mean over cases, with its 95% interval."""

    name: str
    metric: str
    value: float
    low: float | None
    high: float | None
    cases: int


class Difference(Record):
    """`b` minus `a` over the cases that both have. The interval is corrected for the number of comparisons."""

    metric: str
    a: str
    b: str
    cases: int
    value: float
    low: float | None
    high: float | None
    better: str | None
    """`a` or `b`'s name. None: no clear difference."""
    cases_needed: int | None
    """About how many cases in all would settle a difference of this size. None: settled, or none was seen."""
    summary: str


class Side(Record):
    """A claim, fact or outcome in one run. `verdict` is the claim's, `present` or `missing`, or the outcome."""

    text: str
    verdict: str
    reason: str = ""
    evidence: tuple[Evidence, ...] = ()


class Change(Record):
    """One thing that differs between run `a` and the later run `b`. A side is None where a claim is not made."""

    a: str
    b: str
    case: str
    query: str
    variant: str
    kind: Literal["claim", "fact", "outcome"]
    effect: Literal["worse", "better", "neutral"]
    before: Side | None
    after: Side | None
    context: tuple[Passage, ...]
    """What the model saw in `b`."""
    context_changed: bool


class Trend(Record):
    """One metric over three or more runs, on the cases that all of them have."""

    metric: str
    names: tuple[str, ...]
    values: tuple[float, ...]
    cases: int
    direction: Literal["improving", "worsening", "no clear trend"]
    arm: str | None = None
    """Which arm it is about, when the runs have several."""


class Comparison(Record):
    """Arms or runs, side by side. `winner` and `decision` are about these cases, and `notes` qualify them.

    `scores` and `differences` have intervals for what would hold on new questions.
    """

    names: tuple[str, ...]
    judges: tuple[JudgeIdentity, ...]
    winner: str | None
    decision: str
    notes: tuple[str, ...] = ()
    scores: tuple[Score, ...] = ()
    differences: tuple[Difference, ...] = ()
    changes: tuple[Change, ...] = ()
    """Those for the worse come first."""
    finalists: tuple[str, ...] = ()
    """The two to look at first: the runner-up and the leader of a sweep, or the last two runs."""
    entries: tuple[CaseEntry, ...] = ()
    """What each arm or run answered on each case."""
    trends: tuple[Trend, ...] = ()
    accuracies: dict[str, float] = {}
    """Balanced accuracy against people, by the key of each calibrated judge."""


class GateFault(Record):
    """One claim, fact, citation or answer that counts against a gate."""

    case: str
    text: str
    reason: str
    risk: Risk | None = None
    known: bool = False
    """The baseline has as many such faults on this case."""


class NewFailure(Record):
    """A case with more faults than in the baseline, and one of them."""

    case: str
    before: tuple[int, int]
    """How many of the baseline's answers were faulty, and of how many."""
    now: tuple[int, int]
    text: str
    reason: str

    @property
    def rise(self) -> float:
        """In the share of its answers that are faulty."""
        return self.now[0] / self.now[1] - self.before[0] / self.before[1]


class Gate(Record):
    """One check of one arm. `slice` is None for the cases that no slice claims."""

    name: str
    arm: str | None = None
    slice: str | None = None
    status: Literal["passed", "failed", "skipped"]
    summary: str
    count: int = 0
    of: int = 0
    tolerance: float | None = None
    baseline: float | None = None
    """The share that is faulty in the baseline."""
    faults: tuple[GateFault, ...] = ()
    """The first few of `count`, new ones first."""
    change: GateChange | None = None
    """Against the baseline. A gate can be worse and pass, within its tolerance."""
    repeats_needed: int | None = None
    """The `sampling.repeats` that would settle an undecided change."""
    newly_failing: tuple[NewFailure, ...] = ()
    """Every one, whether or not the gate passes. Those that changed most come first."""

    @property
    def title(self) -> str:
        """The name with its slice and arm."""
        scope = "; ".join(part for part in (self.slice, self.arm) if part)
        return f"{self.name} ({scope})" if scope else self.name


class GateResult(Record):
    """Whether a run may ship."""

    status: Literal["passed", "failed", "incomplete"]
    summary: str
    judge: JudgeIdentity
    judge_accuracy: float | None = None
    """Balanced accuracy against people. None: uncalibrated."""
    gates: tuple[Gate, ...]
    notes: tuple[str, ...] = ()

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def exit_code(self) -> int:
        return {"passed": 0, "failed": 1, "incomplete": 3}[self.status]
