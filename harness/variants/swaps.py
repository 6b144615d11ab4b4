"""Plausible other values for what a sentence states."""

import random
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from harness.faithfulness.claims.words import content_words
from harness.faithfulness.values import Value, values
from harness.variants.overlap import terms

_MONTHS = "January February March April May June July August September October November December"
_CYCLES = [
    _MONTHS.split(),
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(),  # noqa: SIM905
    "two three four five six seven eight nine ten eleven twelve".split(),  # noqa: SIM905
]
_PEOPLE = ("Dana Whitlock", "Ravi Castellan", "Noor Lindqvist", "Emil Tarrant")
_PLACES = ("Lisbon", "Toronto", "Nairobi", "Osaka")
_GROUPS = ("temporary contractors", "retired members", "overseas visitors", "new applicants")
_DIGITS = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_YEAR = re.compile(r"\b[12]\d{3}\b")
_BEFORE_PLACE = re.compile(r"\b(?:in|near|across|at|from) (?:the )?$", re.IGNORECASE)
_PLURAL_GROUP = re.compile(r"\b(?:[a-z-]+ )?(?:[a-z]{2,}(?:ers|ees|ents|ants|ors|ists|ians)|staff|people|children)\b")
_NEGATION = re.compile(r" not\b| never\b|(?<=\bcan)not\b|(?<!ca)(?<!wo)n['’]t\b")
_AUXILIARY = re.compile(r"\b(?:is|are|was|were|can|may|must|will|should|does|do|did)\b")


def altered(sentence: str, fact: str, query: str, nearby: Sequence[str], rng: random.Random) -> Iterator[str]:
    """The sentence with one thing changed, the likeliest answer to the query first.

    A value gets another of its type; else a population is swapped; else the sentence is negated.
    `nearby` texts supply names of the same sort.
    """
    asked, stated = terms(query), terms(fact)
    new = [value for value in values(sentence) if f"={value.key}" not in asked and not terms(value.text) <= asked]
    new.sort(key=lambda value: (f"={value.key}" not in stated, _wanted(query) != (value.kind == "name")))
    for value in new[:3]:
        other = _name(value, sentence, query, nearby, rng) if value.kind == "name" else _amount(value, rng)
        if other:
            yield sentence[: value.span[0]] + other + sentence[value.span[1] :]
    for group in _PLURAL_GROUP.finditer(sentence):
        if content_words(group[0]) - asked:
            first, _, rest = group[0].partition(" ")
            lead = f"{first} " if rest and not content_words(first) else ""
            yield sentence[: group.start()] + lead + rng.choice(_GROUPS) + sentence[group.end() :]
            break
    if _NEGATION.search(sentence):
        yield _NEGATION.sub("", sentence, count=1)
    elif _AUXILIARY.search(sentence):
        yield _AUXILIARY.sub(r"\g<0> not", sentence, count=1)
    elif sentence.isascii():
        yield f"It is not true that {sentence}"


def _wanted(query: str) -> bool:
    """Whether the query asks for a name."""
    return bool(re.search(r"\b(?:who|whom|where)\b", query, re.IGNORECASE))


def _amount(value: Value, rng: random.Random) -> str | None:
    for cycle in _CYCLES:
        if word := re.search(rf"\b(?:{'|'.join(cycle)})\b", value.text, re.IGNORECASE):
            other = rng.choice([name for name in cycle if name.lower() != word[0].lower()])
            # No 31 February: a day past the 28th moves too.
            return re.sub(r"\b(?:29|30|31)(?:th|st)?\b", "27", value.text.replace(word[0], other, 1))
    if (year := _YEAR.search(value.text)) and (value.kind == "date" or year[0] == value.text):
        return value.text.replace(year[0], str(int(year[0]) - rng.randint(1, 4)), 1)
    digits = _DIGITS.search(value.text)
    if digits is None:
        return None
    number = Decimal(digits[0].replace(",", ""))
    # Smaller, so that a percentage or an hour stays in range; whole numbers stay plural.
    changed = round(number * Decimal(rng.choice(("0.5", "0.6", "0.75"))), len(digits[0].partition(".")[2]))
    if changed == number or (changed < 2 and "." not in digits[0]):
        changed = number + 2
    return value.text.replace(digits[0], f"{changed:,}" if "," in digits[0] else str(changed), 1)


def _name(value: Value, sentence: str, query: str, nearby: Sequence[str], rng: random.Random) -> str:
    def is_place(name: Value, text: str) -> bool:
        return bool(_BEFORE_PLACE.search(text[max(0, name.span[0] - 12) : name.span[0]]))

    place = is_place(value, sentence) or "where" in query.lower().split()
    used = terms(sentence) | terms(query)
    alike = [
        name.text
        for text in nearby[:20]
        for name in values(text[:2000])
        if name.kind == "name"
        and is_place(name, text) == place
        and len(name.text.split()) == len(value.text.split())
        and terms(name.text).isdisjoint(used)
    ]
    return rng.choice(alike or [name for name in (_PLACES if place else _PEOPLE) if name != value.text])
