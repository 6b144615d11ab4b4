"""Turns the cells of a table row into claims."""

from harness.faithfulness.claims.draft import Draft
from harness.faithfulness.claims.framing import plain, unframed
from harness.faithfulness.claims.sentences import cells
from harness.faithfulness.claims.words import words
from harness.records.base import Span

_TICKS = dict.fromkeys(["yes", *"✅✔✓☑"], "has") | dict.fromkeys(["no", *"❌✖✗✘✕"], "does not have")
_FEATURES = ("", "feature", "features")


def row_claims(text: str, row: Span, header: list[str]) -> list[Draft]:
    """One claim a cell, with the names of its row and column."""
    first, *rest = cells(text, row)
    kind, *columns = (plain(column.lower() if column.istitle() else column) for column in header)
    label = unframed(text[slice(*first)])
    name, drafts = f"{kind} {label}".strip(), []
    for column, span in zip([*columns, *[""] * len(rest)], rest, strict=False):
        cell = unframed(text[slice(*span)])
        # An emoji may end in a selector that only sets its style.
        if (verb := _TICKS.get(cell.casefold().rstrip("\ufe0f."))) and column:
            owner, feature = (column, label) if kind in _FEATURES else (f"{label} {kind}", column)
            drafts.append(Draft(f"The {owner} {verb} {feature}.", span, row))
        elif words(cell):
            drafts.append(Draft(attribute(name, column or "value", cell), span, row))
    return drafts or [Draft(name, first, row)]


def attribute(owner: str, name: str, value: str) -> str:
    """A cell, or an item such as "Price: $5" under a heading, as a sentence."""
    return f"For {owner}, the {name} is {value.removesuffix('.')}."
