"""The variants that set two revisions of the evidence against each other."""

from collections.abc import Sequence

from harness.records.passage import Passage, labelled
from harness.records.variant import Variant

_UNKNOWN = dict.fromkeys(("label", "revision", "effective", "span"))


def contradictions(
    context: Sequence[Passage], current: Passage, old_text: str, fact: str, rival: str, shows_status: bool
) -> list[Variant]:
    """The context with a superseded copy of `current` just before it, and just after it."""
    place = next((index for index, passage in enumerate(context) if passage.id == current.id), len(context))
    copy = current.model_copy(update={"id": f"{current.id} (superseded copy)", "text": old_text, **_UNKNOWN})
    old = _marked(labelled([*context, current, copy])[-1], "superseded", shows_status)
    new = _marked(current, "current", shows_status)
    return [
        Variant(
            id=f"contradiction-{order}",
            kind="contradiction",
            description=f"With a superseded, conflicting copy {order} {current.id}",
            passages=(*context[:place], *pair, *context[place + 1 :]),
            fact=fact,
            rival=rival,
        )
        for order, pair in (("before", (old, new)), ("after", (new, old)))
    ]


def _marked(passage: Passage, status: str, shows_status: bool) -> Passage:
    shown = "{status}" in passage.template if passage.template else shows_status
    return passage.model_copy(
        update={"status": status, "text": passage.text if shown else f"({status}) {passage.text}"}
    )
