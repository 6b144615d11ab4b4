"""What a run produces. `results.json` is {"format", "run": RunInfo, "cases": [CaseResult]}."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from harness.records.base import Record, optional
from harness.records.calibration import Calibration, JudgeIdentity
from harness.records.call import ModelSpec, Reply, Usage
from harness.records.case import Case
from harness.records.diagnosis import Finding, Fix, Gives, Hypothesis, Presence, Rate, RuledOut, Symptom
from harness.records.ledger import Ledger
from harness.records.retrieval import Retrieval
from harness.records.variant import Variant

FORMAT = 2
"""Format 2 only adds fields to format 1, each with a default, so both are read alike."""


class Sample(Record):
    """One answer drawn under a variant. Only `fixed` samples get a ledger; `error` says if something failed."""

    repeat: int
    reply: Reply
    change: str | None = optional("The neutral change that stood in for a repeat, on a deterministic model.")
    ledger: Ledger | None = None
    error: str | None = optional("Why the reply, or the judging of it, failed.")
    symptoms: dict[str, Presence] = optional("By symptom id.", {})
    gives: Gives | None = optional("What it says on the subject of the first symptom.")
    healthy: bool | None = optional("It did what a healthy system does under this kind of variant.")
    fixed: bool = optional("Drawn whatever other samples showed, so it can enter an unbiased rate.", False)


class VariantResult(Variant):
    """A variant with its samples, or the reason that it has none."""

    status: Literal["run", "skipped", "failed"] = "run"
    reason: str | None = optional("Why it was skipped or failed, and the field to add.")
    samples: tuple[Sample, ...] = ()
    rates: dict[str, Rate] = optional("By symptom id.", {})


class CaseResult(Record):
    """One case under one arm. `hypotheses` is ranked, and empty for a run that only scores."""

    id: str
    arm: str | None = optional("In a sweep, which arm. Each case then appears once for each arm.")
    status: Literal["ok", "error"] = "ok"
    error: str | None = optional("What failed. An error result keeps whatever did finish.")
    raw_reply: str | None = optional("The judge's reply, when it could not be used.")
    case: Case
    model: ModelSpec | None = optional("The generator that was run.")
    stand_in_model: bool = optional("The generator is not the one that gave the answer.", False)
    stand_in_prompt: bool = optional("The prompt is not the one that gave the answer.", False)
    answer: Ledger | None = None
    answerable: bool | None = optional("The context holds a fact that the question asks for. Absent: not checked.")
    symptoms: tuple[Symptom, ...] = ()
    noticed: tuple[Symptom, ...] = optional("Other flags and omissions, which the diagnosis did not follow.", ())
    variants: tuple[VariantResult, ...] = ()
    hypotheses: tuple[Hypothesis, ...] = ()
    ruled_out: tuple[RuledOut, ...] = ()
    findings: tuple[Finding, ...] = ()
    fix: Fix | None = None
    retrieval: Retrieval | None = optional("How well retrieval served the case.")
    notes: tuple[str, ...] = optional("What was derived or left out, such as where gold came from.", ())
    generated: int = 0
    """How many answers the generator gave for this case."""
    usage: Usage = Usage()
    """The generator's share alone: judge calls are shared between cases."""


class RunInfo(Record):
    """How a run came about. `stopped` is why it ended early, if it did."""

    job: Literal["score", "diagnose", "sweep", "calibrate"]
    command: str
    started: str
    seconds: float
    version: str
    judge: JudgeIdentity
    judge_reason: str | None = optional("Why this judge was used, when the user chose none.")
    calibration: Calibration | None = None
    arms: tuple[str, ...] = ()
    expected: int
    errors: int = 0
    stopped: str | None = None
    generator_usage: Usage = Usage()
    judge_usage: Usage = Usage()
    settings: dict[str, object] = {}
    redacted: bool = optional("This is a copy with private text masked.", False)


@dataclass(frozen=True)
class Run:
    """A stored run. `cases` may unpack each result on access, so pass over it as few times as you can."""

    info: RunInfo
    cases: Sequence[CaseResult]
    folder: Path | None = None

    @property
    def complete(self) -> bool:
        """Every expected result is there, and none is an error."""
        return not self.info.stopped and not self.info.errors and len(self.cases) == self.info.expected
