"""Writes the report of a run or a comparison into a folder."""

from collections.abc import Mapping
from html import escape
from pathlib import Path

from harness.records.release import Comparison
from harness.records.result import CaseResult, Run
from harness.report.brief import Brief, brief
from harness.report.html import case_html, pack, page_html
from harness.report.markdown import page_markdown
from harness.report.pages.comparison import comparison_page, records
from harness.report.pages.page import Page
from harness.report.pages.run import run_page, sweep_tables
from harness.report.tables import CsvTables

_PLAIN_CASES = 25
"""Up to this many cases stand in the page as plain HTML, which reads without JavaScript."""


def write_report(run: Run, folder: Path) -> None:
    """Write report.html, report.md, tables/ and plots/. No model is called."""
    briefs, bodies = [], {}
    with CsvTables(folder / "tables") as csv:
        for position, result in enumerate(run.cases):
            briefs.append(summary := brief(result, position))
            bodies[position] = _body(run, result, summary)
            csv.add_case(result, summary)
        if tables := sweep_tables(run):
            for name in ("arms", "variants", "slices", "risks", "causes", "passages"):
                csv.add(f"by-{name.removesuffix('s')}", records(getattr(tables, name)()))
        page = run_page(run, briefs, tables)
        csv.add_page(page)
    _write(page, bodies, page_markdown(page, run), folder)


def write_comparison(comparison: Comparison, folder: Path) -> None:
    """Write the same files for runs side by side."""
    page = comparison_page(comparison)
    with CsvTables(folder / "tables") as csv:
        csv.add_page(page)
    _write(page, {}, page_markdown(page), folder)


def notebook_html(shown: Run | Comparison) -> str:
    """The report in a frame, so that its styles and a notebook's stay apart."""
    if isinstance(shown, Comparison):
        pieces = page_html(comparison_page(shown), {})
    else:
        briefs, bodies = [], {}
        for position, result in enumerate(shown.cases):
            briefs.append(summary := brief(result, position))
            bodies[position] = _body(shown, result, summary)
        pieces = page_html(run_page(shown, briefs, sweep_tables(shown)), bodies)
    return (
        '<iframe title="Report" sandbox="allow-scripts allow-downloads" style="width:100%;height:44rem;border:0" '
        f'srcdoc="{escape("".join(pieces))}"></iframe>'
    )


def _body(run: Run, result: CaseResult, summary: Brief) -> str | bytes:
    fragment = case_html(result, summary, run)
    return fragment if len(run.cases) <= _PLAIN_CASES else pack(fragment)


def _write(page: Page, bodies: Mapping[int, str | bytes], markdown: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for section in page.sections:
        if section.plot:
            (folder / "plots").mkdir(exist_ok=True)
            (folder / "plots" / f"{section.name}.svg").write_bytes(section.plot.svg)
    (folder / "report.md").write_text(markdown, encoding="utf-8")
    with (folder / "report.html").open("w", encoding="utf-8", newline="") as file:
        file.writelines(page_html(page, bodies))
