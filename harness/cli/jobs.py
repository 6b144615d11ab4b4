"""The commands that call models."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from harness.cli.shared import DryRun, Out, Reader, Resume, Words, console, loads_cases, say, split, typed_command

if TYPE_CHECKING:
    from harness.experiment.preflight import Job

_TITLES = {"diagnose": "Diagnosing", "score": "Scoring", "sweep": "Sweeping", "calibrate": "Calibrating"}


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
    _run("diagnose", read, words, dry_run, out=out, resume=resume, claim=claim, feedback=feedback)


@loads_cases
def score(read: Reader, words: Words, out: Out = None, resume: Resume = False, dry_run: DryRun = False) -> None:
    """Judge the recorded answers claim by claim."""
    _run("score", read, words, dry_run, out=out, resume=resume)


@loads_cases
def sweep(read: Reader, words: Words, out: Out = None, resume: Resume = False, dry_run: DryRun = False) -> None:
    """Compare models, prompts and retrieval: generator.model=a,b retriever.k=3,5."""
    _run("sweep", read, words, dry_run, out=out, resume=resume)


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
    name = ", ".join(Path(path).name for path in split(words)[0])
    _run("calibrate", read, words, dry_run, out=out, resume=resume, name=name, anchors=anchors)


def _run(job: "Job", read: Reader, words: list[str], dry_run: bool, **options: Any) -> None:
    from harness import api
    from harness.cases.recorded import file_arms
    from harness.report.progress import progress

    paths, overrides = split(words)
    cases, arm_overrides = file_arms(paths, read) if job == "sweep" else (read(paths), [])
    overrides += arm_overrides
    if dry_run:
        for line in api.estimate(job, cases, *overrides).lines():
            say(line)
        return
    with progress(_TITLES[job]) as hook:
        results = getattr(api, job)(cases, *overrides, progress=hook, command=typed_command(), **options)
    from harness.report.terminal import show

    show(results, console())
    say(f"Report: {results.folder}/report.html")
    if not results.complete:
        say(f"To ask again for what is missing or failed, run the same command with: --out {results.folder} --resume")
        raise typer.Exit(3)
