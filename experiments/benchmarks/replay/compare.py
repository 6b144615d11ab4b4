"""Imports each export that `record` saved, replays its cases against the mock, and compares the two requests.

python -m experiments.benchmarks.replay.compare FOLDER

A replay is `equal`, or differs in something that the case's `replay_gaps` name, or differs `SILENTLY`, which fails.
"""

import asyncio
import json
import logging
import sys
from collections import Counter
from pathlib import Path

from harness.cases.load import load_cases
from harness.records.case import Case
from tests.replaying import differences, replay


def main(folder: Path) -> int:
    logging.disable()
    totals: Counter[str] = Counter()
    for requests in sorted(folder.glob("*.requests.json")):
        tracer, sent = requests.name.partition(".")[0], json.loads(requests.read_text())
        for suffix in sorted({path.suffix for path in folder.glob(f"{tracer}-*")}):
            outcomes = compare(load_cases(sorted(folder.glob(f"{tracer}-*{suffix}"))), sent)
            print(f"{tracer + suffix:20} {dict(outcomes)}")
            totals += outcomes
    print(f"{'All':20} {dict(totals)}")
    return 1 if totals["SILENTLY"] or not totals else 0


def compare(cases: list[Case], sent: dict) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    by_app = {case.tags["app"]: case for case in cases}
    for app, request in sent.items():
        if (case := by_app.get(app)) is None:
            outcomes[f"no case for {app}"] += 1
            continue
        found = differences(request, asyncio.run(replay(case)))
        silent = [name for name in found if name not in " ".join(case.replay_gaps)]
        outcomes["SILENTLY" if silent else "named" if found else "equal"] += 1
        for name in silent:
            print(f"{app}, {name}:\n   app {found[name][0]}\nreplay {found[name][1]}")
    return outcomes


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
