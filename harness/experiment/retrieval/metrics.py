"""Context recall, context precision and reciprocal rank."""

import asyncio
from collections.abc import Sequence
from difflib import SequenceMatcher

from harness.faithfulness.checks import expected_facts, forbidden, superseded
from harness.faithfulness.citations import supporting_alone
from harness.faithfulness.protocol import Judge
from harness.records.case import Case
from harness.records.errors import JudgeError
from harness.records.passage import Passage
from harness.records.retrieval import Retrieval
from harness.text.words import content_words, words

_SHORTEST_RUN = 4
_MOST_COPIES = 10

Holds = list[set[str]]
"""For each needed fact or gold passage, the ids of the context's passages that hold it."""


async def measure(case: Case, judge: Judge) -> Retrieval:
    """Against `required`, else `gold`, else `reference`. With none of them, nothing is known."""
    barred = superseded(case.context) | forbidden(case.context, case.access)
    usable = [passage for passage in case.context if passage.id not in barred]
    try:
        if case.gold is not None and not (case.gold and case.required):
            holds = [_overlapping(gold, usable) for gold in case.gold]
        else:
            holds = await asyncio.gather(*(_stating(case, fact, usable, judge) for fact in await _needed(case, judge)))
    except JudgeError:
        holds = []
    return scores(holds, case.context)


def scores(holds: Holds, context: Sequence[Passage]) -> Retrieval:
    """The metrics of a context."""
    if not holds:
        return Retrieval()
    relevant = set().union(*holds)
    positions = [position for position, passage in enumerate(context, 1) if passage.id in relevant]
    return Retrieval(
        recall=sum(map(bool, holds)) / len(holds),
        precision=len(positions) / len(context) if context else None,
        reciprocal_rank=1 / positions[0] if positions else 0.0,
    )


async def _needed(case: Case, judge: Judge) -> list[str]:
    """The required facts, or the sentences of the reference that answer the question. Its side remarks are not."""
    if case.required:
        return list(case.required)
    stated = [text for text, _ in expected_facts(case)]
    if len(stated) <= 1:
        return stated
    answering = await asyncio.gather(*(judge.answers(case.query, text) for text in stated))
    return [text for text, answers in zip(stated, answering, strict=True) if answers] or stated


async def _stating(case: Case, fact: str, passages: Sequence[Passage], judge: Judge) -> set[str]:
    claim = await judge.verify(case.query, fact, passages) if passages else None
    if claim is None or claim.verdict != "supported":
        return set()
    # A judge need quote only one of the passages that state a fact.
    quoted, wanted = {evidence.passage for evidence in claim.evidence}, content_words(fact)
    others = [passage for passage in passages if passage.id not in quoted]
    alike = [p for p in others if not quoted or len(wanted & content_words(p.text)) >= 0.7 * len(wanted)]
    quoted |= {passage.id for passage in await supporting_alone(judge, case.query, fact, alike[:_MOST_COPIES])}
    return quoted or {passage.id for passage in passages}


def _overlapping(gold: Passage, passages: Sequence[Passage]) -> set[str]:
    """The passages that hold half of a gold passage between them, however its document was cut into chunks."""
    wanted = words(gold.text)
    shared = {passage.id: run for passage in passages if (run := _shared_run(wanted, words(passage.text)))}
    return set(shared) if 2 * len(set().union(*shared.values())) >= len(wanted) else set()


def _shared_run(gold: list[str], chunk: list[str]) -> range:
    """Where in gold the two overlap. A run that stops short in both is a likeness, as of a copy with another value."""
    at, own, size = SequenceMatcher(None, gold, chunk, autojunk=False).find_longest_match()
    overlap = 0 in (at, own) and (at + size == len(gold) or own + size == len(chunk))
    return range(at, at + size) if overlap and size >= min(_SHORTEST_RUN, len(gold)) else range(0)
