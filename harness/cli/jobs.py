"""The commands that call models."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from harness.cli.shared import DryRun, Out, Reader, Resume, Words, console, loads_cases, say, split, typed

if TYPE_CHECKING:
    from harness.api import Results
    from harness.experiment.preflight import Job
    from harness.records.case import Case


@loads_cases
def diagnose(
    read: Reader,
    words: Words,
    out: Out = None,
    resume: Resume = False,
    dry_run: DryRun = False,
    claim: Annotated[str | None, typer.Option(metavar="TEXT", help="Follow only this claim or missing fact.")] = None,
    feedback: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What is wrong with the answer, or what it should be.")
    ] = None,
) -> None:
    """Rerun bad answers under controlled changes, and name the cause."""
    from harness import api

    paths, overrides = split(words)
    call = partial(api.diagnose, claim=claim, feedback=feedback, out=out, resume=resume)
    _run("diagnose", "Diagnosing", call, read(paths), overrides, dry_run)


def _plain(job: "Job", title: str, summary: str) -> Callable[..., None]:
    @loads_cases
    def command(
        read: Reader,
        words: Words,
        out: Out = None,
        resume: Resume = False,
        dry_run: DryRun = False,
    ) -> None:
        from harness import api
        from harness.cases.recorded import file_arms

        paths, overrides = split(words)
        call = partial(getattr(api, job), out=out, resume=resume)
        cases, files = file_arms(paths, read) if job == "sweep" else (read(paths), [])
        _run(job, title, call, cases, [*overrides, *files], dry_run)

    command.__name__, command.__doc__ = job, summary
    return command


score = _plain("score", "Scoring", "Judge the recorded answers claim by claim.")
sweep = _plain("sweep", "Sweeping", "Compare models, prompts and retrieval: generator.model=a,b retriever.k=3,5.")


@loads_cases
def calibrate(
    read: Reader,
    words: Words,
    out: Out = None,
    resume: Resume = False,
    dry_run: DryRun = False,
    anchors: Annotated[bool, typer.Option("--anchors", help="Ask every verdict afresh, and show drift.")] = False,
) -> None:
    """Measure the judge against the cases' reviews."""
    from harness import api

    paths, overrides = split(words)
    name = ", ".join(Path(path).name for path in paths)
    call = partial(api.calibrate, name=name, anchors=anchors, out=out, resume=resume)
    _run("calibrate", "Calibrating", call, read(paths), overrides, dry_run)


def _run(
    job: "Job", title: str, call: "Callable[..., Results]", cases: "list[Case]", overrides: list[str], dry_run: bool
) -> None:
    from harness import api
    from harness.report.progress import progress

    if dry_run:
        for line in api.estimate(job, cases, *overrides).lines():
            say(line)
        return
    with progress(title) as hook:
        results = call(cases, *overrides, progress=hook, command=typed())
    from harness.report.terminal import show

    show(results, console())
    say(f"Report: {results.folder}/report.html")
    if not results.complete:
        say(f"To ask again for what is missing or failed, run the same command with: --out {results.folder} --resume")
        raise typer.Exit(3)
