"""Recognises, by meaning, the sentences that make no claim: refusals, questions, hand-offs and courtesies."""

import asyncio
import math
import re
from collections.abc import Sequence, Set
from pathlib import Path
from typing import Literal, NamedTuple, get_args

import numpy as np
import yaml

from harness.faithfulness.claims.framing import SOURCE, unhedged
from harness.faithfulness.claims.language import foreign
from harness.faithfulness.claims.words import DISCOURSE, negated
from harness.faithfulness.local.evidence import Statement, share
from harness.faithfulness.local.questions import Question
from harness.models.inference import Inference, Vectors
from harness.models.memo import Memo

Act = Literal["claim", "refusal", "advice", "handoff", "question", "courtesy"]
ACTS: tuple[Act, ...] = get_args(Act)
_ASKING: tuple[Act, ...] = ("question", "courtesy", "advice")

EXAMPLES_FILE = Path(__file__).with_name("acts.yaml")
_SOURCES = rf"(?:{SOURCE}|(?:the|these|my) (?:\w+ )?(?:materials?|files|records|documentation|knowledge))\b"
# An embedding mostly holds the topic, so grammar adds what a sentence is about: the speaker, or the sources.
_PERSONAL = re.compile(rf"\b(?:I|me|my|let.s|your \w+ has been|(?!information|article|text){_SOURCES})\b", re.I)
_POLITE = re.compile(r"\bplease\b|!$", re.I)
_ADVISING = re.compile(
    r"\b(?:good idea|consider|consult|as always|be sure|it(?: is|.s) (?:always|wise|best|important|essential))", re.I
)
_ASIDE = re.compile(r"(?<=\w) \([^()\d]{1,80}\)")
_ADDRESS = re.compile(r"https?://|www\.|\w@\w")
_RIDGE = 0.1
_DOUBT, _LEEWAY, _GROUNDED = 0.3, 0.45, 0.3
_PER_WORD, _TYPICAL, _UNLIKE = 0.04, 14, 0.3
_FEW = 2
_ASKS = 0.3
_UNANSWERED = "The information is not available."


class Acts:
    """Kernel ridge regression on the embeddings of examples."""

    def __init__(self, inference: Inference) -> None:
        self._inference, self._once = inference, Memo()

    async def of_all(self, question: Question, texts: Sequence[str], known: Set[str] = frozenset()) -> list[Act]:
        """What each clause of an answer does. `known` are the stems of the context.

        Beside a refusal or a hand-off, "The desk may know." is more likely to be part of it than a claim.
        """
        statements = [Statement(_ASIDE.sub("", unhedged(text))) for text in texts]
        acts = await asyncio.gather(*(self.of(question, one, known) for one in statements))
        if "refusal" in acts or "handoff" in acts:
            return await asyncio.gather(*(self.of(question, one, known, declining=True) for one in statements))
        return acts

    async def of(
        self, question: Question, statement: Statement, known: Set[str] = frozenset(), *, declining: bool = False
    ) -> Act:
        """What the sentence does. One that brings a figure of its own is a claim, however it is dressed."""
        text = statement.text
        asks = text.rstrip("\"”')").endswith(("?", "？"))
        figures = [value for value in statement.figures if not question.gives(value)]
        if question.stance(text)[0] or (not asks and any(value.kind != "number" for value in figures)):
            return "claim"
        if foreign(text):
            unanswered = not asks and (await self._inference.entails(text, _UNANSWERED)).yes >= 0.9
            return "question" if asks else "refusal" if unanswered else "claim"
        scores = await self._scores(text)
        if asks:
            return max(_ASKING, key=lambda act: scores[act] - (0 if act == "question" else _ASKS))
        act = max(ACTS[1:], key=scores.__getitem__)
        lead = sum(scores[other] for other in ACTS[1:]) - scores["claim"]
        enough = lead >= _doubt(question, statement, act, known, declining)
        return act if enough and (not figures or act == "handoff") else "claim"

    async def _scores(self, text: str) -> dict[Act, float]:
        examples, weights = await self._once(self._fit)
        likeness = _kernel(await self._inference.manner([text]), examples)[0]
        return dict(zip(ACTS, (likeness @ weights).tolist(), strict=True))

    async def _fit(self) -> tuple["_Examples", Vectors]:
        listed = yaml.load(EXAMPLES_FILE.read_bytes(), yaml.BaseLoader)
        vectors = await self._inference.manner([text for act in ACTS for text in listed[act]])
        mean = vectors.mean(0)
        examples = _Examples(mean, _centred(vectors, mean))
        targets = np.repeat(np.eye(len(ACTS)), [len(listed[act]) for act in ACTS], axis=0)
        weights = np.linalg.solve(_kernel(vectors, examples) + _RIDGE * np.eye(len(vectors)), targets)
        return examples, weights.astype(np.float32)


def _doubt(question: Question, statement: Statement, act: Act, known: Set[str], declining: bool) -> float:
    """The lead over `claim` that another act needs. A claim that is taken for one goes unjudged."""
    text, new, bare = statement.text, statement.stems - question.stems - DISCOURSE, bool(question.bare(statement))
    sends_on = act in ("advice", "handoff")
    # "Exchanges are free." is no less a claim for following a refusal.
    declining = declining and (sends_on or negated(text) or bool(_PERSONAL.search(text)))
    personal = bool(_PERSONAL.search(text) or (_POLITE.search(text) and (declining or len(new) <= _FEW)))
    if act == "advice" and _ADVISING.search(text) and not statement.names and share(new, known) < 0.5:
        return -_LEEWAY
    if not personal and new and share(new, known) >= (0.5 if act == "courtesy" else 1):
        return math.inf
    named = any(value.kind == "name" and not question.gives(value) for value in statement.values)
    addressed = personal or re.search(r"(?i)\b(?:please|your)\b", text)
    if sends_on and not declining and (_ADDRESS.search(text) or ((bare or named) and not addressed)):
        return math.inf
    # A sentence about the speaker or the sources is seldom a claim, and one in the context's words mostly is.
    doubt = _DOUBT - _LEEWAY * (personal + declining) + _GROUNDED * (share(new, known) if new else 0)
    # The examples say little of a long sentence, of a name, or of an instruction that may be the answer.
    unlike = not personal and (bare or (not declining and (named or act in ("advice", "question"))))
    return doubt + _PER_WORD * max(0, len(text.split()) - _TYPICAL) + _UNLIKE * unlike


class _Examples(NamedTuple):
    mean: Vectors
    centred: Vectors


def _centred(vectors: Vectors, mean: Vectors) -> Vectors:
    """Vectors from a middle layer all point much the same way, so what they share is taken out."""
    rest = vectors - mean
    rest /= np.linalg.norm(rest, axis=1, keepdims=True)
    return rest


def _kernel(vectors: Vectors, examples: _Examples) -> Vectors:
    return np.exp(_centred(vectors, examples.mean) @ examples.centred.T - 1)
