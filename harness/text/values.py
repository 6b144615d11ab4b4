"""Finds the numbers, amounts, dates and names in a text, and compares them by what they mean."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from text_to_num import text2num  # type: ignore[import-untyped]

from harness.records.base import Span
from harness.text.markers import markers
from harness.text.units import CURRENCIES, UNITS, converted
from harness.text.words import STOP_WORDS, blanked, content_words, words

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
    amount: float | None = None
    unit: str = ""
    step: float = 0.0
    """The worth of the last digit that is written: 100,000 for "$4.2 million"."""
    rough: bool = False
    """It follows a word such as "about"."""


_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "lakh": 10**5, "million": 10**6, "crore": 10**7}
_SCALES |= {"billion": 10**9, "trillion": 10**12}
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "bn": 10**9, "b": 10**9, "万": 10**4, "亿": 10**8}
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]

_MONTH = (
    r"(?:January|February|March|April|May|June|July|August|September|October|November|December"
    r"|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)(?:\.(?= \d))?)(?!\w)"
)
_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?(?!\w)"
_YEAR = r"(?: ?,? (?P<year>[12]\d{3})(?!\d))"
_DATES = (
    r"\b(?P<year>\d{4})-(?P<month>0\d|1[0-2])-(?P<day>[0-3]\d)(?!\d)",
    rf"(?<![\w.,])(?P<day>{_DAY}) (?:of )?(?P<month>{_MONTH}){_YEAR}?",
    rf"\b(?P<month>{_MONTH}) (?:the )?(?P<day>{_DAY}){_YEAR}?",
    rf"\b(?!May (?:I|we|you|be|not)\b)(?P<month>{_MONTH})(?! [A-Z]){_YEAR}?",
)
_CLOCK = re.compile(
    r"(?<![\w.:])(?:(\d\d?)(?:(?:[:.](\d\d))? ?([ap])(?:m\b|\.m\b\.?)|:(\d\d)(?::00)?(?![\d:]))|(?:12 )?(noon)\b)", re.I
)
_CODE = re.compile(r"(?<![\w.-])(?:1-)?(?:\(\d{3}\) ?|\d{3}[-.])\d{3}[-.]\d{4}(?!\d)|\b40[13] ?\(?[kKb]\)?s?(?!\w)")
_ONES = "one|two|three|four|five|six|seven|eight|nine"
_SMALL = (
    rf"(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:[- ](?:{_ONES}))?"
    rf"|(?:thir|four|fif|six|seven|eigh|nine)teen|zero|ten|eleven|twelve|{_ONES})\b"
)
_LARGE = r"(?: (?:hundred|thousand|million|billion)\b)"
_ONE_PERIOD = r"(?:(?<=for )|(?<=within )|(?<=after ))an?(?= (?:hour|day|week|month|year)\b(?! and| or))"
_UNIT = "|".join(re.escape(unit) for unit in sorted(UNITS, key=len, reverse=True))
_NUMBER = (
    rf"(?P<spelt>(?:{_SMALL}|a(?={_LARGE})|{_ONE_PERIOD})(?:{_LARGE}{{1,2}}(?:,?(?: and)? {_SMALL})?){{0,5}})"
    rf"|(?P<continental>\d{{1,3}}(?:\.\d{{3}}){{0,6}},\d\d?(?= ?(?:{_UNIT})(?![a-z]))|\d{{1,3}}(?:\.\d{{3}})+(?= ?€))"
    r"|(?P<digits>(?:(?<![^\s(])[-−])?(?:\d{1,3}(?:,\d\d){0,3}(?:[,'’\u202f\u2009]\d{3}){1,6}(?!\d)|\d{1,24})"
    r"(?:\.\d{1,24}){0,3}(?:/\d{1,4}){0,2})(?:(?:e| ?[×x·*] ?10\^)(?P<power>[-−+]?\d\d?)\b)?"
)
_AMOUNT = re.compile(
    rf"(?:(?P<currency>[$€£¥₹]|\b(?:USD|EUR|GBP|CHF|INR|JPY)) ?|(?<![a-z\d_^])(?:v(?=\d))?)(?:{_NUMBER})"
    r"(?:st|nd|rd|th)?(?P<half> and a half| ?½)?"
    rf"(?:[ -](?P<scale>{'|'.join(_SCALES)})s?\b|(?P<short>(?(currency)(?:k|mn?|bn?)|(?-i:[kKM]|bn))\b|[万亿]))?"
    rf"(?:(?: (?!(?:{'|'.join(sorted(STOP_WORDS - {'more'}))}) )"
    rf"(?P<modifier>[a-z]{{3,12}})(?= (?:hour|day|week|month|year)s))??"
    rf"[ \u00a0\u202f-]?(?P<unit>per cent|(?:degrees? |[°º] ?)(?:c|f|celsius|fahrenheit)|{_UNIT})(?![a-z]))?",
    re.I,
)
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_FRACTION = re.compile(
    rf"(?i)\b(?:(?:a|({_ONES}))[ -]|(?<!st )(?<!nd )(?=half))({'|'.join(_PARTS)})s?(?= of (?!\d|the year))"
)
_ROUGHLY = re.compile(
    r"(?:\b(?:about|around|roughly|approx\w*\.?|nearly|almost|some|close to|just \w+er) |[~≈] ?)$", re.I
)
_CAPITAL = r"[A-ZÀ-ÖØ-Þ][^\W_]*(?:[-'’](?!s\b)[^\W_]+)*"
_NAME = re.compile(rf"\b(?!(?i:{'|'.join(sorted(STOP_WORDS - {'us', 'who'}))})\b(?!-)){_CAPITAL}(?: {_CAPITAL})*")
_OPENING = re.compile(r"(?:^|[.!?:\n|•*#-])[\s\"“'(*]*$")


@lru_cache(maxsize=16_384)
def values(text: str) -> list[Value]:
    """In order, and never overlapping. Citation markers hold no values."""
    found: list[Value] = []
    left = blanked(text, [marker.span for marker in markers(text)], "\0")
    for pattern, read in _READERS:
        if new := list(filter(None, map(read, pattern.finditer(left)))):
            left = blanked(left, [value.span for value in new], "\0")
            found += new
    return sorted(found, key=lambda value: value.span)


def states(given: Value, claimed: Value) -> bool:
    """Whether `given` bears out `claimed`: a full date bears out its year, and 10 km bear out 6.2 miles."""
    if claimed.kind == "name" or given.kind == "name":
        mine, theirs = set(claimed.key.split()), set(given.key.split())
        return mine <= theirs or theirs <= mine
    if claimed.kind == given.kind == "date":
        return all(part in ("?", other) for part, other in zip(claimed.key, given.key, strict=True))
    if given.amount is None or claimed.amount is None:
        return given.key == claimed.key
    amount = converted(given.amount, given.unit, claimed.unit)
    return amount is not None and rounds_to(amount, claimed, given.unit)


def rounds_to(amount: float, claimed: Value, unit: str) -> bool:
    """Whether an amount, which came in `unit`, may be written as the claimed one. Only "about" excuses much."""
    error = abs(amount - (claimed.amount or 0)) / (abs(amount) or 1e-12)
    if error < 1e-9 or bool(unit) != bool(claimed.unit):
        return error < 1e-9
    off, step = error * abs(amount), claimed.step
    if claimed.rough or unit != claimed.unit:
        while step and claimed.amount and math.isclose(round(claimed.amount / step) % 10, 0):
            step *= 10
        near = error <= 0.03 and claimed.rough and unit != claimed.unit
        return near or (off <= step / 2 and error <= (0.12 if claimed.rough else 0.02))
    # A version has no unit, and the nines of an uptime are all that it says.
    measured = step > 1 or (unit and not (unit == "%" and amount > 99))
    return bool(measured) and off < step / 2 and error <= 0.01


def differs(given: Value, claimed: Value) -> bool:
    """Whether the two are of one kind and cannot both be right. A vaguer date does not differ."""
    if given.kind == claimed.kind == "date":
        return any("?" not in pair and pair[0] != pair[1] for pair in zip(claimed.key, given.key, strict=True))
    return given.kind == claimed.kind and not states(given, claimed)


def unstated(claimed: Iterable[Value], given: Sequence[Value]) -> list[Value]:
    """The claimed values that none of those given bears out."""
    return [value for value in claimed if not any(states(one, value) for one in given)]


def stems_of(found: Iterable[Value]) -> set[str]:
    """The content words of these values."""
    return content_words(" ".join(value.text for value in found))


def swapped(text: str, old: Sequence[Value], new: Iterable[Value]) -> str:
    """The text with each of its `old` values, in order, replaced."""
    for value, given in reversed(list(zip(old, new, strict=True))):
        text = text[: value.span[0]] + given.text + text[value.span[1] :]
    return text


def _date(match: re.Match[str]) -> Value:
    month = int(match["month"]) if match["month"].isdigit() else _MONTHS.index(match["month"][:3].lower()) + 1
    day = (match.groupdict().get("day") or "??").rstrip("stndrh").zfill(2)
    return Value("date", match[0], match.span(), f"{match['year'] or '????'}-{month:02}-{day}")


def _clock(match: re.Match[str]) -> Value:
    hour = int(match[1]) % 12 + 12 * (match[3].lower() == "p") if match[3] else int(match[1] or 12)
    return Value("quantity", match[0], match.span(), f"{hour}:{match[2] or match[4] or '00'} o'clock")


def _code(match: re.Match[str]) -> Value:
    """Digits that name something and count nothing: a phone number, a 401(k)."""
    return Value("number", match[0], match.span(), "".join(filter(str.isalnum, match[0].lower().rstrip("s")))[-10:])


def _fraction(match: re.Match[str]) -> Value:
    amount = 100 * text2num((match[1] or "one").lower(), "en") / _PARTS[match[2].lower()]
    return Value("percent", match[0], match.span(), f"{amount:.3g} %", "", amount, "%", 5.0, rough=True)


def _amount(match: re.Match[str]) -> Value | None:
    unit = (match["currency"] or match["unit"] or "").lower()
    unit = UNITS.get(re.sub(r"^(?:degrees? |[°º] ?)([cf]).*", r"°\1", unit).replace("per cent", "%"), "")
    kind: Kind = "money" if unit in CURRENCIES else "percent" if unit == "%" else "quantity" if unit else "number"
    if re.fullmatch(r"1[5-9]\d\d|20\d\d", match[0]):
        return Value("date", match[0], match.span(), f"{match[0]}-??-??", amount=float(match[0]))
    if (number := _number(match)) is None:
        return Value(kind, match[0], match.span(), f"{match['digits'] or match[0]} {unit}".strip())
    number += Decimal("0.5") if match["half"] else 0
    scale = (_SCALES | _SHORT_SCALES).get((match["scale"] or match["short"] or "").lower(), 1)
    key, step = f"{(number * scale).normalize():f} {unit}".strip(), scale * 10.0 ** int(number.as_tuple().exponent)
    rough = bool(_ROUGHLY.search(match.string, max(0, match.start() - 16), match.start()))
    modifier = (match["modifier"] or "").lower()
    value = Value(kind, match[0], match.span(), key, modifier, float(number * scale), unit, step, rough)
    return None if match[0].lower() == "one" else value


def _number(match: re.Match[str]) -> Decimal | None:
    """None for what only looks like one: 2.4.1, 24/7."""
    try:
        if match["spelt"]:
            return Decimal(text2num(re.sub(r"^an?\b", "one", match["spelt"].lower().replace(",", "")), "en"))
        if match["continental"]:
            return Decimal(match["continental"].replace(".", "").replace(",", "."))
        return Decimal(re.sub(r"[,'’\s]", "", f"{match['digits']}e{match['power'] or 0}").replace("−", "-"))
    except (ValueError, ArithmeticError):
        return None


def _name(match: re.Match[str]) -> Value | None:
    # Any word has a capital at the start of a sentence, so one there is a name only if it stands alone.
    text, plain = match.string, match[0].istitle() and " " not in match[0]
    opens = _OPENING.search(text[max(0, match.start() - 6) : match.start()])
    alone = len(text) < len(match[0]) + 20 and words(text) == words(match[0])
    return Value("name", match[0], match.span(), " ".join(words(match[0]))) if alone or not (plain and opens) else None


_READERS: list[tuple[re.Pattern[str], Callable[[re.Match[str]], Value | None]]] = [
    *((re.compile(pattern), _date) for pattern in _DATES),
    *((_CLOCK, _clock), (_CODE, _code), (_FRACTION, _fraction), (_AMOUNT, _amount), (_NAME, _name)),
]
