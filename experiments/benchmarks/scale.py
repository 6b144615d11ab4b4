"""How time and memory grow with the number of cases and the size of one case, and how long start-up takes.

    python -m experiments.benchmarks.scale [--cases 1000] [--only score diagnose size startup]

Each figure is one `harness` process, report included, with a cold verdict cache. No real model runs: `score` uses the
LLM judge against a scripted loopback server, and `diagnose` a scripted pipeline with the tests' rule-based judge.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
HARNESS = Path(sys.executable).with_name("harness")
SCRIPTED = ["generator.function=experiments.benchmarks.scale:pipeline", "judge.kind=tests.doubles:WordJudge"]
WORDS = "office badge canteen parking laptop travel desk visitor printer locker meeting roof garden shuttle".split()  # noqa: SIM905


def pipeline(query, passages):
    """Takes the last number of days that it sees, whatever that is about."""
    days = re.findall(r"(\d+) days", " ".join(passage["text"] for passage in passages))
    return f"{query.removeprefix('How long is ').rstrip('?')} lasts {days[-1]} days." if days else "I cannot say."


def case(number, passages=5, words=60):
    """A case whose answer borrows a figure from a passage about something else."""
    rng = random.Random(number)

    def filler():
        return " ".join(" ".join(rng.choices(WORDS, k=10)).capitalize() + "." for _ in range(words // 10))

    topic, right, wrong = f"study leave under plan {number}", rng.randint(2, 40), rng.randint(41, 90)
    texts = [filler() for _ in range(passages)]
    texts[0] += f" The {topic} lasts {right} days."
    texts[-1] += f" Parcels are kept at reception for {wrong} days."
    return {
        "id": f"case-{number}",
        "query": f"How long is the {topic}?",
        "context": texts,
        "answer": f"The {topic} lasts {wrong} days.",
        "reference": f"The {topic} lasts {right} days.",
    }


def measure(*arguments, status=0):
    """Seconds, CPU seconds and peak megabytes of one process."""
    began, environment = time.monotonic(), {**os.environ, "PYTHONPATH": str(ROOT), "OPENAI_API_KEY": "unused"}
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen([HARNESS, *arguments], stdout=log, stderr=log, env=environment)
        _, ended, used = os.wait4(process.pid, 0)
        if os.waitstatus_to_exitcode(ended) != status:
            log.seek(0)
            sys.exit(log.read().decode())
    megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.monotonic() - began, used.ru_utime + used.ru_stime, megabytes


def series(command, suites, overrides):
    """One row for each named suite, with its time as a multiple of the first's."""
    first = None
    for name, cases in suites.items():
        with tempfile.TemporaryDirectory() as scratch:
            file, out = Path(scratch, "cases.jsonl"), Path(scratch, "run")
            with file.open("w") as lines:
                lines.writelines(json.dumps(each) + "\n" for each in cases)
            seconds, cpu, megabytes = measure(command, file, "--out", out, f"cache.dir={scratch}/cache", *overrides)
            with (out / "calls.jsonl").open("rb") as calls:
                replies = sum(1 for _ in calls)
        first = first or seconds
        figures = f"{seconds:.1f} | {seconds / first:.1f}x | {cpu:.1f} | {megabytes:.0f} | {replies:,}"
        print(f"| {command}, {name} | {figures} |", flush=True)


def main():
    from tests.doubles import judge_reply
    from tests.server import Server

    parts = ["score", "diagnose", "size", "startup"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cases", type=int, default=1000, help="the smaller suite; the larger is ten times it")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()

    def suites():
        return {f"{count:,} cases": map(case, range(count)) for count in (options.cases, 10 * options.cases)}

    print("| Run | Seconds | Against the smallest | CPU seconds | Peak MB | Replies |\n|---|---|---|---|---|---|")
    if "startup" in options.only:
        for name, arguments, status in [
            ("--help", ["--help"], 0),
            ("a config error", ["score", ROOT / "experiments/parental-leave", "judge.modle=x"], 2),
            ("a case error", ["score", "missing.yaml"], 2),
        ]:
            seconds, cpu, megabytes = sorted(measure(*arguments, status=status) for _ in range(5))[2]
            print(f"| {name}, median of 5 | {seconds:.2f} | | {cpu:.2f} | {megabytes:.0f} | |", flush=True)
    if "size" in options.only:
        series("diagnose", {f"one case of {n} passages": [case(0, passages=n)] for n in (20, 200)}, SCRIPTED)
        series("diagnose", {f"one case of {n:,} words": [case(0, words=n // 5)] for n in (10_000, 100_000)}, SCRIPTED)
    if "score" in options.only:
        with Server(judge_reply) as server:
            series("score", suites(), ["judge=llm", "judge.model=openai/gpt-4o-mini", f"judge.api_base={server.url}"])
    if "diagnose" in options.only:
        series("diagnose", suites(), SCRIPTED)


if __name__ == "__main__":
    main()
