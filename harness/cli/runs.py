"""The commands that read stored runs. None of them calls a model."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from harness.cli.shared import Out, Overrides, RunArgument, console, say, split
from harness.records.errors import InputError

if TYPE_CHECKING:
    from harness.records.release import Comparison
    from harness.report.compared import Compared

_File = Annotated[Path | None, typer.Option(metavar="FILE", help="Also write the result to this file.")]
_Redact = Annotated[bool, typer.Option("--redact", help="Mask private text, for sharing.")]


def compare(
    words: Annotated[list[str], typer.Argument(metavar="RUN RUN... [OVERRIDES]", help="Runs, oldest first.")],
    out: Out = None,
    allow_different_judges: Annotated[
        bool, typer.Option("--allow-different-judges", help="Compare although the judges differ.")
    ] = False,
    redact: _Redact = False,
) -> None:
    """Show what changed between runs, claim by claim."""
    from harness.report.compared import Compared
    from harness.report.terminal import show

    paths, overrides = split(words)
    compared = Compared(runs=tuple(map(Path, paths)), allow_different_judges=allow_different_judges)
    comparison, folder = _write_comparison(compared, out and out.expanduser(), overrides, redact)
    show(comparison, console())
    say(f"Report: {folder}/report.html")


def _write_comparison(
    compared: "Compared", out: Path | None, overrides: list[str], redact: bool, in_place: bool = False
) -> "tuple[Comparison, Path]":
    from harness import api
    from harness.experiment.store import new_folder
    from harness.report.build import write_comparison
    from harness.report.compared import write_compared
    from harness.report.redact import require_empty

    _refuse_unused(overrides, redact)
    if redact and out:
        require_empty(out)
    comparison = api.compare(
        *compared.runs, allow_different_judges=compared.allow_different_judges, redact=overrides or redact
    )
    folder = out if in_place and out else new_folder(out, "compare")
    write_comparison(comparison, folder)
    if not redact:
        write_compared(compared, folder)
    return comparison, folder


def _refuse_unused(overrides: list[str], redact: bool) -> None:
    if overrides and not redact:
        raise InputError("Overrides apply only with --redact: a report shows a run as it was stored.")


def gate(
    run: RunArgument,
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
    run: RunArgument,
    overrides: Overrides = None,
    redact: _Redact = False,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: RUN, or RUN-redacted.")] = None,
) -> None:
    """Build the report of a run or comparison again, or a redacted copy for sharing."""
    from harness import api
    from harness.report.compared import read_compared

    run, out, overrides = run.expanduser(), out and out.expanduser(), overrides or []
    folder = (run.parent if run.is_file() else run).resolve()
    if redact:
        out = out or Path(f"{folder}-redacted")
    if compared := read_compared(run):
        in_place = out is None or out.resolve() == folder
        page = _write_comparison(compared, out or run, overrides, redact, in_place)[1] / "report.html"
    elif redact and out:
        api.open_run(run).redacted(out, *overrides)
        page = out / "report.html"
    else:
        _refuse_unused(overrides, redact)
        page = api.open_run(run).write_report(out)
    say(f"Report: {page}")


def freeze(
    run: RunArgument, out: Annotated[Path, typer.Option(metavar="FILE", help="The new suite.")] = Path("suite.jsonl")
) -> None:
    """Keep a run's cases with their variants as a regression suite."""
    from harness import api

    cases = api.open_run(run).freeze(out)
    say(f"Wrote {out}: {len(cases)} case(s), {sum(len(case.variants) for case in cases)} variants.")


def export(
    run: RunArgument,
    format: Annotated[str, typer.Option(metavar="ragas|promptfoo", help="The tool to write for.")] = "ragas",
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: ragas.jsonl or promptfoo.yaml.")] = None,
) -> None:
    """Write a run's cases and variants for Ragas or promptfoo."""
    from harness import api

    out = out or Path("promptfoo.yaml" if format == "promptfoo" else "ragas.jsonl")
    api.open_run(run).export(format, out)
    say(f"Wrote {out}.")
