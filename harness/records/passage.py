"""A passage, and the labels under which a model sees passages."""

from collections.abc import Iterable
from typing import Literal

from harness.records.base import Record, Span, optional


class Passage(Record):
    """One retrieved piece of text."""

    id: str
    text: str
    label: str | None = optional("The marker that the model saw. Default: the position, from 1.")
    title: str | None = optional("The title of the source document.")
    document: str | None = optional("Names the source document across its revisions. Default: the title.")
    revision: str | None = optional("The revision of the source document.")
    status: Literal["current", "superseded"] | None = optional("Whether this revision still holds.")
    effective: str | None = optional("The date from which this revision holds, such as 2026-03-01 or 1 March 2026.")
    access: tuple[str, ...] = optional("A reader needs one of these labels. Empty: anyone may read it.", ())
    authority: str | None = optional("Who stands behind the source.")
    span: Span | None = optional("Where the text stands in the source document.")
    rank: int | None = optional("Its place in the retriever's results, from 1.")
    score: float | None = optional("The retriever's score, on the retriever's own scale.")
    template: str | None = optional("Replaces prompt.passage for this passage alone.")


def labelled(passages: Iterable[Passage]) -> tuple[Passage, ...]:
    """Give each passage without a label the next free number, and keep the labels that exist."""
    listed = tuple(passages)
    number = max((int(p.label) for p in listed if p.label and p.label.isdecimal()), default=0)
    result = []
    for passage in listed:
        if passage.label is None:
            number += 1
            passage = passage.model_copy(update={"label": str(number)})
        result.append(passage)
    return tuple(result)


def citation_map(passages: Iterable[Passage]) -> dict[str, str]:
    """Marker to passage id, for a model that cites the labels it saw."""
    return {str(passage.label): passage.id for passage in labelled(passages)}
