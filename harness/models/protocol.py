"""What every model looks like from the outside."""

from collections.abc import Sequence
from typing import Protocol

from harness.records.call import ModelSpec, Reply, Request


class Generator(Protocol):
    """A litellm model, a local model or the user's own pipeline."""

    spec: ModelSpec
    deterministic: bool
    """Known to give one answer for one prompt. Temperature 0 on a remote model does not prove it."""
    reads_prompt: bool
    """False for a pipeline, which builds its own prompt from the query and passages."""

    async def generate(self, request: Request, repeats: Sequence[int] = (0,)) -> list[Reply]:
        """One reply for each repeat number, in order.

        Within a run, one request and repeat number are asked once. A failed call is a reply with a
        status; only `RunStopped` is raised.
        """
        ...
