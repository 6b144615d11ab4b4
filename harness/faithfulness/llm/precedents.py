"""Spares sending a whole context again for a claim that has been judged before, in the same or nearly the same words.

The variants of a case share most passages, and its samples most claims.
"""

import re
from collections import OrderedDict, deque
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from harness.faithfulness.claims.words import content_words
from harness.faithfulness.llm.tasks import NON_CLAIMS, Finding, Source, Task, length, sentences_of

_QUESTIONS_KEPT, _FINDINGS_KEPT = 2048, 256
_LEAST_SHARED = 0.6
_LARGEST_EXCERPT = 0.7
_words = lru_cache(maxsize=65_536)(content_words)


class Precedent(NamedTuple):
    """A finding, and the wording that was held against the whole context to get it."""

    task: Task
    finding: Finding
    wording: str


class Precedents:
    """The latest findings on each question."""

    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[str, int], deque[Precedent]] = OrderedDict()

    def add(self, vote: int, precedent: Precedent) -> None:
        # Pieces of a passage share its name, so their quotes do not say what was seen.
        if not any(source.piece for source in precedent.task.sources):
            self._kept.setdefault((precedent.task.query, vote), deque(maxlen=_FINDINGS_KEPT)).appendleft(precedent)
            if len(self._kept) > _QUESTIONS_KEPT:
                self._kept.popitem(last=False)

    def settled(self, task: Task, vote: int) -> Precedent | None:
        """The same words, judged with these passages and more: what was taken away matters only as evidence."""
        for precedent in self._holding(task, vote):
            earlier, finding, _ = precedent
            covered = finding.label in NON_CLAIMS or set(task.sources) <= set(earlier.sources)
            if earlier.text == task.text and covered:
                return precedent
        return None

    def excerpt(self, task: Task, vote: int) -> tuple[Task, Precedent] | None:
        """A smaller task that can confirm a precedent's verdict for this claim, and that precedent.

        It holds the precedent's evidence, each sentence with a word in which the two claims differ, and each
        passage that the precedent did not see.
        """
        if task.kind != "claim":
            return None
        near = (
            p for p in self._holding(task, vote) if p.finding.label not in NON_CLAIMS and _near(p.wording, task.text)
        )
        precedent = min(near, key=lambda p: length(set(task.sources) - set(p.task.sources)), default=None)
        if precedent is None:
            return None
        differing = _words(precedent.wording) ^ _words(task.text)
        seen, quotes = set(precedent.task.sources), precedent.finding.backing + precedent.finding.against
        kept: list[Source] = []
        for source in task.sources:
            if source not in seen:
                kept.append(source)
                continue
            own = [quote for quote in quotes if quote.source == source.name]
            for start, end in sentences_of(source.text):
                if any(start < q.end and q.start < end for q in own) or differing & _words(source.text[start:end]):
                    kept.append(source.cut(start, end))
        worthwhile = length(kept) < _LARGEST_EXCERPT * length(task.sources)
        return (task._replace(sources=tuple(kept)), precedent) if worthwhile else None

    def _holding(self, task: Task, vote: int) -> Iterator[Precedent]:
        """The precedents whose decisive evidence the task has, without their quotes from other passages."""
        if any(source.piece for source in task.sources):
            return
        names = {source.name for source in task.sources}
        for earlier, finding, wording in self._kept.get((task.query, vote), ()):
            if (earlier.kind, earlier.about) != (task.kind, task.about) or finding.label == "ambiguous":
                continue
            decisive = {"supported": finding.backing, "contradicted": finding.against}.get(finding.label, ())
            if all(quote.source in names for quote in decisive):
                backing, against = (tuple(q for q in side if q.source in names) for side in finding[2:])
                yield Precedent(earlier, finding._replace(backing=backing, against=against), wording)


@lru_cache(maxsize=65_536)
def _near(one: str, other: str) -> bool:
    shared, either = _words(one) & _words(other), _words(one) | _words(other)
    same_numbers = set(re.findall(r"\d+", one)) == set(re.findall(r"\d+", other))
    return one == other or (same_numbers and len(shared) > _LEAST_SHARED * len(either))
