"""How well retrieval served a case, and a change to it."""

from harness.records.base import Record, optional


class Remedy(Record):
    """A change to retrieval that can be made for any case. The default changes nothing."""

    k: int | None = optional("Take this many passages.")
    question: bool = optional("Search with the question as asked, not its rewrite.", False)
    history: bool = optional("Search with the user's earlier turns as well as the question.", False)
    drop: tuple[str, ...] = optional("Search without these filters.", ())
    neighbours: int = optional("Add the chunk before (-1) or after (1) each passage.", 0)
    keywords: int = optional("Add this many passages from a keyword search.", 0)


class Trial(Record):
    """What the suite's first fix did to a case that was right."""

    remedy: Remedy
    broke: bool | None
    """None: it could not be tried."""
    summary: str


class Retrieval(Record):
    """Retrieval for one case. A metric is None where the case lacks its inputs."""

    recall: float | None = optional("The share of the needed facts, or gold passages, that the context holds.")
    precision: float | None = optional("The share of the context's passages that hold one.")
    reciprocal_rank: float | None = optional("One over the position of the first such passage, or 0.")
    k: int = optional("How many passages the retriever gave.", 0)
    rank: int | None = optional("Where it ranks the needed passage. None: not within `depth`.")
    depth: int = optional("How far down the ranking was read. 0: the needed passage is not known.", 0)
    stand_in: bool = optional("BM25 over the corpus gave the context, in place of the user's retriever.", False)
    error: str | None = optional("How the retriever failed.")
    calls: int = optional("How many searches the retriever was asked for.", 0)
    remedy: Remedy | None = optional("The change that brought the missed fact in, if the answer was then right.")
    trial: Trial | None = None
