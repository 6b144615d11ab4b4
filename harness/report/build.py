"""Writes the report of a run or a comparison into a folder."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from harness.config.garbage import rare_collection
from harness.records.errors import InputError
from harness.records.release import Comparison
from harness.records.result import Run
from harness.report.html import Body, case_html, notebook_frame, page_html
from harness.report.markdown import page_markdown
from harness.report.pages.comparison import comparison_page
from harness.report.pages.page import Page
from harness.report.pages.run import run_page, sweep_tables
from harness.report.summary import reported, summarise
from harness.report.tables import CsvTables, records


@rare_collection()
def write_report(run: Run, folder: Path) -> None:
    """Write report.html, report.md, tables/ and plots/. No model is called."""
    with _writing(folder) as csv:
        page, bodies = _read(run, csv)
        csv.add_page(page)
        _write(page, bodies, page_markdown(page, run), folder)


def write_comparison(comparison: Comparison, folder: Path) -> None:
    """Write the same files for runs side by side."""
    page = comparison_page(comparison)
    with _writing(folder) as csv:
        csv.add_page(page)
        _write(page, {}, page_markdown(page), folder)


def notebook_html(shown: Run | Comparison) -> str:
    """The report in a frame, so that its styles and a notebook's stay apart."""
    page, bodies = _read(shown) if isinstance(shown, Run) else (comparison_page(shown), {})
    return notebook_frame(page, bodies)


def _read(run: Run, csv: CsvTables | None = None) -> tuple[Page, Mapping[int, Body]]:
    """One pass over the cases, holding one whole result at a time."""
    summaries, bodies = [], {}
    for position, stored in enumerate(run.cases):
        result = reported(stored, run.info)
        summaries.append(summary := summarise(result, position, run.info))
        bodies[position] = case_html(result, summary, run)
        if csv:
            csv.add_case(result, summary)
    tables = sweep_tables(run)
    if csv and tables:
        for name in ("arms", "variants", "slices", "risks", "causes", "passages"):
            csv.add(f"by-{name.removesuffix('s')}", records(getattr(tables, name)()))
    return run_page(run, summaries, tables), bodies


@contextmanager
def _writing(folder: Path) -> Iterator[CsvTables]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with CsvTables(folder / "tables") as csv:
            yield csv
    except OSError as error:
        raise InputError(f"Cannot write {error.filename or folder}: {error.strerror}.") from None


def _write(page: Page, bodies: Mapping[int, Body], markdown: str, folder: Path) -> None:
    for section in page.sections:
        if section.plot:
            (folder / "plots").mkdir(exist_ok=True)
            (folder / "plots" / f"{section.name}.svg").write_bytes(section.plot.svg)
    (folder / "report.md").write_text(markdown, encoding="utf-8")
    with (folder / "report.html").open("w", encoding="utf-8", newline="") as file:
        file.writelines(page_html(page, bodies))
