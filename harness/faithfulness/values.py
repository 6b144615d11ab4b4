"""Finds the numbers, amounts, dates and names in a text, and compares them exactly."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from harness.faithfulness.claims.words import STOP_WORDS, words
from harness.faithfulness.markers import markers
from harness.records.base import Span

Kind = Literal["number", "money", "percent", "quantity", "date", "name"]


@dataclass(frozen=True)
class Value:
    """`key` is the normal form: `1200`, `4.5 $`, `15 %`, `16 week`, `2026-09-01` (`?` for a missing part), `jun li`."""

    kind: Kind
    text: str
    span: Span
    key: str
    modifier: str = ""
    """The word inside a period such as "5 business days"."""


def _table(rows: str) -> dict[str, str]:
    """Maps every spelling in a group to the group's first."""
    return {spelling: group.split()[0] for group in rows.split(",") for spelling in group.split()}


_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_ONES = [*_SMALL.split(), "seventeen", "eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_SPELT = {word: n for n, word in enumerate(_ONES)} | {word: 20 + 10 * n for n, word in enumerate(_TENS)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "bn": 10**9, "b": 10**9}
_CURRENCIES = _table("$ usd dollar dollars, € eur euro euros, £ gbp, ¥ jpy yen, ₹ inr rupee rupees, chf, cent cents")
_UNITS = _CURRENCIES | _table(
    """% percent pct, ms millisecond milliseconds, second seconds sec secs, minute minutes min mins,
    hour hours hr hrs h, day days, week weeks, month months, year years yr yrs, mcg µg microgram micrograms,
    mg milligram milligrams, g gram grams, kg kilogram kilograms kilo kilos, tonne tonnes ton tons,
    lb lbs pound pounds, oz ounce ounces, mm millimetre millimetres millimeter millimeters,
    cm centimetre centimetres centimeter centimeters,
    m metre metres meter meters, km kilometre kilometres kilometer kilometers, inch inches, foot feet ft, mile miles,
    ml millilitre millilitres milliliter milliliters, l litre litres liter liters, gallon gallons, cup cups,
    tsp teaspoon teaspoons, tbsp tablespoon tablespoons, kb kilobyte kilobytes, mb megabyte megabytes,
    gb gigabyte gigabytes, tb terabyte terabytes, w watt watts, kw kilowatt kilowatts, v volt volts, mph, km/h kph,
    °c celsius, °f fahrenheit, ° degree degrees"""
)
_CONVERSIONS = {
    "second": (1000, "ms"), "minute": (60_000, "ms"), "hour": (3_600_000, "ms"), "day": (86_400_000, "ms"),
    "week": (604_800_000, "ms"), "year": (12, "month"), "mg": (1000, "mcg"), "g": (10**6, "mcg"), "kg": (10**9, "mcg"),
    "cm": (10, "mm"), "m": (1000, "mm"), "km": (10**6, "mm"), "l": (1000, "ml"), "foot": (12, "inch"),
    "$": (100, "cent"), "lb": (1, "£"),
}  # fmt: skip
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]

_MONTH = (
    r"(?:January|February|March|April|May|June|July|August|September|October|November|December"
    r"|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)(?:\.(?= \d))?)(?!\w)"
)
_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?(?!\w)"
_YEAR = r"(?: ?,? (?P<year>[12]\d{3})(?!\d))"
_DATES = [
    re.compile(r"\b(?P<year>\d{4})-(?P<month>0\d|1[0-2])-(?P<day>[0-3]\d)(?!\d)"),
    re.compile(rf"(?<![\w.,])(?P<day>{_DAY}) (?:of )?(?P<month>{_MONTH}){_YEAR}?"),
    re.compile(rf"\b(?P<month>{_MONTH}) (?:the )?(?P<day>{_DAY}){_YEAR}?"),
    re.compile(rf"\b(?!May (?:I|we|you|be|not)\b)(?P<month>{_MONTH})(?! [A-Z]){_YEAR}?"),
]
_CLOCK = re.compile(r"(?<![\w.:])(\d\d?)(?:(?:[:.](\d\d))? ?([ap])(?:m\b|\.m\b\.?)|:(\d\d)(?![\d:]))", re.I)
_NUMBER = (
    r"(?:(?<![^\s(])[-−])?(?:\d{1,3}(?:,\d{3}){1,6}(?!\d)|\d{1,24})(?:\.\d{1,24}){0,3}(?:/\d{1,4}){0,2}"
    rf"|(?:(?:{'|'.join(_ONES[1:10])}) hundred (?:and )?)?"
    rf"(?:(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(_ONES[1:10])}))?|{'|'.join(_ONES)})\b"
)
_UNIT = "|".join(re.escape(unit) for unit in sorted(_UNITS, key=len, reverse=True))
_AMOUNT = re.compile(
    rf"(?:(?P<currency>[$€£¥₹]|\b(?:USD|EUR|GBP|CHF)) ?|(?<![a-z\d_]))(?P<number>{_NUMBER})(?:st|nd|rd|th)?"
    rf"(?:[ -](?P<scale>{'|'.join(_SCALES)})\b|(?(currency)(?P<short>k|m|bn|b)\b|(?!)))?"
    rf"(?:(?: (?!(?:{'|'.join(sorted(STOP_WORDS - {'more'}))}) )"
    rf"(?P<modifier>[a-z]{{3,12}})(?= (?:hour|day|week|month|year)s))??"
    rf"[ -]?(?P<unit>per cent|(?:degrees? |[°º] ?)(?:c|f|celsius|fahrenheit)|{_UNIT})(?![a-z]))?",
    re.I,
)
_CAPITAL = r"[A-ZÀ-ÖØ-Þ][^\W_]*(?:[-'’](?!s\b)[^\W_]+)*"
_NAME = re.compile(rf"\b(?!(?i:{'|'.join(sorted(STOP_WORDS - {'us', 'who'}))})\b(?!-)){_CAPITAL}(?: {_CAPITAL})*")
_OPENING = re.compile(r"(?:^|[.!?:\n|•*#-])[\s\"“'(*]*$")


def values(text: str) -> list[Value]:
    """In order, and never overlapping. Citation markers hold no values."""
    found = []
    left = _blank(text, [marker.span for marker in markers(text)])
    for finder in (*(lambda rest, p=pattern: _dates(p, rest) for pattern in _DATES), _clocks, _amounts, _names):
        new = list(finder(left))
        left = _blank(left, [value.span for value in new])
        found += new
    return sorted(found, key=lambda value: value.span)


def states(given: Value, claimed: Value) -> bool:
    """Whether `given` bears out `claimed`: a full date bears out its year, and 14 days bear out 2 weeks."""
    if claimed.kind == "name" or given.kind == "name":
        mine, theirs = set(claimed.key.split()), set(given.key.split())
        return mine <= theirs or theirs <= mine
    if claimed.kind == given.kind == "date":
        return all(part in ("?", other) for part, other in zip(claimed.key, given.key, strict=True))
    (amount, unit), (other, other_unit) = _parts(claimed), _parts(given)
    if unit == other_unit or not unit or not other_unit or {unit, other_unit} in ({"°", "°c"}, {"°", "°f"}):
        return amount == other
    return _converted(amount, unit) == _converted(other, other_unit)


def differs(given: Value, claimed: Value) -> bool:
    """Whether the two are of one kind and cannot both be right. A vaguer date does not differ."""
    if given.kind == claimed.kind == "date":
        return any("?" not in pair and pair[0] != pair[1] for pair in zip(claimed.key, given.key, strict=True))
    return given.kind == claimed.kind and not states(given, claimed)


def swapped(text: str, old: Sequence[Value], new: Sequence[Value]) -> str:
    """The text with each of its `old` values, in order, replaced."""
    for value, given in reversed(list(zip(old, new, strict=True))):
        text = text[: value.span[0]] + given.text + text[value.span[1] :]
    return text


def _parts(value: Value) -> tuple[str, str]:
    amount, _, unit = value.key.removesuffix("-??-??").partition(" ")
    return amount, unit


def _converted(amount: str, unit: str) -> tuple[Decimal | str, str]:
    factor, base = _CONVERSIONS.get(unit, (1, unit))
    return (Decimal(amount) * factor, base) if re.fullmatch(r"-?\d+(\.\d+)?", amount) else (amount, unit)


def _blank(text: str, spans: list[Span]) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = "\0" * (end - start)
    return "".join(characters)


def _dates(pattern: re.Pattern[str], text: str) -> Iterator[Value]:
    for match in pattern.finditer(text):
        month = int(match["month"]) if match["month"].isdigit() else _MONTHS.index(match["month"][:3].lower()) + 1
        day = (match.groupdict().get("day") or "??").rstrip("stndrh").zfill(2)
        yield Value("date", match[0], match.span(), f"{match['year'] or '????'}-{month:02}-{day}")


def _clocks(text: str) -> Iterator[Value]:
    for match in _CLOCK.finditer(text):
        hour = int(match[1]) % 12 + 12 * (match[3].lower() == "p") if match[3] else int(match[1])
        yield Value("quantity", match[0], match.span(), f"{hour}:{match[2] or match[4] or '00'} o'clock")


def _amounts(text: str) -> Iterator[Value]:
    for match in _AMOUNT.finditer(text):
        number, unit = match["number"].casefold(), (match["currency"] or match["unit"] or "").casefold()
        unit = re.sub(r"^(?:degrees? |[°º] ?)([cf]).*", r"°\1", unit).replace("per cent", "%")
        unit = _UNITS.get(unit, unit)
        scale = (_SCALES | _SHORT_SCALES).get((match["scale"] or match["short"] or "").casefold(), 1)
        if number == "one" and not unit and scale == 1:
            continue
        if re.fullmatch(r"1[5-9]\d\d|20\d\d", match[0]):
            yield Value("date", match[0], match.span(), f"{number}-??-??")
            continue
        if number[0].isalpha():
            hundreds, _, rest = number.rpartition(" hundred ")
            number = str(100 * _SPELT.get(hundreds, 0) + sum(_SPELT.get(word, 0) for word in words(rest)))
        number = number.replace(",", "").replace("−", "-")
        if re.fullmatch(r"-?\d+(\.\d+)?", number):
            number = f"{(Decimal(number) * scale).normalize():f}"
        kind: Kind = "money" if unit in _CURRENCIES else "percent" if unit == "%" else "quantity" if unit else "number"
        yield Value(kind, match[0], match.span(), f"{number} {unit}".strip(), (match["modifier"] or "").casefold())


def _names(text: str) -> Iterator[Value]:
    for match in _NAME.finditer(text):
        # Any word has a capital at the start of a sentence, so one there is a name only if it stands alone.
        plain = match[0].istitle() and " " not in match[0]
        opens = _OPENING.search(text[max(0, match.start() - 6) : match.start()])
        alone = len(text) < len(match[0]) + 20 and words(text) == words(match[0])
        if alone or not (plain and opens):
            yield Value("name", match[0], match.span(), " ".join(words(match[0])))
