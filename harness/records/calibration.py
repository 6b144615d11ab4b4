"""Which judge gave a verdict, and how well it agrees with people."""

import hashlib

from harness.records.base import Record, Span, optional
from harness.records.ledger import Evidence, Verdict
from harness.records.passage import Passage


class JudgeIdentity(Record):
    """Everything that can change a verdict. `settings` holds prompt and rule versions, and thresholds."""

    kind: str
    model: str
    revision: str | None = None
    settings: dict[str, str] = {}

    @property
    def key(self) -> str:
        """Keys cached verdicts and saved calibrations."""
        parts = (self.kind, self.model, self.revision, sorted(self.settings.items()))
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


class Measurement(Record):
    """A figure with its 95% interval."""

    value: float | None
    low: float | None = None
    high: float | None = None


class Agreement(Record):
    """How two sets of labels agree. `confusion[person][judge]` counts claims."""

    claims: int
    contexts: int
    balanced_accuracy: Measurement
    kappa: Measurement
    confusion: dict[str, dict[str, int]] = {}
    precision: dict[str, Measurement] = {}
    recall: dict[str, Measurement] = {}


class Disagreement(Record):
    """One labelled claim that the judge saw otherwise."""

    case: str
    text: str
    span: Span | None = None
    person: Verdict
    judge: Verdict
    reason: str = ""
    evidence: tuple[Evidence, ...] = optional("What the judge's verdict rests on.", ())


class Split(Record):
    """How the judge cut one answer into claims, for a spot check."""

    case: str
    answer: str
    claims: tuple[str, ...]
    query: str = optional("The question.", "")
    context: tuple[Passage, ...] = optional("The passages, if the case has a disagreement.", ())


class Drift(Record):
    """One anchor claim whose verdict differs from the last calibration's."""

    case: str
    text: str
    before: Verdict
    after: Verdict


class Calibration(Record):
    """A judge measured against review labels."""

    judge: JudgeIdentity
    data: str
    date: str
    agreement: Agreement
    reviewers: Agreement | None = None
    disagreements: tuple[Disagreement, ...] = ()
    splits: tuple[Split, ...] = ()
    drift: tuple[Drift, ...] | None = None
    errors: dict[str, str] = optional("Why the judge failed, by case id. With any, nothing is saved.", {})
    verdicts: dict[str, Verdict] = optional("The judge's verdict on each label, by digest, to find drift.", {})
    unsaved: str | None = optional("Why it did not replace the saved calibration, when it was meant to.")
