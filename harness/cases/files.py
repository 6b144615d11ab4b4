"""Finds case files, and reads each into rows whatever tool wrote it."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness.cases import tables
from harness.cases.rows import LoadOptions, Row, numbered
from harness.config.text import MAX_DEPTH, YamlMapping, parse_yaml, read_text, scalar
from harness.records.errors import InputError

_YAML = (".yaml", ".yml")
_JSON = (".json", ".jsonl", ".ndjson")
_SUFFIXES = (*_YAML, *_JSON, ".csv", ".tsv", ".xlsx", ".parquet")
_NOT_CASES = ("conf", "corpus", "corpus.jsonl")
_RUN_FILES = ("calls.jsonl", "report.html")
_SPACE = re.compile(r"[\s\ufeff]*")


def case_files(path: Path) -> list[Path]:
    """The file itself, or every case file in the folder and below, by name."""
    if not path.is_dir():
        return [path]
    if files := list(_walk(path)):
        return files
    raise InputError(f"{path}: no case files in this folder (looked for {', '.join(_SUFFIXES)}).")


def _walk(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "~$")) or path.name.endswith(".schema.json") or path.name in _NOT_CASES:
            continue
        if path.is_dir():
            if not path.is_symlink() and not any((path / name).exists() for name in _RUN_FILES):
                yield from _walk(path)
        elif path.suffix.lower() in _SUFFIXES:
            yield path


def read_rows(path: Path, options: LoadOptions) -> list[Row]:
    suffix = path.suffix.lower()
    if suffix in (".xlsx", ".xlsm"):
        return tables.read_workbook(path, options)
    if suffix == ".parquet":
        return tables.read_parquet(path)
    if suffix in (".xls", ".ods", ".numbers", ".gz", ".zip"):
        raise InputError(f"{path}: {suffix} files are not read. Save it as .xlsx, CSV or JSON Lines.")
    if _starts_with(path, b"SQLite format 3"):
        raise InputError(
            f"{path}: this is a SQLite database. Export its traces from the tool that wrote it (Phoenix:"
            " get_spans_dataframe, MLflow: search_traces), or a table of cases, as CSV or JSON Lines."
        )
    text = read_text(path, options.encoding)
    if suffix in _JSON or (suffix not in _YAML and re.match(r'\s*(\[\s*)?\{\s*"', text)):
        return list(json_rows(text, path))
    if suffix in _YAML or re.match(r"(\s*#.*\n)*\s*(---|(- +)?\w+:\s)", text[:10_000]):
        return list(_yaml_rows(text, path))
    return tables.read_csv(text, path, options)


def _starts_with(path: Path, magic: bytes) -> bool:
    if not path.is_file():  # A pipe can be read only once.
        return False
    with path.open("rb") as file:
        return file.read(len(magic)) == magic


def _yaml_rows(text: str, path: Path) -> Iterator[Row]:
    for document in filter(None, parse_yaml(text, path)):
        for number, item in enumerate(document if isinstance(document, list) else [document], 1):
            yield Row(f"{path}, line {item.line}" if isinstance(item, YamlMapping) else f"{path}, item {number}", item)


def json_rows(text: str, path: Path) -> Iterator[Row]:
    """One value, a list, or any number of them in a row: JSON Lines, pretty-printed or not."""
    decoder = json.JSONDecoder(object_pairs_hook=_mapping, parse_float=scalar, parse_constant=lambda _: None)
    position, line = 0, 1
    while (space := _SPACE.match(text, position)) and (start := space.end()) < len(text):
        line += text.count("\n", position, start)
        place = f"{path}, line {line}"
        try:
            value, position = decoder.raw_decode(text, start)
            if text.count("{", start, position) + text.count("[", start, position) > MAX_DEPTH:
                _check_depth(value)
        except json.JSONDecodeError as error:
            record = f" in the record that starts on line {line}" if error.lineno != line else ""
            raise InputError(
                f"{path}, line {error.lineno}, column {error.colno}: not valid JSON{record} ({error.msg})."
                " JSON allows no comments, code fences or trailing commas."
            ) from error
        except RecursionError:
            raise InputError(f"{place}: nested deeper than the limit of {MAX_DEPTH} levels.") from None
        except ValueError as error:
            raise InputError(f"{place}: {error}") from error
        yield from numbered(str(path), "item", value) if isinstance(value, list) else [Row(place, value)]
        line += text.count("\n", start, position)


def _mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        ((repeated, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {repeated!r} appears twice in one object. Keep one.")
    return mapping


def _check_depth(value: Any) -> None:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_DEPTH):
        children = (child for item in level for child in (item.values() if isinstance(item, dict) else item))
        if not (level := [child for child in children if isinstance(child, dict | list)]):
            return
    raise RecursionError
