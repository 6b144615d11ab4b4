"""Summaries for a terminal. Every value is wrapped in `Text`, so none is read as markup."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from harness.records.calibration import Calibration
from harness.records.release import Comparison
from harness.records.result import Run
from harness.report import words
from harness.report.escape import line
from harness.report.pages.calibration import calibration_page
from harness.report.pages.comparison import comparison_page
from harness.report.pages.page import NamedLines, Page
from harness.report.pages.run import run_page, sweep_tables
from harness.report.story import story
from harness.report.summary import reported, scores, summarise

_ROWS = 10
_LISTED = 5


def show(subject: Run | Comparison | Calibration, console: Console) -> None:
    """Print a summary that leads with the conclusion."""
    match subject:
        case Run():
            parts = _run(subject)
        case Comparison():
            parts = _page(comparison_page(subject))
        case Calibration():
            parts = _page(calibration_page(subject))
    for part in parts:
        console.print(part)


def _run(run: Run) -> Iterator[RenderableType]:
    summaries = [summarise(reported(result, run.info), position, run.info) for position, result in enumerate(run.cases)]
    page = run_page(run, summaries, sweep_tables(run))
    if page.single:
        result = reported(run.cases[0], run.info)
        measured = ", ".join(f"{name.lower()} {value}" for name, value in scores(result))
        findings = [("" if index else "Also found", found.summary) for index, found in enumerate(result.findings)]
        yield from _headline(page)
        yield _pairs([*story(result, summaries[0]), *findings, ("Scores", measured or "none"), ("Judge", page.judge)])
    else:
        yield from _page(page)
        if run.info.job != "sweep" and (listed := [case for case in page.cases if case.problems][:_LISTED]):
            rows = [(case.title, case.state, case.headline, case.cause) for case in listed]
            yield from _table("Riskiest cases", ("Case", "State", "What was wrong", "Finding"), rows, limit=100)
        if failed := [(case.title, case.error) for case in page.cases if case.failed]:
            yield from _table("Failed", ("Case", "Error"), failed, limit=300, most=_LISTED)
    usage = run.info.generator_usage + run.info.judge_usage
    spent = f"{run.info.seconds:,.1f} s" + (f", {words.usage(usage)}" if usage.calls else "")
    yield Text(f"\n{spent}", "dim")


def _page(page: Page) -> Iterator[RenderableType]:
    yield from _headline(page)
    yield _pairs(page.opening)
    for section in page.sections:
        if section.key:
            yield from _table(section.title, section.header, section.rows)


def _headline(page: Page) -> Iterator[RenderableType]:
    yield Text(line(page.headline), "bold")
    for title, text in page.notices:
        yield Text.assemble((f"{title}. ", "bold"), line(text), style="yellow")
    yield ""


def _pairs(pairs: NamedLines) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="cyan", overflow="fold", max_width=24)
    table.add_column(overflow="fold")
    for name, text in pairs:
        table.add_row(Text(line(name)), Text(line(text, 800)))
    return table


def _table(
    title: str, header: Sequence[str], rows: Sequence[Sequence[str]], limit: int = 120, most: int = _ROWS
) -> Iterator[RenderableType]:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="cyan")
    for name in header:
        table.add_column(Text(line(name)), overflow="fold")
    for row in rows[:most]:
        table.add_row(*(Text(line(value, limit)) for value in row))
    yield from ("", Text(line(title), "bold"), table)
    if len(rows) > most:
        yield Text(f"and {len(rows) - most:,} more", "dim")
