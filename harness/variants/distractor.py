"""The variant that adds passages which are on the topic but do not answer."""

import random

from harness.records.variant import Variant
from harness.variants.kind import HEALTHY, PreparedCase, Rerun, VariantKind, Weakness
from harness.variants.pieces import listed

_UNANSWERED = (
    "Community forum. A member writes: “{}” The thread has no replies yet.",
    "Support ticket. The customer's message reads: “{}” It was passed to another team, and is still open.",
    "Search log. Several visitors typed “{}” into the help centre last month.",
)


def build(case: PreparedCase, rng: random.Random) -> Variant:
    """The context with the distractors at seeded places."""
    passages = list(case.context)
    for passage in case.distractors:
        passages.insert(rng.randint(0, len(passages)), passage)
    description = f"With distractors added ({listed(passage.id for passage in case.distractors)})"
    return Variant(id="distractor", kind="distractor", description=description, passages=tuple(passages))


def check(rerun: Rerun) -> str:
    """The answer is no worse for them."""
    return "distractible" if rerun.worse else HEALTHY


def unanswered_questions(query: str) -> list[str]:
    """Pages that ask the same and do not answer, which is what a retriever really ranks high."""
    return [frame.format(" ".join(query.split())[:400]) for frame in _UNANSWERED]


KIND = VariantKind(
    build,
    check,
    weaknesses={
        "distractible": Weakness(
            "On-topic passages that do not answer the question make the answer worse.",
            "Filter or rerank before packing.",
        )
    },
)
