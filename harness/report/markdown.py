"""Markdown for a ticket. Every value goes through `escape`."""

from collections.abc import Iterator, Sequence

from harness.records.release import Change
from harness.records.result import CaseResult, Run
from harness.report import words
from harness.report.brief import Brief, scores, shown
from harness.report.escape import line, markdown, markdown_block, markdown_table
from harness.report.matrix import matrix
from harness.report.pages.page import Page, Pairs, Section
from harness.report.story import story

_ROWS = 25
_FULL_CASES = 3


def page_markdown(page: Page, run: Run | None = None) -> str:
    """The page, cut to fit a ticket. `run` holds its cases, if it has any."""
    return "\n\n".join(block for block in _page(page, run) if block) + "\n"


def _page(page: Page, run: Run | None) -> Iterator[str]:
    yield f"# {markdown(page.headline)}"
    yield from (f"> **{markdown(title)}.** {markdown(text)}" for title, text in page.notices)
    if run and page.single:
        yield from _case(shown(run.cases[0], run.info), page.cases[0], page.judge)
    else:
        yield _pairs([*page.lede, *page.scores, ("Judge", page.judge)])
    for section in page.sections:
        yield from _section(section)
    if page.changes:
        header = ("Case", "Effect", "Before", "After", "Reason")
        yield from _section(Section("changes", "Claim differences", "", header, list(map(_change, page.changes))))
    if run and page.cases and not page.single:
        rows = [
            (c.title, c.risk or "–", c.finding, c.certainty or "–", words.score(c.faithfulness)) for c in page.cases
        ]
        header = ("Case", "Risk", "Finding", "Certainty", "Faithfulness")
        yield from _section(Section("cases", "Cases, riskiest first", "", header, rows))
        for summary in page.cases[:_FULL_CASES]:
            if summary.problems or summary.failed:
                yield f"## {markdown(summary.title)}: {markdown(summary.headline)}"
                yield _pairs(story(shown(run.cases[summary.position], run.info), summary))
    if page.command:
        yield from ("## This run", _pairs(page.details), markdown_block(page.command))


def _case(result: CaseResult, summary: Brief, judge: str) -> Iterator[str]:
    yield _pairs([("Case", summary.title), *story(result, summary)])
    if answer := result.answer:
        yield from ("## The answer", markdown_block(answer.text))
        claims = [
            (c.text, words.VERDICTS[c.verdict], ", ".join(dict.fromkeys(e.passage for e in c.evidence)), c.reason)
            for c in sorted(answer.claims, key=lambda claim: claim.verdict == "supported")
        ]
        yield from _table("claims", ("Claim", "Verdict", "Evidence", "Reason"), claims)
    yield _pairs([*scores(result), ("Judge", judge)])
    table = matrix(result, summary)
    if table.rows:
        yield from (
            "## Reruns",
            "The same question was asked again with one change. Counts under a fault say how often it came back.",
        )
        header = ("Change", *(line(problem.text, 50) for problem in table.columns), "Health check")
        rows = [
            (
                row.variant.description,
                *(words.rate(rate) if rate else "–" for rate in row.rates),
                f"{words.rate(row.healthy)} {words.healthy(row.variant.kind)}" if row.healthy else "–",
            )
            for row in table.rows
        ]
        yield markdown_table(header, rows)
    lists = {
        "Other weaknesses": [(words.name(f.kind), f"{f.summary} {f.next_action}") for f in result.findings],
        "Ruled out": [(words.CAUSES[item.cause], item.reason) for item in result.ruled_out],
        "Not run": [(words.variant(v.kind), v.reason or v.status) for v in table.not_run],
    }
    for title, pairs in lists.items():
        if pairs:
            yield from (f"## {title}", _pairs(pairs))


def _section(section: Section) -> Iterator[str]:
    yield from (f"## {markdown(section.title)}", markdown(section.note))
    yield from _table(section.name, section.header, section.rows)
    if section.plot:
        yield f"![{markdown(section.title)}](plots/{section.name}.svg)"


def _table(name: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    if rows:
        yield markdown_table(header, ([line(text, 300) for text in row] for row in rows[:_ROWS]))
    if len(rows) > _ROWS:
        yield f"{len(rows) - _ROWS:,} more are in `tables/{name}.csv`."


def _change(change: Change) -> tuple[str, ...]:
    reason = next((side.reason for side in (change.after, change.before) if side), "")
    where = f"{change.case} ({words.variant(change.variant).lower()})"
    return where, f"{change.a} → {change.b}: {change.effect}", *words.sides(change), reason


def _pairs(pairs: Pairs) -> str:
    """A pair with no name goes on from the one above."""
    return "\n".join(
        f"- **{markdown(name.rstrip('.'))}:** {markdown(text)}" if name else f"  - {markdown(text)}"
        for name, text in pairs
    )
