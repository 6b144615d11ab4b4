"""A controlled change to what the model is given."""

from harness.records.base import Record, optional
from harness.records.passage import Passage
from harness.records.prompt import Message, Prompt


class Variant(Record):
    """The whole context of one rerun.

    Built-in kinds: replay, gold, removal, contradiction, distractor, citation_swap, restore,
    no_context, ablation, placebo, reorder, instructions, history, fix.
    """

    id: str
    kind: str
    description: str
    passages: tuple[Passage, ...] = ()
    prompt: Prompt | None = optional("Replaces the prompt.")
    history: tuple[Message, ...] | None = optional("Replaces the earlier turns.")
    answer: str | None = optional("Is checked under `citations`, and no model is called.")
    citations: dict[str, str] | None = optional("Replaces the map from the passages' labels to their ids.")
    fact: str | None = optional("What removal cut, or the current side of a contradiction.")
    rival: str | None = optional("The superseded side of a contradiction.")
