"""Markdown for a ticket. Every value goes through `escape`."""

from collections.abc import Iterator, Sequence

from harness.records.result import CaseResult, Run
from harness.report import words
from harness.report.claims import ShownClaim, shown_claims
from harness.report.escape import line, markdown, markdown_block, markdown_table, plain
from harness.report.matrix import matrix
from harness.report.pages.page import NamedLines, Page, Section
from harness.report.problems import noticed
from harness.report.story import story
from harness.report.summary import CaseSummary, reported, scores

_ROWS = 25
_FULL_CASES = 3


def page_markdown(page: Page, run: Run | None = None) -> str:
    """The page, cut to fit a ticket. `run` holds its cases, if it has any."""
    return "\n\n".join(block for block in _page(page, run) if block) + "\n"


def _page(page: Page, run: Run | None) -> Iterator[str]:
    yield f"# {markdown(page.headline)}"
    yield from (f"> **{markdown(title)}.** {markdown(text)}" for title, text in page.notices)
    if run and page.single:
        yield from _case(reported(run.cases[0], run.info), page.cases[0], page.judge)
    else:
        yield _pairs(page.opening)
    for section in page.sections:
        yield from _section(section)
    if run and page.cases and not page.single:
        rows = [(c.title, c.state, c.headline if c.problems else "–", c.cause, c.certainty or "–") for c in page.cases]
        header = ("Case", "State", "What was wrong", "Finding", "Certainty")
        yield from _section(Section("cases", "Cases, riskiest first", "", header, rows))
        for summary in page.cases[:_FULL_CASES]:
            if summary.problems or summary.failed:
                yield f"## {markdown(summary.title)}: {markdown(summary.headline)}"
                yield _pairs(story(reported(run.cases[summary.position], run.info), summary))
    if page.command:
        yield from ("## This run", _pairs(page.details), markdown_block(page.command))


def _case(result: CaseResult, summary: CaseSummary, judge: str) -> Iterator[str]:
    yield _pairs([("Case", summary.title), *story(result, summary)])
    if answer := result.answer:
        yield from ("## The answer", markdown_block(answer.text))
        listed = sorted(
            shown_claims(answer, summary.problems, noticed(result)),
            key=lambda each: (not each.followed, not each.faulty),
        )
        most = max(_ROWS, sum(each.faulty for each in listed))
        yield from _table("claims", ("Claim", "Verdict", "Evidence", "Reason"), list(map(_claim, listed)), most)
    yield _pairs([*scores(result), ("Judge", judge)])
    table = matrix(result, summary)
    if table.rows:
        yield from (
            "## Reruns",
            "The same question was asked again with one change. Counts under a fault say how often it came back.",
        )
        header = ("Change", *(line(plain(problem.text), 50) for problem in table.columns), "Other checks")
        rows = [
            (
                row.variant.description + (f". Filler that we added: {'; '.join(row.filler)}" if row.filler else ""),
                *(words.rate(rate) if rate else "–" for rate in row.rates),
                f"{words.rate(row.healthy)} {words.healthy(row.variant.kind)}" if row.healthy else "–",
            )
            for row in table.rows
        ]
        yield markdown_table(header, rows)
    lists = {
        "Other findings": [(words.name(f.kind), f"{f.summary} {f.next_action}") for f in result.findings],
        "Ruled out": list(map(words.ruled_out, result.ruled_out)),
        "Not run": [(words.variant(v.kind), v.reason or v.status) for v in table.not_run],
    }
    for title, pairs in lists.items():
        if pairs:
            yield from (f"## {title}", _pairs(pairs))


def _claim(shown: ShownClaim) -> tuple[str, ...]:
    claim = shown.claim
    verdict = words.VERDICTS[claim.verdict] + (f", by review ({claim.risk} risk)" if claim.reviewed else "")
    evidence = ", ".join(dict.fromkeys(item.passage for item in claim.evidence))
    return plain(claim.text), ". ".join([verdict, *shown.flags]), evidence, claim.reason


def _section(section: Section) -> Iterator[str]:
    yield from (f"## {markdown(section.title)}", markdown(section.note))
    yield from _table(section.name, section.header, section.rows)
    if section.plot:
        yield f"![{markdown(section.title)}](plots/{section.name}.svg)"


def _table(name: str, header: Sequence[str], rows: Sequence[Sequence[str]], most: int = _ROWS) -> Iterator[str]:
    if rows:
        yield markdown_table(header, ([line(text, 300) for text in row] for row in rows[:most]))
    if len(rows) > most:
        yield f"{len(rows) - most:,} more are in `tables/{name}.csv`."


def _pairs(pairs: NamedLines) -> str:
    """A pair with no name goes on from the one above."""
    lines = []
    for name, text in pairs:
        label = markdown(name) if name.endswith("?") else f"{markdown(name)}:"
        lines.append(f"- **{label}** {markdown(text)}" if name else f"  - {markdown(text)}")
    return "\n".join(lines)
