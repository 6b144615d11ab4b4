"""One HTML file that needs nothing else."""

import base64
import hashlib
import zlib
from collections.abc import Iterator, Mapping
from functools import cache, partial
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from harness.diagnosis import causes
from harness.records.result import CaseResult, Run
from harness.report import changes, claims, marks, overview, problems, sources, words
from harness.report.address import address
from harness.report.escape import line, plain
from harness.report.matrix import matrix
from harness.report.pages.page import Page
from harness.report.prose import prose
from harness.report.review import review_data
from harness.report.summary import CaseSummary, certainty, scores

_PLAIN = 25
"""Up to this many cases stand in the page as plain HTML, which reads without JavaScript."""
_STYLES = ("base.css", "case.css", "lists.css", "print.css")
_SCRIPTS = ("page.js", "address.js", "review.js", "case.js", "cases.js", "pairs.js", "print.js", "start.js")

Body = str | bytes
"""A fragment of the page. Bytes are compressed, and unpacked only when needed, so that a large page opens quickly."""


def case_html(result: CaseResult, summary: CaseSummary, run: Run) -> Body:
    """Everything about one case."""
    single = overview.is_single(run)
    link = address if single else partial(address, case=summary.id, of=summary.arm)
    fragment = _environment().get_template("case.html")
    html = fragment.render(
        result=result,
        case=result.case,
        answer=result.answer,
        summary=summary,
        link=link,
        judge=overview.judge(run.info),
        notices=overview.Overview(run, [summary]).notices if single else overview.caveats([summary], run.info),
        shown_claims=claims.shown_claims(result.answer, summary.problems, problems.noticed(result))
        if result.answer
        else [],
        culprits=sources.culprits(result, summary.problems),
        missed=sources.missed(result, summary.problems),
        sources=sources.sources(result, summary.problems, link),
        table=matrix(result, summary),
        review=None if run.info.redacted else review_data(result),
    )
    return _body(html, len(run.cases))


def page_html(page: Page, bodies: Mapping[int, Body]) -> Iterator[str]:
    """The whole file, in pieces. `bodies` holds each case, by position."""
    script = _assets(*_SCRIPTS)
    template = _environment().get_template("page.html")
    return template.generate(
        page=page,
        bodies=bodies,
        identity=identity(page),
        style=_assets(*_STYLES),
        script=script,
        script_hash=_base64(hashlib.sha256(script.encode()).digest()),
    )


def notebook_frame(page: Page, bodies: Mapping[int, Body]) -> str:
    """The page in a frame that cannot reach the notebook, with a script that stores its reviews for it."""
    template = _environment().get_template("notebook.html")
    return template.render(
        html="".join(page_html(page, bodies)), identity=identity(page), script=_assets("notebook.js")
    )


def identity(page: Page) -> str:
    """What a browser keeps a page's reviews under. Building the report again leaves it as it is."""
    answers = sorted((case.position, case.title, case.answer) for case in page.cases)
    return "harness-review-" + hashlib.sha256(ascii((page.started, answers)).encode()).hexdigest()[:16]


def _body(html: str, among: int) -> Body:
    return Markup(html) if among <= _PLAIN else zlib.compress(html.encode(), 4)


def _assets(*names: str) -> Markup:
    return Markup("\n".join((files(__package__) / "assets" / name).read_text("utf-8") for name in names))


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
    environment.globals.update(words=words, claims=claims, marks=marks, problems=problems)
    environment.globals.update(address=address, causes=causes, changes=changes.changes, facets=overview.facets)
    environment.globals.update(certainty=certainty, scores=scores)
    environment.filters.update(base64=_base64, coded=marks.coded, line=line, plain=plain, prose=prose, body=_body)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    environment.globals["parts"] = environment.get_template("parts.html").module
    return environment
