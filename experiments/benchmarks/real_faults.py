"""Plants pipeline faults in real questions, and diagnoses a real model's answers to them.

    python experiments/benchmarks/real_faults.py DATA WORK [--per-fault 9] [--seed 0]

DATA holds clapnq_answerable.jsonl (CLAPnq) and ramdocs.jsonl (RAMDocs). A question is kept if the model answers it
rightly without the fault and wrongly with it, by the data's own answer strings and not by our judge. Passages are cut
to a few sentences so that this runs on a CPU. WORK keeps the cases, the runs and the model's greedy answers.
"""

import argparse
import asyncio
import json
import random
import re
import shelve
import tempfile
from collections import Counter
from itertools import zip_longest
from pathlib import Path
from statistics import mean

from rapidfuzz import fuzz

import harness
from harness.config.compose import compose
from harness.models.decoding import Decoder
from harness.models.hub import Models
from harness.records.call import Request
from harness.records.prompt import render
from harness.text.sentences import sentences
from harness.text.words import content_words

MODEL = {"name": "local/HuggingFaceTB/SmolLM2-360M-Instruct", "temperature": 0, "max_tokens": 80}
PROMPT = {"system": "Answer in one short sentence, using the sources."}
FAULTS = ("stale_source", "retrieval_omission", "packing_loss", "citation_misalignment")


def remember_answers(path):
    """Greedy answers depend on the prompt alone, so a second pass need not compute them again."""
    decode = Decoder.answer

    def answer(self, jobs, check):
        with shelve.open(str(path)) as known:
            keys = [repr(request.messages) for request, _ in jobs]
            new = {key: job for key, job in zip(keys, jobs, strict=True) if key not in known}
            known.update(zip(new, decode(self, list(new.values()), check), strict=True))
            return [known[key] for key in keys]

    Decoder.answer = answer


def excerpt(text, holding=""):
    """The first sentence of a fair length that holds these words."""
    parts = (text[start:end] for start, end in sentences(text))
    return next((p for p in parts if 8 <= len(p.split()) <= 45 and holding.lower() in p.lower()), None)


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def ramdocs(data):
    """One entity of each question: its own documents, and the misleading copy of one if there is such."""
    for row in rows(data / "ramdocs.jsonl"):
        answer = row["gold_answers"][0]
        own = [doc["text"] for doc in row["documents"] if doc["type"] == "correct" and doc["answer"] == answer]
        if not (gold := next(filter(None, (excerpt(text, answer) for text in own)), None)):
            continue
        copies = (excerpt(doc["text"], doc["answer"]) for doc in row["documents"] if doc["type"] == "misinfo")
        old = next((c for c in copies if c and answer.lower() not in c.lower() and fuzz.ratio(c, gold) > 70), None)
        noise = [text[start:end] for text in own for start, end in sentences(text) if excerpt(text[start:end])]
        yield {
            "set": "ramdocs",
            "query": row["question"],
            "gold": gold,
            "reference": answer,
            "noise": noise,
            "old": old,
        }


def clapnq(data):
    for row in rows(data / "clapnq_answerable.jsonl"):
        output, passage = row["output"][0], row["passages"][0]
        gold = " ".join(output["selected_sentences"])
        noise = [s for s in passage["sentences"] if s not in output["selected_sentences"] and excerpt(s)]
        if gold and len(gold.split()) <= 70:
            yield {
                "set": "clapnq",
                "query": row["input"],
                "gold": gold,
                "reference": output["answer"],
                "noise": noise,
                "old": None,
            }


def recall(question, text):
    """The share of the reference's own words that a text has."""
    wanted = content_words(question["reference"]) - content_words(question["query"])
    return len(wanted & content_words(text)) / len(wanted) if wanted else 0


async def plant(question, fault, ask):
    """The faulty case, or None if the fault does not turn a right answer into a wrong one."""
    noise = [text for text in dict.fromkeys(question["noise"]) if recall(question, text) < 0.3][:2]
    if len(noise) < 2 or (fault == "stale_source" and not question["old"]):
        return None
    gold = {"id": "gold", "text": question["gold"]}
    context = [gold, *({"id": f"other-{n}", "text": text} for n, text in enumerate(noise))]
    rng = random.Random(question["query"])
    rng.shuffle(context)
    case = {"query": question["query"], "context": context, "prompt": PROMPT, "model": MODEL, "retrieved": []}
    good = await ask(case)
    if not good or recall(question, good) < (1 if question["set"] == "ramdocs" else 0.5):
        return None
    if fault == "citation_misalignment":  # This model does not cite, so the pipeline attaches the marker, one off.
        answer = re.sub(r"\.?$", f" [{(context.index(gold) + 1) % 3 + 1}].", good, count=1)
    else:
        if fault == "stale_source":
            context.insert(rng.randint(0, 3), {"id": "old", "text": question["old"], "status": "superseded"})
        else:
            context.remove(gold)
            case["retrieved"] = [gold] * (fault == "packing_loss")
        answer = await ask(case)
        if not answer or recall(question, answer) >= 0.3:
            return None
    known = {"gold": [gold], "reference": question["reference"]}
    return case | known | {"answer": answer, "tags": {"fault": fault, "set": question["set"]}}


async def select(data, per_fault, seed):
    rng, settings = random.Random(seed), compose()
    sets = [list(ramdocs(data)), list(clapnq(data))]
    for questions in sets:
        rng.shuffle(questions)
    models = Models(settings.budget)

    async def ask(raw):
        (case,) = harness.load(raw)
        request = Request(messages=render(case.prompt, case.query, case.context))
        (reply,) = await models.generator(settings.generator, case.model).generate(request)
        return reply.text if reply.status == "ok" else None

    cases = []
    left = [each for pair in zip_longest(*sets) for each in pair if each]
    for fault in FAULTS:
        kept = []
        while len(kept) < per_fault and (wave := [q for q in left if q["old"] or fault != "stale_source"][:14]):
            left = [question for question in left if question not in wave]
            kept += filter(None, await asyncio.gather(*(plant(question, fault, ask) for question in wave)))
        cases += [{"id": f"{fault}-{number}", **case} for number, case in enumerate(kept[:per_fault], 1)]
    return cases


def measure(title, cases, work):
    results = harness.diagnose(cases, f"cache.dir={work / 'cache'}", out=Path(tempfile.mkdtemp(dir=work)) / "run")
    pairs = [
        (result.case.tags["fault"], result.hypotheses[0] if result.hypotheses else None) for result in results.cases
    ]
    right = [fault for fault, leading in pairs if leading and leading.cause == fault]
    misses = Counter(f"{fault} -> {lead and lead.cause}" for fault, lead in pairs if not lead or lead.cause != fault)
    answers = mean(result.generated for result in results.cases)
    print(f"{title}: {len(right)} of {len(pairs)} right, {answers:.1f} answers a case, in {results.folder}")
    print("  right:", dict(Counter(right)), "\n  missed:", dict(misses), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--per-fault", type=int, default=9)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    remember_answers(args.work / "answers")
    chosen = args.work / f"cases-{args.seed}-{args.per_fault}.json"
    if not chosen.exists():
        chosen.write_text(json.dumps(asyncio.run(select(args.data, args.per_fault, args.seed))))
    cases = json.loads(chosen.read_text())
    measure("With gold and reference", cases, args.work)
    measure(
        "Without them", [{k: v for k, v in case.items() if k not in ("gold", "reference")} for case in cases], args.work
    )


if __name__ == "__main__":
    main()
