"""The input and output files of an Amazon Bedrock RAG evaluation."""

from collections.abc import Iterable, Iterator
from typing import Any

from harness.cases.rows import LoadOptions, Row, dig

TITLE = "a Bedrock evaluation"


def recognises(data: dict[str, Any]) -> bool:
    return isinstance(data.get("conversationTurns"), list)


def read(rows: Iterable[Row], options: LoadOptions) -> Iterator[Row]:
    """Each turn of a conversation is a case, with the turns before it as history."""
    for row in rows:
        history: list[dict[str, str]] = []
        for number, turn in enumerate(row.data["conversationTurns"], 1):
            fields = _fields(turn)
            yield Row(f"{row.place}, turn {number}", fields | {"history": history}, cells=True)
            said = (("user", fields["query"]), ("assistant", fields["answer"]))
            history = [*history, *({"role": role, "content": text} for role, text in said if text)]


def _fields(turn: dict[str, Any]) -> dict[str, Any]:
    given = turn.get("inputRecord") or turn
    results = dig(turn, "output.retrievedPassages.retrievalResults", "output.retrievedResults.retrievalResults")
    if results is None and (citations := dig(turn, "output.citations")):
        results = [reference for citation in citations for reference in citation.get("retrievedReferences") or ()]
    return {
        "query": _text(given["prompt"]),
        "answer": dig(turn, "output.text"),
        "reference": "\n".join(map(_text, given.get("referenceResponses") or ())) or None,
        "gold": [_text(context) for context in given.get("referenceContexts") or ()] or None,
        "scores": {
            r["metricName"].removeprefix("Builtin.").lower(): r.get("result") for r in turn.get("results") or ()
        },
        "tags": {"model": dig(turn, "output.modelIdentifier"), "source": dig(turn, "output.knowledgeBaseIdentifier")},
    } | ({} if results is None else {"context": results})


def _text(message: dict[str, Any]) -> str:
    return "\n".join(part["text"] for part in message["content"])
