"""The local judge's three models. Each distinct input is computed once, in a batch, and kept between runs."""

import asyncio
import base64
import json
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from harness.models.batching import Batcher
from harness.models.cache import VerdictCache
from harness.models.encoders import Embedding, Encoder, Entailment, Extraction, Manner
from harness.models.memo import Memo
from harness.models.weights import is_path, locate, off_loop

ENTAILMENT = ("MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", "6f5cf0a2b59cabb106aca4c287eed12e357e90eb")
EXTRACTION = ("deepset/roberta-base-squad2", "adc3b06f79f797d1c575d5479d6f5efe54a9e3b4")
EMBEDDING = ("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")

Vectors = NDArray[np.float32]


class Entailed(NamedTuple):
    """The probabilities that a premise entails, and that it contradicts, a hypothesis."""

    yes: float
    no: float


class Extracted(NamedTuple):
    """The likeliest answer in a text, and the log odds that the text answers at all."""

    odds: float
    text: str


def log_odds(probability: float) -> float:
    """Bounded, so that a model's certainty counts for no more than 1,000 to 1."""
    return math.log((probability + 1e-3) / (1 - probability + 1e-3))


class Inference:
    """No model is loaded, and torch is not imported, until an input is missing from the cache."""

    def __init__(self, model: str | None, cache: VerdictCache) -> None:
        self.model, self.revision = ENTAILMENT if model in (None, ENTAILMENT[0]) else (str(model), _revision(model))
        self._entailment = _Cached(Entailment(self.model, self.revision), cache)
        self._extraction = _Cached(Extraction(*EXTRACTION), cache)
        self._embedding = _Cached(Embedding(*EMBEDDING), cache)
        self._manner = _Cached(Manner(*EMBEDDING), cache)

    async def entails(self, premise: str, hypothesis: str) -> Entailed:
        """Whether the hypothesis follows."""
        return Entailed(*(await self._entailment([(premise, hypothesis)]))[0])

    async def extract(self, question: str, text: str) -> Extracted:
        """What the text gives as the answer."""
        odds, start, end = (await self._extraction([(question, text)]))[0]
        return Extracted(odds, text[start:end])

    async def embed(self, texts: Sequence[str]) -> Vectors:
        """One unit vector a text. The product of two is their likeness in meaning."""
        return _vectors(await self._embedding([(text,) for text in texts]))

    async def manner(self, texts: Sequence[str]) -> Vectors:
        """One unit vector a text, for how it speaks more than for what it speaks of."""
        return _vectors(await self._manner([(text,) for text in texts]))


class _Cached:
    def __init__(self, encoder: Encoder, cache: VerdictCache) -> None:
        self._encoder, self._cache = encoder, cache
        self._once = Memo()
        self._batcher = Batcher(self._run, size=256, linger=0.002)

    async def __call__(self, inputs: list[tuple[str, ...]]) -> list[Any]:
        return await asyncio.gather(*(self._once(self._one, item) for item in inputs))

    async def _one(self, item: tuple[str, ...]) -> Any:
        key = json.dumps([self._encoder.name + self._encoder.variant, self._encoder.revision, *item])
        if (output := self._cache.get(key)) is None:
            output = await self._batcher.submit(item)
            self._cache.put(key, output)
        return output

    async def _run(self, inputs: list[tuple[str, ...]]) -> list[Any]:
        return await off_loop(self._encoder.run, inputs)


def _vectors(rows: Sequence[str]) -> Vectors:
    return np.array([np.frombuffer(base64.b64decode(row), np.float16) for row in rows], np.float32)


def _revision(model: str) -> str:
    """The commit of a hub model. A folder has none, so the time of its last change stands in."""
    folder = locate(model)
    return str(max(path.stat().st_mtime_ns for path in folder.iterdir())) if is_path(model) else folder.name
