"""The claim-by-variant matrix: how often each symptom came back under each change."""

from collections import Counter
from typing import NamedTuple

from harness.records.diagnosis import Rate
from harness.records.result import CaseResult, Sample, VariantResult
from harness.report.brief import Brief
from harness.report.problems import Problem

_COLUMNS = 4
_SEARCH_KINDS = ("ablation", "placebo", "reorder", "instructions")


class Row(NamedTuple):
    """One variant. `healthy` counts the answers that did what a sound system does; `cited` marks key evidence."""

    variant: VariantResult
    rates: list[Rate | None]
    healthy: Rate | None
    cited: bool


class Matrix(NamedTuple):
    """`steps` are search steps that no conclusion cites. `hidden` are the symptoms without a column."""

    columns: list[Problem]
    hidden: list[Problem]
    rows: list[Row]
    steps: list[Row]
    not_run: list[VariantResult]


def matrix(result: CaseResult, summary: Brief) -> Matrix:
    """The leading symptoms against every variant that drew an answer."""
    followed = [p for p in summary.problems if any(p.symptom in variant.rates for variant in result.variants)]
    columns = followed[:_COLUMNS]
    key = {seen.variant for seen in summary.lead.supporting} if summary.lead else set()
    named = {seen.variant for cause in result.hypotheses for seen in (*cause.supporting, *cause.opposing)}
    named |= {finding.variant for finding in result.findings}
    found = Matrix(columns, followed[_COLUMNS:], [], [], [])
    for variant in result.variants:
        if not variant.samples:
            found.not_run.append(variant)
            continue
        health = [sample.healthy for sample in variant.samples if sample.healthy is not None]
        rates = [variant.rates.get(problem.symptom or "") for problem in columns]
        row = Row(variant, rates, Rate(count=sum(health), of=len(health)) if health else None, variant.id in key)
        (found.steps if variant.kind in _SEARCH_KINDS and variant.id not in named else found.rows).append(row)
    found.rows.sort(key=lambda row: (row.variant.kind != "replay", row.variant.kind == "fix", not row.cited))
    return found


def distinct_answers(variant: VariantResult) -> list[tuple[Sample, int]]:
    """Each different answer that a variant drew, and how many times, commonest first."""
    keys = [(sample.reply.text, sample.error or sample.reply.error) for sample in variant.samples]
    samples = dict(zip(keys, variant.samples, strict=True))
    return [(samples[key], times) for key, times in Counter(keys).most_common()]
