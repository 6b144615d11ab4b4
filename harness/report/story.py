"""One case in a few lines: what was wrong, why, how sure we are and what to do."""

from collections.abc import Iterator, Sequence

from harness.diagnosis import causes
from harness.records.result import CaseResult
from harness.report import words
from harness.report.escape import line, plain
from harness.report.problems import MISCITED, MISSING, Problem, noticed
from harness.report.sources import culprits, missed
from harness.report.summary import CaseSummary, certainty

_SHOWN = 3


def story(result: CaseResult, summary: CaseSummary) -> list[tuple[str, str]]:
    """The named lines under the headline, for Markdown and the terminal. One with no name goes on from the last."""
    lead, case = summary.lead, result.case
    parts = {
        "Failed": [result.error] if result.error else [],
        "Question": [line(summary.query, 300)],
        f"{case.feedback_from.capitalize()}'s note": [_quote(case.feedback)] if case.feedback else [],
        **{name: [text] for name, text in _complaint(summary)},
        "Repeats": [f"Faulty in {summary.repeats} answers."] if summary.repeats else [],
        "Also wrong": _few([_named(problem) for problem in summary.problems[1:]]),
        "Why": [f"{summary.finding}.", lead.summary] if lead else [],
        "Lost at": [f"{words.STAGES[lead.stage]}."] if lead and lead.stage else [],
        "Culprit": _few([f"{each.name}: {_quote(each.text)}" for each in culprits(result, summary.problems)]),
        "Missed passage": _few([f"{each.name}: {_quote(each.text, 300)}" for each in missed(result, summary.problems)]),
        "How sure": [summary.certainty, *_few([seen.text for seen in lead.supporting])] if lead else [],
        "Against": _few([seen.text for seen in lead.opposing]) if lead else [],
        "To be surer": [lead.needs] if lead and lead.needs and lead.needs != lead.next_action else [],
        "What to do": [lead.next_action] if lead else [],
        "Fix tried": [words.fix(result.fix)] if result.fix else [],
        "Other causes": _few([f"{causes.title(c.cause)} ({certainty(c).lower()})" for c in result.hypotheses[1:]]),
        "Also noticed": _few([_named(problem) for problem in noticed(result)]),
        "Change to retrieval": [trial.summary] if (trial := result.retrieval and result.retrieval.trial) else [],
        "Terms": [terms] if (terms := words.glossary(result.variants)) else [],
    }
    return [("" if index else name, text) for name, lines in parts.items() for index, text in enumerate(lines)]


def _complaint(summary: CaseSummary) -> Iterator[tuple[str, str]]:
    """The sentences behind the headline's values."""
    if not summary.problems:
        return
    problem = summary.problems[0]
    if problem.label == MISSING:
        yield "Answer", _quote(summary.answer)
    elif problem.said:
        yield "Said", _quote(problem.text)
    if problem.right and problem.should_say:
        yield problem.right_label, _quote(problem.right, 300)
    if problem.label not in (MISSING, MISCITED) and (problem.right or problem.should_say):
        yield "Verdict", problem.label
    if problem.confirmed_by:
        yield "Confirmed by", problem.confirmed_by


def _named(problem: Problem) -> str:
    return f"{problem.label}: {_quote(problem.text)}"


def _quote(text: str, limit: int = 200) -> str:
    return f"“{line(plain(text), limit)}”"


def _few(lines: Sequence[str]) -> Sequence[str]:
    return lines if len(lines) <= _SHOWN + 1 else [*lines[:_SHOWN], f"and {len(lines) - _SHOWN:,} more"]
