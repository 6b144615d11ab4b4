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
from tests.replaying import differences, replay


def main(folder: Path) -> int:
    logging.disable()
    totals: Counter[str] = Counter()
    for path in sorted(folder.glob("*-*.*")):
        sent = json.loads(path.with_name(f"{path.name.partition('-')[0]}.requests.json").read_text())
        outcomes: Counter[str] = Counter()
        for case in load_cases(path):
            found = differences(sent[case.tags["app"]], asyncio.run(replay(case)))
            silent = [name for name in found if name not in " ".join(case.replay_gaps)]
            outcomes["SILENTLY" if silent else "named" if found else "equal"] += 1
            for name in silent:
                print(f"{path.name} {case.tags['app']} {name}:\n   app {found[name][0]}\nreplay {found[name][1]}")
        print(f"{path.name:32} {dict(outcomes)}")
        totals += outcomes
    print(f"{'All':32} {dict(totals)}")
    return 1 if totals["SILENTLY"] or not totals else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
