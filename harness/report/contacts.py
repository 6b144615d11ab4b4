"""Finds email addresses and phone numbers, and tells them from dates, amounts and ids."""

import re
from collections.abc import Container, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise

import phonenumbers

from harness.records.base import Span

_MAIN_REGIONS = ("US", "GB", "FR", "CN", "IN", "BR")
_REGIONS = (*_MAIN_REGIONS, "DE", "IT", "ES", "JP", "MX", "RU", "ID", "NG", "PK", "TR", "KR", "AU", "SG", "DK", "PL")
"""A number with no country code is looked up in these. Between them they hold most others' numbers too."""
_CARD_DIGITS = 13
"""From here on a number is too long for a phone, and may be a card's or an account's, or several numbers."""

_EMAIL = re.compile(
    r"(?<![\w.+%'\\-])[\w.+%'\\-]+(?:[@＠]\n?|%40|&#0?64;| ?[\[(]at[\])] ?)"
    r"(?!v?\d[\w.-]*+(?<!\.[a-z]{2})(?<!\.[a-z]{3})(?<!\.[a-z]{2}\.)(?<!\.[a-z]{3}\.))"  # As in model@20240620.
    r"[\w-]+(?:(?:\.|%2[Ee]|\.\n(?=[a-z])| ?[\[(]dot[\])] ?)[\w-]+)*"
)
_PLAIN = str.maketrans(
    dict.fromkeys([0xA0, *range(0x2000, 0x200E), 0x202F, 0x205F, 0x2060, 0x3000], " ")
    | dict.fromkeys([0xAD, *range(0x2010, 0x2016), 0x2212, 0xFF0D], "-")
    | {0xFF0B: "+", 0xFF08: "(", 0xFF09: ")", 0xB7: ".", 0x2028: "\n"}
)
_DIGITS = re.compile(r"(?:\+ ?|\(\+?)?\d(?:(?:[ .()/-]{0,3}|[ .)-]{0,2}\r?\n[ \t>(]{0,12})\d){6,}")
_DIGIT, _LETTER = re.compile(r"\d"), re.compile("[A-Za-z]")
_CUES = "tel|telephone|phone|fax|mobile|cell|call|ring|dial|whatsapp|sms|hotline"
_CUE = re.compile(rf"(?<![a-z])(?:{_CUES})(?![a-z])\D{{0,24}}\Z", re.IGNORECASE)
_CODE = re.compile(r"(?<![A-Za-z0-9])[A-Za-z0-9]+(?:[-_@][A-Za-z0-9]+|(?<=\d)\.\d+(?=-))*")
_BESIDE_A_PHONE = re.compile(rf"{_CUES}|ext|x\d+$|%[0-9A-F]{{2}}", re.IGNORECASE)
_NUMBERED = re.compile(
    r"(?:#|\b(?:ticket|order|invoice|case|issue|incident|request|ref|reference|id|build|article)s?"
    r"(?: (?:number|no\.?|id))?[ :#/]{1,3})((?:(?:19|20)\d\d(?:\d{4})?-)?\d+)(?![ .-]?\d)",
    re.IGNORECASE,
)
_DATE_OR_AMOUNT = re.compile(
    r"(?<![\d+])(?<!\d[./-])(?:"
    r"(?:19|20)\d\d([-./])\d\d?\1\d\d?|\d\d?([-./])\d\d?\2(?:19|20)\d\d"
    r"|(?<!\d )(?:(?:19|20)\d\d ?[-/] ?(?:19|20)\d\d|\d\.\d+|\d+\.\d\d?)(?! \d)"  # A range of years; a decimal.
    r"|(?<=\d\d:)[0-5]\d\.\d+"  # The seconds of a time.
    r"|(?<=[$€£¥₹])\d{1,3}(?:[ .]?\d{3})*|\d{1,3}(?:[ .]\d{3})+(?= ?[$€£])"
    r")(?![./-]?\d)"
)


def normalised(text: str) -> str:
    """The text, as long as it was, with one kind of space and of dash."""
    return text.translate(_PLAIN)


def find_emails(text: str) -> Iterator[Span]:
    """Every address, also where it is encoded for a URL or a page, or broken over a line."""
    return (found.span() for found in _EMAIL.finditer(text))


def find_phones(text: str, ids: Container[str] = ()) -> Iterator[Span]:
    """Every phone number. One of the `ids` is taken for one only where the words before it say so."""
    text = normalised(text)
    for run in _DIGITS.finditer(bare_numbers(text)) if _DIGITS.search(text) else ():
        announced = _is_announced(text, run.start())
        lines = [found.span() for found in re.compile(".+").finditer(text, *run.span())]
        for start, end in {run.span(), *lines, *((a[0], b[1]) for a, b in pairwise(lines))}:
            number = text[start:end].strip()
            if (announced or number not in ids) and _may_be_phone(number, announced):
                yield start, end


def is_phone(name: str) -> bool:
    """Whether an id is so surely a phone number that it cannot be kept."""
    return name.startswith("+") or (len(digits(name)) >= 10 and _is_number(name, _MAIN_REGIONS, valid=True))


def bare_numbers(text: str) -> str:
    """The text, as long as it was, with the digits of dates, amounts and ids blanked."""

    def code(found: re.Match[str]) -> str:
        is_code = (
            not found[0].isalpha() and _DIGIT.search(found[0]) and _LETTER.search(_BESIDE_A_PHONE.sub("", found[0]))
        )
        return _blank(found) if is_code else found[0]

    def numbered(found: re.Match[str]) -> str:
        return found[0] if _is_announced(text, found.start(1)) else _blank(found)

    return _DATE_OR_AMOUNT.sub(_blank, _NUMBERED.sub(numbered, _CODE.sub(code, text)))


def _blank(found: re.Match[str]) -> str:
    return "_" * len(found[0])


def digits(text: str) -> str:
    """The digits of a text, in any script, as ASCII."""
    return phonenumbers.normalize_digits_only(text)


def _is_announced(text: str, position: int) -> bool:
    return bool(_CUE.search(text, max(0, position - 40), position))


@lru_cache(maxsize=65_536)
def _may_be_phone(number: str, announced: bool) -> bool:
    """One that is set out like a phone number need not be in use, since documents make them up."""
    count, broken = len(digits(number)), "\n" in number
    if count < 7:
        return False
    if count >= _CARD_DIGITS and not broken:
        return True
    if announced or re.search(r"^0|[+(]|\d[ ./-]+\d|-\s", number):
        return _is_number(number, _REGIONS, valid=False)
    # Plain numbers on two lines are more often a column of figures.
    return is_phone(number) if broken else _is_number(number, _REGIONS, valid=True)


def _is_number(text: str, regions: tuple[str, ...], *, valid: bool) -> bool:
    check = phonenumbers.is_valid_number if valid else phonenumbers.is_possible_number
    if not _DIGITS.fullmatch(text):
        return False
    for region, prefix in ((None, "+"), *((region, "") for region in regions)):
        with suppress(phonenumbers.NumberParseException):
            if check(phonenumbers.parse(prefix + digits(text), region)):
                return True
    return False
