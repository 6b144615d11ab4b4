"""Turns the cells of a table row into claims."""

import re

from harness.faithfulness.claims.draft import Draft
from harness.faithfulness.claims.framing import plain, unframed
from harness.faithfulness.claims.sentences import cells
from harness.faithfulness.claims.words import words
from harness.records.base import Span

_TICKS = dict.fromkeys(["yes", *"✅✔✓☑🟢"], "has") | dict.fromkeys(["no", *"❌✖✗✘✕🔴"], "does not have")
_FEATURES = ("", "feature", "features", "capability", "benefit")
_HAVING = re.compile(r"^(?:has|includes|offers|supports|allows) | included\b|\?", re.I)


def row_claims(text: str, row: Span, header: list[str]) -> list[Draft]:
    """One claim a cell, with the names of its row and column."""
    first, *rest = cells(text, row)
    kind, *columns = map(plain, header)
    label = unframed(text[slice(*first)])
    name, drafts = f"{_common(kind)} {label}".strip(), []
    for column, span in zip([*columns, *[""] * len(rest)], rest, strict=False):
        cell = unframed(text[slice(*span)])
        if column and _tick(cell):
            owner, feature = (column, label) if kind.lower() in _FEATURES else (f"The {label} {_common(kind)}", column)
            drafts.append(Draft(attribute(owner, feature, cell), span, row))
        elif words(cell):
            drafts.append(Draft(attribute(name, column or "value", cell), span, row))
    return drafts or [Draft(name, first, row)]


def attribute(owner: str, name: str, value: str) -> str:
    """A cell, or an item such as "Price: $5" under a heading, as a sentence."""
    if verb := _tick(value):
        return f"{owner} {verb} {_common(_HAVING.sub('', name))}."
    return f"For {owner}, the {_common(name)} is {value.removesuffix('.')}."


def _tick(cell: str) -> str | None:
    # An emoji may end in a selector that only sets its style.
    return _TICKS.get(cell.casefold().rstrip("\ufe0f."))


def _common(name: str) -> str:
    """Without the capitals that only mark it as a heading."""
    return name.lower() if name.istitle() or name == name.capitalize() else name
