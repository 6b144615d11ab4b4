"""Recognises, by meaning, the sentences that make no claim: refusals, questions, hand-offs and courtesies."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Literal, get_args

import numpy as np
import yaml

from harness.faithfulness.claims.framing import SOURCE
from harness.faithfulness.local.evidence import Statement
from harness.faithfulness.local.inference import Inference, Vectors
from harness.faithfulness.local.language import foreign
from harness.faithfulness.local.questions import Question
from harness.faithfulness.memo import Memo
from harness.records.ledger import Outcome

Act = Literal["claim", "refusal", "referral", "handoff", "clarification", "courtesy"]
ACTS: tuple[Act, ...] = get_args(Act)

EXAMPLES_FILE = Path(__file__).with_name("acts.yaml")
_NOT = r"(?:not|no|never|nothing|none|neither|cannot|unable|lacks?|\w+n['’]t)\b"
_SOURCES = rf"(?:{SOURCE}|(?:the|these|my) (?:\w+ )?(?:materials?|files|records|documentation|knowledge))\b"
_TELLING = re.compile(
    r"\b(?:mention|say|state[ds]?\b|specif|provide|contain|give|address|discuss|cover|answer|explain|describe|nothing|reference"
    r"|is (?:no|limited|little|insufficient) information|sorry|afraid|apolog)",
    re.I,
)
# An embedding mostly holds the topic, so grammar adds what a sentence is about: the speaker, or the sources.
_PERSONAL = re.compile(rf"\b(?:I|me|my|your \w+ has been|please|{_SOURCES})\b|!$", re.I)
_SPEAKER_CANNOT = re.compile(
    rf"\bI(?:['’]m|['’]ve)? (?:\w+ ){{0,2}}{_NOT}(?! think| believe| recommend| advise)"
    r"|(?:^|: )(?:[Uu]nable|[Ii]t is (?:not |im)possible) to (?:answer|say|tell|determine)\b"
)
_SOURCES_DO_NOT = re.compile(
    rf"\b{_SOURCES} (?:(?:I|you|we)\S* \w+ )?(?:(?!(?:must|may|should|shall|will|can|is|are) )\w+ )?"
    rf"(?!cannot){_NOT}|^{SOURCE} only "
    rf"|\b{_NOT}(?: \S+){{0,8}} (?:in|from|by|of) {_SOURCES}"
    rf"|\b{_NOT} \w+ (?:that )?(?=the|my|your){_SOURCES} \w"
    rf"|\bthere is (?:limited|little|insufficient) information\b"
    rf"|\b{_NOT} (?:\w+ ){{0,2}}information (?:on|about)|\b{_NOT} (?:\w+ )?(?:mention|specified|stated|say\b)",
    re.I,
)
_ALSO_ASSERTS = re.compile(rf"\b(?:says?|said|states?|shows?) that\b|\({_NOT}|\b{_NOT}.* but | while ", re.I)
_SHARPNESS, _RIDGE = 3, 0.1
_ENOUGH, _ENOUGH_IF_PERSONAL = 0.5, 0.25
_UNANSWERED = "The information is not available."


class Acts:
    """Kernel ridge regression on the embeddings of examples. What is like none of them is a claim."""

    def __init__(self, inference: Inference) -> None:
        self._inference, self._once = inference, Memo()

    async def of(self, question: Question, statement: Statement) -> Act:
        """What the sentence does. One that brings a figure of its own is a claim, however it is dressed."""
        text = statement.text
        asks = text.rstrip("\"”')").endswith(("?", "？"))
        if not asks and any(value.kind != "number" and not question.gives(value) for value in statement.figures):
            return "claim"
        if question.restate(text) != text:
            return "claim"
        if foreign(text):
            unanswered = not asks and (await self._inference.entails(text, _UNANSWERED)).yes >= 0.9
            return "clarification" if asks else "refusal" if unanswered else "claim"
        scores = await self._scores(text)
        if asks:
            return "courtesy" if scores["courtesy"] > max(scores["clarification"], 0.3) else "clarification"
        if await self._declines(text):
            return "refusal"
        # Of a sentence about the speaker or the sources, the question is which act, more than whether it is one.
        personal = _PERSONAL.search(text) or len(text.split()) <= 3
        act = max(ACTS[1:], key=scores.__getitem__)
        if act in ("referral", "handoff") and not _PERSONAL.search(text) and question.bare(statement):
            return "claim"
        weight = sum(max(0, scores[other]) for other in ACTS[1:]) if personal else scores[act]
        enough = weight >= (_ENOUGH_IF_PERSONAL if personal else _ENOUGH) and weight > scores["claim"]
        return act if enough and all(map(question.gives, statement.figures)) else "claim"

    async def _declines(self, text: str) -> bool:
        """Whether the sentence denies something of the speaker or the sources, and nothing of the world."""
        if _ALSO_ASSERTS.search(text):
            return False
        if _SPEAKER_CANNOT.search(text):
            return True
        if not _SOURCES_DO_NOT.search(text):
            return False
        return bool(_TELLING.search(text)) or (await self._inference.entails(text, _UNANSWERED)).yes >= 0.5

    async def _scores(self, text: str) -> dict[Act, float]:
        examples, weights = await self._once(self._fit)
        likeness = _kernel(await self._inference.embed([text]), examples)[0]
        return dict(zip(ACTS, (likeness @ weights).tolist(), strict=True))

    async def _fit(self) -> tuple[Vectors, Vectors]:
        listed = yaml.load(EXAMPLES_FILE.read_bytes(), yaml.BaseLoader)
        examples = await self._inference.embed([text for act in ACTS for text in listed[act]])
        targets = np.repeat(np.eye(len(ACTS)), [len(listed[act]) for act in ACTS], axis=0)
        weights = np.linalg.solve(_kernel(examples, examples) + _RIDGE * np.eye(len(examples)), targets)
        return examples, weights.astype(np.float32)


def _kernel(these: Vectors, those: Vectors) -> Vectors:
    return (these @ those.T) ** _SHARPNESS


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
