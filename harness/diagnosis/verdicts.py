"""The judge's answers so far. Asking for one that is not there raises `Unasked`, and the caller is run again."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from harness.records.ledger import Claim, Match
from harness.records.passage import Passage

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Verify:
    """Do these passages support the statement?"""

    statement: str
    passages: tuple[Passage, ...]


@dataclass(frozen=True)
class Compare:
    """Does the text make the claim?"""

    claim: str
    text: str


@dataclass(frozen=True)
class Answers:
    """Does the text answer the query?"""

    text: str


JudgeCall = Verify | Compare | Answers


class Unasked(Exception):
    """Put these questions to the judge, and call again."""

    def __init__(self, questions: Iterable[JudgeCall]) -> None:
        self.questions = list(dict.fromkeys(questions))


class Verdicts:
    """What the judge has said of one case."""

    def __init__(self) -> None:
        self.known: dict[JudgeCall, Any] = {}

    def verify(self, statement: str, passages: Sequence[Passage]) -> Claim:
        """One verdict for a statement."""
        if not passages:
            return Claim(text=statement, verdict="not_found")
        claim: Claim = self._get(Verify(statement, tuple(passages)))
        return claim

    def supports(self, statement: str, passages: Sequence[Passage]) -> bool:
        """Whether the passages support a statement."""
        return self.verify(statement, passages).verdict == "supported"

    def match(self, claim: str, text: str) -> Match:
        """Whether a text makes a claim."""
        match: Match = self._get(Compare(claim, text))
        return match

    def answers(self, text: str) -> bool:
        """Whether a text answers the query, rightly or not."""
        return bool(self._get(Answers(text)))

    def _get(self, question: JudgeCall) -> Any:
        if question not in self.known:
            raise Unasked([question])
        return self.known[question]


def each(decide: Callable[[_Item], _Result], items: Iterable[_Item]) -> list[_Result]:
    """Like `map`, but what the items need from the judge is asked in one round."""
    results, questions = [], []
    for item in items:
        try:
            results.append(decide(item))
        except Unasked as unasked:
            questions += unasked.questions
    if questions:
        raise Unasked(questions)
    return results


def both(first: Callable[[], _Item], second: Callable[[], _Result]) -> tuple[_Item, _Result]:
    """Two results, in one round."""
    each(lambda decide: decide(), (first, second))
    return first(), second()


def those(holds: Callable[[_Item], object], items: Sequence[_Item]) -> list[_Item]:
    """Like `filter`, in one round."""
    return [item for item, result in zip(items, each(holds, items), strict=True) if result]
