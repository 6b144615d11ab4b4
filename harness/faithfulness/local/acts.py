"""Recognises, by meaning, the sentences that make no claim: refusals, questions, hand-offs and courtesies."""

import asyncio
import math
import re
from collections.abc import Callable, Sequence, Set
from pathlib import Path
from typing import Literal

import numpy as np
import yaml

from harness.faithfulness.claims.framing import SOURCE, unhedged
from harness.faithfulness.local.evidence import Statement, share
from harness.faithfulness.local.questions import Question
from harness.models.inference import Inference, Vectors
from harness.models.memo import Memo
from harness.text.language import foreign
from harness.text.words import DISCOURSE, negated

Act = Literal["claim", "refusal", "advice", "handoff", "question", "courtesy", "citation"]
_LEARNT: tuple[Act, ...] = ("claim", "refusal", "advice", "handoff", "question", "courtesy")
_ASKING: dict[Act, float] = {"question": 0.3, "courtesy": 0.0, "advice": 0.0}
"""What a sentence with a question mark can be, with a head start."""
EXAMPLES_FILE = Path(__file__).with_name("acts.yaml")
_SOURCES = rf"(?:{SOURCE}|(?:the|these|my) (?:\w+ )?(?:materials?|files|records|documentation|knowledge))\b"
# An embedding mostly holds the topic, so grammar adds what a sentence is about: the speaker, or the sources.
_PERSONAL = re.compile(rf"\b(?:I|me|my|let.s|your \w+ has been|(?!information|article|text){_SOURCES})\b", re.I)
_POLITE = re.compile(r"\bplease\b|!$", re.I)
_ADVISING = re.compile(
    r"(?i)\b(?:good idea|consider|consult|as always|be sure|it(?: is|.s) (?:always|wise|best|important|essential))"
)
_LACKING = re.compile(r"(?i)\b(?:I|only|unable|lack|limited|little|insufficient|silent|missing|outside|beyond)")
_BRACKETED = re.compile(r"(?<=\w) \([^()\d]{1,80}\)")
_ADDRESS = re.compile(r"https?://|www\.|\w@\w")
_RIDGE = 0.1
_DOUBT, _LEEWAY, _GROUNDED, _PER_WORD, _TYPICAL, _UNLIKE = 0.3, 0.45, 0.3, 0.04, 14, 0.3


class Acts:
    """Kernel ridge regression on the embeddings of examples."""

    def __init__(self, inference: Inference) -> None:
        self._inference, self._once = inference, Memo()

    async def of_all(self, question: Question, texts: Sequence[str], known: Set[str] = frozenset()) -> list[Act]:
        """What each clause of an answer does. `known` are the stems of the context."""
        statements = [Statement(_BRACKETED.sub("", unhedged(text))) for text in texts]
        acts = await asyncio.gather(*(self._of(question, one, known, declining=False) for one in statements))
        # Beside a refusal or a hand-off, "The desk may know." is more likely to be part of it than a claim.
        if {"refusal", "citation", "handoff"} & set(acts):
            return await asyncio.gather(*(self._of(question, one, known, declining=True) for one in statements))
        return acts

    async def _of(self, question: Question, statement: Statement, known: Set[str], *, declining: bool) -> Act:
        """A sentence that brings a figure of its own is a claim, however it is dressed."""
        text, figures = statement.text, question.lacks(statement.figures)
        asks = text.rstrip("\"”')").endswith(("?", "？"))
        if question.stance(text)[0] or (not asks and any(value.kind != "number" for value in figures)):
            return "claim"
        if foreign(text):
            unanswered = not asks and (await self._inference.entails(text, "The information is not available.")).yes
            return "question" if asks else "refusal" if unanswered >= 0.9 else "claim"
        predict = await self._once(self._fit)
        scores = dict(zip(_LEARNT, predict(await self._inference.manner([text]))[0].tolist(), strict=True))
        if asks:
            return max(_ASKING, key=lambda act: scores[act] + _ASKING[act])
        act, lead = max(_LEARNT[1:], key=scores.__getitem__), sum(scores.values()) - 2 * scores["claim"]
        if lead < _doubt(question, statement, act, known, declining) or (figures and act != "handoff"):
            return "claim"
        # A remark on the sources sounds like a refusal, but is one only if it denies something.
        remark = act == "refusal" and re.search(SOURCE, text, re.I) and not (_LACKING.search(text) or negated(text))
        return "citation" if remark else act

    async def _fit(self) -> Callable[[Vectors], Vectors]:
        listed = yaml.load(EXAMPLES_FILE.read_bytes(), yaml.BaseLoader)
        examples = await self._inference.manner([text for act in _LEARNT for text in listed[act]])
        mean = examples.mean(0)

        def centred(vectors: Vectors) -> Vectors:
            """Vectors from a middle layer all point much the same way, so what they share is taken out."""
            return np.asarray((vectors - mean) / np.linalg.norm(vectors - mean, axis=1, keepdims=True))

        known = centred(examples)
        targets = np.repeat(np.eye(len(_LEARNT)), [len(listed[act]) for act in _LEARNT], axis=0)
        weights = np.linalg.solve(np.exp(known @ known.T - 1) + _RIDGE * np.eye(len(known)), targets)
        return lambda vectors: np.exp(centred(vectors) @ known.T - 1) @ weights


def _doubt(question: Question, statement: Statement, act: Act, known: Set[str], declining: bool) -> float:
    """The lead over `claim` that another act needs. A claim that is taken for one goes unjudged."""
    text, new = statement.text, statement.stems - question.stems - DISCOURSE
    grounded, sends_on = share(new, known) if new else 0, act in ("advice", "handoff")
    bare, named = bool(question.bare(statement)), bool(statement.names - question.stems)
    # "Exchanges are free." is no less a claim for following a refusal.
    declining = declining and (sends_on or negated(text) or bool(_PERSONAL.search(text)))
    personal = bool(_PERSONAL.search(text) or (_POLITE.search(text) and (declining or len(new) <= 2)))
    if act == "advice" and _ADVISING.search(text) and not statement.names and grounded < 0.5:
        return -_LEEWAY
    informs = _ADDRESS.search(text) or ((bare or named) and not (personal or re.search(r"(?i)please|\byour\b", text)))
    if (sends_on and informs and not declining) or (not personal and grounded >= (0.5 if act == "courtesy" else 1)):
        return math.inf
    # A sentence about the speaker or the sources is seldom a claim, and one in the context's words mostly is.
    doubt = _DOUBT - _LEEWAY * (personal + declining) + _GROUNDED * grounded
    # The examples say little of a long sentence, of a name, or of an instruction that may be the answer.
    unlike = not personal and (bare or (not declining and (named or act in ("advice", "question"))))
    return doubt + _PER_WORD * max(0, len(text.split()) - _TYPICAL) + _UNLIKE * unlike
