"""Gives a claim the subject that its heading, or the sentence before it, names."""

import re

from harness.faithfulness.claims.qualifiers import VERB
from harness.faithfulness.claims.tables import attribute
from harness.faithfulness.claims.words import content_words
from harness.faithfulness.values import values

_SHORT_ITEM, _DEEPEST = 4, 3
_PERSON = re.compile(r"(?:He|She)\b")
# In "It is best to ...", "It may be that ..." and "It takes a day to ...", nothing is referred to.
_THING = re.compile(rf"It(?! (?:is|was|takes|\w+ be) .{{0,200}}\b(?:to|that|whether)\b)(?= (?:also )?{VERB})")
_NAMED_THING = re.compile(rf"The (?:[a-z]+ )?(?:[A-Z][\w-]* ){{1,3}}(?:[a-z]+ )?(?={VERB})")
_ANOTHER_THING = re.compile(r"\b(?:an?|the|one|its) (?!day|week|month|year)")
_LABELLED = re.compile(r"([^\W\d][\w /-]{1,30}): (\S.*)")
_OPENS_WITH_VERB = re.compile(rf"(?=[A-Za-z]+s ){VERB}", re.I)
_HAS_VERB = re.compile(rf"\b{VERB}")


class Outline:
    """The headings in force at a point of an answer, the outermost first."""

    def __init__(self) -> None:
        self._open: dict[int, str] = {}

    @property
    def headings(self) -> tuple[str, ...]:
        """The innermost few."""
        return tuple(self._open.values())[-_DEEPEST:]

    def open(self, level: int, heading: str) -> None:
        """Start a section."""
        self._open[level] = heading

    def close(self, level: int) -> None:
        """End the sections that a line at this level does not belong to."""
        self._open = {depth: heading for depth, heading in self._open.items() if depth < level}


def short(item: str) -> bool:
    """Whether a list item has so few words that it means little without its lead-in."""
    return len(content_words(item)) <= _SHORT_ITEM


def subjectless(item: str) -> bool:
    """Whether a line leaves it to its heading to say what it is about."""
    if labelled := _LABELLED.fullmatch(item):
        return short(labelled[2])
    return short(item) and bool(_THING.match(item) or _OPENS_WITH_VERB.match(item) or not _HAS_VERB.search(item))


def under(heading: str, item: str) -> str:
    """A subjectless line as a sentence about its heading."""
    if labelled := _LABELLED.fullmatch(item):
        return attribute(heading, labelled[1], labelled[2])
    if _OPENS_WITH_VERB.match(item):
        return f"{heading} {item[0].lower()}{item[1:]}"
    return heading + item[2:] if _THING.match(item) else f"{heading}: {item}"


def subject(sentence: str) -> str:
    """The person or the named thing that a sentence opens with, if it names no other."""
    names = [value for value in values(sentence) if value.kind == "name"]
    if len(names) != 1:
        return ""
    if (thing := _NAMED_THING.match(sentence)) and names[0].span[1] < thing.end():
        return "" if _ANOTHER_THING.search(sentence, thing.end()) else thing[0].strip()
    return names[0].text if names[0].span[0] == 0 else ""


def refers(sentence: str) -> bool:
    """Whether it opens with a pronoun that stands for something said before."""
    return bool(_PERSON.match(sentence) or _THING.match(sentence))


def resolved(text: str, antecedent: str) -> str:
    """The text with a person in place of "He" or "She", or a thing in place of "It"."""
    pronoun = (_THING if antecedent.startswith("The ") else _PERSON).match(text)
    return antecedent + text[pronoun.end() :] if antecedent and pronoun else text
