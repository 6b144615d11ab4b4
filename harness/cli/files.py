"""The commands that write case files."""

import shlex
from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer

from harness.cli.shared import Reader, loads_cases, say


@loads_cases
def import_(
    read: Reader,
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="An export, trace or spreadsheet.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="A new .jsonl, .json or .yaml file.")] = Path("cases.jsonl"),
) -> None:
    """Turn another tool's file into cases to edit."""
    from harness.cases.gaps import gaps
    from harness.cases.write import write_cases

    write_cases(cases := read(files), out)
    say(f"Wrote {len(cases)} case(s) to {out}.")
    ids_by_gap = defaultdict(list)
    for case in cases:
        for gap in gaps(case):
            ids_by_gap[gap].append(case.id)
    for gap, ids in sorted(ids_by_gap.items(), key=lambda item: -len(item[1])):
        listed = ", ".join(ids[:5]) + (f" and {len(ids) - 5} more" if len(ids) > 5 else "")
        say(f"  {'Every case' if len(ids) == len(cases) else listed}: {gap}")


def init(folder: Annotated[Path, typer.Argument(metavar="[FOLDER]", help="Where to write.")] = Path()) -> None:
    """Write a commented starter case and config."""
    from harness.cases.starter import init

    for path in init(folder):
        say(f"Wrote {path}")
    say(f"Next: {'' if folder == Path() else f'cd {shlex.quote(str(folder))} && '}harness diagnose case.yaml")
