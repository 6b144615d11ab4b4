"""The reruns of a case: how often each symptom came back under each change."""

from collections import Counter
from typing import NamedTuple

from harness.records.diagnosis import Rate
from harness.records.result import CaseResult, Sample, VariantResult
from harness.report.problems import Problem
from harness.report.summary import CaseSummary

_COLUMNS = 3
_SEARCH_KINDS = ("ablation", "placebo", "reorder", "instructions")
_GIVES = {
    "wrong": "Gives the wrong fact",
    "right": "Gives the right fact",
    "other": "Gives something else",
    "none": "Says nothing on the subject",
    "undecided": "Could not be decided",
}
_PRESENCE = {"present": "Has the fault", "absent": "Free of the fault", "undecided": "Could not be decided"}


class RerunAnswer(NamedTuple):
    """One answer of a rerun. `style` is `wrong`, `right` or `neutral`, and `reading` says it in words."""

    sample: Sample
    times: int
    style: str
    reading: str


class VariantRow(NamedTuple):
    """One variant. `healthy` counts the answers that did what a sound system does; `cited` marks key evidence."""

    name: str
    """What an address calls it."""
    variant: VariantResult
    rates: list[Rate | None]
    healthy: Rate | None
    cited: bool
    drawn: list[RerunAnswer]

    @property
    def filler(self) -> list[str]:
        """The empty words that we added to its repeats."""
        return list(dict.fromkeys(sample.change for sample in self.variant.samples if sample.change))


class Matrix(NamedTuple):
    """`steps` are search steps that no conclusion cites. `hidden` are the symptoms without a column."""

    columns: list[Problem]
    hidden: list[Problem]
    rows: list[VariantRow]
    steps: list[VariantRow]
    not_run: list[VariantResult]

    def name(self, variant: str | None) -> str | None:
        """What an address calls a variant, if it has a row."""
        return next((row.name for row in (*self.rows, *self.steps) if row.variant.id == variant), None)


def matrix(result: CaseResult, summary: CaseSummary) -> Matrix:
    """The leading symptoms against every variant that drew an answer."""
    followed = [p for p in summary.problems if any(p.symptom in variant.rates for variant in result.variants)]
    columns = followed[:_COLUMNS]
    key = {seen.variant for seen in summary.lead.supporting} if summary.lead else set()
    named = {seen.variant for cause in result.hypotheses for seen in (*cause.supporting, *cause.opposing)}
    named |= {finding.variant for finding in result.findings}
    found = Matrix(columns, followed[_COLUMNS:], [], [], [])
    for number, variant in enumerate(result.variants, 1):
        if not variant.samples:
            found.not_run.append(variant)
            continue
        # Where being healthy only means being right, the count of the fault says it, and of more answers.
        repeated = variant.kind in ("replay", "gold") and columns
        health = [] if repeated else [sample.healthy for sample in variant.samples if sample.healthy is not None]
        row = VariantRow(
            name=f"rerun-{number}",
            variant=variant,
            rates=[variant.rates.get(problem.symptom or "") for problem in columns],
            healthy=Rate(count=sum(health), of=len(health)) if health else None,
            cited=variant.id in key,
            drawn=_drawn(variant, columns[0].symptom if columns else None),
        )
        if variant.kind in _SEARCH_KINDS and variant.id not in named:
            found.steps.append(row)
        else:
            found.rows.append(row)
    found.rows.sort(key=lambda row: (row.variant.kind != "replay", row.variant.kind == "fix", not row.cited))
    return found


def _drawn(variant: VariantResult, symptom: str | None) -> list[RerunAnswer]:
    """Each different answer that a variant drew, commonest first."""
    keys = [(sample.reply.text, sample.change, sample.error or sample.reply.error) for sample in variant.samples]
    firsts = ((variant.samples[keys.index(key)], times) for key, times in Counter(keys).most_common())
    return [RerunAnswer(sample, times, *_reading(sample, symptom)) for sample, times in firsts]


def _reading(sample: Sample, symptom: str | None) -> tuple[str, str]:
    if error := sample.error or sample.reply.error:
        return "neutral", f"Not scored: {error}"
    presence = sample.symptoms.get(symptom or "")
    is_right = sample.gives == "right" if sample.gives else presence == "absent"
    style = "right" if is_right else "neutral"
    if presence == "present":
        style = "wrong"
    if sample.gives is None or (style == "wrong" and is_right):  # The right fact can still carry a wrong citation.
        return style, _PRESENCE.get(presence or "", "")
    return style, _GIVES[sample.gives]
