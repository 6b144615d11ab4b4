"""Cases whose wrong value and right value are known, of three kinds.

- Help-desk worlds, with the faults that helpdesk.py plants.
- complaint_sets/: invented answers, notes and references, model-written and model-labelled.
- Real answers with no labelled fault beside a real reference, as they are and with one value swapped.
"""

import json
import random
from collections import defaultdict
from itertools import product
from pathlib import Path
from typing import NamedTuple

import helpdesk

from harness.cases.load import load_cases
from harness.diagnosis.inspection import Inspection
from harness.diagnosis.rivals.texts import Texts
from harness.diagnosis.verdicts import Verdicts
from harness.records.ledger import Ledger
from harness.variants.overlap import terms
from harness.variants.phrases import key_phrases
from harness.variants.pieces import sentences_in
from harness.variants.swaps import other_values

HERE = Path(__file__).parent
HELD_WORLD, HELD_SET = "helpdesk-held-out", "held-out"
CAUSES = [cause for cause in helpdesk.CAUSES[:15] if cause not in ("prompt_pressure", "citation_misalignment")]
BARE_NOTES = ["bad", "wrong", "the link goes to the wrong page", "not helpful", "2/5", "ticket 48113 reopened"]
UNREPLAYED = 0.3
"""The share of cases that come with no replays, as those of a deterministic model do."""


class Item(NamedTuple):
    source: str
    texts: Texts
    said: str | None
    right: str | None
    weight: float


def items(data, held):
    """The cases to fit to, or the held-out ones. No question is in both."""
    rng = random.Random(0)
    worlds = {path.stem: helpdesk.read_world(path, data) for path in sorted(HERE.glob("worlds/helpdesk*.json"))}
    topics = [topic for name, world in worlds.items() if (name == HELD_WORLD) == held for topic in world]
    sets = [path for path in sorted(HERE.glob("complaint_sets/*.jsonl")) if (path.stem == HELD_SET) == held]
    kept_back = {topic["query"] for topic in worlds[HELD_WORLD]}
    sources = {
        "help desk": planted(topics, rng),
        "invented": invented(sets),
        "real": real(data, lambda query: (query in kept_back) == held, rng),
    }
    found = []
    for source, labelled in sources.items():
        for fields, replays, said, right in labelled:
            (case,) = load_cases(fields)
            ledger = Ledger(text=case.answer, outcome="answered", faithfulness=None)
            seen = Inspection(case, ledger, Verdicts(), replays=tuple(replays) * (held or rng.random() > UNREPLAYED))
            texts = Texts(seen, [case.feedback or case.reference], is_note=bool(case.feedback))
            # The simulator's cases repeat their topics, and few people diagnose an answer that they approve of.
            weight = (0.6 if source == "help desk" else 1) * (0.4 if case.feedback and not (said or right) else 1)
            found.append(Item(source, texts, said, right, weight))
    return found


def planted(topics, rng):
    for topic in topics:
        key = topic["key"]
        for given, cause in [(given, c) for given in ("reference", "feedback") for c in rng.sample(CAUSES, 4)]:
            desk = helpdesk.plant(cause, None, topic, given, rng)
            case, right = desk.case, key["value"]
            documents = (f'<document index="{n}">{p["text"]}</document>' for n, p in enumerate(case["context"], 1))
            prompt = "".join([*(turn["content"] for turn in case["history"]), *documents])
            leads = {wording.replace("{v}", v).rstrip("."): v for v in key["wrong"] for wording in key["says"]}
            said = next((value for lead, value in leads.items() if lead in case["answer"]), None)
            if cause == "no_fault":
                if given == "feedback":
                    case["feedback"] = rng.choice(rng.choice([BARE_NOTES, topic["feedback"]])).replace("{v}", right)
                right = right if right in case.get("feedback", "") else None
            yield case, [desk.reply(prompt, rng) for _ in range(4)], said, right


def invented(paths):
    for row in (json.loads(line) for path in paths for line in path.read_text(encoding="utf-8").splitlines()):
        case = {name: row[name] for name in ("id", "query", "history", "context", "answer")}
        yield case | {"reference": row["reference"]}, row["replays"], row["said"], row["should_say"]
        yield from shortened(case, row)
        for note in row["notes"]:
            said = note["said"] or (row["said"] if note["should_say"] else None)
            yield case | {"feedback": note["text"]}, row["replays"], said, note["should_say"]


def shortened(case, row):
    """A small model answers in one sentence, and a person may too. A sound case gives the two that are most alike."""
    answer, reference = sentences_in(row["answer"]), sentences_in(row["reference"])
    pairs = [
        (one, other)
        for one, other in product(answer, reference)
        if (row["said"] in one and row["should_say"] in other if row["said"] else not row["should_say"])
    ]
    if pairs:
        one, other = max(pairs, key=lambda pair: len(terms(pair[0]) & terms(pair[1])))
        yield case | {"answer": one, "reference": other}, [], row["said"], row["should_say"]


def real(data, wanted, rng):
    """Other models' answers to the same question stand in for the replays, and for a reference if there is none."""
    groups = defaultdict(list)
    for name in ("ragtruth_qa", "modern_qa", "mtrag_rated"):
        for row in map(json.loads, (data / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()):
            if wanted(row["query"]) and row["context"] and is_sound(row):
                groups[row["query"]].append(row)
    for rows in groups.values():
        rng.shuffle(rows)
        for row in rows[:2]:
            others = [other["answer"] for other in rows if other is not row]
            if reference := row.get("reference") or (others and others.pop()):
                case = {name: row[name] for name in ("id", "query", "history", "context", "answer") if name in row}
                case["reference"] = reference
                yield case, others[:3], None, None
                yield from swapped(case, others[:3], rng)


def is_sound(row):
    if "review" in row:
        return all(claim["verdict"] == "supported" for claim in row["review"]["claims"])
    return row["tags"].get("faithful") == "true" or min(row["tags"].get("ratings", "0").split()) >= "3"


def swapped(case, replays, rng):
    """The case with a value changed that the answer, the reference and a passage share, if there is one."""
    texts = [passage["text"] for passage in case["context"]]
    values = [v for v in key_phrases(case["answer"]) if v.text in case["reference"] and v.text in " ".join(texts)]
    values = [v for v in values if (v.distinctive or v.kind == "date") and not v.within(case["query"])]
    for value in rng.sample(values, len(values)):
        for wrong in other_values(value, case["query"], texts, rng):
            if wrong not in case["answer"] + case["reference"]:
                changed = case | {"answer": value.replaced(case["answer"], wrong)}
                if rng.random() < 0.3:
                    changed["context"] = [p | {"text": value.replaced(p["text"], wrong)} for p in case["context"]]
                recurs = rng.random() < 0.8
                yield changed, [value.replaced(text, wrong) if recurs else text for text in replays], wrong, value.text
                return
