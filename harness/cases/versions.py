"""Orders the dates and revisions of a document, however they are written."""

import re
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

_RANK = re.compile(r"\d{1,20}|\b[a-z]\b")
_VERSION = re.compile(r"v\d.*|\d{1,7}(?:\.\d+)*")
# Not the digits inside a hash.
_YEAR = re.compile(r"(?<![\da-f])(?:19|20)\d\d(?![\da-f])")
_DAY_AND_MONTH = re.compile(r"(?<![\d.v])\d\d?[./-]\d\d?[./-](?:19|20)\d\d\b")
# What tells a date from a version: a year, 20250315, 15/03/25, 15-Mar-25, "Mar 15, 25", Q1 or 1Q.
_DATED = re.compile(
    rf"{_YEAR.pattern}|^\d{{8}}(?:t|$)|\d/\d\d?/\d|\d[ -]?[a-z]{{3,9}}[ ,-]*\d\d|[a-z] \d\d?, \d\d$|^[qh]\d|^\d[qh]"
)
_LABEL = re.compile(r"^(?:(?:effective|valid|from|since|as of|last|updated|revised|dated|rev|revision|version)\b\W*)+")
_NUMERIC = re.compile(r"(\d\d?)([./ -]) ?(\d\d?)\2 ?(\d{4}|\d\d)\b(.*)")
_PART = r"(?P<part>q[1-4]|[1-4]q|h[12]|[12]h)"
_PART_YEAR = r"(?:fy ?)?(?P<year>(?:19|20)?\d\d)"
_PARTS = re.compile(rf"{_PART}\W*(?:of )?{_PART_YEAR}"), re.compile(rf"{_PART_YEAR}\W*{_PART}")


class _Period(NamedTuple):
    """The days that a date covers, and its timestamp if it has a time."""

    first: date
    last: date
    instant: float | None = None


def order(one: str | None, other: str | None, *, dates: bool) -> int | None:
    """-1, 0 or 1, or None for dates in no clear order. Without `dates`, either may be a version instead.

    A missing value gives 0, as do versions in different schemes, such as "draft" and "v2".
    """
    one, other = (" ".join((text or "").casefold().split()) for text in (one, other))
    if not one or not other or one == other:
        return 0
    either_way = _DAY_AND_MONTH.search(f"{one} {other}")
    if not (dates or either_way) and _VERSION.fullmatch(one) and _VERSION.fullmatch(other):
        return _by_version(one, other)
    ours, theirs = (_readings(text) if dates or _DATED.search(text) else {} for text in (one, other))
    if ours and theirs:
        # One document keeps to one way of writing dates, so 31/01/2025 shows how to read 01/02/2025.
        pairs = [(ours[way], theirs[way]) for way in ours if way in theirs]
        found = {_by_period(*pair) for pair in pairs or zip(ours.values(), theirs.values(), strict=False)}
        return found.pop() if len(found) == 1 else None
    years = [int(year[0]) for text in (one, other) if (year := _YEAR.search(text))]
    if len(years) == 2 and years[0] != years[1]:
        return _sign(years[0] - years[1])
    # Numbers in a date can stand in any order, so they rank it only beside an equal year, or alone.
    if either_way or (dates and len(years) < 2 and len(re.findall(r"\d+", f"{one} {other}")) > 2):
        return None
    return _by_version(one, other) or (None if dates or len(years) == 2 else 0)


def _sign(difference: float) -> int:
    return (difference > 0) - (difference < 0)


def _by_period(one: _Period, other: _Period) -> int | None:
    if one.instant is not None and other.instant is not None:
        return _sign(one.instant - other.instant)
    if (one.first, one.last) == (other.first, other.last):
        return 0
    return (one.first > other.last) - (one.last < other.first) or None


def _by_version(one: str, other: str) -> int:
    (scheme, rank), (other_scheme, other_rank) = _version(one), _version(other)
    return (rank > other_rank) - (rank < other_rank) if scheme == other_scheme else 0


def _version(text: str) -> tuple[list[str], list[int]]:
    text = text.removeprefix("v")
    rank = [int(part) if part.isdecimal() else ord(part) for part in _RANK.findall(text)]
    return re.findall(r"[^\W\d_]+", _RANK.sub(" ", text)), rank


@lru_cache(maxsize=4096)
def _readings(text: str) -> dict[str, _Period]:
    """The date under each order of day, month and year that makes it a valid one."""
    text = _LABEL.sub("", text)
    if numeric := _NUMERIC.fullmatch(text):
        a, separator, b, c, time = numeric.groups()
        ways = {"dmy": (c, b, a), "mdy": (c, a, b)} | ({"ymd": (a, b, c)} if separator == "-" and len(c) == 2 else {})
        found = {way: _period(f"{_year(y)}-{m:0>2}-{d:0>2}{time}") for way, (y, m, d) in ways.items() if int(m) <= 12}
    else:
        found = dict.fromkeys(("dmy", "mdy", "ymd"), _period(text))
    return {way: period for way, period in found.items() if period}


def _year(digits: str) -> int:
    return int(digits) if len(digits) > 2 else datetime.strptime(f"{int(digits):02}", "%y").year


def _period(text: str) -> _Period | None:
    if found := _PARTS[0].fullmatch(text) or _PARTS[1].fullmatch(text):
        year, months = _year(found["year"]), 3 if "q" in found["part"] else 6
        end = int(found["part"].strip("qh")) * months
        return _Period(date(year, end - months + 1, 1), date(year + end // 12, end % 12 + 1, 1) - timedelta(days=1))
    if len(text) > 80 or (text.isdecimal() and not (len(text) in (4, 8) and _YEAR.match(text[:4]))):
        return None
    from dateutil.parser import parse

    try:
        # What the text leaves out comes from the default, so two defaults give both ends of the period.
        first, last = (
            parse(text.upper(), default=default, tzinfos=lambda name, offset: offset or 0)
            for default in (datetime(4, 1, 1), datetime(8, 12, 31, 23))
        )
        instant = first.timestamp() if first == last else None
    except (ValueError, ArithmeticError):
        return None
    if first.year != last.year or (first.month != last.month and first.day == last.day):
        return None
    return _Period(first.date(), last.date(), instant)
