"""Retrieval across a suite."""

from collections.abc import Sequence

from harness.records.retrieval import Retrieval


def recall_at_k(measured: Sequence[Retrieval]) -> list[tuple[int, float]]:
    """For each k as far as every ranking was read, the share of cases whose needed passage is within the first k."""
    ranked = [each for each in measured if each.depth]
    last = min((each.depth for each in ranked), default=0)
    ranks = [each.rank for each in ranked if each.rank]
    return [(k, sum(rank <= k for rank in ranks) / len(ranked)) for k in range(1, last + 1)]
