"""What two texts share. It orders suspects and describes a culprit; it never decides that one is guilty."""

from functools import lru_cache

from harness.faithfulness.claims.words import content_words
from harness.faithfulness.values import values


@lru_cache(maxsize=8192)
def terms(text: str) -> frozenset[str]:
    """The content words of a text, and its values, which count once more."""
    return frozenset(content_words(text)) | {f"={value.key}" for value in values(text)}


def share(wanted: frozenset[str], text: str) -> float:
    """How many of the wanted terms the text holds, from 0 to 1."""
    return len(wanted & terms(text)) / len(wanted) if wanted else 0.0
