"""Decides which column of another tool's table holds each of our fields, and says so when it cannot."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from harness.cases.names import AMBIGUOUS, FIELDS, KNOWN, plain_name
from harness.config.validation import suggest
from harness.records.errors import InputError

_CHECKED_SPELLING = ("query", "context", "answer", "raw_answer", "reference", "required", "gold", "prompt", "review")
_LIKE = {
    "reference": re.compile(r"truth|expect|gold|ideal|correct_|reference|target|(^|_)(gt|ref)(_|$)"),
    "answer": re.compile(r"answer|respon|reply|output|complet|generat|predict|result|assistant|(^|_)(a|bot|ans)(_|$)"),
    "context": re.compile(r"context|chunk|passage|doc|source|retriev|evidence|snippet|knowledge|hits|ctx"),
    "query": re.compile(r"quer|question|prompt|input|ask|request|message|utterance|user|^q$"),
}
_PASSAGE = 80
"""A shorter text under a name such as `source` is more likely a label."""


@lru_cache(maxsize=64)
def choose_columns(
    names: tuple[str, ...], mapped: tuple[tuple[str, str], ...], texts: frozenset[str]
) -> dict[str, str]:
    """Each of our fields to the column that holds it, or to "" if the user says that none does.

    `texts` are the columns that hold more than numbers and ratings. Raises ValueError where the user must choose.
    """
    columns = dict(_mapped(names, mapped))
    for table in (KNOWN, AMBIGUOUS):
        found: dict[str, list[str]] = {}
        for name in names:
            field = table.get(plain_name(name))
            if field and field not in columns and name not in columns.values() and (table is KNOWN or name in texts):
                found.setdefault(field, []).append(name)
        for field, candidates in found.items():
            if len(candidates) == 1 or field == "id":
                columns[field] = min(candidates, key=lambda name: plain_name(name) != "id")
            elif table is KNOWN:
                raise ValueError(
                    f"{' and '.join(candidates)} could each be the {field}. Choose: --column {field}=NAME."
                )
    for name in sorted(texts.intersection(names) - set(columns.values())):
        close = get_close_matches(plain_name(name), KNOWN, n=1, cutoff=0.88)
        if close and KNOWN[close[0]] in _CHECKED_SPELLING and KNOWN[close[0]] not in columns:
            field = KNOWN[close[0]]
            raise ValueError(f"{name}: did you mean {close[0]!r}? Rename it, or add --column {field}={name}.")
    return columns


def _mapped(names: tuple[str, ...], mapped: tuple[tuple[str, str], ...]) -> Iterator[tuple[str, str]]:
    by_plain = {plain_name(name): name for name in names}
    for ours, theirs in mapped:
        if plain_name(ours) not in KNOWN:
            raise InputError(f"--column {ours}={theirs}: a case has no field {ours!r}. {suggest(ours, FIELDS)}")
        nested = any(theirs.startswith((f"{name}.", f"{name}[")) for name in names)
        if theirs and not nested and plain_name(theirs) not in by_plain:
            raise ValueError(f"there is no column {theirs!r}. {suggest(theirs.partition('.')[0], names)}")
        yield KNOWN[plain_name(ours)], theirs if nested or not theirs else by_plain[plain_name(theirs)]


def looks_like(name: str) -> str | None:
    """The field that a column's name hints at."""
    return next((field for field, words in _LIKE.items() if words.search(plain_name(name))), None)


def check_enough(record: Mapping[str, Any], columns: Mapping[str, str]) -> None:
    """Raise ValueError, with the options that would likely mend it, if the question or the passages were not found."""
    if columns.get("query") and "context" in columns:
        return
    likely = _likely(record, columns)
    # A list of questions needs no context, since a retriever can supply it.
    if columns.get("query") and "context" not in likely and not columns.get("answer"):
        return
    missing = [field for field in ("query", "context") if not columns.get(field)]
    options = " ".join(f"--column {field}={name}" for field, name in (dict.fromkeys(missing, "NAME") | likely).items())
    listed = ", ".join(repr(name[:40]) for name in list(record)[:12]) + (", ..." if len(record) > 12 else "")
    raise ValueError(f"no column for the {' or '.join(missing)} among {listed}. Try: {options}")


def _likely(record: Mapping[str, Any], columns: Mapping[str, str]) -> dict[str, str]:
    """By name, and else by what the values look like."""
    free = {path: value for path, value in _leaves(record, "", 3) if path not in columns.values()}
    likely: dict[str, str] = {}
    for path, value in sorted(free.items(), key=lambda leaf: -len(str(leaf[1]))):
        field = looks_like(path.rpartition(".")[2]) or looks_like(path)
        listed = isinstance(value, list) or value.startswith("[")
        if listed and field != "reference":
            field = "context"
        elif field is None and value.rstrip().endswith("?"):
            field = "query"
        if field and field not in columns and (field != "context" or listed or len(value) >= _PASSAGE):
            likely.setdefault(field, f"'{path}'" if re.search(r"[^\w.-]", path) else path)
    return {field: likely[field] for field in reversed(_LIKE) if field in likely}


def _leaves(record: Mapping[str, Any], within: str, depth: int) -> Iterator[tuple[str, Any]]:
    for name, value in record.items():
        if isinstance(value, dict) and depth:
            yield from _leaves(value, f"{within}{name}.", depth - 1)
        elif isinstance(value, list | str) and " " in str(value[:1] if isinstance(value, list) else value):
            yield f"{within}{name}", value
