"""Reads and writes results.json, one case at a time."""

import json
import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import BinaryIO, overload

import ijson
import yaml
from pydantic import ValidationError

from harness.records.errors import InputError, RunStopped
from harness.records.result import FORMAT, CaseResult, Run, RunInfo

RESULTS = "results.json"
CALLS = "calls.jsonl"
CONFIG = "config.yaml"
REPORTS = Path("reports")
_WRITTEN = (CONFIG, "report.html", "report.md", "tables", "plots")


class Packed(Sequence[CaseResult]):
    """Results kept as compressed JSON, a fiftieth of their size as objects, and unpacked on each access."""

    def __init__(self, blobs: Iterable[bytes], source: Path | None = None) -> None:
        self._blobs, self._source = list(blobs), source

    @staticmethod
    def pack(text: bytes) -> bytes:
        return zlib.compress(text, 1)

    def texts(self) -> Iterator[bytes]:
        """Each result as JSON."""
        return map(zlib.decompress, self._blobs)

    def __len__(self) -> int:
        return len(self._blobs)

    def __repr__(self) -> str:
        return f"<sequence of {len(self)} CaseResult>"

    @overload
    def __getitem__(self, index: int) -> CaseResult: ...
    @overload
    def __getitem__(self, index: slice) -> "Packed": ...
    def __getitem__(self, index: int | slice) -> "CaseResult | Packed":
        if isinstance(index, slice):
            return Packed(self._blobs[index], self._source)
        try:
            return CaseResult.model_validate_json(zlib.decompress(self._blobs[index]))
        except ValidationError as error:
            raise _damaged(self._source, f"cases.{index}", error) from None


def _damaged(path: Path | None, place: str, error: ValidationError) -> InputError:
    problem = error.errors()[0]
    return InputError(f"{path} is damaged: {'.'.join(map(str, (place, *problem['loc'])))}: {problem['msg']}.")


def open_run(folder: Path | str) -> Run:
    """The run in a folder, or in its results.json."""
    path = Path(folder) if Path(folder).is_file() else Path(folder) / RESULTS
    if path.suffix != ".json":
        raise InputError(f"{path} is not a run. Name the folder that score, diagnose or sweep wrote.")
    try:
        with path.open("rb") as file:
            stored = next(_items(file, "format"), None)
            if isinstance(stored, int) and stored > FORMAT:
                raise InputError(f"{path} has format {stored}, and this harness reads up to {FORMAT}. Upgrade harness.")
            if stored not in range(1, FORMAT + 1):
                raise InputError(f"{path} is not the results.json of a run: it has no `format`.")
            info = RunInfo.model_validate(next(_items(file, "run"), None))
            cases = Packed((Packed.pack(json.dumps(case).encode()) for case in _items(file, "cases.item")), path)
    except FileNotFoundError:
        if (path.parent / CALLS).exists():
            raise InputError(f"The run in {folder} has not finished. If it was killed, rerun with --resume.") from None
        raise InputError(f"{folder} holds no run: there is no {RESULTS}.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except ValidationError as error:
        raise _damaged(path, "run", error) from None
    except (ijson.JSONError, UnicodeError, RecursionError):
        raise InputError(f"{path} is not valid JSON. It may have been cut short.") from None
    return Run(info, cases, path.parent)


def _items(file: BinaryIO, prefix: str) -> Iterator[object]:
    file.seek(0)
    yield from ijson.items(file, prefix, use_float=True)


def write_results(run: Run, folder: Path) -> None:
    """Write results.json whole or not at all."""
    cases = run.cases
    texts = cases.texts() if isinstance(cases, Packed) else (case.model_dump_json().encode() for case in cases)
    with replacing(Path(folder) / RESULTS) as file:
        file.write(f'{{"format": {FORMAT},\n"run": {run.info.model_dump_json()},\n"cases": ['.encode())
        for index, text in enumerate(texts):
            file.write((b",\n" if index else b"\n") + text)
        file.write(b"\n]}\n")


def write_config(settings: object, folder: Path) -> None:
    """Write config.yaml, from settings that hold no secrets."""
    with replacing(folder / CONFIG) as file:
        file.write(yaml.safe_dump(settings, sort_keys=False, allow_unicode=True).encode())


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise RunStopped(f"Cannot write {path}: {error.strerror}. Put that right, then use --resume.") from error
    finally:
        draft.unlink(missing_ok=True)


def new_folder(out: Path | None, job: str) -> Path:
    """`out` if nothing in it would be replaced, or else a new folder in reports/."""
    try:
        if out is not None:
            if any((Path(out) / name).exists() for name in (RESULTS, CALLS)):
                resume = "" if job in ("compare", "report") else ", or continue it with --resume"
                raise InputError(f"{out} already holds a run. Choose another --out{resume}.")
            if taken := [name for name in _WRITTEN if (Path(out) / name).exists()]:
                raise InputError(f"{out} has its own {', '.join(taken)}, which would be lost. Choose another --out.")
            Path(out).mkdir(parents=True, exist_ok=True)
            return Path(out)
        REPORTS.mkdir(exist_ok=True)
        name, numbers = f"{datetime.now():%Y%m%d-%H%M%S}-{job}", count(2)
        folder = REPORTS / name
        while True:
            try:
                folder.mkdir()
                return folder
            except FileExistsError:
                folder = REPORTS / f"{name}-{next(numbers)}"
    except OSError as error:
        raise InputError(f"Cannot make the folder {out or REPORTS}: {error.strerror}. Choose another --out.") from None
