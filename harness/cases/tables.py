"""Reads CSV, xlsx, Parquet and DataFrames into rows."""

import csv
import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from harness.cases.displayed import displayed
from harness.cases.names import AMBIGUOUS, KNOWN, plain_name
from harness.cases.rows import LoadOptions, Row, as_data
from harness.config.text import MAX_BYTES, check_size
from harness.records.errors import InputError

_HEADER_WITHIN = 50
_EXCEL_CELL = 32_767


def read_csv(text: str, path: Path, options: LoadOptions) -> list[Row]:
    csv.field_size_limit(MAX_BYTES)

    def records(delimiter: str, body: str, strict: bool) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(body), delimiter=delimiter, skipinitialspace=True, strict=strict)

    def fit(delimiter: str) -> tuple[int, int]:
        top = islice(records(delimiter, text[:100_000], strict=False), _HEADER_WITHIN)
        return max(((_known_names(cells, options), len(cells)) for cells in top), default=(0, 0))

    grid: list[list[str]] = []
    try:
        grid.extend(records(max(",;\t|", key=fit), text, strict=True))
    except csv.Error as error:
        raise InputError(f"{path}, row {len(grid) + 1}: not valid CSV ({error}). Check its quotes.") from error
    return _rows(grid, str(path), options)


def read_workbook(path: Path, options: LoadOptions) -> list[Row]:
    """The rows of every sheet that has a header of ours, or else of the first sheet."""
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            check_size(sum(member.file_size for member in archive.infolist()), f"{path} (unpacked)")
        with path.open("rb") as file:
            sheets = {}
            for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # Some writers state too small a range, which would hide rows.
                sheets[f"{path}, sheet {sheet.title}"] = [list(map(displayed, cells)) for cells in sheet.iter_rows()]
    except (OSError, zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise InputError(f"{path}: not a readable xlsx workbook ({error}).") from error
    headed = [name for name, grid in sheets.items() if any(_known_names(c, options) > 1 for c in grid[:_HEADER_WITHIN])]
    rows = [row for name in headed or list(sheets)[:1] for row in _rows(sheets[name], name, options)]
    for row in rows:
        if cut := next((name for name, cell in row.data.items() if len(str(cell)) == _EXCEL_CELL), None):
            raise row.error(f"{cut}: cut off at Excel's limit of {_EXCEL_CELL:,} characters. Use the CSV or JSON.")
    return rows


def read_parquet(path: Path) -> list[Row]:
    import pyarrow
    import pyarrow.parquet

    try:
        with pyarrow.parquet.ParquetFile(path) as file:
            groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
            check_size(sum(group.total_byte_size for group in groups), f"{path} (unpacked)")
            return _records(file.read().to_pylist(maps_as_pydicts="strict"), str(path))
    except (OSError, pyarrow.ArrowException) as error:
        raise InputError(f"{path}: not a readable Parquet file ({error}).") from error


def read_frame(frame: Any) -> list[Row]:
    """A pandas or Polars DataFrame."""
    if hasattr(frame, "to_dicts"):
        return _records(frame.to_dicts(), "DataFrame")
    if any(name and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    if repeated := list(frame.columns[frame.columns.duplicated()]):
        raise InputError(f"DataFrame: {_named_twice(repeated[0])}")
    return _records(frame.astype(object).where(frame.notna(), None).to_dict("records"), "DataFrame")


def _records(records: Iterable[Any], place: str) -> list[Row]:
    return [Row(f"{place}, row {number}", as_data(record), cells=True) for number, record in enumerate(records, 1)]


def _known_names(cells: Sequence[Any], options: LoadOptions) -> int:
    names = {plain_name(cell.removeprefix("inputs.")) for cell in cells if isinstance(cell, str) and len(cell) < 200}
    return len(names & (KNOWN.keys() | AMBIGUOUS.keys() | set(map(plain_name, options.columns.values()))))


def _is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def _named_twice(name: object) -> str:
    return f"two columns are named {name!r}. Rename or remove one."


def _header_fit(cells: Sequence[Any], options: LoadOptions) -> tuple[int, bool, bool]:
    """One known name may be a value that happens to be one, and a row of one cell is likely a title."""
    known, filled = _known_names(cells, options), sum(not _is_blank(cell) for cell in cells)
    return known if known > 1 else 0, filled > 1, known == filled


def _rows(grid: Sequence[Sequence[Any]], place: str, options: LoadOptions) -> list[Row]:
    """The rows under the header, which is the early row with the most known names. Numbered as a spreadsheet does."""
    filled = [(number, cells) for number, cells in enumerate(grid, 1) if not all(map(_is_blank, cells))]
    if not filled:
        return []
    top, names = max(filled[:_HEADER_WITHIN], key=lambda row: _header_fit(row[1], options))
    header = ["" if _is_blank(name) else str(name).strip() for name in names]
    while not header[-1]:
        header.pop()
    # A first column with no heading is an index. Any other holds something.
    header = [name or (f"column {number}" if number > 1 else "") for number, name in enumerate(header, 1)]
    below = [(number, cells) for number, cells in filled if number > top and cells != names]
    return [_row(header, cells, f"{place}, row {number}") for number, cells in below]


def _row(header: list[str], cells: Sequence[Any], place: str) -> Row:
    row = Row(place, dict.fromkeys(filter(None, header)), cells=True)
    if not all(map(_is_blank, cells[len(header) :])):
        advice = "Give the last column a heading, or quote text that holds the separator."
        raise row.error(f"{len(cells)} cells under {len(header)} headings. {advice}")
    for name, cell in zip(header, cells, strict=False):
        if name and not _is_blank(cell):
            if row.data[name] not in (None, cell):  # pandas may write one column twice, first as the index.
                raise row.error(_named_twice(name))
            row.data[name] = cell
    return row
