"""The commands that read stored runs. None of them calls a model."""

from pathlib import Path
from typing import Annotated

import typer

from harness.cli.shared import Out, Overrides, RunFolder, console, say
from harness.records.errors import InputError

_File = Annotated[Path | None, typer.Option(metavar="FILE", help="Also write the result to this file.")]


def compare(
    runs: Annotated[list[Path], typer.Argument(metavar="RUN RUN...", help="Runs, oldest first.")],
    out: Out = None,
    allow_different_judges: Annotated[
        bool, typer.Option("--allow-different-judges", help="Compare although the judges differ.")
    ] = False,
) -> None:
    """Show what changed between runs, claim by claim."""
    from harness import api

    comparison = api.compare(*runs, allow_different_judges=allow_different_judges)
    from harness.experiment.store import new_folder
    from harness.report.build import write_comparison
    from harness.report.terminal import show

    write_comparison(comparison, folder := new_folder(out and out.expanduser(), "compare"))
    show(comparison, console())
    say(f"Report: {folder}/report.html")


def gate(
    run: RunFolder,
    overrides: Overrides = None,
    baseline: Annotated[
        Path | None, typer.Option(metavar="RUN", help="The run that this one must not fall behind.")
    ] = None,
    arm: Annotated[str | None, typer.Option(metavar="NAME", help="Check one arm of a sweep.")] = None,
    baseline_arm: Annotated[str | None, typer.Option(metavar="NAME", help="The baseline's arm.")] = None,
    junit: _File = None,
    markdown: _File = None,
) -> None:
    """Pass or fail a run, for a release."""
    from harness import api

    result = api.gate(run, *(overrides or ()), baseline=baseline, arm=arm, baseline_arm=baseline_arm)
    from harness.report import gate as written

    for path, render in ((junit, written.junit), (markdown, written.pull_request)):
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(render(result), encoding="utf-8")
    written.show_gate(result, console())
    raise typer.Exit(result.exit_code)


def report(
    run: RunFolder,
    overrides: Overrides = None,
    redact: Annotated[bool, typer.Option("--redact", help="Write a masked copy of the run.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: RUN, or RUN-redacted.")] = None,
) -> None:
    """Build a run's report again, or a redacted copy for sharing."""
    from harness import api

    results = api.open_run(run)
    if redact:
        out = out or Path(f"{Path(results.folder or run).resolve()}-redacted")
        results.redacted(out, *(overrides or ()))
        return say(f"Report: {out}/report.html")
    if overrides:
        raise InputError("Overrides apply only with --redact: a report shows the run as it was stored.")
    return say(f"Report: {results.write_report(out)}")


def freeze(
    run: RunFolder, out: Annotated[Path, typer.Option(metavar="FILE", help="The new suite.")] = Path("suite.jsonl")
) -> None:
    """Keep a run's cases with their variants as a regression suite."""
    from harness import api

    cases = api.open_run(run).freeze(out)
    say(f"Wrote {out}: {len(cases)} case(s), {sum(len(case.variants) for case in cases)} variants.")


def export(
    run: RunFolder,
    format: Annotated[str, typer.Option(metavar="ragas|promptfoo", help="The tool to write for.")] = "ragas",
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: ragas.jsonl or promptfoo.yaml.")] = None,
) -> None:
    """Write a run's cases and variants for Ragas or promptfoo."""
    from harness import api

    out = out or Path("promptfoo.yaml" if format == "promptfoo" else "ragas.jsonl")
    api.open_run(run).export(format, out)
    say(f"Wrote {out}.")
