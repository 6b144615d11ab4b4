"""How each claim of an answer is shown, in the answer and in the list beside it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from harness.records.base import Span
from harness.records.ledger import Citation, Claim, Ledger
from harness.report import words
from harness.report.address import Link
from harness.report.marks import Mark, occurrences
from harness.report.problems import MISCITED, Problem, fault
from harness.report.prose import prose


class ShownClaim(NamedTuple):
    """A claim with all that is held against it. `flags` are faults apart from its verdict, and `number` is from 1."""

    number: int
    claim: Claim
    flags: tuple[str, ...]
    miscited: tuple[Citation, ...]
    followed: bool

    @property
    def faulty(self) -> bool:
        return self.style != "supported"

    @property
    def style(self) -> str:
        return "flagged" if self.claim.verdict == "supported" and self.flags else self.claim.verdict

    @property
    def sign(self) -> str:
        return "!" if self.style == "flagged" else words.SIGNS[self.claim.verdict]

    @property
    def label(self) -> str:
        """The verdict, or what spoils a supported claim."""
        return self.flags[0] if self.style == "flagged" else words.VERDICTS[self.claim.verdict]


def shown_claims(answer: Ledger, problems: Sequence[Problem] = (), noticed: Sequence[Problem] = ()) -> list[ShownClaim]:
    """Every claim. A diagnosis may hold against one what the ledger does not, such as a source that is wrong."""
    miscited: dict[int, list[Citation]] = {}
    for citation in answer.citations:
        for index in () if citation.aligned else citation.claims:
            miscited.setdefault(index, []).append(citation)
    followed = {problem.claim for problem in problems if problem.symptom}
    labels = {problem.claim: problem.label for problem in (*noticed, *problems)}
    found = []
    for index, claim in enumerate(answer.claims):
        named = (fault(claim), labels.get(index), MISCITED if index in miscited else None)
        flags = dict.fromkeys(flag for flag in named if flag and flag != words.VERDICTS[claim.verdict])
        found.append(ShownClaim(index + 1, claim, tuple(flags), tuple(miscited.get(index, ())), index in followed))
    return found


def answer_html(answer: Ledger, claims: Sequence[ShownClaim], link: Link | None = None) -> Markup:
    """The answer with these claims marked, a faulty one over a sound one. With `link`, each leads to its evidence."""
    asides = [Mark(aside.span, "aside", words.aside(aside.kind)) for aside in answer.asides]
    return prose(answer.text, [*asides, *_claims(claims, link), *_miscited(answer, link)], _reasoning(answer))


def rerun_html(text: str, answer: Ledger | None, problems: Sequence[Problem]) -> Markup:
    """A rerun's answer with its faulty claims marked, if it has a ledger, and the values that were followed."""
    judged = answer if answer and answer.text == text else None
    marks = list(_claims([claim for claim in shown_claims(judged) if claim.faulty], None)) if judged else []
    for problem in problems:
        marks += (*occurrences(text, problem.said, "wrong"), *occurrences(text, problem.should_say, "right"))
    return prose(text, marks, _reasoning(judged) if judged else ())


def _claims(claims: Sequence[ShownClaim], link: Link | None) -> Iterator[Mark]:
    placed = [(span, claim) for claim in claims if (span := claim.claim.span)]
    for span, claim in sorted(placed, key=lambda item: (item[1].faulty, item[1].followed, item[0][0] - item[0][1])):
        name, target = (f"claim-{claim.number}", link(claim=claim.number)) if link else ("", "")
        yield Mark(span, f"claim {claim.style}", claim.label, name, target, claim.sign)


def _miscited(answer: Ledger, link: Link | None) -> Iterator[Mark]:
    for citation in answer.citations:
        if citation.span and not citation.aligned:
            target = link(claim=citation.claims[0] + 1) if link and citation.claims else ""
            yield Mark(citation.span, "miscited", f"{MISCITED}. {citation.reason}", link=target)


def _reasoning(answer: Ledger) -> list[Span]:
    """Neighbouring spans of reasoning, as one."""
    spans: list[Span] = []
    for start, end in (aside.span for aside in answer.asides if aside.kind == "reasoning"):
        if spans and not answer.text[spans[-1][1] : start].strip():
            start = spans.pop()[0]
        spans.append((start, end))
    return spans
