"""A progress bar for the runner's hook."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from harness.report.escape import line


@contextmanager
def progress(title: str, console: Console | None = None) -> Iterator[Callable[[int, int, str], None]]:
    """Yields the hook. The bar goes to stderr, only if that is a terminal, and is gone when the run ends."""
    console = console or Console(stderr=True)
    note = TextColumn("{task.fields[note]}", style="dim", markup=False)
    columns = (SpinnerColumn(), title, BarColumn(20), MofNCompleteColumn(), TimeElapsedColumn(), note)
    with Progress(
        *columns,
        console=console,
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task(title, total=None, note="")
        yield lambda done, total, step: bar.update(task, completed=done, total=total, note=line(step, 60))
