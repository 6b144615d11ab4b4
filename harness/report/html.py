"""One HTML file that needs nothing else."""

import base64
import hashlib
import zlib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from harness.records.result import CaseResult, Run
from harness.report import brief, changes, marks, matrix, overview, problems, words
from harness.report.escape import line
from harness.report.pages.page import Page
from harness.report.review import review_data


def case_html(result: CaseResult, summary: brief.Brief, run: Run) -> str:
    """Everything about one case, as a fragment."""
    answer = result.answer
    return (
        _environment()
        .get_template("case.html")
        .render(
            result=result,
            answer=answer,
            summary=summary,
            key=f"c{summary.position}",
            judge=words.judge(run.info.judge, run.info.calibration),
            single=overview.is_single(run),
            caveats=overview.caveats([summary], run.info),
            table=matrix.matrix(result, summary),
            sources=marks.sources(result),
            review=review_data(result, answer) if answer and answer.claims and not run.info.redacted else None,
        )
    )


def pack(fragment: str) -> bytes:
    """A fragment that the page unpacks only when its case is opened, so that a large suite opens quickly."""
    return zlib.compress(fragment.encode())


def page_html(page: Page, bodies: Mapping[int, str | bytes]) -> Iterator[str]:
    """The whole file, in pieces. `bodies` holds each case's fragment, plain or packed, by position."""
    assets = files(__package__) / "templates"
    script = (assets / "report.js").read_text("utf-8")
    return (
        _environment()
        .get_template("page.html")
        .generate(
            page=page,
            bodies=bodies,
            style=(assets / "report.css").read_text("utf-8"),
            script=script,
            script_hash=_base64(hashlib.sha256(script.encode()).digest()),
        )
    )


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("harness.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(words=words, brief=brief, problems=problems, marks=marks, matrix=matrix)
    environment.globals.update(changes=changes.changes, facets=overview.facets)
    environment.filters.update(base64=_base64, line=line)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment
