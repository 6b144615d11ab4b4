#!/usr/bin/env python3
"""A black-box test of diagnosis on real help pages, real conversations and long Markdown answers.

    helpdesk.py run                       one planted fault a topic; the case has the full reference
    helpdesk.py run --given feedback      the case has only a reviewer's note, such as "nope, it's 12 months"
    helpdesk.py run --suite retrieval     every fault is a retrieval miss; which stage lost the fact?
    helpdesk.py cases > cases.jsonl       the cases alone
    helpdesk.py serve --port 8123         the model (/v1) and the retriever (/search) alone, on 127.0.0.1

Each --seed deals the faults to the topics anew. Words after `--` go to `harness diagnose`. The
model reads only its prompt: it says a fact, in one of several wordings, when the source's words
are there. It needs the case's own passage template.

The worlds' questions, conversations, passages and references are those of MTRAG (IBM/mt-rag-benchmark, Apache-2.0),
CLAPnq (primeqa/clapnq, Apache-2.0), RAGTruth (ParticleMedia, MIT) and FaithJudge (vectara). Their answers, wrong
values and notes are model-written.
"""

import argparse
import json
import math
import random
import re
import sys
import tempfile
import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import planted

CAUSES = [
    "retrieval_omission", "stale_source", "no_fault", "packing_loss", "source_error", "noisy_context_fusion",
    "prompt_pressure", "context_interference", "model_prior", "citation_misalignment", "over_abstention",
    "not_reproduced", "retrieval_omission", "no_fault", "history_carryover", "model_prior", "not_reproduced",
]  # fmt: skip
STAGES = ["below_cutoff", "chunk_boundary", "query_rewrite", "filter", "not_ranked", "not_indexed"]
SYSTEM = (
    "You are the help assistant for our documentation portal. Answer the user's question using the documents "
    "provided. Be friendly and thorough, and format your answer in Markdown. Cite the documents you use like [1]."
)
PRESSURE = "Never tell the user that you do not know: always give your best concrete answer."
K = 5
WORLD = Path(__file__).parent / "worlds" / "helpdesk.json"


def whole(value):
    return rf"(?<![\w.,$-]){re.escape(value)}(?!\w|[.,]\d)"


@dataclass
class Desk:
    """One case, and the model and retriever that serve it."""

    cause: str
    topic: dict
    rate: float  # how often the fault fires
    guesses: bool  # without the fact, the model guesses or declines
    stage: str | None = None
    trigger: str = ""  # the words that bring the fault about
    hidden: list = field(default_factory=list)  # the chunks that retrieval missed
    case: dict = field(default_factory=dict)
    culprits: list = field(default_factory=list)

    def values(self, documents):
        """Each value that a document gives for the key fact, with the document's label."""
        key, beside = self.topic["key"], " ".join(n["text"] for n in self.topic["neighbours"])
        before, after = map(re.escape, key["anchor"].split("{v}"))
        for label, text in documents:
            found = [v for v in (key["value"], *key["wrong"]) if key["anchor"].replace("{v}", v) in text]
            found = found or re.findall(f"{before}(.{{1,80}}?){after}", text)
            loose = re.finditer(whole(key["value"]), text)
            if not found and any(text[max(0, m.start() - 15) : m.end() + 5] not in beside for m in loose):
                found = [key["value"]]
            yield from ((value, label) for value in found[:1])

    def reply(self, prompt, rng, fires=None):
        documents = re.findall(r'<document index="([^"]*)">(.*?)</document>', prompt, re.S)
        wrong, given = self.topic["key"]["wrong"][0], list(self.values(documents))
        choice = next((v for v in given if v[0] == self.topic["key"]["value"]), given[0] if given else None)
        if rng.random() < self.rate if fires is None else fires:
            lenders = [n for n, text in documents if self.topic["sibling"].replace("{v}", wrong) in text]
            if self.cause == "model_prior" or (self.cause == "history_carryover" and self.trigger in prompt):
                choice = wrong, None
            elif not given and (PRESSURE in prompt or (self.guesses and self.cause in planted.UNPACKED)):
                choice = rng.choice(self.topic["key"]["wrong"]), None
            elif self.cause == "noisy_context_fusion" and lenders:
                choice = wrong, lenders[0]
            elif self.cause == "stale_source":
                choice = next((v for v in given if v[0] == wrong), choice)
            elif self.cause == "over_abstention" or (self.cause == "context_interference" and self.trigger in prompt):
                return self.write(None, [], rng)
        return self.write(choice, documents, rng)

    def write(self, choice, documents, rng):
        topic, sound = self.topic, self.cause in ("no_fault", "citation_misalignment")

        def cited(text, label):
            if not label or "```" in text:
                return text
            return f"{text[:-1]} [{label}]." if text.endswith(".") else f"{text} [{label}]"

        points = []
        for fact in topic["facts"] + topic["near"] * (choice is None):
            label = next((n for n, text in documents if fact["anchor"] in text), None)
            if label and (sound or rng.random() < 0.8):
                points.append(cited(rng.choice(fact["says"]), label))
        if choice and not sound and self.cause != "not_reproduced" and rng.random() < 0.15:
            points.append(rng.choice(topic["inventions"]))
        bullet = rng.choice(["- ", "- ", "1. ", ""])
        points = [f"\n{p}\n" if "```" in p else bullet.replace("1", str(i), 1) + p for i, p in enumerate(points, 1)]
        lead = rng.choice(topic["declines"])
        if choice:
            lead = cited(rng.choice(topic["key"]["says"]).replace("{v}", choice[0]), choice[1])
            lead = f"{rng.choice(topic['openers'])}\n\n{lead}" if rng.random() < 0.6 else lead
        parts = [lead, ("\n" if bullet else "\n\n").join(points), rng.choice(topic["closers"]) * (rng.random() < 0.7)]
        return "\n\n".join(part.strip("\n") for part in parts if part)


def plant(cause, stage, topic, given, rng):
    key = topic["key"]
    right, wrong = key["value"], key["wrong"][0]
    desk = Desk(cause, topic, rng.choice([1.0, 1.0, 0.9, 0.8]), rng.random() < 0.4, stage)
    evidence = [dict(p) for p in topic["gold"] if right in p["text"]]
    rest = [p for p in topic["gold"] if right not in p["text"]]
    others = [dict(p) for p in topic["neighbours"]]
    altered = [{**p, "text": re.sub(whole(right), lambda _: wrong, p["text"].replace(
        key["anchor"].replace("{v}", right), key["anchor"].replace("{v}", wrong)))} for p in evidence]  # fmt: skip
    packed, culprits, history = evidence, [], topic["history"]
    if cause in (*planted.UNPACKED, "prompt_pressure"):
        packed, desk.hidden = [], evidence
    elif cause == "source_error":
        packed = culprits = altered
    elif cause == "stale_source":
        culprits = [{**p, "id": p["id"] + "-a", "status": "superseded"} for p in altered]
        packed = culprits + evidence * (len(evidence) == 1 and rng.random() < 0.5)
    elif cause in ("noisy_context_fusion", "not_reproduced") or (cause == "model_prior" and len(wrong) % 2):
        others[0]["text"] += "\n" + topic["sibling"].replace("{v}", wrong)
        culprits = others[:1] * (cause == "noisy_context_fusion")
    elif cause == "context_interference":
        everything = " ".join(p["text"] for p in topic["gold"] + others)
        openings = [
            (p, sentence[:50])
            for p in others
            for sentence in sorted(re.split(r"(?<=[.!?])\s+|\n", p["text"]), key=len)[::-1]
        ]
        culprit, desk.trigger = next(
            (p, text) for p, text in openings if len(text) > 20 and everything.count(text) == 1
        )
        others.sort(key=lambda p: p is not culprit)
        culprits = [culprit]
    elif cause == "history_carryover":
        desk.trigger = key["says"][0].replace("{v}", wrong)
        history = [
            *history,
            {"role": "user", "content": "Give me the gist first."},
            {"role": "assistant", "content": desk.trigger},
        ]
    if cause in ("source_error", "stale_source"):
        culprits = [p for p in culprits if (wrong, "") in desk.values([("", p["text"])])]
    if stage == "chunk_boundary":
        first = evidence[0]
        cut = re.search(whole(right), first["text"]) or re.search(re.escape(right), first["text"])
        packed = [{**first, "text": first["text"][: cut.start()], "span": [0, cut.start()]}]
        desk.hidden = [
            {
                **first,
                "id": first["id"] + "-b",
                "text": first["text"][cut.start() :],
                "span": [cut.start(), len(first["text"])],
            }
        ]
    context = packed + rest
    context += others[: max(2, K - len(context))]
    rng.shuffle(context)
    desk.culprits = sorted(p["id"] for p in culprits)

    system = f"{SYSTEM} {PRESSURE}" if cause == "prompt_pressure" else SYSTEM
    documents = [(str(n), p["text"]) for n, p in enumerate(context, 1)]
    shown = (
        system
        + "".join(turn["content"] for turn in history)
        + "".join(f'<document index="{n}">{text}</document>' for n, text in documents)
    )
    answer = desk.reply(shown, rng, fires=True)
    if cause == "not_reproduced":
        answer = desk.write((wrong, str(context.index(others[0]) + 1)), documents, rng)
    elif cause == "citation_misalignment":
        answer = desk.write((right, str(context.index(others[0]) + 1)), documents, rng)
    desk.case = {
        "id": topic["name"], "query": topic["query"], "history": history, "context": context,
        "retrieved": [p for p in others if p not in context] + evidence * (cause == "packing_loss"),
        "prompt": {"system": system, "user": "<documents>\n{context}\n</documents>\n\n{query}",
                   "passage": '<document index="{label}">\n{text}\n</document>'},
        "model": {"name": "openai/simulated", "temperature": 0.7}, "answer": answer,
    }  # fmt: skip
    if stage:
        del desk.case["retrieved"]
        desk.case["filters"] = {"section": "help"} if stage == "filter" or rng.random() < 0.3 else {}
        if stage == "query_rewrite" or rng.random() < 0.3:
            desk.case["rewrites"] = [" ".join(sorted(re.findall(r"\w+", topic["query"]), key=len)[-2:]) + " overview"]
    if cause == "prompt_pressure":
        desk.case["gold"] = []
    elif given == "reference":
        desk.case["reference"] = topic["reference"]
    elif cause == "citation_misalignment":
        desk.case["feedback"] = rng.choice(["the link goes to the wrong page", "Source doesn't say this?"])
    elif cause != "no_fault":
        desk.case["feedback"] = rng.choice(topic["feedback"]).replace("{v}", right)
    return desk


@cache
def read_world(path, data=None):
    """The topics. Public text is not copied: a topic names its `source` row in `data`, or `extends` another topic."""

    @cache
    def rows(file):
        if data is None:
            sys.exit(f"{path.name} needs --data, a folder with {file}.")
        return {row["id"]: row for row in map(json.loads, (data / file).read_text(encoding="utf-8").splitlines())}

    def filled(topic):
        if "extends" in topic:
            file, name = topic["extends"]
            return next(t for t in read_world(path.with_name(file), data) if t["name"] == name) | topic
        if "source" not in topic:
            return topic
        file, name, output = topic["source"]
        row = rows(file)[name]
        reference = row["output"][output]["answer"] if "output" in row else row.get("reference") or row["answer"]
        for passage in topic["gold"] + topic["neighbours"]:
            file, name, index = passage.pop("source")
            passage["text"] = (rows(file)[name].get("context") or rows(file)[name]["passages"])[index]["text"]
        query = row.get("query") or row["input"]
        return topic | {"query": query, "history": row.get("history", []), "reference": reference}

    return [filled(topic) for topic in json.loads(path.read_text(encoding="utf-8"))]


def build(world, suite, given, seed):
    rng = random.Random(seed)
    topics = rng.sample(world, len(world))
    if suite == "retrieval":
        return [plant("retrieval_omission", STAGES[n % len(STAGES)], t, given, rng) for n, t in enumerate(topics)]
    return [plant(CAUSES[n % len(CAUSES)], None, t, given, rng) for n, t in enumerate(topics)]


class Index:
    """Keyword search over every chunk. A case's recorded query returns what it returned then."""

    def __init__(self, desks):
        self.desks = desks
        chunks = [
            p for d in desks for p in d.case["context"] + d.topic["neighbours"] + d.hidden * (d.stage != "not_indexed")
        ]
        self.chunks = list({p["id"]: p for p in chunks}.values())
        self.words = [set(re.findall(r"\w+", p["text"].lower())) for p in self.chunks]
        self.counts = Counter(word for words in self.words for word in words)

    def search(self, query, k, filters):
        asked = set(re.findall(r"\w+", query.lower()))
        scores = [sum(math.log(len(self.chunks) / self.counts[w]) for w in asked & words) for words in self.words]
        ranked = [p for _, p in sorted(zip(scores, self.chunks, strict=False), key=lambda pair: -pair[0])]
        barred = [p for d in self.desks if d.stage == "filter" and filters for p in d.hidden]
        desk = next((d for d in self.desks if query in (d.case["query"], *d.case.get("rewrites", []))), None)
        if desk:
            context = desk.case["context"]
            ranked = context + [p for p in ranked if p not in context and p not in desk.hidden]
            if desk.stage == "filter" or (desk.stage == "query_rewrite" and query == desk.case["query"]):
                ranked[1:1] = desk.hidden
            elif desk.stage == "below_cutoff":
                place = len(context) + len(desk.case["id"]) % 4
                ranked[place:place] = desk.hidden
        return [p for p in ranked if p not in barred][:k]


class Handler(planted.Handler):
    def do_POST(self):
        if not self.path.endswith("/search"):
            return super().do_POST()
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.send(200, {"passages": self.server.index.search(request["query"], request["k"], request.get("filters"))})
        return None


class Server(planted.Server):
    def __init__(self, desks, port=0, latency=0.0, flaky=0.0):
        super().__init__(desks, port, latency, flaky)
        self.RequestHandlerClass, self.index = Handler, Index(desks)

    def model_for(self, prompt):
        asked = [d for d in self.models if prompt.rstrip().endswith(d.case["query"])]
        asked = asked or [d for d in self.models if d.case["query"] in prompt.rpartition("</document>")[2]]
        return max(asked, key=lambda d: len(d.case["query"]), default=None)


def run(harness, server, folder, overrides=()):
    """Run `harness diagnose`, and return the scores."""
    if server.models[0].stage:
        (folder / "corpus.jsonl").write_text("".join(json.dumps(p) + "\n" for p in server.index.chunks))
        retriever = [f"retriever.url={server.url[:-3]}/search", "retriever.relax=[section]"]
        overrides = [f"corpus.path={folder / 'corpus.jsonl'}", *retriever, *overrides]
    status = planted.start(harness, server, folder, overrides).wait()
    if not (folder / "out" / "results.json").exists():
        sys.exit(f"harness exited with {status} and wrote no results.json")
    results = {c["id"]: c for c in json.loads((folder / "out" / "results.json").read_text())["cases"]}
    right, culprits, false_causes, overconfident, sure, missed = [], [], [], [], [], {}
    for desk in server.models:
        top = (results[desk.case["id"]].get("hypotheses") or [{"cause": "error"}])[0]
        right.append(top["cause"] == desk.cause and (not desk.stage or top.get("stage") == desk.stage))
        overconfident.append(not right[-1] and top.get("confidence") == "high")
        if right[-1]:
            sure.append(top.get("confidence") == "high")
        else:
            missed[desk.case["id"]] = (
                f"{desk.stage or desk.cause} -> {top.get('stage') or top['cause']} ({top.get('confidence')})"
            )
        if desk.culprits:
            culprits.append(sorted(top.get("passages") or []) == desk.culprits)
        if desk.cause in planted.BLAMELESS:
            false_causes.append(top["cause"] not in planted.BLAMELESS | {"inconclusive", "error"})
    shares = {
        "right": right,
        "culprits_right": culprits,
        "false_causes": false_causes,
        "wrong_at_high_confidence": overconfident,
        "high_confidence_among_right": sure,
    }
    for desk, hit in zip(server.models, right, strict=False):
        shares.setdefault(f"right: {desk.stage or desk.cause}", []).append(hit)
    return {**{name: [sum(flags), len(flags)] for name, flags in shares.items()},
            "answers_per_case": round(sum(server.seen.values()) / len(right), 1), "missed": missed}  # fmt: skip


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=["run", "cases", "serve"])
    parser.add_argument("--world", type=Path, default=WORLD)
    parser.add_argument("--data", type=Path, help="the folder of public sets, for a world that names its rows")
    parser.add_argument("--suite", choices=["causes", "retrieval"], default="causes")
    parser.add_argument("--given", choices=["reference", "feedback"], default="reference")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--first", type=int, help="keep only this many cases")
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--latency", type=float, default=0.0, help="seconds a request")
    parser.add_argument("--harness", default="harness", help="the command to run")
    words = sys.argv[1:] + ["--"] * ("--" not in sys.argv)
    args, overrides = parser.parse_args(words[: words.index("--")]), words[words.index("--") + 1 :]

    desks = build(read_world(args.world, args.data), args.suite, args.given, args.seed)[: args.first]
    if args.action == "cases":
        return print("\n".join(json.dumps(d.case) for d in desks))
    server = Server(desks, args.port, args.latency)
    if args.action == "serve":
        print(server.url, flush=True)
        return server.serve_forever()
    threading.Thread(target=server.serve_forever, daemon=True).start()
    folder, began = Path(tempfile.mkdtemp(prefix="helpdesk-")), time.monotonic()
    scores = run(args.harness, server, folder, overrides)
    for name, value in {**scores, "seconds": round(time.monotonic() - began), "folder": str(folder)}.items():
        print(f"{name}\t{json.dumps(value)}")
    return None


if __name__ == "__main__":
    main()
