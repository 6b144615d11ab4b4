"""Gives a line the subject that its headings, or the sentence before it, name."""

import re

from harness.text.values import values
from harness.text.words import A_VERB, VERB, content_words

_SHORT_ITEM, _DEEPEST = 4, 3
_PERSON = re.compile(r"(?:He|She)\b")
# In "It is best to ...", "It may be that ..." and "It takes a day to ...", nothing is referred to.
_THING = re.compile(rf"It(?! (?:is|was|takes|\w+ be) .{{0,200}}\b(?:to|that|whether)\b)(?= (?:also )?{VERB})")
_NAMED_THING = re.compile(rf"The (?:[a-z]+ )?(?:[A-Z][\w-]* ){{1,3}}(?:[a-z]+ )?(?={VERB})")
_ANOTHER_THING = re.compile(r"\b(?:an?|the|one|its) (?!day|week|month|year)")
_OPENS_WITH_VERB = re.compile(rf"(?=[A-Za-z]+s ){VERB}", re.I)
_TICKS = dict.fromkeys(["yes", "true", *"✅✔✓☑🟢"], True) | dict.fromkeys(["no", "false", *"❌✖✗✘✕🔴"], False)
_STATE = re.compile(r"(?:is )?((?:in|on) .*|\w+(?:ed|ble|ive)|open|sold out)")
_HAVING = re.compile(r"^(?:has|includes|offers|supports|allows) | included\b|\?", re.I)
FEATURES = ("", "feature", "features", "capability", "benefit")
"""Under one of these, a table's rows are what its columns have."""


class Outline:
    """The headings and lead-ins in force at a point of an answer."""

    def __init__(self) -> None:
        self._open: dict[int, str] = {}

    @property
    def headings(self) -> tuple[str, ...]:
        """The innermost few, the outermost first."""
        return tuple(self._open.values())[-_DEEPEST:]

    def open(self, level: int, heading: str) -> None:
        """Start a section."""
        self._open[level] = heading

    def close(self, level: int) -> None:
        """End the sections that a line at this level does not belong to."""
        self._open = {depth: heading for depth, heading in self._open.items() if depth < level}


def subjectless(line: str) -> bool:
    """Whether a line leaves it to its heading to say what it is about."""
    fragment = len(content_words(line)) <= _SHORT_ITEM and not A_VERB.search(line)
    return fragment or bool(_THING.match(line) or _OPENS_WITH_VERB.match(line))


def under(heading: str, line: str) -> str:
    """A subjectless line as a sentence about its heading."""
    if _OPENS_WITH_VERB.match(line):
        return f"{heading} {line[0].lower()}{line[1:]}"
    return heading + line[2:] if _THING.match(line) else f"{heading}: {line}"


def attribute(owner: str, name: str, value: str) -> str:
    """A field of a record, such as a table's cell, as a sentence."""
    name = name.lower() if name.istitle() or name == name.capitalize() else name
    if (held := tick(value)) is None:
        lead = f"For {owner}, the" if owner else "The"
        return f"In {name}, {owner} is {value}." if name.isdigit() else f"{lead} {name} is {value.removesuffix('.')}."
    if state := _STATE.fullmatch(name):
        return f"{owner or 'It'} is {'' if held else 'not '}{state[1]}."
    return f"{owner or 'It'} {'has' if held else 'does not have'} {_HAVING.sub('', name)}."


def tick(cell: str) -> bool | None:
    """What a tick, a cross, a yes or a no says."""
    # An emoji may end in a selector that only sets its style.
    return _TICKS.get(cell.casefold().strip("\ufe0f.* "))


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
