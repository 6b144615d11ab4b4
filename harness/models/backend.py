"""What a way of reaching a model must provide, and how its failures are told apart."""

import time
from collections.abc import Mapping, Sequence
from email.utils import parsedate_to_datetime
from typing import Literal

from harness.records.call import ModelSpec, Reply, ReplyStatus, Request, Usage

TransientKind = Literal["error", "overloaded", "timeout", "unreachable"]
TYPICAL_REPLY_TOKENS = 150
CONNECT_SECONDS = 4.0


class Transient(Exception):
    """A failure that may pass. `wait` is the server's Retry-After, in seconds."""

    def __init__(self, message: str, kind: TransientKind = "error", wait: float = 0.0) -> None:
        super().__init__(message)
        self.kind, self.wait = kind, wait

    @classmethod
    def from_http(cls, message: str, status: int, headers: Mapping[str, str]) -> "Transient":
        named = {name.lower(): str(value) for name, value in headers.items()}
        return cls(message, "overloaded" if status in (429, 503, 529) else "error", _seconds(named.get("retry-after")))


def _seconds(retry_after: str | None) -> float:
    if retry_after is None:
        return 0.0
    try:
        if retry_after[:1].isdigit():
            return float(retry_after)
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    except ValueError:
        return 0.0


def is_transient(status: int) -> bool:
    """Whether an HTTP status is worth another try."""
    return status in (408, 409, 425, 429) or status >= 500


def unanswered(status: ReplyStatus, error: str, repeats: int = 1) -> list[Reply]:
    """The replies of one call that gave no answer."""
    return [Reply(status=status, error=error, usage=Usage(calls=int(index == 0))) for index in range(repeats)]


def timed(replies: Sequence[Reply], seconds: float) -> list[Reply]:
    """The replies, with the time that each took."""
    took = {"seconds": round(seconds, 3)}
    return [reply.model_copy(update={"usage": reply.usage.model_copy(update=took)}) for reply in replies]


def rough_tokens(text: str) -> int:
    """Four bytes a token holds roughly across scripts, and needs no tokenizer."""
    return len(text.encode()) // 4 + 1


def prompt_tokens(request: Request) -> int:
    """About how many tokens a request's messages take."""
    return sum(rough_tokens(message.content) + 4 for message in request.messages)


class Backend:
    """One attempt at a call. Retries, limits and storage are the caller's. Making one loads nothing."""

    spec: ModelSpec
    destination: str
    """Where text is sent, in words and without credentials."""
    deterministic = False
    reads_prompt = True
    queues_itself = False
    """It batches whatever it is given, so it needs no throttle and no timeout."""
    choices = 1
    """How many repeats one call can answer."""

    def prepare(self) -> None:
        """Do slow imports, and stop if a call could not succeed. Called before every call."""

    def price(self, prompt_tokens: int, completion_tokens: int) -> float | None:
        """In dollars, or None if unknown."""
        return None

    async def ask(self, request: Request, repeats: Sequence[int]) -> list[Reply]:
        """Replies for the first of the repeats, and as many more as came with it.

        Raises `Transient` to be tried again, and `RunStopped` when no other call could succeed.
        """
        raise NotImplementedError

    async def close(self) -> None:
        """Close connections."""
