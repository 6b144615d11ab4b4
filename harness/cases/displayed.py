"""What a workbook's cell shows. Excel stores a typed `02134`, `$12.50` or `16%` as a number with a format."""

import re
from datetime import time
from typing import Any

from harness.cases.rows import as_data

_DIGITS = re.compile(r"(?P<whole>[#0][#0, -]*[#0]|[#0])(?:\.(?P<decimals>0*)#*)?")
_CURRENCY = re.compile(r"\[\$([^\]-]*)[^\]]*\]")
_LAYOUT = re.compile(r"\[[^\]]*\]|[_*].|[\\\"]")


def displayed(cell: Any) -> Any:
    from openpyxl.utils.escape import unescape

    value = cell.value
    if isinstance(value, str):
        return unescape(value).replace("\r\n", "\n").replace("\r", "\n")
    if isinstance(value, time) and not value.second:
        return value.isoformat("minutes")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _formatted(value, cell.number_format)
    return as_data(value)


def _formatted(number: float, number_format: str) -> Any:
    """A figure is padded as it is shown, but only an amount with a unit is rounded, since others may be scores."""
    pattern = _LAYOUT.sub("", _CURRENCY.sub(r"\1", number_format.partition(";")[0]))
    digits = _DIGITS.search(pattern)
    if "%" in pattern:
        return f"{number * 100:.10g}%"
    if digits is None or re.search(r"E[+-]|\?/", pattern):
        return number
    before, after, whole = pattern[: digits.start()], pattern[digits.end() :], digits["whole"]
    decimals = len(digits["decimals"] or "")
    if not (before + after).strip() and round(number, decimals) != number:
        return number
    if "," in whole:
        text = f"{abs(number):,.{decimals}f}"
    else:
        width = whole.count("0") + (decimals + 1 if decimals else 0)
        text = f"{abs(number):0{width}.{decimals}f}"
        # As in the format 000-0000 of a postcode.
        for place in (mark for mark in reversed(range(len(whole))) if whole[mark] in " -"):
            cut = len(text) - (len(whole) - place - 1)
            text = f"{text[:cut]}{whole[place]}{text[cut:]}"
    sign = "-" if number < 0 else ""
    return f"{sign}{before}{text}{after}".strip()
