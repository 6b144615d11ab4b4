"""The words by which passages are searched."""

import logging
import re
from collections.abc import Sequence

import Stemmer

from harness.records.passage import Passage

# Scripts written without spaces are indexed by the character.
_UNSPACED = r"\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[^\W_{_UNSPACED}]+|[{_UNSPACED}]")


class Keywords:
    """Turns text into stems, less stop words. One may not be shared between threads."""

    def __init__(self) -> None:
        from bm25s.stopwords import STOPWORDS_EN_PLUS

        self._stop, self._stemmer = frozenset(STOPWORDS_EN_PLUS), Stemmer.Stemmer("english", 100_000)

    def __call__(self, text: str) -> list[str]:
        return list(self._stemmer.stemWords([w for w in _WORD.findall(text.casefold()) if w not in self._stop]))

    def of(self, passage: Passage) -> list[str]:
        return self(f"{passage.title or ''} {passage.text}")


def closest(text: str, passages: Sequence[Passage], most: int) -> list[Passage]:
    """The passages that BM25 puts first for a text. Ties keep their order."""
    import bm25s

    logging.getLogger("bm25s").setLevel(logging.WARNING)  # It sets DEBUG, which floods an app that logs.
    keywords = Keywords()
    wanted, held = keywords(text), [keywords.of(passage) for passage in passages]
    if not wanted or not any(held):
        return list(passages[:most])
    index = bm25s.BM25()
    index.index(held, show_progress=False)
    return [passages[at] for at in (-index.get_scores(wanted)).argsort(kind="stable")[:most]]
