"""Tells which language a text is in."""

import re
from functools import cache, lru_cache
from typing import Any

from harness.text.words import words

# Common in English and in no other language, so that English text seldom waits for the identifier to load.
_ENGLISH = re.compile(
    r"\b(?:the|and|with|that|this|from|you|your|it|not|have|must|they|their|which|were|there)\b", re.I
)
_LATIN = re.compile(r"[a-zA-ZÀ-ɏḀ-ỿ]")
_SAMPLE = 2000
_FEWEST_WORDS = 3
_LIKELIER = 300
"""How much likelier than English another language has to be."""


def foreign(text: str) -> bool:
    """Whether the text is clearly not English."""
    return language(text) != "en"


@lru_cache(maxsize=4096)
def language(text: str) -> str:
    """An ISO 639-1 code, `en` in doubt, or `und` for another script. Names and figures belong to no language."""
    text = text[:_SAMPLE]
    letters = sum(map(str.isalpha, text))
    if letters > 1 and len(_LATIN.findall(text)) < 0.6 * letters:
        return "und"
    found = words(text)
    if len(_ENGLISH.findall(text)) >= len(found) / 14:
        return "en"
    if len(re.findall(r"\b[a-zß-ÿā-ž]{2,}\b", text)) < _FEWEST_WORDS - 1 or len(found) < _FEWEST_WORDS:
        return "en"
    odds: dict[str, float] = dict(_identifier().rank(text.encode(errors="replace")))
    return max(odds, key=odds.__getitem__) if odds["en"] * _LIKELIER < max(odds.values()) else "en"


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
