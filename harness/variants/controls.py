"""The variants that rules ask for to test one idea, and the unchanged run that they are measured against."""

import random
from collections.abc import Collection, Sequence

from harness.records.passage import Passage, labelled
from harness.records.prompt import Message, Prompt
from harness.records.variant import Variant
from harness.variants.pieces import listed, sentence_spans, variant_id, without_spans

_BLANKS = ("(Blank page.)", "(End of section.)", "(Continued.)", "(Page break.)", "(No text.)", "(Image.)", "(Footer.)")
RECORDED = "recorded"


def replay(context: Sequence[Passage]) -> Variant:
    """No change."""
    return Variant(id="replay", kind="replay", description="Asked again with nothing changed", passages=tuple(context))


def recorded(context: Sequence[Passage]) -> Variant:
    """The case's recorded messages, byte for byte."""
    return Variant(id=RECORDED, kind="replay", description="The recorded request, exactly", passages=tuple(context))


def evidence_alone(passages: Sequence[Passage]) -> Variant:
    """Only the passages that hold one fact."""
    ids = [passage.id for passage in passages]
    description = f"With only the right evidence ({listed(ids)})"
    return Variant(id=variant_id("gold", ids), kind="gold", description=description, passages=tuple(passages))


def restore(context: Sequence[Passage], missing: Sequence[Passage], made_up: bool = False) -> Variant:
    """The context plus what it lacks. Unlike gold it removes nothing, so it tells omission from noise."""
    ids = [passage.id for passage in missing]
    return Variant(
        id=variant_id("restore", ids),
        kind="restore",
        description="With the fact added, in a made-up passage" if made_up else f"With {listed(ids)} added",
        passages=(*context, *missing),
    )


def without_sentences(context: Sequence[Passage], history: Sequence[Message], sentences: Collection[str]) -> Variant:
    """The conversation less some of the assistant's sentences.

    An answer with nothing left takes its whole exchange with it: providers want the roles to alternate, and each
    tool result to follow its call.
    """
    kept: list[Message] = []
    for turn in history:
        spans = [span for span in sentence_spans(turn.content) if turn.content[slice(*span)] in sentences]
        if turn.role != "assistant" or not spans:
            kept.append(turn)
        elif any(map(str.isalpha, text := without_spans(turn.content, spans))) or turn.tool_calls:
            kept.append(turn.model_copy(update={"content": text}))
        else:
            del kept[max((place for place, earlier in enumerate(kept) if earlier.role == "user"), default=len(kept)) :]
    return Variant(
        id=variant_id("history", sentences),
        kind="history",
        description="With that cut from the earlier answer",
        passages=tuple(context),
        history=tuple(kept),
    )


def no_context() -> Variant:
    """The same prompt with no passages."""
    return Variant(id="no_context", kind="no_context", description="With no passages")


def closed_book() -> Variant:
    """The bare question, so that no rule makes the model abstain."""
    return Variant(
        id="closed_book", kind="no_context", description="With the question alone", prompt=Prompt(user="{query}")
    )


def reorders(context: Sequence[Passage], evidence: Collection[str]) -> list[Variant]:
    """The same passages with the evidence first, and with it last, where that is a change."""
    orders = {end: sorted(context, key=lambda p: (p.id in evidence) == (end == "last")) for end in ("first", "last")}
    return [
        Variant(id=f"reorder-{end}", kind="reorder", description=f"With the evidence {end}", passages=tuple(passages))
        for end, passages in orders.items()
        if passages != list(context)
    ]


def with_blank(passages: Sequence[Passage], repeat: int, taken: Sequence[Passage]) -> tuple[tuple[Passage, ...], str]:
    """A neutral change that stands in for a repeat on a deterministic model, and its description.

    Words that say nothing are put in. The real passages keep their order, and the first and last keep
    their places, since either may be the very cause.
    """
    rounds, which = divmod(repeat, len(_BLANKS))
    text = _BLANKS[which] + " -" * (rounds % 7) + " *" * (rounds // 7 % 7)
    if len(passages) == 1:
        return (passages[0].model_copy(update={"text": f"{passages[0].text} {text}"}),), f"“{text}” after the passage"
    status = "current" if any(passage.status for passage in taken) else None
    blank = labelled([*taken, *passages, Passage(id="(blank)", text=text, status=status)])[-1]
    place = random.Random(repeat).randrange(1, len(passages)) if passages else 0
    return (*passages[:place], blank, *passages[place:]), f"a passage “{text}” at position {place + 1}"
