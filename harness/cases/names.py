"""What other tools and spreadsheets call our fields."""

import re
from functools import lru_cache

from harness.records.case import Case

LONGEST_TAG = 200


def _each(qualifiers: str, nouns: str) -> str:
    return " ".join(f"{first}_{noun}{s}" for first in qualifiers.split() for noun in nouns.split() for s in ("", "s"))


def _table(names: dict[str, str]) -> dict[str, str]:
    return {name: ours for ours, listed in names.items() for name in listed.split()}


_OTHER_NAMES = {
    "id": "case_id query_id question_id sample_id test_id qid",
    "query": "user_input question input user_query",
    "context": "retrieved_contexts retrieval_context retrieved_context contexts passages documents source_documents",
    "context_ids": "retrieved_context_ids",
    "gold": "reference_contexts",
    "gold_ids": "reference_context_ids",
    "answer": "response actual_output output "
    + _each("actual generated predicted assistant model llm rag ai bot chatbot agent", "answer response output reply"),
    "reference": "ground_truth ground_truths expected_output gt_answer reference_answer expected_answer",
    "model": "model_name",
    "scores": "metrics",
}
_AMBIGUOUS_NAMES = {
    "query": "questions queries user_question user_message",
    "context": "chunks " + _each("retrieved", "chunk document doc passage") + " context_chunks",
    "answer": "answers responses reply prediction completion generation final_answer system_answer system_response",
    "reference": "truth references expected "
    + _each("expected true correct ideal gold golden ground_truth reference target", "answer response output"),
    "feedback": "comment comments reviewer_note reviewer_notes reviewer_comment reviewer_feedback",
    "user_feedback": "user_feedback user_comment",
}

FIELDS = (*Case.model_fields, "context_ids", "gold_ids")
KNOWN = {name: name for name in FIELDS} | _table(_OTHER_NAMES)
"""Every known column name, as `plain_name` writes it, to our field."""
AMBIGUOUS = _table(_AMBIGUOUS_NAMES)
"""Names that can mean other things, and hold a field only where no column above does."""


def field_of(header: str) -> str | None:
    return KNOWN.get(plain_name(header)) or AMBIGUOUS.get(plain_name(header))


@lru_cache(maxsize=4096)
def plain_name(header: str) -> str:
    """`User Input`, `userInput` and `user-input` are all `user_input`."""
    return re.sub(r"[\W_]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", header)).strip("_").lower()
