"""Cases from files, folders and Python objects."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from harness.cases.files import case_files, read_rows
from harness.cases.importers import ledger
from harness.cases.native import to_case
from harness.cases.passages import Ids
from harness.cases.rows import LoadOptions, Row, as_data, numbered
from harness.cases.sources import imported, unwrapped
from harness.cases.tables import read_frame
from harness.config.garbage import rare_collection
from harness.config.text import MAX_DEPTH
from harness.config.validation import suggest
from harness.records.case import Case
from harness.records.errors import InputError

_FAULTS_SHOWN = 10

_Batch = tuple[str, Sequence[Row]]
"""The rows of one file or object, and the name from which their missing ids are made."""


@rare_collection(objects=100_000_000)  # The rows make no cycles, and are all freed at the end.
def load_cases(source: Any, options: LoadOptions | None = None) -> list[Case]:
    """The cases in a path, mapping, Case or DataFrame, or in a list of those. No bad row is passed over."""
    options = options or LoadOptions()
    try:
        rows = _named_rows(list(_batches(source, options)), options)
    except RecursionError:
        raise InputError(f"The cases are nested deeper than the limit of {MAX_DEPTH} levels.") from None
    except OSError as error:
        raise InputError(f"{str(error.filename)[:200]}: {error.strerror}.") from error
    for name in options.ids:
        if name not in rows:
            raise InputError(f"No case has the id {name!r}. {suggest(name, rows)}")
    wanted = {name: row for name, row in rows.items() if not options.ids or name in options.ids}
    return _asking(_tagged(_validated(wanted, options.separator), options.tags), options.question)


def _validated(rows: Mapping[str, Row], separator: str | None) -> list[Case]:
    """Several faults are named at once, and a fault that every row has only once."""
    cases, faults, kinds = [], [], set()
    for name, row in rows.items():
        try:
            cases.append(to_case(row, name, separator))
        except InputError as error:
            faults.append(str(error))
            kinds.add(str(error).replace(row.place, ""))
            if len(faults) == _FAULTS_SHOWN:
                faults.append("Later rows were not checked.")
                break
    if len(faults) > 1 and len(kinds) == 1 and not cases:
        raise InputError(f"{faults[0]}\nThe rows after it have the same fault.")
    if faults:
        raise InputError("\n".join(faults))
    return cases


def _batches(source: Any, options: LoadOptions) -> Iterator[_Batch]:
    if hasattr(source, "to_pandas") and not hasattr(source, "to_dicts"):
        source = source.to_pandas()
    if hasattr(source, "iloc") and source.ndim == 1 and source.index.inferred_type == "string":
        source = source.to_frame().T  # One row of a DataFrame.
    is_one = _is_file_or_frame(source) or isinstance(source, Mapping) or hasattr(source, "model_dump")
    items = [source] if is_one or not isinstance(source, Iterable) else source
    for are_batches, group in groupby(items, _is_file_or_frame):
        if are_batches:
            yield from (batch for item in group for batch in _read(item, options))
        else:
            yield "case", unwrapped(numbered("input", "item", map(as_data, group)))


def _is_file_or_frame(item: Any) -> bool:
    return isinstance(item, str | os.PathLike) or hasattr(item, "columns")


def _read(item: Any, options: LoadOptions) -> Iterator[_Batch]:
    if hasattr(item, "columns"):
        yield "case", read_frame(item)
        return
    for path in case_files(Path(os.path.expanduser(item))):
        if not (rows := unwrapped(read_rows(path, options))):
            raise InputError(f"{path}: holds no cases.")
        yield path.stem, rows


def _named_rows(batches: list[_Batch], options: LoadOptions) -> dict[str, Row]:
    """Every row under its id. A ledger with no context of its own joins the case of the same id."""
    ledgers = [rows for _, rows in batches if rows and ledger.lacks_context(rows[0])]
    named = _with_ids([(stem, imported(rows, options)) for stem, rows in batches if rows not in ledgers])
    for row in (row for rows in ledgers for row in rows):
        if (name := ledger.case_id(row)) not in named:
            raise row.error(f"a ledger needs its context. Add `context`, or also load a case with the id {name!r}.")
        named[name] = imported([ledger.with_context(row, named[name].data)], LoadOptions())[0]
    if not named:
        raise InputError("There are no cases to load.")
    return named


def _with_ids(batches: list[_Batch]) -> dict[str, Row]:
    ids = Ids(str(row.data.get("id")) for _, rows in batches for row in rows)
    named: dict[str, Row] = {}
    for stem, rows in batches:
        for number, row in enumerate(rows, 1):
            given = row.data.get("id")
            if isinstance(given, dict | list):
                raise row.error("id: must be text.")
            name = ids.new(stem if len(rows) == 1 else f"{stem}-{number}") if given in (None, "") else str(given)
            if name in named:
                raise row.error(f"id: {name!r} is also the id at {named[name].place}. Give each case its own.")
            named[name] = replace(row, place=f"{row.place} ({name})") if given else row
    return named


def _tagged(cases: list[Case], tags: Mapping[str, str]) -> list[Case]:
    for key, value in tags.items():
        values = sorted({case.tags[key] for case in cases if key in case.tags})
        if value not in values:
            hint = suggest(value, values) if values else suggest(key, sorted({k for case in cases for k in case.tags}))
            raise InputError(f"No selected case has the tag {key}={value}. {hint}".strip())
        cases = [case for case in cases if case.tags.get(key) == value]
    return cases


def _asking(cases: list[Case], question: str | None) -> list[Case]:
    if question is None:
        return cases
    words = re.findall(r"\w+", question.casefold())
    if chosen := [case for case in cases if words and all(word in case.query.casefold() for word in words)]:
        return chosen
    nearest = max((case.query for case in cases), key=lambda query: sum(word in query.casefold() for word in words))
    raise InputError(f"No selected case has all of {question!r} in its question. The nearest is {nearest[:200]!r}.")
