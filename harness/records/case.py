"""A case: one question, what the model saw, and what is known of the right answer."""

from typing import Literal

from harness.records.base import Record, Span, optional
from harness.records.call import ModelSpec
from harness.records.ledger import Evidence, Risk, Verdict
from harness.records.passage import Passage
from harness.records.prompt import Message, Prompt
from harness.records.variant import Variant


class ReviewedClaim(Record):
    """A person's verdict on one part of the answer."""

    text: str
    verdict: Verdict
    span: Span | None = optional("Where the answer says it.")
    risk: Risk | None = optional("How much harm it does if wrong.")
    evidence: tuple[Evidence, ...] = optional("What the verdict rests on.", ())
    reason: str | None = optional("Why.")


class Review(Record):
    """A person's ledger. It overrides the judge on the claims it covers."""

    claims: tuple[ReviewedClaim, ...] = ()
    reviewer: str | None = optional("Who made it.")


class Case(Record):
    """Data only: a case cannot name an endpoint, a key or code."""

    id: str
    query: str
    context: tuple[Passage, ...]
    retrieve: bool = optional("The retriever is to supply the context. Leaving out `context` says the same.", False)
    retrieved: tuple[Passage, ...] | None = optional("Found by the retriever but not packed.")
    gold: tuple[Passage, ...] | None = optional("Verified passages with every needed fact. []: no source answers.")
    reference: str | None = optional("The right answer.")
    required: tuple[str, ...] = optional("Facts that a complete answer holds.", ())
    feedback: str | None = optional("A note on what is wrong with the answer, as typed.")
    feedback_from: Literal["reviewer", "user"] = optional(
        "Who wrote the note. An end user's confirms nothing unless a passage agrees with it.", "reviewer"
    )
    prompt: Prompt | None = optional("The prompt that the model was given.")
    model: ModelSpec | None = optional("A litellm name or local/<hub name>, with decoding settings.")
    answer: str | None = optional("What the user saw. Without it, one is generated.")
    raw_answer: str | None = optional("The answer before post-processing.")
    citations: dict[str, str] | None = optional("Marker in the answer to passage id. Default: the labels.")
    review: Review | None = optional("A person's ledger.")
    second_review: Review | None = optional("Another person's, for agreement between reviewers.")
    tags: dict[str, str] = optional("Slices.", {})
    history: tuple[Message, ...] = optional("Earlier turns of the conversation.", ())
    messages: tuple[Message, ...] = optional("The recorded request. A replay sends exactly this.", ())
    replay_gaps: tuple[str, ...] = optional("What the trace did not record, or a replay cannot send.", ())
    rewrites: tuple[str, ...] = optional("The queries that the retriever was given.", ())
    filters: dict[str, str] = optional("The retriever's filters.", {})
    access: tuple[str, ...] | None = optional("The reader's access labels. Absent: access is not checked.")
    distractors: tuple[Passage, ...] = optional("Passages for the distractor variant.", ())
    conflict: Passage | None = optional("The superseded passage for the contradiction variant.")
    remove: str | None = optional("The fact for the removal variant to cut.")
    variants: tuple[Variant, ...] = optional("Frozen variants, run unchanged in place of new ones.", ())
    scores: dict[str, float] = optional("Scores that came with an imported file.", {})
