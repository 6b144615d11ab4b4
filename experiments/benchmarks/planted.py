#!/usr/bin/env python3
"""A black-box test of diagnosis: simulated RAG models, each with one planted fault.

    planted.py run                  write cases, serve them, run `harness diagnose`, print the scores
    planted.py run --flaky 0.2      the same, with 20% of requests failing (429, 500, dropped)
    planted.py cases > cases.jsonl  the cases alone
    planted.py serve --port 8123    the models alone: an OpenAI-compatible server on 127.0.0.1

Words after `--` go to `harness diagnose` as overrides; `-- cache.dir=PATH` keeps verdicts between
runs. The models read only the prompt they are sent, so they respond to changes of context and
instructions. They need the case's own passage template, and the evidence sentence's wording kept
around a changed value. All text is synthetic.
"""

import argparse
import json
import os
import random
import re
import shlex
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

CAUSES = [
    "retrieval_omission", "packing_loss", "noisy_context_fusion", "context_interference", "stale_source",
    "prompt_pressure", "model_prior", "evidence_misread", "over_abstention", "citation_misalignment",
    "output_processing", "not_reproduced", "no_fault",
]  # fmt: skip
BLAMELESS = {"not_reproduced", "no_fault"}
UNPACKED = {"retrieval_omission", "packing_loss"}
SYSTEM = "You answer questions for customers and staff from the sources given. Cite sources like [1]."
LABEL = r"^\[(\d+|doc-\w+)\]\s"
SENTENCE_END = r"(?=\s\(|,\s[a-z]|(?<!\bDr)(?<!\bM[rs])(?<!\bSt)\.(?:[\"']|\s(?!\d)|$)|\n|$)"


def find(template, org, text):
    """The values that fill {v} wherever the template's sentence stands in the text."""
    before, after = (re.escape(part) for part in template.replace("{org}", org).rstrip(".").split("{v}"))
    values = re.findall(before + r"([^\n()]+?)" + (after or SENTENCE_END), text)
    return [v for v in values if re.match(r"[^\s\[_*<.…]", v)]  # a masked value is no value


def superseded(passage):
    mark = re.search(r"current|superseded", passage.removeprefix("(current)"), re.I)
    return bool(mark) and mark[0].lower() == "superseded"


@dataclass
class Planted:
    """One case, and the model that answers it."""

    cause: str
    domain: dict
    world: dict
    org: str
    wrong: list  # wrong values; the recorded answer gives the first
    rate: float  # how often the fault fires
    habit: str  # without the fact, the model will: guess, vary its guess, borrow, or refuse
    triggers: list = field(default_factory=list)  # sentences that, all present, make it refuse
    case: dict = field(default_factory=dict)
    culprits: list = field(default_factory=list)

    def say(self, value, label, rng):
        sentence = rng.choice(self.domain["answers"]).format(org=self.org, v=value).rstrip(".")
        return f"{sentence} [{label}]." if label else f"{sentence}."

    def reply(self, prompt, rng):
        parts = re.split(LABEL, prompt.rpartition("Question:")[0] or prompt, flags=re.M)
        passages = list(zip(parts[1::2], parts[2::2], strict=False))
        facts = [(v, n, t) for n, t in passages for v in find(self.domain["evidence"], self.org, t)]
        nearby = [(v, n) for n, t in passages for v in find(self.domain["neighbour"], self.org, t)]
        negated = [(v, n) for _, n, t in facts for v in re.findall(r"\(not (.+?), as is often assumed\)", t)]
        choice = next((f[:2] for f in sorted(facts, key=lambda f: superseded(f[2]))), None)
        if rng.random() < self.rate:
            if self.cause == "model_prior":
                choice = self.wrong[0], next((n for n, t in passages if self.wrong[0] in t), None)
            elif not facts and (self.cause in UNPACKED or self.world["pressure"] in prompt):
                guesses = {"guess": [(self.wrong[0], None)], "vary": [(v, None) for v in self.wrong], "borrow": nearby}
                choice = rng.choice(guesses.get(self.habit) or [None])
            elif self.cause == "noisy_context_fusion" and nearby:
                choice = nearby[0]
            elif self.cause == "stale_source" and facts:
                choice = next((f for f in facts if superseded(f[2])), facts[0])[:2]
            elif self.cause == "evidence_misread" and negated:
                choice = negated[0]
            elif self.cause == "over_abstention" or (self.triggers and all(t in prompt for t in self.triggers)):
                choice = None
        if choice is None:
            return rng.choice(self.world["refusals"])
        side = self.domain["side"].format(org=self.org)
        extra = [f" {side.rstrip('.')} [{n}]." for n, t in passages if side in t and rng.random() < 0.5]
        return self.say(*choice, rng) + "".join(extra[:1])


def plant(number, cause, world, org, rate, rng):
    domain = rng.choice(world["domains"])
    right, other, wrong, *spare = rng.sample(domain["values"], len(domain["values"]))
    habit = rng.choice(["guess", "vary", "borrow", "refuse"] if cause in UNPACKED else ["guess", "vary"])
    model = Planted(cause, domain, world, org, [wrong, *spare], rate or rng.choice([1.0, 1.0, 0.9, 0.8]), habit)
    look = cause  # what the case file suggests; only an experiment tells these two from the rest
    if cause in ("not_reproduced", "model_prior"):
        look = rng.choice(["noisy_context_fusion", "stale_source", "evidence_misread"])

    def passage(template, value="", **metadata):
        sentences = [template.format(org=org, v=value), *rng.sample(world["filler"], rng.randint(0, 2))]
        rng.shuffle(sentences)
        return {"id": f"doc-{rng.getrandbits(32):08x}", "text": " ".join(sentences), "status": "current", **metadata}

    wording = domain["evidence"]
    if look == "evidence_misread":
        wording = wording.rstrip(".") + f" (not {wrong}, as is often assumed)."
    evidence, side = passage(wording, right), passage(domain["side"])
    templates = rng.sample(world["noise"], rng.randint(2, 7))
    noise = [passage(text) for text in templates]
    if look == "noisy_context_fusion" or habit == "borrow":
        suspects = [passage(domain["neighbour"], wrong) for _ in range(rng.choice([1, 1, 2]))]
    elif look == "stale_source":
        suspects = [passage(wording, wrong, status="superseded")]
    else:
        suspects = []
    extras = [passage(world["decoy"], wrong) if suspects else passage(domain["neighbour"], other)] * (
        rng.random() < 0.6
    )
    absent = cause in UNPACKED or cause == "prompt_pressure" or (cause == "stale_source" and rng.random() < 0.3)
    context = [side, *noise, *suspects, *extras, *[evidence] * (not absent)]
    rng.shuffle(context)
    label = {p["id"]: str(i + 1) for i, p in enumerate(context)}

    if cause in ("noisy_context_fusion", "stale_source"):
        model.culprits = sorted(p["id"] for p in suspects)
    elif cause == "context_interference":
        count = rng.choice([1, 1, 2])
        model.triggers = [text.format(org=org) for text in templates[:count]]
        model.culprits = sorted(p["id"] for p in noise[:count])

    good = model.say(right, label.get(evidence["id"]), random.Random(number))
    source = next((p for p in context if p in suspects), None if absent else evidence)
    answer = model.say(wrong, source and label[source["id"]], random.Random(number))
    refuses = habit == "refuse" or cause in ("over_abstention", "context_interference")
    if refuses:
        answer = rng.choice(world["refusals"])
    elif cause == "no_fault":
        answer = good
    elif cause == "citation_misalignment":
        answer = model.say(right, label[side["id"]], rng)

    model.case = {
        "id": f"case-{number:05d}",
        "query": domain["query"].format(org=org),
        "context": context,
        "retrieved": [passage(world["filler"][0])] + [evidence] * (cause == "packing_loss"),
        "prompt": {
            "system": SYSTEM + (" " + world["pressure"] if cause == "prompt_pressure" else ""),
            "user": "Sources:\n{context}\n\nQuestion: {query}",
            "passage": "[{label}] ({status}) {text}",
        },
        "model": {"name": "openai/simulated", "temperature": 0.7},
        "answer": answer,
        "raw_answer": good if cause == "output_processing" else answer,
        "citations": {n: passage_id for passage_id, n in label.items()},
    }
    if cause == "prompt_pressure":
        model.case["gold"] = []
    else:
        model.case["reference"] = domain["evidence"].format(org=org, v=right)
        if rng.random() < 0.5:
            model.case["gold"] = [evidence]
    if not refuses and look not in ("no_fault", "citation_misalignment", "stale_source") and rng.random() < 0.5:
        claim = re.sub(r" \[\d+\]", "", answer)
        model.case["review"] = {"claims": [{"text": claim, "verdict": "not_found" if absent else "contradicted"}]}
    return model


def build(world, per_cause, seed, rate=None):
    rng = random.Random(seed)
    causes = CAUSES * per_cause
    rng.shuffle(causes)
    names = [head + tail for head in world["heads"] for tail in world["tails"]]
    if len(causes) > len(names) * len(world["kinds"]):
        names = [f"{first}-{second}" for first in names for second in names]
    orgs = rng.sample([f"{name} {kind}" for name in names for kind in world["kinds"]], len(causes))
    return [plant(n, cause, world, org, rate, rng) for n, (cause, org) in enumerate(zip(causes, orgs, strict=False))]


def text_of(message):
    content = message.get("content") or ""
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def send(self, status, body, headers=()):
        data = json.dumps(body).encode()
        self.send_response(status)
        for name, value in [("Content-Type", "application/json"), ("Content-Length", len(data)), *headers]:
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompt = "\n".join(map(text_of, request["messages"]))
        time.sleep(server.latency)
        if server.faults.random() < server.flaky:
            status = server.faults.choice([429, 500, None])
            self.close_connection = True
            return status and self.send(status, {"error": {"message": "try again"}}, [("Retry-After", 1)])
        model = server.model_for(prompt)
        if model is None or request.get("stream"):
            return self.send(400, {"error": {"message": "send a planted query, without streaming"}})
        texts = []
        with server.lock:
            for index in range(request.get("n") or 1):
                server.seen[prompt] += 1
                draw = server.seen[prompt] if request.get("seed") is None else (request["seed"], index)
                texts.append(model.reply(prompt, random.Random(f"{prompt}{request.get('temperature') != 0 and draw}")))
        sent, made = len(prompt) // 4, sum(map(len, texts)) // 4
        self.send(200, {
            "id": "simulated", "object": "chat.completion", "created": 0, "model": request["model"],
            "choices": [{"index": i, "finish_reason": "stop", "message": {"role": "assistant", "content": t}}
                        for i, t in enumerate(texts)],
            "usage": {"prompt_tokens": sent, "completion_tokens": made, "total_tokens": sent + made},
        })  # fmt: skip
        return None


class Server(ThreadingHTTPServer):
    request_queue_size = 512

    def __init__(self, models, port=0, latency=0.0, flaky=0.0):
        super().__init__(("127.0.0.1", port), Handler)
        self.models, self.latency, self.flaky = models, latency, flaky
        self.by_query = {m.case["query"]: m for m in models}
        self.seen, self.lock, self.faults = Counter(), threading.Lock(), random.Random(0)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/v1"

    def model_for(self, prompt):
        model = self.by_query.get(prompt.rpartition("Question:")[2].strip().partition("\n")[0])
        return model or next((m for query, m in self.by_query.items() if query in prompt), None)

    def handle_error(self, *args):
        if not isinstance(sys.exc_info()[1], ConnectionError):
            super().handle_error(*args)


def start(harness, server, folder, overrides=()):
    """Start `harness diagnose` on the server's cases; its results go to folder/out."""
    (folder / "cases.jsonl").write_text("".join(json.dumps(m.case) + "\n" for m in server.models))
    command = [*shlex.split(harness), "diagnose", folder / "cases.jsonl", "--out", folder / "out"]
    command += [f"generator.api_base={server.url}", *overrides]
    if not any(word.startswith("cache.dir=") for word in overrides):
        command.append(f"cache.dir={folder / 'cache'}")
    return subprocess.Popen(command, env={**os.environ, "OPENAI_API_KEY": "unused"}, stdout=sys.stderr)


def score(server, folder):
    results = {c["id"]: c for c in json.loads((folder / "out" / "results.json").read_text())["cases"]}
    hits, culprits, false_causes, confused = [], [], [], Counter()
    for model in server.models:
        top = (results.get(model.case["id"], {}).get("hypotheses") or [{"cause": "missing"}])[0]
        hits.append(top["cause"] == model.cause)
        if not hits[-1]:
            confused[f"{model.cause} -> {top['cause']}"] += 1
        if model.culprits:
            culprits.append(sorted(top.get("passages") or []) == model.culprits)
        if model.cause in BLAMELESS:
            false_causes.append(top["cause"] not in BLAMELESS | {"inconclusive", "missing"})
    return {
        "cases": len(hits),
        "cause_accuracy": round(sum(hits) / len(hits), 3),
        "culprit_accuracy": round(sum(culprits) / len(culprits), 3),
        "false_cause_rate": round(sum(false_causes) / len(false_causes), 3),
        "answers_per_case": round(sum(server.seen.values()) / len(hits), 1),
        "confused": dict(confused.most_common()),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=["run", "cases", "serve"])
    parser.add_argument("--world", type=Path, default=Path(__file__).parent / "worlds" / "planted.json")
    parser.add_argument("--per-cause", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rate", type=float, help="how often each fault fires (default: 0.8 to 1)")
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--latency", type=float, default=0.0, help="seconds a request")
    parser.add_argument("--flaky", type=float, default=0.0, help="share of requests that fail")
    parser.add_argument("--harness", default="harness", help="the command to run")
    words = sys.argv[1:] + ["--"] * ("--" not in sys.argv)
    args, overrides = parser.parse_args(words[: words.index("--")]), words[words.index("--") + 1 :]

    models = build(json.loads(args.world.read_text(encoding="utf-8")), args.per_cause, args.seed, args.rate)
    if args.action == "cases":
        return print("\n".join(json.dumps(m.case) for m in models))
    server = Server(models, args.port, args.latency, args.flaky)
    if args.action == "serve":
        print(server.url, flush=True)
        return server.serve_forever()
    threading.Thread(target=server.serve_forever, daemon=True).start()
    folder, began = Path(tempfile.mkdtemp(prefix="planted-")), time.monotonic()
    status = start(args.harness, server, folder, overrides).wait()
    if not (folder / "out" / "results.json").exists():
        sys.exit(f"harness exited with {status} and wrote no results.json")
    print(
        json.dumps(
            {**score(server, folder), "exit": status, "seconds": round(time.monotonic() - began), "folder": str(folder)}
        )
    )
    return None


if __name__ == "__main__":
    main()
