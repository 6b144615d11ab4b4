"""Asks the user's retriever and corpus about a fact that the context lacks, and measures and sweeps retrieval."""

from harness.diagnosis.misses import Miss
from harness.experiment.retrieval.holders import Holding
from harness.experiment.retrieval.misses import find_miss, search

__all__ = ["Holding", "Miss", "find_miss", "search"]
