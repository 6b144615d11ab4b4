"""The units that an amount may have, and conversion between them."""

from functools import cache, lru_cache
from typing import Any


def _table(rows: str) -> dict[str, str]:
    """Maps every spelling in a group to the group's first."""
    return {spelling: group.split()[0] for group in rows.split(",") for spelling in group.split()}


CURRENCIES = _table("$ usd dollar dollars, € eur euro euros, £ gbp, ¥ jpy yen, ₹ inr rupee rupees, chf, cent cents")
# Pint takes almost any short word for a unit ("in", "a", "cats"), so the spellings that prose uses are listed.
UNITS = CURRENCIES | _table(
    """% percent pct, ms millisecond milliseconds, second seconds sec secs, minute minutes min mins,
    hour hours hr hrs h, day days, week weeks, month months, year years yr yrs, mcg µg microgram micrograms,
    mg milligram milligrams, g gram grams, kg kilogram kilograms kilo kilos, tonne tonnes ton tons, lb lbs,
    pound pounds, oz ounce ounces, mm millimetre millimetres millimeter millimeters,
    cm centimetre centimetres centimeter centimeters, m metre metres meter meters,
    km kilometre kilometres kilometer kilometers, inch inches, foot feet ft, yard yards, mile miles mi, acre acres,
    hectare hectares ha, ml millilitre millilitres milliliter milliliters, l litre litres liter liters,
    gallon gallons, pint pints, quart quarts, cup cups, tsp teaspoon teaspoons, tbsp tablespoon tablespoons,
    byte bytes, kb kilobyte kilobytes, mb megabyte megabytes, gb gigabyte gigabytes, tb terabyte terabytes, kib, mib,
    gib, tib, kbps, mbps, gbps, w watt watts, kw kilowatt kilowatts, mw megawatt megawatts, wh, kwh, mwh,
    v volt volts, hz, khz, mhz, ghz, psi, kpa, kcal, kj, mph, km/h kph, m/s, knot knots, °c celsius, °f fahrenheit,
    ° degree degrees"""
)
_CASED = "kB MB GB TB KiB MiB GiB TiB Mbps Gbps W kW MW Wh kWh MWh V Hz kHz MHz GHz kPa kJ °C °F"
_PINT_NAMES = {name.lower(): name for name in _CASED.split()}
# A word that can stand for either of two units.
_ALIKE = ({"°", "°c"}, {"°", "°f"}, {"pound", "£"})


@lru_cache(maxsize=4096)
def converted(amount: float, unit: str, target: str) -> float | None:
    """The amount in the target unit, or None if that measures something else. No unit fits any."""
    if unit == target or not unit or not target or {unit, target} in _ALIKE:
        return amount
    if "cent" in (unit, target) and {unit, target} & {"$", "€"}:
        return amount / 100 if unit == "cent" else amount * 100
    if any(name in CURRENCIES or name in ("%", "°", "o'clock") for name in (unit, target)):
        return None
    quantity, name = _registry().Quantity(amount, _PINT_NAMES.get(unit, unit)), _PINT_NAMES.get(target, target)
    return float(quantity.to(name).magnitude) if quantity.is_compatible_with(name) else None


@cache
def _registry() -> Any:
    import pint  # It takes a third of a second, and most runs convert nothing.

    return pint.UnitRegistry()
