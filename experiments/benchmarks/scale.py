"""The CPU time and peak memory of every command and its Python call, at a usual size and at ten times it.

    python -m experiments.benchmarks.scale [--cases 100] [--only score diagnose] [--keep FOLDER]

Each figure is one process, start-up and report included, with a cold verdict cache. The cases are helpdesk.py's: long
Markdown answers over real help pages, 16 kB each. The generator and the LLM judge are scripted, on a loopback server
whose own time is not counted. A diagnosis gets a fifth of the cases, and a sweep of two arms a tenth.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
HARNESS = Path(sys.executable).with_name("harness")
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT), "OPENAI_API_KEY": "unused"}
# In a process of its own, since a child's peak memory starts from its parent's.
WORLD = [sys.executable, "-m", "experiments.benchmarks.scale_world"]


class Command(NamedTuple):
    """`typed` and `call` do the same. MODELS stands for the scripted models' settings. `status` is allowed beside 0."""

    name: str
    typed: str
    call: str = ""
    size: str = "{cases:,} cases"
    status: int = 0


FIFTH = "{fifth:,} cases"
COMMANDS = [
    Command("--help", "--help", size=""),
    Command("config-error", "score one.json judge.modle=x", size="", status=2),
    Command("init", "init starter", size=""),
    Command("import", "import traces.jsonl --out imported.jsonl", "load('traces.jsonl')", "{cases:,} traces"),
    Command("dry-run", "diagnose cases.jsonl --dry-run MODELS", "estimate('diagnose', 'cases.jsonl', *MODELS)"),
    Command("score", "score cases.jsonl --out scored MODELS", "score('again.jsonl', *MODELS, out='rescored')"),
    Command("calibrate", "calibrate reviewed.jsonl MODELS", "calibrate('reviewed.jsonl', *MODELS)"),
    Command("compare", "compare scored rescored", "compare('scored', 'rescored')"),
    Command("gate", "gate rescored --baseline scored", "gate('rescored', baseline='scored')", status=1),
    Command("diagnose-one", "diagnose one.json MODELS", "diagnose('one.json', *MODELS)", "{passages} passages"),
    Command("diagnose", "diagnose fifth.jsonl --out diagnosed MODELS", "diagnose('fifth.jsonl', *MODELS)", FIFTH),
    Command("report", "report diagnosed", "open_run('diagnosed').write_report()", FIFTH),
    Command("redact", "report diagnosed --redact", "open_run('diagnosed').redacted('redacted')", FIFTH),
    Command("freeze", "freeze diagnosed", "open_run('diagnosed').freeze('frozen.jsonl')", FIFTH),
    Command("export", "export diagnosed", "open_run('diagnosed').export('ragas', 'exported.jsonl')", FIFTH),
    Command(
        "sweep",
        "sweep tenth.jsonl generator.temperature=0.3,0.7 MODELS",
        "sweep('tenth.jsonl', 'generator.temperature=0.3,0.7', *MODELS)",
        "{tenth:,} cases, 2 arms",
    ),
]


def measure(*arguments, status=0, program=HARNESS, folder=None):
    """Seconds, CPU seconds and peak megabytes of one process."""
    began = time.monotonic()
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen([program, *arguments], stdout=log, stderr=log, env=ENVIRONMENT, cwd=folder)
        _, ended, used = os.wait4(process.pid, 0)
        if os.waitstatus_to_exitcode(ended) not in (0, status):
            log.seek(0)
            sys.exit(log.read().decode())
    megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.monotonic() - began, used.ru_utime + used.ru_stime, megabytes


def both_ways(command, folder, url):
    """The table cells of a command and of its call."""

    def models():
        judge = ["judge=llm", "judge.model=openai/gpt-4o-mini", f"judge.api_base={url}"]
        return [*judge, f"generator.api_base={url}", f"cache.dir={tempfile.mkdtemp(dir=folder)}"]

    words = shlex.split(command.typed.replace("MODELS", shlex.join(models())))
    figures = [measure(*words, status=command.status, folder=folder)]
    if command.call:
        code = f"import harness; MODELS = {models()}; harness.{command.call}"
        figures.append(measure("-c", code, program=sys.executable, folder=folder))
    cells = [f"{cpu:.1f} s, {megabytes:.0f} MB" for _, cpu, megabytes in figures]
    return cells if command.call else [*cells, ""]


def main():
    names = [command.name for command in COMMANDS]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cases", type=int, default=100, help="the usual size")
    parser.add_argument(
        "--only", nargs="+", choices=names, default=names, help="a command needs the runs that it reads"
    )
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the cases and runs")
    options = parser.parse_args()
    cases = options.cases
    server = subprocess.Popen([*WORLD, "serve"], stdout=subprocess.PIPE, env=ENVIRONMENT, text=True)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            url, root = server.stdout.readline().strip(), (options.keep or Path(scratch)).resolve()
            usual, large = root / "usual", root / "large"
            for folder, count in ((usual, cases), (large, 10 * cases)):
                subprocess.run([*WORLD, "write", folder, str(count)], env=ENVIRONMENT, check=True)
            print("| Command | Usual size | Typed | In Python | Ten times, typed | In Python |\n" + "|---" * 6 + "|")
            for command in (command for command in COMMANDS if command.name in options.only):
                size = command.size.format(cases=cases, fifth=cases // 5, tenth=cases // 10, passages=cases // 20)
                cells = both_ways(command, usual, url) + (both_ways(command, large, url) if size else ["", ""])
                print(f"| {' | '.join([command.name, size, *cells])} |", flush=True)
    finally:
        server.terminate()


if __name__ == "__main__":
    main()
