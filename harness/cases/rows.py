"""A record on its way from a file to a case, and the options that steer it."""

import json
import logging
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from harness.records.base import Record
from harness.records.errors import InputError

_NAMED = 10
WRONG_SHAPE = (AttributeError, LookupError, TypeError, ValueError)
"""What reading another tool's record raises when a part is not as that tool writes it."""


class LoadOptions(Record):
    """How to read a source, and which of its cases to keep."""

    columns: dict[str, str] = {}
    """Our field name to the file's column name, or to nothing if no column holds it."""
    separator: str | None = None
    """Splits a context that was saved as one string."""
    encoding: str | None = None
    ids: tuple[str, ...] = ()
    tags: dict[str, str] = {}
    """A case must have every one of these."""
    question: str | None = None
    """A case's query must hold every one of these words."""


@dataclass(frozen=True)
class Row:
    """One record, and where it stands: "cases.csv, row 7"."""

    place: str
    data: Any
    cells: bool = False
    """It comes from a table, where a list or mapping may have been written as text."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """What the file calls each of our fields, for messages."""

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.place}: {problem}")


def numbered(place: str, noun: str, items: Any) -> list[Row]:
    return [Row(f"{place}, {noun} {number}", item) for number, item in enumerate(items, 1)]


def as_data(value: Any) -> Any:
    """A Python object as JSON-like data: arrays become lists and records become mappings."""
    if isinstance(value, str | int):
        return value
    if isinstance(value, Mapping):
        return {str(key): as_data(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_data(item) for item in value]
    if hasattr(value, "tolist"):
        return as_data(value.tolist())
    if hasattr(value, "isoformat"):
        return None if value != value else str(value.isoformat()).removesuffix("T00:00:00")
    if hasattr(value, "page_content"):
        return as_data({key: getattr(value, key, None) for key in ("id", "page_content", "metadata")})
    if hasattr(value, "get_content"):
        node = getattr(value, "node", value)
        about = {"start_char_idx": getattr(node, "start_char_idx", None), "score": getattr(value, "score", None)}
        return as_data({"id_": node.node_id, "text": node.get_content(), "metadata": node.metadata} | about)
    if hasattr(value, "model_dump"):
        return as_data(value.model_dump())
    return None if isinstance(value, float) and math.isnan(value) else value


def dig(data: Any, *paths: str) -> Any:
    """The first value found at any of the dotted paths, or None."""
    if not isinstance(data, dict):
        return None
    for first, rest in _keys(paths):
        if first in data:
            value = data[first]
            for key in rest:
                value = value.get(key) if isinstance(value, dict) else None
            if value is not None:
                return value
    return None


@lru_cache(maxsize=1024)
def _keys(paths: tuple[str, ...]) -> list[tuple[str, list[str]]]:
    return [(keys[0], keys[1:]) for keys in (path.split(".") for path in paths)]


def decoded(value: Any) -> Any:
    """Exports hold much of their structure as JSON inside strings."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        try:
            return json.loads(value)
        except ValueError:
            pass
    return value


def finite(value: Any) -> float | None:
    """The number, which an export may have written as text, or None for anything else, such as "Infinity"."""
    if value is None or isinstance(value, int):
        return value
    try:
        return number if math.isfinite(number := float(value)) else None
    except (TypeError, ValueError):
        return None


def typed_number(value: Any) -> float | None:
    """A score as people and spreadsheets write it: `0,82`, `82%`, and `(0.02)` or `0.02-` for a negative one."""
    text = normalize("NFKC", str(value)).strip().replace(",", ".").replace("−", "-")
    if negative := re.fullmatch(r"\((.+)\)|(.+)-", text):
        text = f"-{negative[1] or negative[2]}"
    number = finite(text.removesuffix("%"))
    return number / 100 if number and text.endswith("%") else number


def listed(value: Any) -> list[Any]:
    """One value, several or none, as a list."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def report_skipped(skipped: list[str], total: int) -> None:
    """Exports mix RAG calls with others. Those are named; if there is nothing else, that is an error."""
    lines = "\n".join(skipped[:_NAMED])
    if len(skipped) > _NAMED:
        lines += f"\n... and {len(skipped) - _NAMED} more."
    if skipped and len(skipped) == total:
        raise InputError(lines)
    if skipped:
        logging.getLogger("harness").warning("%d of %d records are not cases:\n%s", len(skipped), total, lines)
