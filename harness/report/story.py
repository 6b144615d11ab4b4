"""One case in a few lines: what was wrong, why, how sure we are and what to do."""

from collections.abc import Sequence

from harness.records.result import CaseResult
from harness.report import marks, words
from harness.report.brief import Brief, certainty
from harness.report.escape import line

_SHOWN = 3


def story(result: CaseResult, summary: Brief) -> list[tuple[str, str]]:
    """Named lines, for Markdown and the terminal. A line with no name goes on from the one above."""
    lead, fix = summary.lead, result.fix
    parts = {
        "Failed": [result.error] if result.error else [],
        "Why": [lead.summary] if lead else [],
        "Question": [line(summary.query, 300)],
        "What was wrong": _few([f"{problem.label}: “{line(problem.text, 200)}”" for problem in summary.problems]),
        "Culprit": _few([f"{name}: “{line(text, 200)}”" for name, text in marks.culprits(result)]),
        "How sure": [summary.certainty, *_few([seen.text for seen in lead.supporting])] if lead else [],
        "Against": _few([seen.text for seen in lead.opposing]) if lead else [],
        "What to do": [lead.next_action] if lead else [],
        "To be sure": [lead.needs] if lead and lead.needs and lead.needs != lead.next_action else [],
        "Fix tried": [f"{words.fix(fix)} {fix.summary}"] if fix else [],
        "Also": _few([f"{words.CAUSES[cause.cause]} ({certainty(cause).lower()})" for cause in result.hypotheses[1:]]),
    }
    return [("" if index else name, text) for name, lines in parts.items() for index, text in enumerate(lines)]


def _few(lines: Sequence[str]) -> Sequence[str]:
    return lines if len(lines) <= _SHOWN + 1 else [*lines[:_SHOWN], f"and {len(lines) - _SHOWN:,} more"]
