"""Recognises which tool wrote some rows, and has its importer turn them into rows of our own format."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, Protocol, cast

from harness.cases import columns, importers
from harness.cases.names import field_of
from harness.cases.rows import WRONG_SHAPE, LoadOptions, Row, dig, numbered
from harness.records.errors import InputError


class Importer(Protocol):
    """A module in `cases/importers/`."""

    TITLE: str
    """What a file of this format is called in a message: "a DeepEval file"."""

    def recognises(self, data: dict[str, Any]) -> bool:
        """Whether a file's first record is of this format, and of no other."""

    def read(self, rows: Iterable[Row], options: LoadOptions) -> Iterator[Row]:
        """One row for each case, under our column names or any in `cases.names`."""


IMPORTERS = [cast(Importer, import_module(f"{importers.__name__}.{m.name}")) for m in iter_modules(importers.__path__)]

_PAGE = {"data", "meta", "next_cursor"}
"""An API's reply. A file may hold several in a row."""
_ENVELOPES = ("cases", "data", "samples", "rows", "records", "examples", "goldens", "spans", "runs", "traces")


def unwrapped(rows: Sequence[Row]) -> Sequence[Row]:
    """The records themselves, out of any list or table of columns that holds them."""
    if len(rows) == 1 and isinstance(data := rows[0].data, dict):
        rows = _contents(rows[0], data)
    elif all(isinstance(dig(row.data, "data"), list) and row.data.keys() <= _PAGE for row in rows):
        rows = [item for row in rows for item in numbered(row.place, "item", row.data["data"])]
    for row in rows:
        if not isinstance(row.data, dict):
            raise row.error("is not a case. A case is a mapping with `query` and `context`.")
    return rows


def imported(rows: Sequence[Row], options: LoadOptions) -> list[Row]:
    if rows and (importer := _importer(rows[0].data)):
        rows = _read(importer, rows, options)
    return list(columns.read(unwrapped(rows), options))


def _importer(data: dict[str, Any]) -> Importer | None:
    return next((importer for importer in IMPORTERS if importer.recognises(data)), None)


def _read(importer: Importer, rows: Sequence[Row], options: LoadOptions) -> list[Row]:
    place = rows[0].place

    def followed() -> Iterator[Row]:
        nonlocal place
        for row in rows:
            place = row.place
            yield row

    try:
        return list(importer.read(followed(), options))
    except WRONG_SHAPE as error:
        raise InputError(f"{place}: looks like {importer.TITLE}, but a part has another shape ({error!r}).") from error


def _contents(row: Row, data: dict[str, Any]) -> Sequence[Row]:
    fields = {field_of(key): value for key, value in data.items()}
    query = fields.get("query")
    if isinstance(query, dict) and all(isinstance(column, dict) for column in data.values()):
        return _table(row, [{name: column.get(key) for name, column in data.items()} for key in query])
    if isinstance(query, list) and all(isinstance(item, str | list) for item in query):
        if not all(isinstance(column, list) and len(column) == len(query) for column in data.values()):
            raise row.error("holds columns, but not all are lists of the same length.")
        return _table(row, [dict(zip(data, cells, strict=True)) for cells in zip(*data.values(), strict=True)])
    if query is not None or _importer(data):
        return [row]
    if isinstance(data.get("columns"), list) and isinstance(data.get("data"), list):
        return _table(row, [dict(zip(map(str, data["columns"]), cells, strict=False)) for cells in data["data"]])
    if key := next((key for key in _ENVELOPES if isinstance(data.get(key), list)), None):
        if key == "cases" and "run" in data:
            raise row.error("holds the results of a run, not cases.")
        return numbered(row.place, "item", data[key])
    if {"scores", "dataset"} <= data.keys() or (data and all(isinstance(v, float) for v in data.values())):
        raise row.error("holds a Ragas result, not its cases. Save result.to_pandas().to_csv(...) instead.")
    return [row]


def _table(row: Row, records: list[dict[str, Any]]) -> list[Row]:
    return [replace(each, cells=True) for each in numbered(row.place, "row", records)]
