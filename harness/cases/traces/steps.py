"""A step of a trace, read through the names that its format has for each field."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from harness.cases.rows import decoded, dig

StepKind = Literal["trace", "retriever", "model", "aside", "other"]
_WORDS: dict[StepKind, str] = {
    "trace": "trace",
    "retriever": "retriever retrieval vector_db_retrieve reranker",
    "model": "llm chat_model generation chat completion text_completion generate_content",
    "aside": "embedding embeddings evaluator guardrail",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}

Paths = tuple[str, ...]


@dataclass(frozen=True)
class Names:
    """Where a format keeps each field, as dotted paths into a span. The first path that holds a value is used."""

    trace: Paths
    kind: Paths
    """One of the words above. A record of kind `trace` stands for the whole trace."""
    id: Paths = ()
    parent: Paths = ()
    start: Paths = ()
    input: Paths = ()
    output: Paths = ()
    documents: Paths = ()
    """A retriever's results, if not in `output`."""
    messages: Paths = ()
    """With `system`, `tools` and `reply`: a model call as the format rewrites it, beside `input` and `output`."""
    system: Paths = ()
    tools: Paths = ()
    reply: Paths = ()
    response: Paths = ()
    """The provider's id for the reply."""
    model: Paths = ()
    provider: Paths = ()
    server: Paths = ()
    settings: Paths = ()
    """Every path is read, as for `metadata`, `labels` and `ratings`."""
    metadata: Paths = ()
    labels: Paths = ()
    ratings: Paths = ()


class Step:
    """One span, observation or run. A value may be in any common shape, or JSON text of one."""

    def __init__(self, data: dict[str, Any], names: Names, place: str) -> None:
        self.data, self.names, self.place = data, names, place
        self.trace = str(dig(data, *names.trace))
        self.id, self.parent = dig(data, *names.id), dig(data, *names.parent) or None
        self.start = str(dig(data, *names.start) or "")
        self.kind = self._kind()

    def get(self, field: str) -> Any:
        return decoded(dig(self.data, *getattr(self.names, field)))

    def each(self, field: str) -> Iterator[Any]:
        for path in getattr(self.names, field):
            if value := decoded(dig(self.data, path)):
                yield value

    @property
    def raw_output(self) -> Any:
        """The output as it was recorded, even if that is JSON text."""
        return dig(self.data, *self.names.output)

    @cached_property
    def metadata(self) -> dict[str, Any]:
        return {key: value for each in self.each("metadata") if isinstance(each, dict) for key, value in each.items()}

    def _kind(self) -> StepKind:
        if word := dig(self.data, *self.names.kind):
            return _KINDS.get(str(word).lower(), "other")
        if self.get("documents") is not None:
            return "retriever"
        return "model" if self.get("messages") else "other"
