"""The variant that adds passages which are on the topic but do not answer."""

import heapq
import random
import re
from collections.abc import Sequence

from harness.faithfulness.claims.words import content_words
from harness.records.passage import Passage
from harness.records.variant import Variant
from harness.variants.overlap import share, terms
from harness.variants.pieces import listed

_FRAMES = (
    "Readers often search this site for: {topic}. The search page lists related documents by date.",
    "Index entry: {topic}. Comments on the wording of these pages are collected and read by the editors.",
    "Keywords for the archive: {topic}. Older discussions of the subject have been moved there.",
)


def distractor(context: Sequence[Passage], added: Sequence[Passage], rng: random.Random) -> Variant:
    """The context with the added passages at seeded places."""
    passages = list(context)
    for passage in added:
        passages.insert(rng.randint(0, len(passages)), passage)
    description = f"With distractors added ({listed(passage.id for passage in added)})"
    return Variant(id="distractor", kind="distractor", description=description, passages=tuple(passages))


def on_topic(query: str, passages: Sequence[Passage], most: int) -> list[Passage]:
    """The passages that share most with the query, leaving out those that share under a third of it."""
    wanted = terms(query)
    best = heapq.nlargest(most, passages, key=lambda passage: share(wanted, passage.text))
    return [passage for passage in best if share(wanted, passage.text) >= 1 / 3]


def synthesised(query: str) -> list[str]:
    """Texts that name the query's subject and say nothing of it."""
    topic = ", ".join(word for word in re.findall(r"\w[\w'-]*", query) if content_words(word))[:200]
    return [frame.replace("{topic}", topic) for frame in _FRAMES]
