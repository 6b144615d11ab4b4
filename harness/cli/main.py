"""The `harness` command."""

import atexit
import gc
import io
import sys
import traceback
from typing import Annotated

import typer

from harness.cli import files, jobs, runs
from harness.cli.shared import console
from harness.config import distribution
from harness.config.garbage import rare_collection
from harness.config.secrets import scrub
from harness.records.errors import HarnessError

app = typer.Typer(
    help="Find out why a RAG answer was wrong.\n\nExit status: 0 done, 1 a gate failed, 2 bad input, 3 incomplete run.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (
    jobs.diagnose,
    jobs.score,
    jobs.sweep,
    jobs.calibrate,
    runs.compare,
    runs.gate,
    runs.report,
    runs.freeze,
):
    app.command()(command)
app.command("import")(files.import_)
app.command()(runs.export)
app.command()(files.init)


def _version(wanted: bool) -> None:
    if wanted:
        print(distribution.version())
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    """Run a command. An expected failure is a message and an exit status, never a traceback."""
    atexit.register(gc.freeze)  # Spares a last collection of the whole run.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Windows redirects output in a code page that lacks our signs.
    try:
        with rare_collection():
            app()
    except SystemExit as ended:
        status = ended.code if isinstance(ended.code, int) else int(ended.code is not None)
    except (HarnessError, OSError) as error:
        _complain(f"Error: {error}")
        status = getattr(error, "exit_code", 2)
    except Exception:  # A bug, ours or in the user's code, whose message may quote a key.
        _complain(traceback.format_exc())
        status = 1
    if threads := sys.modules.get("harness.models.threads"):  # Importing it would slow commands that called nothing.
        threads.exit_despite_stuck_calls(status)
    sys.exit(status)


def _complain(message: str) -> None:
    from harness.report.escape import printable

    console(stderr=True).print(printable(scrub(message)), soft_wrap=True)
