"""The arguments and output that commands have in common."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from harness.config.secrets import command_line
from harness.records.errors import InputError

if TYPE_CHECKING:
    from rich.console import Console

    from harness.records.case import Case

Words = Annotated[
    list[str],
    typer.Argument(metavar="CASES [OVERRIDES]", help="Files or folders of cases, then settings such as judge=llm."),
]
Overrides = Annotated[list[str] | None, typer.Argument(metavar="[OVERRIDES]", help="Settings, as key=value.")]
RunFolder = Annotated[Path, typer.Argument(metavar="RUN", help="A run's folder.")]
Out = Annotated[Path | None, typer.Option(metavar="DIR", help="The run's folder. Default: a new one in reports/.")]
Resume = Annotated[bool, typer.Option("--resume", help="Continue the run in --out, asking only for what is missing.")]
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Show calls, tokens, cost and where text would go; call nothing.")
]
Columns = Annotated[list[str] | None, typer.Option("--column", metavar="OURS=THEIRS", help="Map a column's name.")]
Separator = Annotated[str | None, typer.Option(metavar="TEXT", help="Split a context that was saved as one string.")]
Ids = Annotated[list[str] | None, typer.Option("--id", metavar="ID", help="Keep only this case.")]
Tags = Annotated[list[str] | None, typer.Option("--tag", metavar="KEY=VALUE", help="Keep only cases with this tag.")]

_OVERRIDE = re.compile(r"\+{0,2}[\w.-]+=|~[\w.]+$")


def split(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """The paths and the overrides. A file that exists is a path, whatever its name."""
    overrides = [word for word in words if _OVERRIDE.match(word) and not Path(word[:255]).exists()]
    paths = [word for word in words if word not in overrides]
    if not paths:
        raise InputError("Name a file or folder of cases. `harness init` writes one to start from.")
    return paths, overrides


def read(
    paths: Sequence[str],
    columns: list[str] | None,
    separator: str | None,
    ids: list[str] | None,
    tags: list[str] | None,
) -> "list[Case]":
    """The cases, under the options that every command which takes cases has."""
    from harness import api

    separator = separator and separator.replace("\\n", "\n").replace("\\t", "\t")
    return api.load(
        list(paths), columns=_pairs(columns, "--column"), separator=separator, ids=ids or (), tags=_pairs(tags, "--tag")
    )


def _pairs(words: list[str] | None, option: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for word in words or ():
        name, equals, value = word.partition("=")
        if not equals or name in pairs:
            raise InputError(f"{option} {word}: write it as name=value, and give each name once.")
        pairs[name] = value
    return pairs


def typed() -> str:
    """The command as it was typed, less where the run goes: a rerun needs a folder of its own."""
    words = sys.argv[1:]
    kept = [w for before, w in zip(["", *words], words, strict=False) if before != "--out" and w != "--resume"]
    return command_line(word for word in kept if word.partition("=")[0] != "--out")


def console(stderr: bool = False) -> "Console":
    """A console that reads no markup in what it is given."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def say(text: str) -> None:
    """Print a line that may hold a path, which must not be wrapped."""
    from harness.report.escape import printable

    console().print(printable(text), soft_wrap=True)
