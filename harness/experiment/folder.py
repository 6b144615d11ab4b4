"""A run's folder while the run is under way: who may write it, what has finished, and whether it can be resumed."""

import functools
import hashlib
import json
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from harness.config.compose import dump
from harness.config.distribution import version
from harness.config.models import EndpointSettings
from harness.config.secrets import remember, scrub, scrubbed, scrubbed_json
from harness.config.settings import Arm, Settings
from harness.experiment.fingerprints import fingerprints
from harness.experiment.preflight import Job, generates
from harness.experiment.store import (
    CALLS,
    CONFIG,
    REPORTS,
    RESULTS,
    Packed,
    new_folder,
    open_run,
    replacing,
    write_config,
    write_results,
)
from harness.models.journal import LineFile, Role
from harness.models.secrets import address_digest
from harness.records.call import Usage
from harness.records.case import Case
from harness.records.errors import HarnessError, InputError
from harness.records.result import CaseResult, Run, RunInfo

_INPUTS, _FINISHED, _LOCK = ".inputs.json", ".finished.jsonl", ".lock"
_VERSION = "harness"
"""The key in the inputs file that names the release which began the run."""
# These settings cannot change a result, so a run may be resumed under others.
_FREE_SECTIONS = {"budget", "executor", "cache", "gates", "redact"}
_FREE_FIELDS = {
    *("concurrency", "requests_per_minute", "tokens_per_minute", "timeout", "retries"),
    *("api_key_env", "headers", "api_base", "url", "input_price", "output_price"),
}

Inputs = dict[str, object]


def endpoints(settings: Settings) -> dict[str, EndpointSettings]:
    """The settings of each role."""
    return {
        "generator": settings.generator,
        "judge": settings.judge,
        "writer": settings.variants.writer,
        "retriever": settings.retriever.endpoint,
    }


def inputs_of(job: Job, work: object, cases: Sequence[Case], arms: Sequence[Arm]) -> Inputs:
    """Everything that can change a result. A command's options are what `work` is a partial of."""
    digest = hashlib.sha256()
    for case in cases:
        digest.update(case.model_dump_json().encode())
    inputs: Inputs = {"the command": job, "the cases": digest.hexdigest(), "the arms": [arm.name for arm in arms]}
    if isinstance(work, functools.partial):
        inputs["the command's options"] = repr((work.args, sorted(work.keywords.items())))
    for arm in arms:
        sections = {name: value for name, value in dump(arm.settings).items() if name not in _FREE_SECTIONS}
        prefix = f"[{arm.name}] " if len(arms) > 1 else ""
        inputs |= _flat(sections, prefix)
        inputs |= {f"{prefix}the {role}'s address": address_digest(it) for role, it in endpoints(arm.settings).items()}
    return inputs | fingerprints((arm.settings for arm in arms), generates(job))


def _flat(settings: dict[str, object], prefix: str) -> Iterator[tuple[str, object]]:
    for name, value in settings.items():
        if name in _FREE_FIELDS:
            continue
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


class RunFolder:
    """Holds each case's results from the moment they are ready. Cases are known by their position."""

    def __init__(self, path: Path, cases: Sequence[Case], arms: Sequence[Arm]) -> None:
        self.path, self._arms = path, arms
        self._began, self._started = time.monotonic(), datetime.now(UTC).isoformat(timespec="seconds")
        self.earlier: RunInfo | None = None
        self._blobs: dict[int, list[bytes]] = {}
        self._errors: dict[int, int] = {}
        if (path / RESULTS).exists():
            run, positions = open_run(path), {case.id: index for index, case in enumerate(cases)}
            self.earlier = run.info
            for result in run.cases:
                self._keep(positions[result.id], result.model_dump_json().encode(), result.status)
        self._lines = LineFile(path / _FINISHED)
        for _, line in self._lines:
            with suppress(ValueError):  # After a damaged line, its case is run again.
                index, *texts = line.rstrip().split(b"\t")
                self._replace(int(index), [(text, CaseResult.model_validate_json(text).status) for text in texts])
        # Another release may judge otherwise, so its cases are done again, from the stored replies.
        same_release = json.loads((path / _INPUTS).read_bytes()).get(_VERSION) == version()
        self._outdated = set() if same_release else set(self._blobs)

    @property
    def errors(self) -> int:
        """How many results are errors."""
        return sum(self._errors.values())

    def use(self, arms: Sequence[Arm]) -> None:
        """Store the settings under which the cases run."""
        self._arms = arms
        settings = dump(arms[0].settings) if len(arms) == 1 else {arm.name: dump(arm.settings) for arm in arms}
        write_config(settings, self.path)

    def is_done(self, index: int) -> bool:
        """A case with an error is not: a resumed run tries it again."""
        return index in self._blobs and not self._errors[index] and index not in self._outdated

    def results(self, index: int) -> list[CaseResult]:
        """The results of a case, or none if it is not done."""
        return list(Packed(self._blobs[index])) if self.is_done(index) else []

    def add(self, index: int, results: Sequence[CaseResult]) -> None:
        texts = [(scrubbed_json(result).encode(), result.status) for result in results]
        self._replace(index, texts)
        self._outdated.discard(index)
        self._lines.append(b"\t".join([b"%d" % index, *(text for text, _ in texts)]))

    def finish(self, command: str, usage: Mapping[Role, Usage], **facts: Any) -> Run:
        """Write results.json, with the cases in their own order. `facts` are the rest of its `RunInfo`."""
        info = RunInfo(
            command=scrub(command),
            started=self.earlier.started if self.earlier else self._started,
            seconds=round(time.monotonic() - self._began + (self.earlier.seconds if self.earlier else 0), 2),
            version=version(),
            generator_usage=usage.get("generator", Usage()),
            judge_usage=usage.get("judge", Usage()) + usage.get("writer", Usage()),
            settings=dump(self._arms[0].settings),
            **facts,
        )
        info = scrubbed(info.model_copy(update={"stopped": info.stopped and scrub(info.stopped)}))
        run = Run(info, Packed(blob for index in sorted(self._blobs) for blob in self._blobs[index]), self.path)
        write_results(run, self.path)
        self.close()
        (self.path / _FINISHED).unlink()
        return run

    def discard_if_unused(self) -> None:
        """Leave nothing behind a mistake in the config, so that the same --out can be used again."""
        calls = self.path / CALLS
        if not (self._blobs or self.earlier or (calls.exists() and calls.stat().st_size)):
            self.close()
            for name in (CALLS, CONFIG, _INPUTS, _FINISHED):
                (self.path / name).unlink(missing_ok=True)

    def close(self) -> None:
        self._lines.close()

    def _replace(self, index: int, texts: Sequence[tuple[bytes, str]]) -> None:
        self._blobs[index], self._errors[index] = [], 0
        for text, status in texts:
            self._keep(index, text, status)

    def _keep(self, index: int, text: bytes, status: str) -> None:
        self._blobs.setdefault(index, []).append(Packed.pack(text))
        self._errors[index] = self._errors.get(index, 0) + (status == "error")


@contextmanager
def locked_folder(
    out: Path | None, resume: bool, inputs: Inputs, cases: Sequence[Case], arms: Sequence[Arm]
) -> Iterator[RunFolder]:
    """The folder for a run, locked against other processes."""
    for arm in arms:
        remember(arm.settings.model_dump())
    if resume and out is None:
        out = _latest(inputs)
    continued = resume and out is not None and (out / _INPUTS).exists()
    path = out if continued and out else new_folder(out, str(inputs["the command"]))
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(path / _LOCK, blocking=False))
            stack.callback(_remove_lock, path)
            if continued:
                _check_unchanged(path, inputs)
            else:
                _begin(path, inputs)
            folder = RunFolder(path, cases, arms)
            folder.use(arms)
        except Timeout:
            raise InputError(f"Another process is writing {path}. Wait for it, or choose another --out.") from None
        except OSError as error:
            raise InputError(f"Cannot write in {path}: {error.strerror}.") from None
        stack.callback(folder.close)
        try:
            yield folder
        except HarnessError:
            folder.discard_if_unused()
            raise


def _remove_lock(path: Path) -> None:
    with suppress(OSError):
        (path / _LOCK).unlink()
        if path.parent == REPORTS:
            path.rmdir()  # Succeeds only for a folder that was never used.


def _begin(path: Path, inputs: Inputs) -> None:
    new_folder(path, "")  # Another process may have come and gone before the lock was ours.
    with replacing(path / _INPUTS) as file:
        file.write(json.dumps(inputs | {_VERSION: version()}).encode())
    (path / CALLS).touch()


def _changes(path: Path, inputs: Inputs) -> list[str]:
    try:
        stored = json.loads((path / _INPUTS).read_bytes())
    except ValueError:
        return [f"its {_INPUTS}"]
    # Another release may note inputs that this one does not, or lack some.
    same_release = stored.pop(_VERSION, None) == version()
    names = stored | inputs if same_release else [name for name in inputs if name in stored]
    return [name for name in names if stored.get(name) != inputs.get(name)]


def _check_unchanged(path: Path, inputs: Inputs) -> None:
    if changes := _changes(path, inputs):
        raise InputError(
            f"Cannot resume {path}: {', '.join(changes[:5])} changed since it began. "
            f"Undo the change, or start a new run with another --out."
        )


def _latest(inputs: Inputs) -> Path:
    for file in sorted(REPORTS.glob(f"*/{_INPUTS}"), key=lambda file: file.stat().st_mtime, reverse=True):
        if not _changes(file.parent, inputs):
            return file.parent
    raise InputError(f"--resume found no run of these cases and settings in {REPORTS}/. Name its folder with --out.")
