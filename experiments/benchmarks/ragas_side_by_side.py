"""The LLM judge beside Ragas: answers a second, tokens an answer, and tokens for a whole diagnosis.

    python -m venv /tmp/ragas && /tmp/ragas/bin/pip install ragas==0.4.3 'langchain-community<0.4.2'
    unshare -rn sh -c 'ip link set lo up &&
        .venv/bin/python -m experiments.benchmarks.ragas_side_by_side /tmp/ragas/bin/python'

Both tools run as commands, with cold caches, against one scripted server on loopback. `unshare` leaves them no other
network. Start-up runs from launch to the first request, and the rest to the exit, so ours includes writing the run
folder and its report. Tokens are cl100k counts of messages, schemas and replies. All text is synthetic, and the
server judges by shared words, so this measures cost and speed and says nothing of accuracy.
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
from dataclasses import dataclass
from pathlib import Path

from tests.doubles import judge_checks, judge_reply
from tests.server import Server

CONCURRENCY, LATENCY = 32, 0.2
ENVIRONMENT = {"OPENAI_API_KEY": "unused", "RAGAS_DO_NOT_TRACK": "true", "LITELLM_LOCAL_MODEL_COST_MAP": "True"}
FACTS = [
    "Parental leave at {firm} lasts {value} weeks for primary carers",
    "The notice period before any absence from {firm} is {value} days",
    "The childcare allowance of {firm} covers {value} hours each month",
    "A phased return to {firm} can be spread over {value} shifts",
]
NEIGHBOUR = "Study leave at {firm} lasts {value} weeks for graduate trainees"
OPENINGS = ["In fact, ", "At present, ", "In short, ", "To be clear, ", "Under the policy, ", "As things stand, "]
PARTS = [
    ["The payroll team", "Each line manager", "The site office", "A trained adviser", "The records desk"],
    ["reviews", "files", "checks", "collects", "approves"],
    ["new requests", "travel claims", "signed forms", "safety reports", "shift plans"],
    ["during the first week", "after the audit", "on the shared portal", "before the next meeting"],
]


def make_case(number):
    """Five passages of 100 words and an answer of four claims, the first of which has a neighbour's value."""
    rng = random.Random(number)
    firm = "".join(rng.choice("bdfgklmnprstv") + rng.choice("aeiou") for _ in range(4)).title()
    values = rng.sample(range(10, 99), 5)
    facts = [text.format(firm=firm, value=value) for text, value in zip([*FACTS, NEIGHBOUR], values, strict=True)]
    context = []
    for index, fact in enumerate(facts):
        sentences = [fact, *(" ".join(map(rng.choice, PARTS)) for _ in range(9))]
        words = ". ".join(sentences).split()[:100]
        context.append({"id": f"p{index}", "text": " ".join(words).rstrip(".") + "."})
    return {
        "id": f"case-{number}",
        "query": f"How long does parental leave at {firm} last?",
        "context": context,
        "answer": ". ".join([FACTS[0].format(firm=firm, value=values[4]), *facts[1:4]]) + ".",
    }


def generate(request):
    """A model that borrows the neighbour's value if it is there. Temperature is its chance of rewording a sentence."""
    prompt = request["prompt"]
    rng = random.Random(f"{prompt} {request['seed']} {request['choice']}")
    firm = re.search(r"parental leave at (\w+) last\?", prompt)[1]
    found = [re.search(text.format(firm=firm, value=r"(\d+)"), prompt) for text in [*FACTS, NEIGHBOUR]]
    found[0] = found[4] or found[0]
    said = [text.format(firm=firm, value=match[1]) for text, match in zip(FACTS, found, strict=False) if match]
    worded = [
        (rng.choice(OPENINGS) * (rng.random() < request["temperature"]) + text[0].lower() + text[1:]) for text in said
    ]
    return " ".join(f"{text[0].upper()}{text[1:]}." for text in worded) or "The sources do not say."


def judge_by_copy(request):
    """A judge that costs the server next to nothing: a claim is supported if a passage has those very words."""
    reply = {}
    for name, _, text, passages in judge_checks(request):
        backing = name[0] == "c" and {source: text for source, passage in passages.items() if text in passage}
        reply[name] = "yes" if name[0] == "a" else {"for": backing, "verdict": "supported"} if backing else "not_found"
    return json.dumps(reply)


def ragas_reply(request):
    asked = request["messages"][-1]["content"]
    data, _ = json.JSONDecoder().raw_decode(asked, asked.index("{", asked.rindex("input: ")))
    if "answer" in data:
        return json.dumps({"statements": re.split(r"(?<=\.) ", data["answer"])})
    verdicts = [
        {"statement": text, "reason": "As the context says.", "verdict": int(text in data["context"])}
        for text in data["statements"]
    ]
    return json.dumps({"statements": verdicts})


@dataclass
class Measure:
    start_up: float
    seconds: float
    calls: int
    prompt_tokens: int
    reply_tokens: int


def measure(server, command, judge):
    """Run a command against the server, and count the requests that go to the judge."""
    import litellm

    calls, arrivals = [], []

    def script(request):
        arrivals.append(time.monotonic() - server.latency)
        if request["model"] == "generator":
            request["choice"] = request.get("choice", 0) + 1
            return generate(request)
        schema = [json.dumps(request[name]) for name in ("tools", "response_format") if name in request]
        calls.append((" ".join([request["prompt"], *schema]), reply := judge(request)))
        return reply

    server.script, began = script, time.monotonic()
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)
    ended, first = time.monotonic(), min(arrivals)
    server.requests.clear()
    sent, made = (sum(len(litellm.encode(text=text)) for text in side) for side in zip(*calls, strict=True))
    return Measure(first - began, ended - first, len(calls), sent, made)


def run_ours(server, folder, job, cases, judge):
    (folder / "cases.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))
    command = [Path(sys.executable).with_name("harness"), job, folder / "cases.jsonl", "--out", folder / "out"]
    command += ["judge=llm", "judge.model=openai/gpt-4o-mini", f"cache.dir={folder / 'cache'}"]
    command += [f"judge.api_base={server.url}", f"judge.concurrency={CONCURRENCY}", f"generator.api_base={server.url}"]
    return measure(server, command, judge), json.loads((folder / "out" / "results.json").read_text())["cases"]


def run_ragas(server, folder, python, answers):
    rows = [
        {"user_input": query, "response": answer, "retrieved_contexts": [p["text"] for p in passages] or ["(none)"]}
        for query, answer, passages in answers
    ]
    (folder / "rows.json").write_text(json.dumps(rows))
    peer = Path(__file__).with_name("ragas_peer.py")
    return measure(server, [python, peer, folder / "rows.json", server.url, CONCURRENCY], ragas_reply)


def scoring(server, folder, python, count):
    cases = [make_case(number) for number in range(count)]
    ours, results = run_ours(server, folder, "score", cases, judge_by_copy)
    assert [result["answer"]["faithfulness"] for result in results] == [0.75] * count
    theirs = run_ragas(server, folder, python, [(case["query"], case["answer"], case["context"]) for case in cases])
    for name, one in [("harness", ours), ("Ragas", theirs)]:
        print(
            f"score {count}, {name}: start-up {one.start_up:.1f} s, then {one.seconds:.1f} s, "
            f"{count / one.seconds:.0f} answers/s, {one.calls} calls, "
            f"{one.prompt_tokens / count:.0f} prompt and {one.reply_tokens / count:.0f} reply tokens an answer"
        )
    speed, share = theirs.seconds / ours.seconds, ours.prompt_tokens / theirs.prompt_tokens
    print(f"score {count}: {speed:.1f} times Ragas's answers a second, {share:.0%} of its prompt tokens\n")


def diagnosis(server, folder, python, count, reworded):
    cases = [make_case(number) for number in range(count)]
    for case in cases:
        case["reference"] = case["context"][0]["text"].partition(".")[0] + "."
        case |= {"model": {"name": "openai/generator", "temperature": reworded}, "prompt": {}}
    ours, results = run_ours(server, folder, "diagnose", cases, judge_reply)
    answers = [(case["query"], case["answer"], case["context"]) for case in cases]
    for result in results:
        drawn = (variant for variant in result["variants"] if variant["kind"] != "citation_swap")
        answers += [(result["case"]["query"], s["reply"]["text"], v["passages"]) for v in drawn for s in v["samples"]]
    theirs = run_ragas(server, folder, python, answers)
    mine, other = (one.prompt_tokens + one.reply_tokens for one in (ours, theirs))
    print(
        f"diagnose {count}, {reworded:.0%} of sentences reworded: {len(answers) / count:.0f} answers a case; "
        f"judge tokens a case: harness {mine / count:.0f} "
        f"in {ours.calls / count:.1f} calls, Ragas {other / count:.0f} in {theirs.calls / count:.0f}: "
        f"{mine / other:.0%} of Ragas's"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("python", help="the interpreter of Ragas's environment")
    parser.add_argument("--score", type=int, nargs="*", default=[200, 2000], help="how many answers to score")
    parser.add_argument("--diagnose", type=int, nargs="*", default=[1, 16], help="how many cases to diagnose")
    parser.add_argument("--reworded", type=float, nargs="*", default=[0.2, 1], help="share of reworded sentences")
    args = parser.parse_args()
    os.environ.update(ENVIRONMENT)
    with Server(latency=LATENCY) as server:
        jobs = [(scoring, count) for count in args.score]
        jobs += [(diagnosis, count, share) for count in args.diagnose for share in args.reworded]
        for job, *options in jobs:
            with tempfile.TemporaryDirectory() as folder:
                job(server, Path(folder), args.python, *options)


if __name__ == "__main__":
    main()
