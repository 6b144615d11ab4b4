"""A cheap rule-based judge for tests. Select it with `judge.kind=tests.doubles:WordJudge`."""

import re
from collections import Counter

from harness.faithfulness.claims.sentences import sentences
from harness.faithfulness.claims.words import content_words
from harness.faithfulness.values import values

from harness.faithfulness.markers import strip_markers
from harness.faithfulness.protocol import Reading
from harness.records.calibration import JudgeIdentity
from harness.records.ledger import Claim, Evidence

REFUSAL = re.compile(
    r"(?i)\b(?:sorry|unable|cannot|can't|could not|couldn't|no information|not enough|"
    r"(?:do|does)(?: not|n't) (?:say|know|have|state|mention|cover|contain|give|provide|specify))\b"
)


def compare(statement, sentence):
    """`same` if the sentence has most of the statement's words and all its values; `other` if a value differs."""
    wanted, given = values(statement), values(sentence)
    words, present = content_words(statement), content_words(sentence)
    lacking = [v for v in wanted if v.key not in {g.key for g in given} and v.text.lower() not in sentence.lower()]
    words -= content_words(" ".join(value.text for value in lacking))
    if len(words & present) < 0.7 * len(words):
        return "absent"
    if not lacking:
        return "same"
    rivals = {value.kind for value in given if value.key not in {w.key for w in wanted}}
    return "other" if any(value.kind in rivals for value in lacking) else "absent"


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
        verdicts = {compare(strip_markers(claim), strip_markers(answer[a:b])) for a, b in sentences(answer)}
        return next((match for match in ("same", "other") if match in verdicts), "absent")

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
