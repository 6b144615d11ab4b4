"""The words of a text that carry its meaning."""

import re
from collections.abc import Iterable
from functools import lru_cache

import Stemmer

from harness.records.base import Span

_STOP = """
a about above across additionally after again against all along already also although am among an and another any are
around as at be because been before being below between both but by can cannot could did do does doing done down during
each either else etc even ever every few finally for from further furthermore had has have having he hence her here hers
herself him himself his how however i if in instead into is it its itself just like many may me might more moreover most
much must my myself neither no nor not of off on once one only onto or other others otherwise our ours out over overall
own per rather same shall she should since so some such than that the their theirs them themselves then there therefore
these they this those though through thus to too toward towards under unless until up upon us very via was we well were
what when where whereas whether which while who whom whose why will with within without would yes yet you your yourself
"""
STOP_WORDS = frozenset(_STOP.split())
VERB = (
    r"(?:is|are|was|were|has|have|had|do|does|did|can|cannot|could|may|might|must|shall|should|will|would"
    r"|(?:get|receive|need|take|pay|earn|cost|include|require|come|give|offer|use|work|last|start|ship)s?"
    r"|qualif(?:y|ies)|appl(?:y|ies))\b"
)
"""Matches the commonest verbs."""
A_VERB = re.compile(rf"\b{VERB}")

# Chinese and Japanese put no spaces between words, so each character stands for one.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|\d+(?:\.\d+|,\d{3})*|[^\W\d_\u3040-\u30ff\u3400-\u9fff]+")
_CLITIC = re.compile(r"\b\w+n['’]t\b|['’](?:s|re|ve|ll|d|m)\b")
_NEGATION = re.compile(
    r"\b(?:not(?! only| just)|no(?!\. ?\d)|never|none|nobody|nothing|neither|nor|cannot|without)\b|n['’]t\b", re.I
)


def words(text: str) -> list[str]:
    """Every word and number, in lower case and in order."""
    return _WORD.findall(text.casefold())


def content_words(text: str) -> set[str]:
    """Stems, without stop words."""
    return {_stem(word.replace(",", "")) for word in words(_CLITIC.sub("", text)) if word not in STOP_WORDS}


def negated(text: str) -> bool:
    """Whether the text holds a word of denial."""
    return bool(_NEGATION.search(text))


def has_words(text: str) -> bool:
    """Whether there is a letter or a digit."""
    return any(character.isalnum() for character in text)


def blanked(text: str, spans: Iterable[Span], filler: str = " ") -> str:
    """The text with the spans filled over, so that every offset stays as it is."""
    pieces, position = [], 0
    for start, end in sorted(spans):
        if end > (start := max(start, position)):
            pieces += [text[position:start], filler * (end - start)]
            position = end
    return "".join(pieces) + text[position:]


@lru_cache(maxsize=65_536)
def _stem(word: str) -> str:
    # A stemmer may not be shared between threads, and costs little to make.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


DISCOURSE = content_words(
    "passage article text source author mention state provide given based information according discuss describe "
    "explain suggest note highlight typically generally usually often various include involve use help ensure make "
    "need follow important main specific certain several different addition step way method example"
)
"""Stems with which an answer refers to its sources, hedges or links its parts. No source needs to hold them."""
