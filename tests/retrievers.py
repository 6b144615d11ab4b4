"""A small shop's chunks, and retrievers over them whose rankings a test lays down."""

import json

from tests.simulated import QUERY, REFUSAL, RIGHT

FACT = {"id": "terms#2", "text": RIGHT, "document": "terms", "span": [200, 250]}
FILLER = [
    {"id": f"shop#{n}", "text": f"Aisle {n} holds the goods of supplier {n}.", "document": f"shop{n}"}
    for n in range(60)
]
CONTEXT = FILLER[:3]

calls = []
"""The arguments of each search."""
rankings = {}
"""The ranking for a query, or for (query, True) when there are filters. Other queries get the filler."""


def ranked(rank, chunk=FACT):
    """The filler, with a chunk at this rank."""
    return [*FILLER[: rank - 1], chunk, *FILLER[rank - 1 :]]


def search(query, k, filters):
    calls.append((query, k, filters))
    ranking = rankings.get((query, bool(filters)), rankings.get(query, FILLER))
    if isinstance(ranking, Exception):
        raise ranking
    return ranking[:k]


def answer(query, passages):
    """A generator that gives the last warranty that it is shown for the tool in the question."""
    tool = query.removesuffix("?").partition("warranty on ")[2]
    return next((p["text"] for p in reversed(passages) if f"warranty on {tool} is" in p["text"]), REFUSAL)


def lay_down(new):
    calls.clear()
    rankings.clear()
    rankings.update(new)


def corpus(folder, *chunks):
    path = folder / "chunks.jsonl"
    path.write_text("".join(json.dumps(chunk) + "\n" for chunk in [*FILLER, *chunks]))
    return path


def missed(**fields):
    """A case whose context lacks the warranty."""
    return {"id": "drill", "query": QUERY, "context": CONTEXT} | fields
