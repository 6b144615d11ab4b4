"""The arguments and output that commands have in common."""

import inspect
import re
import sys
from collections.abc import Callable, Sequence
from functools import partial, update_wrapper
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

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
RunArgument = Annotated[Path, typer.Argument(metavar="RUN", help="A run's folder.")]
Out = Annotated[Path | None, typer.Option(metavar="DIR", help="The run's folder. Default: a new one in reports/.")]
Resume = Annotated[bool, typer.Option("--resume", help="Continue the run in --out, asking only for what is missing.")]
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Show calls, tokens, cost and where text would go; call nothing.")
]
Reader = Callable[[Sequence[str]], "list[Case]"]

_OVERRIDE = re.compile(r"\+{0,2}[\w.-]+=|~[\w.]+$")


def split(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """The paths and the overrides. A file that exists is a path, whatever its name."""
    overrides = [word for word in words if _OVERRIDE.match(word) and not Path(word[:255]).exists()]
    paths = [word for word in words if word not in overrides]
    if not paths:
        raise InputError("Name a file or folder of cases. `harness init` writes one to start from.")
    return paths, overrides


def loads_cases(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of `_read`, in place of its parameter `read`."""
    _, *options = inspect.signature(_read).parameters.values()
    _, *own = inspect.signature(command).parameters.values()

    def with_options(**given: Any) -> None:
        command(partial(_read, **{option.name: given.pop(option.name) for option in options}), **given)

    wrapper: Any = update_wrapper(with_options, command)
    wrapper.__signature__ = inspect.Signature([*own, *options])
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *options)}
    return with_options


def _read(
    paths: Sequence[str],
    *,
    column: Annotated[
        list[str] | None, typer.Option(metavar="OURS=THEIRS", help="Name the column or nested key of a field.")
    ] = None,
    separator: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Split a context that was saved as one string.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="The files' encoding, if it is not Unicode or Windows-1252.")
    ] = None,
    id: Annotated[list[str] | None, typer.Option("--id", metavar="ID", help="Keep only this case.")] = None,
    tag: Annotated[list[str] | None, typer.Option(metavar="KEY=VALUE", help="Keep only cases with this tag.")] = None,
    question: Annotated[
        str | None, typer.Option(metavar="WORDS", help="Keep only cases whose question has all these words.")
    ] = None,
) -> "list[Case]":
    from harness import api

    return api.load(
        list(paths),
        columns=_pairs(column, "--column"),
        separator=separator and separator.replace("\\n", "\n").replace("\\t", "\t"),
        encoding=encoding,
        ids=id or (),
        tags=_pairs(tag, "--tag"),
        question=question,
    )


def _pairs(words: list[str] | None, option: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for word in words or ():
        name, equals, value = word.partition("=")
        if not equals or name in pairs:
            raise InputError(f"{option} {word}: write it as name=value, and give each name once.")
        pairs[name] = value
    return pairs


def typed_command() -> str:
    """The command as it was typed, less where the run goes: a rerun needs a folder of its own."""
    words = (word for before, word in pairwise(sys.argv) if before != "--out")
    return command_line(word for word in words if word.partition("=")[0] not in ("--out", "--resume"))


def console(stderr: bool = False) -> "Console":
    """A console that reads no markup in what it is given."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def say(text: str) -> None:
    """Print a line that may hold a path, which must not be wrapped."""
    from harness.report.escape import printable

    console().print(printable(text), soft_wrap=True)
