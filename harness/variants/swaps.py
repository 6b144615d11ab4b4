"""Plausible other values for the phrase on which a fact turns."""

import random
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from harness.variants.overlap import terms
from harness.variants.phrases import Phrase, key_phrases, likeness

_MONTHS = "January February March April May June July August September October November December"
_CYCLES = [
    _MONTHS.split(),
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(),  # noqa: SIM905
    "two three four five six seven eight nine ten eleven twelve".split(),  # noqa: SIM905
]
_PEOPLE = ("Dana Whitlock", "Ravi Castellan", "Noor Lindqvist", "Emil Tarrant")
_PLACES = ("Lisbon", "Toronto", "Nairobi", "Osaka")
_DIGITS = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_YEAR = re.compile(r"\b[12]\d{3}\b")
_NEGATION = re.compile(r" not\b| never\b|(?<=\bcan)not\b|(?<!ca)(?<!wo)n['’]t\b")
_AUXILIARY = re.compile(r"\b(?:is|are|was|were|can|may|must|will|should|does|do|did)\b")
_STEPS = ("0.1", "0.15", "0.2")
"""How far a figure moves. A revision changes an age or a price a little."""
_MOST_NEARBY = 20


def other_values(value: Phrase, query: str, nearby: Sequence[str], rng: random.Random) -> Iterator[str]:
    """Values of the same sort. A name needs a sibling in the `nearby` texts, or a query that says what it names."""
    if value.figure or (value.kind == "code" and _DIGITS.search(value.text)):
        yield from _figures(value, rng)
        return
    names = [phrase for text in nearby[:_MOST_NEARBY] for phrase in key_phrases(text) if phrase.kind == value.kind]
    for name in names:
        new = not terms(name.text) <= terms(value.text) | terms(query) and not value.within(name.text)
        if new and likeness(name, value) == 1:
            yield name.text
    if value.kind == "name" and (asked := re.match(r"\W*(who|where)", query, re.IGNORECASE)):
        yield rng.choice([name for name in (_PEOPLE if asked[1].lower() == "who" else _PLACES) if name != value.text])


def denied(sentence: str) -> str | None:
    """The opposite of an English sentence."""
    if _NEGATION.search(sentence):
        return _NEGATION.sub("", sentence, count=1)
    if _AUXILIARY.search(sentence):
        return _AUXILIARY.sub(r"\g<0> not", sentence, count=1)
    return f"It is not true that {sentence}" if sentence.isascii() else None


def _figures(value: Phrase, rng: random.Random) -> Iterator[str]:
    text = value.text
    for cycle in _CYCLES:
        if word := re.search(rf"\b(?:{'|'.join(cycle)})\b", text, re.IGNORECASE):
            place = [name.lower() for name in cycle].index(word[0].lower())
            for step in rng.sample((1, 2, 3), 3):
                # No 31 February: a day past the 28th moves too.
                other = text.replace(word[0], cycle[place - step if place >= step else place + step], 1)
                yield re.sub(r"\b(?:29|30|31)(?:th|st)?\b", "27", other)
            return
    if (year := _YEAR.search(text)) and value.kind == "date":
        yield from (text.replace(year[0], str(int(year[0]) - step), 1) for step in rng.sample((1, 2, 3), 3))
    elif digits := _DIGITS.search(text):
        number, decimals = Decimal(digits[0].replace(",", "")), len(digits[0].partition(".")[2])
        for share in rng.sample(_STEPS, len(_STEPS)):
            change = max(round(number * Decimal(share), decimals), Decimal(1).scaleb(-decimals))
            # Smaller, so that a percentage or an hour stays in range, unless that would end a plural.
            changed = number - change if number - change >= 2 else number + change
            yield text.replace(digits[0], f"{changed:,}" if "," in digits[0] else str(changed), 1)
