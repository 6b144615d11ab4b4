"""`local/<hub name>`: a chat model in this process."""

import functools
import hashlib
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from harness.models import weights
from harness.models.backend import Backend, timed
from harness.models.batching import Batcher
from harness.records.call import ModelSpec, Reply, Request
from harness.records.errors import RunStopped

if TYPE_CHECKING:
    from harness.models.decoding import Decoder

PREFIX = "local/"
DEFAULT_MAX_TOKENS = 512

_Job = tuple[Request, ModelSpec]
"""What to answer, and how. The spec holds this sample's own seed and reply budget."""


@functools.lru_cache(maxsize=4)
def _decoder(name: str) -> "Decoder":
    folder = weights.locate(name)
    from harness.models.decoding import Decoder

    return Decoder(*weights.load(folder, "AutoModelForCausalLM"))


class Engine:
    """One model's queue, shared by every decoding setting. `check` raises once the run has stopped."""

    def __init__(self, name: str, check: Callable[[], None]) -> None:
        weights.require_local(f"The model {PREFIX}{name}")
        self._name, self._check = name, check
        self.batcher: Batcher[_Job, Reply] = Batcher(self._run, size=32, linger=0.03)

    async def _run(self, jobs: list[_Job]) -> list[Reply]:
        return await weights.off_loop(self._decode, jobs)

    def _decode(self, jobs: list[_Job]) -> list[Reply]:
        self._check()
        decoder = _decoder(self._name)
        began = time.monotonic()
        try:
            replies = decoder.answer(jobs, self._check)
        except (RuntimeError, MemoryError) as error:
            raise RunStopped(f"The model {PREFIX}{self._name} failed: {error}") from error
        return timed(replies, (time.monotonic() - began) / len(jobs))


class Local(Backend):
    """Greedy unless a temperature is set."""

    destination = "this machine"
    queues_itself = True

    def __init__(self, spec: ModelSpec, engine: Engine, seed: int) -> None:
        self.spec, self._engine = spec, engine
        self._seed = seed if spec.seed is None else spec.seed
        self.deterministic = not spec.temperature

    def price(self, prompt_tokens: int, completion_tokens: int) -> float:
        return 0.0

    async def ask(self, request: Request, repeats: Sequence[int]) -> list[Reply]:
        # With the prompt in the seed, two variants do not share their random numbers.
        digest = hashlib.sha256(f"{self._seed + repeats[0]} {request.model_dump_json()}".encode()).hexdigest()
        limit = request.max_tokens or self.spec.max_tokens or DEFAULT_MAX_TOKENS
        spec = self.spec.model_copy(update={"seed": int(digest[:15], 16), "max_tokens": limit})
        return [await self._engine.batcher.submit((request, spec))]
