"""A suite's cases, grouped by the change that would mend them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from harness.diagnosis.first_fix import first_fix
from harness.records.diagnosis import Hypothesis
from harness.report import words
from harness.report.address import address
from harness.report.summary import CaseSummary

_NAMED = 8
_NOTHING_TO_MEND = ("not_reproduced", "judge_error", "inconclusive")


class Group(NamedTuple):
    """The cases that share a leading cause and, for retrieval, a stage. The riskiest comes first."""

    title: str
    cases: list[CaseSummary]
    leads: list[Hypothesis]

    @property
    def action(self) -> str:
        """The advice that most of its cases share. Advice that not all share says whose it is."""
        text, times = Counter(lead.next_action for lead in self.leads).most_common(1)[0]
        owner = next(case for case, lead in zip(self.cases, self.leads, strict=True) if lead.next_action == text)
        return text if times == len(self.cases) else f"For {owner.title}: {text}"

    @property
    def worked(self) -> int:
        return sum(case.fix_worked for case in self.cases)

    @property
    def trial(self) -> str:
        """How the fixes that were tried did."""
        tried = sum(case.fix is not None for case in self.cases)
        return f"A fix was tried on {words.count(tried, 'case')}, and worked on {self.worked:,}." if tried else ""

    @property
    def failed(self) -> int:
        return sum(case.fix is not None and case.fix.symptom_gone is False for case in self.cases)

    @property
    def link(self) -> str:
        """The list of just these cases."""
        return address(cause=self.title, at="cases")


def fix_lines(ranked: Sequence[Group]) -> list[tuple[str, str]]:
    """The fix to make first and its cases, as named lines for Markdown and the terminal."""
    if not ranked:
        return []
    first = ranked[0]
    names = ", ".join(case.title for case in first.cases[:_NAMED]) + (", …" if len(first.cases) > _NAMED else "")
    return [
        ("Fix first", f"{first.title} ({words.count(len(first.cases), 'case')})."),
        ("What to do", f"{first.action} {first.trial}"),
        ("Its cases", names),
    ]


def groups(summaries: Sequence[CaseSummary]) -> list[Group]:
    """By the cases that a fix may mend, then by those that it did, then by risk. A file's order plays no part."""
    found: dict[str, Group] = {}
    for case in sorted(summaries, key=lambda case: (case.rank, case.title)):
        if case.lead and case.lead.cause != "no_fault":
            group = found.setdefault(case.cause, Group(case.cause, [], []))
            group.cases.append(case)
            group.leads.append(case.lead)
    # Among equals, agree with the change to retrieval that was tried on the suite's right answers.
    tried = first_fix(case.retrieval.remedy for case in summaries if case.retrieval)

    def order(group: Group) -> tuple[bool, int, bool, int]:
        is_tried = any(tried and case.retrieval and case.retrieval.remedy == tried.remedy for case in group.cases)
        return group.leads[0].cause in _NOTHING_TO_MEND, group.failed - len(group.cases), not is_tried, -group.worked

    return sorted(found.values(), key=order)
