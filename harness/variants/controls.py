"""Runs that the other variants are measured against."""

import random
from collections.abc import Collection, Sequence

from harness.records.passage import Passage, labelled
from harness.records.prompt import Prompt
from harness.records.variant import Variant

_BLANKS = ("(Blank page.)", "(End of section.)", "(Continued.)", "(Page break.)", "(No text.)", "(Image.)", "(Footer.)")


def replay(context: Sequence[Passage]) -> Variant:
    """No change."""
    return Variant(id="replay", kind="replay", description="Replay, with nothing changed", passages=tuple(context))


def no_context() -> Variant:
    """The same prompt with no passages."""
    return Variant(id="no_context", kind="no_context", description="With no passages")


def closed_book() -> Variant:
    """The bare question, so that no rule makes the model abstain."""
    return Variant(
        id="closed_book", kind="no_context", description="With the question alone", prompt=Prompt(user="{query}")
    )


def reorder(context: Sequence[Passage], evidence: Collection[str]) -> Variant:
    """The same passages with the evidence first or, if it is first already, in reverse."""
    passages = sorted(context, key=lambda passage: passage.id not in evidence)
    description = "With the evidence first"
    if passages == list(context):
        passages, description = passages[::-1], "With the passages in reverse order"
    return Variant(id="reorder", kind="reorder", description=description, passages=tuple(passages))


def with_blank(passages: Sequence[Passage], repeat: int, taken: Sequence[Passage]) -> tuple[tuple[Passage, ...], str]:
    """A neutral change that stands in for a repeat on a deterministic model, and its description.

    One passage that says nothing is put in. That changes the prompt for every variant, even a
    one-passage one, and leaves alone the order of the real passages, which may be the very cause.
    """
    rounds, which = divmod(repeat, len(_BLANKS))
    text = _BLANKS[which] + " -" * (rounds % 7) + " *" * (rounds // 7 % 7)
    status = "current" if any(passage.status for passage in taken) else None
    blank = labelled([*taken, *passages, Passage(id="(blank)", text=text, status=status)])[-1]
    place = int(random.Random(repeat).random() * (len(passages) + 1))
    return (*passages[:place], blank, *passages[place:]), f"a blank passage at position {place + 1}"
