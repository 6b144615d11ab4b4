"""What two texts share. It picks what to test and what to ask the judge; only reruns find a passage guilty."""

import heapq
from collections.abc import Sequence
from functools import lru_cache

from harness.records.passage import Passage
from harness.text.words import content_words

ON_TOPIC = 1 / 3


@lru_cache(maxsize=8192)
def terms(text: str) -> frozenset[str]:
    """The stems of a text's content words."""
    return frozenset(content_words(text))


def coverage(wanted: frozenset[str], text: str) -> float:
    """How many of the wanted terms the text holds, from 0 to 1. It is 0 if none is wanted."""
    return len(wanted & terms(text)) / len(wanted) if wanted else 0.0


def titled(passage: Passage) -> str:
    """A passage's text under its title, which often names its subject."""
    return f"{passage.title}\n{passage.text}" if passage.title else passage.text


def on_topic(query: str, passages: Sequence[Passage], most: int) -> list[Passage]:
    """The passages that share most with the query, leaving out those that share too little."""
    wanted = terms(query)
    best = heapq.nlargest(most, passages, key=lambda passage: coverage(wanted, titled(passage)))
    return [passage for passage in best if coverage(wanted, titled(passage)) >= ON_TOPIC]
