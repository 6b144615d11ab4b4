"""What other tools and spreadsheets call our fields."""

import re
from functools import lru_cache

from harness.records.case import Case

_OTHER_NAMES = {
    "id": "case_id query_id question_id sample_id test_id qid",
    "query": "user_input question input user_query",
    "context": "retrieved_contexts retrieval_context retrieved_context contexts passages documents source_documents",
    "context_ids": "retrieved_context_ids",
    "gold": "reference_contexts",
    "gold_ids": "reference_context_ids",
    "answer": "response actual_output output generated_answer",
    "reference": "ground_truth ground_truths expected_output gt_answer reference_answer expected_answer",
    "model": "model_name",
    "scores": "metrics",
}

FIELDS = (*Case.model_fields, "context_ids", "gold_ids")
OURS = {name: name for name in FIELDS} | {name: ours for ours, names in _OTHER_NAMES.items() for name in names.split()}
"""Every known column name, as `plain_name` writes it, to our field."""


@lru_cache(maxsize=4096)
def plain_name(header: str) -> str:
    """`User Input`, `userInput` and `user-input` are all `user_input`."""
    return re.sub(r"[\W_]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", header)).strip("_").lower()
