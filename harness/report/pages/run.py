"""The report of one run, of any job."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import yaml

from harness.records.diagnosis import Rate
from harness.records.result import CaseResult, Run
from harness.report import plots, words
from harness.report.fixes import Group, groups
from harness.report.matrix import matrix
from harness.report.overview import Overview, is_single
from harness.report.pages import retrieval
from harness.report.pages.calibration import calibration_page
from harness.report.pages.comparison import comparison_page
from harness.report.pages.page import NamedLines, Page, Section
from harness.report.summary import CaseSummary

if TYPE_CHECKING:
    from harness.release.metrics import Tables


def sweep_tables(run: Run) -> "Tables | None":
    """The pandas tables of a sweep. No other report waits for pandas to load."""
    if run.info.job != "sweep" or not run.cases:
        return None
    from harness.release.metrics import tables

    return tables(run)


def run_page(run: Run, summaries: Sequence[CaseSummary], tables: "Tables | None") -> Page:
    """The page of a run, from the summaries of its cases and what `sweep_tables` gave."""
    info, overview = run.info, Overview(run, summaries)
    label = words.JOBS[info.job]
    if info.job == "calibrate" and info.calibration:
        page = calibration_page(info.calibration)
    elif tables and len(info.arms) > 1:
        from harness.release.compare import compare_arms

        page = comparison_page(compare_arms(run, tables), tables)
        page = replace(page, sections=[*page.sections, *_culprits(overview.ranked)])
    elif is_single(run):
        sections = list(_matrix(run.cases[0], summaries[0]))
        page = Page(label, summaries[0].headline, overview.judge, sections=sections, single=True)
    else:
        fixes = groups(summaries)
        intro, sections = [*_intro(overview, fixes), *retrieval.intro(summaries)], list(_suite(overview, fixes))
        scores = [*overview.scores, *retrieval.scores(summaries)]
        page = Page(label, overview.headline, overview.judge, (), intro, scores, sections, fixes)
    return replace(
        page,
        label=label,
        judge=page.judge if info.job == "calibrate" else overview.judge,
        notices=[*overview.notices, *retrieval.notices(summaries), *page.notices],
        cases=overview.ranked,
        details=_details(run, summaries),
        started=info.started,
        command=info.command,
        settings=yaml.safe_dump(info.settings, allow_unicode=True, sort_keys=False) if info.settings else "",
    )


def _intro(overview: Overview, fixes: Sequence[Group]) -> NamedLines:
    if overview.flagged and not fixes:
        return [
            ("Start with", f"{overview.flagged[0].title}. {overview.flagged[0].headline}"),
            ("What to do", "Run harness diagnose on these cases to find out why."),
        ]
    return []


def _suite(overview: Overview, fixes: Sequence[Group]) -> Iterator[Section]:
    if fixes:
        yield Section(
            "causes",
            "Causes, in the order to fix them",
            note=words.FIX_ORDER,
            header=("Cause", "Cases", "Provisional", "Fix worked", "Riskiest case"),
            rows=list(map(_cause_row, fixes)),
            plot=plots.bars([(group.title, len(group.cases)) for group in fixes], "Cases"),
            key=True,
            replaced=True,
        )
    elif kinds := overview.kinds:
        counts = [(label, f"{number:,}") for label, number in kinds]
        yield Section("problems", "Kinds of problem", header=("Problem", "Answers"), rows=counts, key=True)
    yield from retrieval.sections(overview.ranked)
    yield from _quadrant(overview.ranked)
    yield from _culprits(overview.ranked)


def _cause_row(group: Group) -> tuple[str, ...]:
    counts = len(group.cases), sum(case.provisional for case in group.cases), group.worked
    return group.title, *(f"{count:,}" for count in counts), group.cases[0].id


def _culprits(summaries: Sequence[CaseSummary]) -> Iterator[Section]:
    """A case counts once, however many arms ran it."""
    blamed = dict.fromkeys((case.id, culprit) for case in summaries for culprit in case.culprits)
    guilty = Counter(culprit for _, culprit in blamed).most_common()
    if rows := [(name, f"{times:,}", text) for (name, text), times in guilty if times > 1]:
        yield Section("culprits", "Passages most often guilty", header=("Passage", "Cases", "Text"), rows=rows)


def _quadrant(summaries: Sequence[CaseSummary]) -> Iterator[Section]:
    """A cell has no name such as "grounded": an answer that follows an outdated source is supported and on topic."""
    placed = [case for case in summaries if case.faithfulness is not None and case.relevant is not None]

    def cell(supported: bool, relevant: bool) -> plots.Cell:
        cases = [case for case in placed if (case.faithfulness == 1, case.relevant) == (supported, relevant)]
        faulty = f"\n{sum(bool(case.problems) for case in cases):,} with a problem" if cases else ""
        return plots.Cell(len(cases) / len(placed), words.count(len(cases), "answer") + faulty)

    if placed:
        cells = [[cell(supported, relevant) for relevant in (True, False)] for supported in (True, False)]
        note = "An answer that its sources support can still be wrong: a source may be outdated, or a fact left out."
        if left_out := len(summaries) - len(placed):
            note += f" Left out, with no claims or no score: {words.count(left_out, 'answer')}."
        plot = plots.grid(("All claims supported", "Some not supported"), ("On topic", "Off topic"), cells, "")
        yield Section("quadrant", "Relevance by faithfulness", note, plot=plot)


def _matrix(result: CaseResult, summary: CaseSummary) -> Iterator[Section]:
    table = matrix(result, summary)
    if rows := [row for row in table.rows if any(row.rates)]:
        cells = [list(map(_rate_cell, row.rates)) for row in rows]
        labels = [row.variant.description for row in rows]
        plot = plots.grid(labels, [problem.text for problem in table.columns], cells, "Answers with the fault")
        yield Section("claim-by-variant", "How often each fault came back", plot=plot)


def _rate_cell(rate: Rate | None) -> plots.Cell:
    return plots.Cell(rate.count / rate.of, f"{rate.count} of {rate.of}") if rate and rate.of else plots.Cell(0, "–")


def _details(run: Run, summaries: Sequence[CaseSummary]) -> NamedLines:
    info = run.info
    models = ", ".join(dict.fromkeys(item.model for item in summaries if item.model))
    judge = " ".join(filter(None, (info.judge.model, info.judge.revision)))
    details = {
        "Generator": models and f"{models}: {words.usage(info.generator_usage)}",
        "Judge": f"{judge}: {words.usage(info.judge_usage)}" if info.judge_usage.calls else judge,
        "Run": f"{info.started}, {info.seconds:,.1f} s, harness {info.version}",
    }
    return [(name, value) for name, value in details.items() if value]
