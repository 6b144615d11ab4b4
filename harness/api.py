"""The calls that Python users make. The command line makes the same ones.

`cases` is anything that `load` takes. `overrides` are the command line's: "judge=llm", "generator.model=...".
"""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from harness.cases.load import load_cases
from harness.cases.recorded import file_arms
from harness.cases.rows import LoadOptions
from harness.config.secrets import command_line, remember, scrubbed_case
from harness.config.settings import DEFAULT_ARM, Arm, Settings
from harness.records.case import Case
from harness.records.errors import InputError
from harness.records.release import Comparison, GateResult
from harness.records.result import Run

if TYPE_CHECKING:
    import pandas as pd

    from harness.experiment.estimate import Estimate
    from harness.experiment.preflight import Job
    from harness.experiment.runner import Progress
    from harness.release.metrics import Tables

AnyPath = str | PathLike[str]


@dataclass(frozen=True, repr=False)
class Results(Run):
    """A stored run: `cases` holds a result for each case and arm, and `folder` its files."""

    @cached_property
    def tables(self) -> "Tables":
        """DataFrames of the cases, claims and samples, and summaries by arm, variant, slice, risk and cause."""
        from harness.release.metrics import tables

        return tables(self)

    def to_pandas(self) -> "pd.DataFrame":
        """One row for each case and arm."""
        return self.tables.cases

    def write_report(self, folder: AnyPath | None = None) -> Path:
        """Build the report again from the stored results, and return the page. No model is called."""
        from harness.experiment.store import new_folder
        from harness.report.build import write_report

        target = _path(folder or self.folder or ".")
        if not (self.folder and target.resolve() == self.folder.resolve()):
            new_folder(target, "report")
        write_report(self, target)
        return target / "report.html"

    def redacted(self, folder: AnyPath, *overrides: str) -> "Results":
        """A copy for sharing, with restricted passages and the configured patterns masked in every file."""
        from harness.report.redact import write_redacted

        return _results(write_redacted(self, _path(folder), _settings(overrides).redact))

    def freeze(self, path: AnyPath) -> list[Case]:
        """Write the cases with their variants, as a suite that later runs replay unchanged."""
        from harness.cases.write import write_cases
        from harness.experiment.freezing import frozen

        if not self.complete:
            raise InputError(
                f"The run in {self.folder} is incomplete, so its suite would be too. Finish it with --resume."
            )
        write_cases(cases := frozen(self), _path(path))
        return cases

    def export(self, format: str, path: AnyPath) -> None:
        """Write the cases with their variants for "ragas" or "promptfoo"."""
        from harness.cases.export import export

        export(self.cases, format, _path(path))

    def __repr__(self) -> str:
        return f"<Results of {self.info.job}: {len(self.cases)} of {self.info.expected}, in {self.folder}>"

    def _repr_html_(self) -> str:
        from harness.report.build import notebook_html

        return notebook_html(self)


def load(
    source: Any,
    *,
    columns: Mapping[str, str] | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    ids: Sequence[str] = (),
    tags: Mapping[str, str] | None = None,
    question: str | None = None,
) -> list[Case]:
    """The cases in a file, folder, dict, Case or DataFrame, or in a list of those.

    `columns` maps our field names to the source's. `separator` splits a context saved as one string.
    `encoding` is for files that are neither Unicode nor Windows-1252. `ids`, `tags` and `question` choose cases.
    """
    options = LoadOptions(
        columns=dict(columns or {}),
        separator=separator,
        ids=(ids,) if isinstance(ids, str) else tuple(ids),
        tags=dict(tags or {}),
        encoding=encoding,
        question=question,
    )
    cases = load_cases(source, options)
    remember()
    return list(map(scrubbed_case, cases))


def score(
    cases: Any,
    *overrides: str,
    out: AnyPath | None = None,
    resume: bool = False,
    progress: "Progress | None" = None,
    command: str | None = None,
) -> Results:
    """Ledgers for the recorded answers. Nothing is generated. `command` is what the report gives to reproduce it."""
    arms, loaded = _arms("score", overrides), load(cases)
    from harness.experiment.jobs import score_case
    from harness.experiment.runner import execute

    command = command or _command("score", cases, overrides)
    return _run(partial(execute, "score", score_case, loaded, arms), out, resume, progress, command)


def diagnose(
    cases: Any,
    *overrides: str,
    claim: str | None = None,
    feedback: str | None = None,
    out: AnyPath | None = None,
    resume: bool = False,
    progress: "Progress | None" = None,
    command: str | None = None,
) -> Results:
    """Find why each answer went wrong. `claim` narrows that to one claim or missing fact.

    `feedback` is a reviewer's note on one case, as typed: "nope, it's 12 months".
    """
    arms, loaded = _arms("diagnose", overrides), load(cases)
    from harness.diagnosis.resolving import mentions
    from harness.experiment.jobs import diagnose_case
    from harness.experiment.runner import execute

    if claim is not None and not (loaded := [case for case in loaded if mentions(case, claim)]):
        raise InputError(f"No answer, reference or required fact says “{claim}”. Quote a few of its words.")
    options = {"--claim": claim, "--feedback": feedback}
    typed = [word for option, text in options.items() if text for word in (option, text)]
    command = command or _command("diagnose", cases, [*overrides, *typed])
    loaded = _with_feedback(loaded, feedback)
    work = partial(diagnose_case, claim=claim)
    return _run(partial(execute, "diagnose", work, loaded, arms), out, resume, progress, command)


def sweep(
    cases: Any,
    *overrides: str,
    out: AnyPath | None = None,
    resume: bool = False,
    progress: "Progress | None" = None,
    command: str | None = None,
) -> Results:
    """Run every combination of values such as "prompt=basic,strict" on the same perturbed contexts."""
    paths = isinstance(cases, list | tuple) and all(isinstance(each, str | PathLike) for each in cases)
    loaded, arm_overrides = file_arms([str(_path(each)) for each in cases], load) if paths else (load(cases), [])
    arms = _arms("sweep", [*overrides, *arm_overrides])
    from harness.experiment.jobs import sweep_case
    from harness.experiment.runner import execute

    command = command or _command("sweep", cases, overrides)
    return _run(partial(execute, "sweep", sweep_case, loaded, arms), out, resume, progress, command)


def estimate(job: "Job", cases: Any, *overrides: str) -> "Estimate":
    """The calls, tokens and cost of a job, and where text would go. No model is called."""
    arms, loaded = _arms(job, overrides), load(cases)
    from harness.experiment.estimate import estimate

    return estimate(job, loaded, arms)


def calibrate(
    cases: Any,
    *overrides: str,
    name: str | None = None,
    anchors: bool = False,
    out: AnyPath | None = None,
    resume: bool = False,
    progress: "Progress | None" = None,
    command: str | None = None,
) -> Results:
    """Measure the judge against the cases' reviews; the figures are in `info.calibration`.

    `name` stands beside later scores. With `anchors`, verdicts are asked afresh and drift is shown.
    """
    (arm,), loaded = _arms("calibrate", overrides), load(cases)
    from harness.experiment.calibrating import calibration_run

    name = name or (Path(cases).name if isinstance(cases, str | PathLike) else f"{len(loaded)} cases")
    command = command or _command("calibrate", cases, [*overrides, "--anchors"] if anchors else overrides)
    return _run(partial(calibration_run, loaded, arm, name, anchors), out, resume, progress, command)


def open_run(run: Run | AnyPath) -> Results:
    """The run stored in a folder."""
    from harness.experiment import store

    return _results(run if isinstance(run, Run) else store.open_run(_path(run)))


def compare(
    *runs: Run | AnyPath, allow_different_judges: bool = False, redact: bool | Sequence[str] = False
) -> Comparison:
    """What changed between runs, oldest first. One sweep alone gives the comparison of its arms.

    `redact` masks private text. It is True, or overrides such as ["redact.patterns=[...]"].
    """
    opened = [open_run(run) for run in runs]
    from harness.release import compare

    if len(opened) == 1 and len(opened[0].info.arms) > 1:
        comparison = compare.compare_arms(opened[0])
    else:
        comparison = compare.compare(opened, allow_different_judges=allow_different_judges)
    if redact is False:
        return comparison
    from harness.report.redact import redacted_comparison

    if isinstance(redact, str):
        redact = [redact]
    return redacted_comparison(comparison, opened, _settings(() if redact is True else redact).redact)


def gate(
    run: Run | AnyPath,
    *overrides: str,
    baseline: Run | AnyPath | None = None,
    arm: str | None = None,
    baseline_arm: str | None = None,
) -> GateResult:
    """Check a run against the release gates and, if one is given, a baseline."""
    settings = _arms("sweep", overrides)[0].settings  # The experiment that was swept may hold the gates too.
    opened, before = open_run(run), None if baseline is None else open_run(baseline)
    from harness.release.gate import gate

    return gate(opened, settings, before, arm=arm, baseline_arm=baseline_arm)


def _with_feedback(cases: list[Case], feedback: str | None) -> list[Case]:
    if feedback is None:
        return cases
    if not feedback.strip():
        raise InputError("--feedback is empty. Say what is wrong, or what the answer should be.")
    if len(cases) > 1:
        raise InputError(
            f"--feedback is about one answer, and there are {len(cases):,} cases. "
            f"Pick one with --id or --question, or give each case its own `feedback`."
        )
    return [
        scrubbed_case(case.model_copy(update={"feedback": feedback, "feedback_from": "reviewer"})) for case in cases
    ]


def _arms(job: "Job", overrides: Sequence[str]) -> list[Arm]:
    from harness.config.compose import compose, compose_arms

    return compose_arms(overrides) if job == "sweep" else [Arm(name=DEFAULT_ARM, settings=compose(overrides))]


def _settings(overrides: Sequence[str]) -> Settings:
    from harness.config.compose import compose

    return compose(overrides)


def _run(
    job: Callable[..., Coroutine[Any, Any, Run]],
    out: AnyPath | None,
    resume: bool,
    progress: "Progress | None",
    command: str,
) -> Results:
    from harness.experiment.blocking import block_on

    run = block_on(job(out=_path(out) if out else None, resume=resume, command=command, progress=progress))
    results = _results(run)
    results.write_report()
    return results


def _path(location: AnyPath) -> Path:
    return Path(location).expanduser()


def _results(run: Run) -> Results:
    return Results(run.info, run.cases, run.folder)


def _command(job: str, cases: Any, overrides: Sequence[str]) -> str:
    return command_line([job, str(cases) if isinstance(cases, str | PathLike) else "CASES", *overrides])
