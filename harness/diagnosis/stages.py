"""From where searches rank a missed passage to the stage of retrieval that lost it, and the changes worth trying."""

from collections.abc import Iterator
from dataclasses import dataclass

from harness.records.diagnosis import Stage
from harness.records.retrieval import Remedy


@dataclass(frozen=True)
class Sighting:
    """Where a passage that holds the fact was seen. A rank counts from 1, and is None if that search lacks it."""

    k: int
    recorded: int | None = None
    """For the query that the retriever was given."""
    question: int | None = None
    """For the user's own question, where that was rewritten."""
    unfiltered: int | None = None
    relaxed: tuple[str, ...] = ()
    """The filters that `unfiltered` went without."""
    side: int = 0
    """It is the chunk before (-1) or after (1) a packed one."""
    neighbours: int = 0
    """How many chunks stand on that side of the packed ones."""
    cut: bool = False
    """Only two chunks together state the fact."""


def reach(k: int) -> int:
    """The last rank that is just past the cut. Beyond it the ranking is at fault, not k."""
    return max(2 * k, k + 10)


def remedies(seen: Sighting) -> Iterator[tuple[Stage, Remedy]]:
    """Each stage that holds, with its change. One change comes before two, and then the fewest added passages."""
    k, last = seen.k, reach(seen.k)
    single: list[tuple[int, Stage, Remedy]] = []
    double: list[tuple[int, Stage, Remedy]] = []
    if seen.recorded and k < seen.recorded <= last:
        single.append((seen.recorded - k, "below_cutoff", Remedy(k=seen.recorded)))
    if seen.side:
        single.append((-1 if seen.cut else seen.neighbours, "chunk_boundary", Remedy(neighbours=seen.side)))
    searches: list[tuple[Stage, int | None, Remedy]] = [
        ("query_rewrite", seen.question, Remedy(question=True)),
        ("filter", seen.unfiltered, Remedy(drop=seen.relaxed)),
    ]
    for stage, rank, remedy in searches:
        if rank and rank <= k:
            single.append((0, stage, remedy))
        elif rank and rank <= 2 * k and rank < (seen.recorded or last):
            double.append((rank, stage, remedy.model_copy(update={"k": rank})))
    for group in (single, double):
        yield from ((stage, remedy) for _, stage, remedy in sorted(group, key=lambda each: each[0]))


def describe(remedy: Remedy) -> str:
    """A change as an instruction, with no full stop."""
    side = "before" if remedy.neighbours < 0 else "after"
    steps = {
        "search with the question as it was asked": remedy.question,
        "search with the user's earlier turns as well": remedy.history,
        f"drop the filter on {' and '.join(remedy.drop)}": remedy.drop,
        f"raise k to {remedy.k}": remedy.k,
        f"add the chunk {side} each retrieved one": remedy.neighbours,
        f"add the {'top ' + str(remedy.keywords) if remedy.keywords > 1 else 'best hit'} of a keyword search": (
            remedy.keywords
        ),
    }
    text = ", and ".join(step for step, taken in steps.items() if taken) or "search again with today's index"
    return text[0].upper() + text[1:]


def ordinal(number: int) -> str:
    """1st, 2nd, 11th."""
    ending = "th" if 10 <= number % 100 <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
