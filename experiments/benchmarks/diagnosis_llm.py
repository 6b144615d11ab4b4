"""What a diagnosis takes with the LLM judge, on help-desk cases.

    python -m experiments.benchmarks.diagnosis_llm time [--latency 3]   each case alone, against scripted servers
    python -m experiments.benchmarks.diagnosis_llm cases > cases.jsonl  12 cases for a real model, or for relay.py

The scripted judge compares words, so `time` says how long a user waits and nothing of accuracy. The 12 cases have their
fault in the pipeline or nowhere, so that any model can show it; `tags.cause` says which.
"""

import argparse
import json
import os
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

from experiments.benchmarks.scale import measure
from tests.doubles import judge_reply
from tests.server import Server

sys.path.insert(0, os.path.dirname(__file__))
import helpdesk

WORLD = json.loads((Path(__file__).parent / "worlds" / "helpdesk.json").read_text(encoding="utf-8"))
IN_PIPELINE = (
    "retrieval_omission",
    "packing_loss",
    "stale_source",
    "source_error",
    "no_fault",
    "citation_misalignment",
)


def pipeline_cases():
    """Each cause once with the reference, and once with a note, all on different topics."""
    taken = set()
    for given, seed in (("reference", 71), ("feedback", 72)):
        desks = helpdesk.build(WORLD, "causes", given, seed)
        for cause in IN_PIPELINE:
            desk = next(desk for desk in desks if desk.cause == cause and desk.case["id"] not in taken)
            taken.add(desk.case["id"])
            yield desk.case | {"tags": {"cause": cause, "value": desk.topic["key"]["value"], "given": given}}


def judge(desk, request):
    """Reads the complaint rightly, and gives verdicts by shared words."""
    key, answer = desk.topic["key"], desk.case["answer"]
    if request["prompt"].startswith("Write test material"):
        return json.dumps({"other_value": key["wrong"][-1], "distractors": desk.topic["near"][0]["says"][:2]})
    if not request["prompt"].startswith("Find the one complaint"):
        return judge_reply(request)
    said = next((v for v in key["wrong"] if any(text.replace("{v}", v)[:-1] in answer for text in key["says"])), None)
    kind = "citation" if desk.cause == "citation_misalignment" else "wrong" if said else "missing"
    fact = key["says"][0].replace("{v}", key["value"])
    return json.dumps({"complaint": kind, "said": said, "should_say": key["value"], "fact": fact})


def timed(desk, generator, latency):
    """The seconds of one `harness diagnose` process, and its judge calls."""
    with Server(partial(judge, desk), latency) as server, tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "case.json").write_text(json.dumps(desk.case))
        judged = ["judge=llm", "judge.model=openai/judge", f"judge.api_base={server.url}"]
        places = ["--out", f"{scratch}/run", f"cache.dir={scratch}/cache", f"generator.api_base={generator.url}"]
        seconds, _, _ = measure("diagnose", f"{scratch}/case.json", *places, *judged)
    print(f"| {desk.cause} | {seconds:.0f} | {len(server.requests)} |", flush=True)
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=["time", "cases"])
    parser.add_argument("--latency", type=float, default=3.0)
    args = parser.parse_args()
    if args.action == "cases":
        print("\n".join(map(json.dumps, pipeline_cases())))
        return
    # The scripted judge flags most paraphrases, so it cannot pass a sound answer.
    desks = {desk.cause: desk for desk in helpdesk.build(WORLD, "causes", "feedback", 73) if desk.cause != "no_fault"}
    generator = helpdesk.Server(list(desks.values()), latency=args.latency)
    threading.Thread(target=generator.serve_forever, daemon=True).start()
    print("| Cause | Seconds | Judge calls |\n|---|---|---|")
    with ThreadPoolExecutor(2) as pool:
        running = []
        for desk in desks.values():
            running.append(pool.submit(timed, desk, generator, args.latency))
            time.sleep(args.latency)  # So that two do not start up at once.
    seconds = [each.result() for each in running]
    print(f"Median {median(seconds):.0f} s, longest {max(seconds):.0f} s.")


if __name__ == "__main__":
    main()
