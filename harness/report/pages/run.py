"""The report of one run, of any job."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import yaml

from harness.records.result import CaseResult, Run
from harness.report import plots, words
from harness.report.brief import Brief
from harness.report.escape import line
from harness.report.matrix import matrix
from harness.report.overview import Overview, is_single
from harness.report.pages.calibration import calibration_page
from harness.report.pages.comparison import comparison_page
from harness.report.pages.page import Page, Pairs, Section

if TYPE_CHECKING:
    from harness.release.metrics import Tables


def sweep_tables(run: Run) -> "Tables | None":
    """The pandas tables of a sweep. No other report waits for pandas to load."""
    if run.info.job != "sweep" or not run.cases:
        return None
    from harness.release.metrics import tables

    return tables(run)


def run_page(run: Run, briefs: Sequence[Brief], tables: "Tables | None") -> Page:
    """The page of a run, from the briefs of its cases and what `sweep_tables` gave."""
    info, overview = run.info, Overview(run, briefs)
    label = words.JOBS[info.job]
    if info.job == "calibrate" and info.calibration:
        page = calibration_page(info.calibration)
    elif tables and len(info.arms) > 1:
        from harness.release.compare import compare_arms

        page = comparison_page(compare_arms(run, tables), tables)
        page = replace(page, sections=[*page.sections, *(replace(s, key=False) for s in _suite(overview))])
    elif is_single(run):
        sections = list(_matrix(run.cases[0], briefs[0]))
        page = Page(label, briefs[0].headline, overview.judge, sections=sections, single=True)
    else:
        sections = list(_suite(overview))
        page = Page(label, overview.headline, overview.judge, (), _lede(overview), overview.scores, sections)
    return replace(
        page,
        label=label,
        judge=page.judge if info.job == "calibrate" else overview.judge,
        notices=[*overview.notices, *page.notices],
        cases=overview.ranked,
        details=_details(run, briefs),
        command=info.command,
        settings=yaml.safe_dump(info.settings, allow_unicode=True, sort_keys=False) if info.settings else "",
    )


def _lede(overview: Overview) -> Pairs:
    lede, causes = [], overview.causes
    if causes and causes[0].cases > max((share.cases for share in causes[1:]), default=1):
        lede.append(("Most common cause", f"{causes[0].title} ({words.count(causes[0].cases, 'case')})."))
    if overview.flagged:
        first = overview.flagged[0]
        problem = first.problems[0]
        lede.append(("Start with", f"{first.title}. {problem.label}: “{line(problem.text, 200)}”"))
        if first.lead:
            lede.append(("Why", f"{first.lead.summary} {first.certainty}."))
        action = first.lead.next_action if first.lead else "Run harness diagnose on these cases to find out why."
        lede.append(("What to do", action))
    return lede


def _suite(overview: Overview) -> Iterator[Section]:
    if causes := overview.causes:
        yield Section(
            "causes",
            "Leading causes",
            header=("Cause", "Cases", "Provisional", "Riskiest case"),
            rows=[(share.title, f"{share.cases:,}", f"{share.provisional:,}", share.example.id) for share in causes],
            plot=plots.bars([(share.title, share.cases) for share in causes], "Cases"),
            key=True,
            folded=True,
        )
    elif kinds := overview.kinds:
        counts = [(label, f"{number:,}") for label, number in kinds]
        yield Section("problems", "Kinds of problem", header=("Problem", "Answers"), rows=counts, key=True)
    if placed := Counter(
        (item.faithfulness == 1, item.relevant)
        for item in overview.ranked
        if item.faithfulness is not None and item.relevant is not None
    ):
        yield _quadrant(placed, len(overview.ranked))
    guilty = Counter(culprit for item in overview.ranked for culprit in item.culprits).most_common()
    if rows := [(name, f"{times:,}", text) for (name, text), times in guilty if times > 1]:
        header = ("Passage", "Answers", "Text")
        yield Section("culprits", "Passages most often guilty", header=header, rows=rows, folded=True)


def _quadrant(placed: Counter[tuple[bool, bool]], answers: int) -> Section:
    meanings = {
        (True, True): "Grounded",
        (True, False): "Faithful, but\nmisses the point",
        (False, True): "Convincing,\nbut unfounded",
        (False, False): "Fails both",
    }
    cells = [
        [
            plots.Cell(placed[key] / placed.total(), f"{placed[key]:,}\n{meanings[key]}")
            for key in ((row, True), (row, False))
        ]
        for row in (True, False)
    ]
    left_out = answers - placed.total()
    return Section(
        "quadrant",
        "Relevance by faithfulness",
        note=f"Left out, with no claims or no score: {words.count(left_out, 'answer')}." if left_out else "",
        plot=plots.grid(("All claims supported", "Some not supported"), ("On topic", "Off topic"), cells, "Answers"),
    )


def _matrix(result: CaseResult, summary: Brief) -> Iterator[Section]:
    table = matrix(result, summary)
    if rows := [row for row in table.rows if any(row.rates)]:
        cells = [
            [
                plots.Cell(r.count / r.of, f"{r.count} of {r.of}") if r and r.of else plots.Cell(0, "–")
                for r in row.rates
            ]
            for row in rows
        ]
        labels = [row.variant.description for row in rows]
        plot = plots.grid(labels, [problem.text for problem in table.columns], cells, "Answers with the symptom")
        yield Section("claim-by-variant", "Claim-by-variant plot", plot=plot)


def _details(run: Run, briefs: Sequence[Brief]) -> Pairs:
    info = run.info
    models = ", ".join(dict.fromkeys(item.model for item in briefs if item.model))
    details = {
        "Generator": models and f"{models}: {words.usage(info.generator_usage)}",
        "Judge": " ".join(filter(None, (info.judge.model, info.judge.revision)))
        + (f": {words.usage(info.judge_usage)}" if info.judge_usage.calls else ""),
        "Run": f"{info.started}, {info.seconds:,.1f} s, harness {info.version}",
    }
    return [(name, value) for name, value in details.items() if value]
