"""Writes cases in a form that loads back unchanged."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from harness.records.case import Case
from harness.records.errors import InputError


class _Dumper(yaml.SafeDumper):
    """Text of several lines is written as a block, for people to edit."""

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        escaped = value.isspace() or any(character in value for character in "\x85\u2028\u2029")
        return super().represent_scalar(tag, value, '"' if escaped else "|" if "\n" in value else style)


def write_cases(cases: Iterable[Case], path: str | Path) -> None:
    """Write a new .jsonl, .json or .yaml file. A case that a retriever supplies is written with no context."""
    records = (c.model_dump(mode="json", exclude={"context", "retrieve"} if c.retrieve else None) for c in cases)
    write_records(records, Path(path))


def write_records(records: Iterable[Any], path: Path) -> None:
    match path.suffix.lower():
        case ".jsonl":
            pieces = [f"{json.dumps(record, ensure_ascii=False)}\n" for record in records]
        case ".json":
            pieces = [json.dumps(list(records), ensure_ascii=False, indent=2), "\n"]
        case ".yaml" | ".yml":
            pieces = [yaml.dump(list(records), Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=120)]
        case _:
            raise InputError(f"{path}: name a file that ends in .jsonl, .json or .yaml.")
    write_new(pieces, path)


def write_new(pieces: Iterable[str], path: Path) -> None:
    """Create the file. One that exists may hold a person's edits, so it is never replaced."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.writelines(pieces)
    except FileExistsError as error:
        raise InputError(f"{error.filename} already exists. Remove it, or choose another name.") from error
    except OSError as error:
        raise InputError(f"{path}: cannot write ({error.strerror}).") from error
