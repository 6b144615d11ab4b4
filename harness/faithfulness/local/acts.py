"""Recognises, by meaning, the sentences that make no claim: refusals, questions, hand-offs and courtesies."""

import re
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Literal

import yaml

from harness.faithfulness.claims.words import content_words, negated
from harness.faithfulness.local.evidence import Statement
from harness.faithfulness.local.inference import Inference
from harness.faithfulness.local.questions import Question
from harness.records.ledger import Outcome

Act = Literal["claim", "refusal", "referral", "handoff", "clarification", "courtesy"]

EXAMPLES_FILE = Path(__file__).with_name("acts.yaml")
_ALIKE = 0.5
_CLEAR = 0.7
_ABOUT_KNOWING = re.compile(
    r"\b(?:I|me|my|passages?|sources?|documents?|documentation|context|texts?|information|provided|given|mention\w*"
    r"|specif\w+|stated?)\b",
    re.I,
)
_UNANSWERED = "The information is not available."


class Acts:
    """Compares a sentence with examples, and asks the entailment model about a denial that is unlike them all."""

    def __init__(self, inference: Inference) -> None:
        self._inference = inference

    async def of(self, question: Question, statement: Statement) -> Act:
        """What the sentence does."""
        asks = statement.text.rstrip("\"”')").endswith(("?", "？"))
        if not asks and not all(map(question.gives, statement.figures)):
            return "claim"
        # The topic would drown out what is said about it.
        gist = " ".join(word for word in statement.text.split() if not content_words(word) & question.stems)
        acts, examples = _examples()
        vectors = await self._inference.embed([gist, *examples])
        likeness, act = max(zip((vectors[1:] @ vectors[0]).tolist(), acts, strict=True))
        if asks:
            return "courtesy" if act == "courtesy" and likeness >= _CLEAR else "clarification"
        personal = _ABOUT_KNOWING.search(statement.text)
        if likeness >= (_ALIKE if personal or "please" in gist.lower() else _CLEAR) and act != "claim":
            return act
        if personal and negated(statement.text):
            view = await self._inference.entails(statement.text, _UNANSWERED)
            return "refusal" if view.yes >= 0.8 else "claim"
        return "claim"


def outcome(acts: Collection[Act]) -> Outcome:
    """What an answer does as a whole. A refusal that names someone else to ask is still a refusal."""
    if "claim" in acts:
        return "partial" if "refusal" in acts or "handoff" in acts else "answered"
    ranked: dict[Act, Outcome] = {
        "handoff": "escalated",
        "clarification": "clarified",
        "refusal": "abstained",
        "referral": "escalated",
    }
    return next((result for act, result in ranked.items() if act in acts), "empty")


@cache
def _examples() -> tuple[list[Act], list[str]]:
    listed = yaml.load(EXAMPLES_FILE.read_bytes(), yaml.BaseLoader)
    return [act for act, texts in listed.items() for _ in texts], [text for texts in listed.values() for text in texts]
