"""The small questions that the model is asked, and what it finds."""

import hashlib
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from harness.records.ledger import AsideKind

NON_CLAIMS: dict[str, AsideKind] = {
    "handoff": "handoff",
    "question": "question",
    "refusal": "refusal",
    "advice": "advice",
    "filler": "courtesy",
}
USER = "user"
"""Names the user's own turns as a source."""
LABELS = {
    "claim": ("supported", "contradicted", "ambiguous", "not_found", *NON_CLAIMS),
    "answer": ("yes", "partly", "no"),
    "match": ("same", "other", "undecided", "absent"),
}
"""For each kind of task, the labels it can get. Between parts of a long text, the earlier label wins."""

_OVERLAP = 300


class Source(NamedTuple):
    """A passage, or the piece of it that starts at `offset`. `name` comes from the whole passage's content."""

    name: str
    text: str
    offset: int = 0

    def cut(self, start: int, end: int | None = None) -> "Source":
        return Source(self.name, self.text[start:end], self.offset + start)


class Quote(NamedTuple):
    """A checked span of the source with this name."""

    source: str
    start: int
    end: int


class Task(NamedTuple):
    """One decision about `text`.

    claim: do the sources support it, where it stands `under` these headings and after the sentence `about`?
    answer: does it answer the query? match: does it make the claim `about`?
    """

    kind: Literal["claim", "answer", "match"]
    query: str
    text: str
    about: str = ""
    sources: tuple[Source, ...] = ()
    under: str = ""
    history: tuple[tuple[str, str], ...] = ()
    """The role and text of each earlier turn."""


class Ruling(NamedTuple):
    """The model's decision on one task."""

    label: str
    reason: str = ""
    backing: tuple[Quote, ...] = ()
    against: tuple[Quote, ...] = ()
    wrong: tuple[str, ...] = ()
    """The claim's words that are at fault, if the rest holds."""


@lru_cache(maxsize=4096)
def source(text: str) -> Source:
    """A whole passage. Equal texts are one source, whatever their ids."""
    return Source(hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:20], text)


def length(sources: Iterable[Source]) -> int:
    return sum(len(source.text) for source in sources)


def halves(task: Task) -> tuple[Task, ...]:
    """Two smaller tasks that between them cover this one; none if it cannot be cut."""
    if task.kind != "claim":
        return tuple(task._replace(text=piece.text) for piece in _cut(Source("", task.text)))
    middle = len(task.sources) // 2
    if middle:
        return task._replace(sources=task.sources[:middle]), task._replace(sources=task.sources[middle:])
    return tuple(task._replace(sources=(piece,)) for whole in task.sources for piece in _cut(whole))


def _cut(whole: Source) -> tuple[Source, ...]:
    """Two pieces that overlap, so that the sentence at the cut is whole in one of them."""
    if len(whole.text) < 3 * _OVERLAP:
        return ()
    start = (len(whole.text) - _OVERLAP) // 2
    return whole.cut(0, start + _OVERLAP), whole.cut(start)
