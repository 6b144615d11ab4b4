"""Gives a claim the subject that its heading, or the sentence before it, names."""

import re

from harness.faithfulness.claims.qualifiers import VERB
from harness.faithfulness.claims.tables import attribute
from harness.faithfulness.claims.words import content_words
from harness.faithfulness.values import values

_SHORT_ITEM = 4
_PERSON = re.compile(r"(?:He|She)\b")
# In "It is best to ...", "It may be that ..." and "It takes a day to ...", nothing is referred to.
_THING = re.compile(rf"(?:It|They)(?! (?:is|was|takes?|\w+ be) .*\b(?:to|that|whether)\b)(?= (?:also )?{VERB})")
_NAMED_THING = re.compile(rf"The (?:[a-z]+ )?(?:[A-Z][\w-]* ){{1,3}}(?:[a-z]+ )?(?={VERB})")
_LABELLED = re.compile(r"([^\W\d][\w /-]{1,30}): (\S.*)")
_OPENS_WITH_VERB = re.compile(rf"(?=[A-Za-z]+s ){VERB}", re.I)
_HAS_VERB = re.compile(rf"\b{VERB}")


def under(heading: str, item: str) -> str | None:
    """An item that names no subject, with its heading. None if it can be read alone."""
    short = len(content_words(item)) <= _SHORT_ITEM
    if heading.endswith(":"):
        return f"{heading} {item}" if short else None
    if content_words(heading) <= content_words(item):
        return None
    if (labelled := _LABELLED.fullmatch(item)) and len(content_words(labelled[2])) <= _SHORT_ITEM:
        return attribute(heading, labelled[1].lower() if labelled[1].istitle() else labelled[1], labelled[2])
    if short and _OPENS_WITH_VERB.match(item):
        return f"{heading} {item[0].lower()}{item[1:]}"
    return f"{heading}: {item}" if short and not _HAS_VERB.search(item) else None


def subject(sentence: str) -> str:
    """The person or the named thing that a sentence opens with, if it names no other."""
    names = [value for value in values(sentence) if value.kind == "name"]
    if len(names) != 1:
        return ""
    if (thing := _NAMED_THING.match(sentence)) and names[0].span[1] < thing.end():
        return thing[0].strip()
    return names[0].text if names[0].span[0] == 0 else ""


def refers(sentence: str) -> bool:
    """Whether it opens with a pronoun that stands for something said before."""
    return bool(_PERSON.match(sentence) or _THING.match(sentence))


def resolved(text: str, antecedent: str) -> str:
    """The text with a person in place of "He" or "She", or a thing in place of "It" or "They"."""
    pronoun = (_THING if antecedent.startswith("The ") else _PERSON).match(text)
    return antecedent + text[pronoun.end() :] if antecedent and pronoun else text
