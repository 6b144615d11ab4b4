"""Cheap rule-based judges for tests.

`judge.kind=tests.doubles:WordJudge` selects one in config. `Server(judge_reply)` stands behind `judge=llm`.
"""

import json
import re
from collections import Counter
from functools import lru_cache

from harness.faithfulness.protocol import Reading
from harness.records.calibration import JudgeIdentity
from harness.records.ledger import Claim, Evidence
from harness.text.markers import strip_markers
from harness.text.sentences import sentences
from harness.text.values import values
from harness.text.words import content_words

REFUSAL = re.compile(
    r"(?i)\b(?:sorry|unable|cannot|can't|could not|couldn't|no information|not enough|"
    r"(?:do|does)(?: not|n't) (?:say|know|have|state|mention|cover|contain|give|provide|specify))\b"
)


values, content_words, sentences = map(lru_cache(4096), (values, content_words, sentences))


def compare(statement, sentence):
    """`same` if the sentence has most of the statement's words and all its values; `other` if a value differs."""
    wanted, given = values(statement), values(sentence)
    words, present = content_words(statement), content_words(sentence)
    lacking = [v for v in wanted if v.key not in {g.key for g in given} and v.text.lower() not in sentence.lower()]
    words = words - content_words(" ".join(value.text for value in lacking))
    if len(words & present) < 0.7 * len(words):
        return "absent"
    if not lacking:
        return "same"
    rivals = {value.kind for value in given if value.key not in {w.key for w in wanted}}
    return "other" if any(value.kind in rivals for value in lacking) else "absent"


def word_match(claim, answer):
    verdicts = {compare(strip_markers(claim), strip_markers(answer[a:b])) for a, b in sentences(answer)}
    return next((match for match in ("same", "other") if match in verdicts), "absent")


class WordJudge:
    """One claim a sentence, judged by shared words and values. `calls` counts what it was asked."""

    identity = JudgeIdentity(kind="words", model="none")

    def __init__(self, settings=None):
        self.calls = Counter()

    async def read(self, query, answer, passages):
        self.calls["read"] += 1
        spans = [span for span in sentences(answer) if re.search(r"\w", strip_markers(answer[slice(*span)]))]
        stated = [(a, b) for a, b in spans if not REFUSAL.search(answer[a:b]) and not answer[a:b].endswith("?")]
        claims = tuple(
            self._verdict(answer[slice(*span)], passages).model_copy(update={"span": span, "sentence": span})
            for span in stated
        )
        if not claims:
            return Reading(outcome="abstained" if REFUSAL.search(answer) else "clarified" if spans else "empty")
        relevant = bool(content_words(query) & content_words(answer)) or len(answer.split()) <= 3
        outcome = "partial" if REFUSAL.search(answer) else "answered"
        return Reading(outcome=outcome, claims=claims, relevance=float(relevant))

    async def verify(self, query, statement, passages):
        self.calls["verify"] += 1
        return self._verdict(statement, passages)

    async def match(self, query, claim, answer):
        self.calls["match"] += 1
        return word_match(claim, answer)

    async def answers(self, query, text):
        self.calls["answers"] += 1
        asked = content_words(query)
        return any(len(asked & content_words(text[a:b])) >= 0.7 * len(asked) for a, b in sentences(text))

    @staticmethod
    def _verdict(statement, passages):
        text = strip_markers(statement)
        found = {"same": [], "other": [], "absent": []}
        for passage in passages:
            for span in sentences(passage.text):
                found[compare(text, passage.text[slice(*span)])].append(Evidence(passage=passage.id, span=span))
        if found["same"]:
            return Claim(text=text, verdict="supported", evidence=found["same"][:1], conflicts=found["other"])
        if found["other"]:
            return Claim(text=text, verdict="contradicted", evidence=found["other"][:1], exact=True)
        return Claim(text=text, verdict="not_found", reason="No passage has these words.")


def judge_checks(request):
    """Each check in a request from the LLM judge: its id, question, text, and the passages or claim that it names."""
    data = json.loads(request["messages"][-1]["content"])
    for item in data["items"]:
        for entry in item["texts"]:
            for name, given in entry.items():
                if name[0] == "c":
                    runs = re.findall(r"p(\d+)(?:-p(\d+))?", given)
                    listed = [f"p{n}" for first, last in runs for n in range(int(first), int(last or first) + 1)]
                    yield name, item["question"], entry["text"], {p: data["passages"][p] for p in listed}
                elif name[0] in "am":
                    yield name, item["question"], entry["text"], given and data["claims"][given]


def judge_verdicts(request):
    """What a model that reads by shared words would reply to a request from the LLM judge, by id."""
    reply = {}
    for name, question, text, given in judge_checks(request):
        if name[0] == "a":
            asked = content_words(question)
            near = any(len(asked & content_words(text[a:b])) > len(asked) / 2 for a, b in sentences(text))
            reply[name] = "yes" if near and not REFUSAL.search(text) else "no"
        else:
            reply[name] = _word_verdict(text, given) if name[0] == "c" else word_match(given, text)
    return reply


def judge_reply(request):
    return json.dumps(judge_verdicts(request), ensure_ascii=False)


def _word_verdict(text, passages):
    if REFUSAL.search(text) or text.endswith("?"):
        return "question" if text.endswith("?") else "refusal"
    found = {"same": {}, "other": {}, "absent": {}}
    for name, passage in passages.items():
        for a, b in sentences(passage):
            found[compare(text, passage[a:b])].setdefault(name, passage[a:b])
    against = {"against": found["other"]} if found["other"] else {}
    if found["same"]:
        return {"for": dict([next(iter(found["same"].items()))]), **against, "verdict": "supported"}
    if against:
        return {**against, "reason": "The passage gives another value.", "verdict": "contradicted"}
    return "not_found"
