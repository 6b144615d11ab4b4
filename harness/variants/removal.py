"""The variant that takes the evidence for one fact away."""

from collections.abc import Iterable, Sequence

from harness.records.ledger import Evidence
from harness.records.passage import Passage
from harness.records.variant import Variant
from harness.variants.overlap import share, terms
from harness.variants.pieces import sentences_of, text_of


def removal(passages: Sequence[Passage], fact: str) -> Variant:
    """The variant, once the judge has confirmed that `passages` no longer hold the fact."""
    description = f"With the evidence for “{fact}” removed"
    return Variant(id="removal", kind="removal", description=description, passages=tuple(passages), fact=fact)


def carriers(passages: Sequence[Passage], fact: str, query: str, evidence: Iterable[Evidence]) -> list[Evidence]:
    """The sentences to cut: those under the judge's evidence that state the fact, and near copies of it.

    A judge's evidence may include sentences that only set the scene. They stay if others say what is
    new in the fact, and go in a later round if the fact outlives those.
    """
    everything = terms(fact)
    new = everything - terms(query) or everything
    marked = list(evidence)
    named, telling = [], []
    for passage in passages:
        spans = [piece.span or (0, len(passage.text)) for piece in marked if piece.passage == passage.id]
        for sentence in sentences_of(passage):
            start, end = sentence.span or (0, 0)
            text = text_of(sentence, passage)
            under = any(start < high and low < end for low, high in spans)
            if under:
                named.append(sentence)
            if (under and share(new, text) > 0) or min(share(new, text), share(everything, text)) >= 0.85:
                telling.append(sentence)
    return telling or named
