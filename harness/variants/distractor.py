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
    "Index entry: {0}. Related pages are filed under: {1}. Comments on them are read by the editors.",
    "Readers often search this site for: {1}. Older discussions were moved to the archive on: {0}.",
    "A glossary page is planned for: {0}. Suggested keywords so far: {1}.",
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
    words = [word for word in re.findall(r"\w[\w'-]*", query[:400]) if content_words(word)] or ["this subject"]
    half = (len(words) + 1) // 2
    return [frame.format(" ".join(words[:half]), " ".join(words[half:] or words)) for frame in _FRAMES]
