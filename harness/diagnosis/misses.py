"""Puts into words how retrieval lost a fact."""

from collections.abc import Iterator
from dataclasses import dataclass

from harness.diagnosis.stages import Sighting, describe, ordinal
from harness.records.case import Case
from harness.records.diagnosis import Observation, Stage
from harness.records.passage import Passage
from harness.records.retrieval import Remedy

_ABSTAIN = "Until then, tell the model to abstain when the sources do not answer."
_ACTIONS: dict[Stage | None, str] = {
    "chunk_boundary": "{fix}, or cut the documents with more overlap.",
    "below_cutoff": "{fix}, or rerank so that the passage moves up.",
    "query_rewrite": "{fix}, in place of the rewrite or beside it.",
    "filter": "{fix}, or correct the passage's metadata.",
    "not_ranked": "{fix}.",
}


@dataclass(frozen=True)
class Miss:
    """How retrieval lost a fact."""

    passages: tuple[Passage, ...]
    """The chunks that hold it, and that this case's reader may see. Empty if none was found."""
    summary: str
    next_action: str
    stage: Stage | None = None
    evidence: tuple[Observation, ...] = ()
    fix: str | None = None
    """The change to retrieval that brings the fact in, such as "Raise k to 6"."""
    fixed_context: tuple[Passage, ...] = ()
    """What the model is given after that change."""
    needs: str | None = None
    """The input or run that would decide what is left."""


@dataclass(frozen=True)
class Inquiry:
    """What the searches for one fact showed."""

    case: Case
    passages: tuple[Passage, ...]
    """The chunks that hold it. The first is the one that `remedy` brings in."""
    anchor: Passage | None
    """The chunk that it stands next to."""
    seen: Sighting
    stage: Stage | None
    remedy: Remedy | None
    context: tuple[Passage, ...]
    depth: int
    rank: int | None
    ranked: bool
    """The ranks are those of the system that gave the answer."""
    gone: tuple[str, ...]
    """Recorded passages that the retriever no longer returns."""
    stand_in: bool
    fixed_k: bool
    has_corpus: bool
    unreturned: bool
    """No search returned it, not even one in the fact's own words."""
    withheld: bool
    """A likely chunk was not read, because the reader may not be allowed to see it."""
    strict: tuple[str, ...]
    error: str | None


def explain(inquiry: Inquiry) -> Miss:
    """The stage, with its evidence and its fix."""
    stage, summary, action = _located(inquiry) if inquiry.passages else _absent(inquiry)
    return Miss(
        passages=inquiry.passages,
        summary=summary,
        next_action=action,
        stage=stage,
        evidence=tuple(Observation(text=text) for text in _evidence(inquiry)),
        fix=describe(inquiry.remedy) if inquiry.remedy else None,
        fixed_context=inquiry.context,
        needs=" ".join(_needs(inquiry, stage)) or None,
    )


def _absent(inquiry: Inquiry) -> tuple[Stage | None, str, str]:
    add = f"Add a document that states the fact. {_ABSTAIN}"
    if inquiry.withheld:
        bar = f"The filter on {' and '.join(inquiry.strict)}" if inquiry.strict else "An access label"
        summary = f"No chunk that this reader may see has the fact. {bar} may exclude it."
        return None, summary, f"Check whether this reader should see the document that has it. {_ABSTAIN}"
    if inquiry.has_corpus:
        return "not_indexed", "No chunk of the corpus was found to have the fact.", add
    if inquiry.error:
        return None, "The retriever failed, so the stage that lost the fact is unknown.", "Mend it, and run again."
    scope = f" under the filter on {' and '.join(inquiry.strict)}, which may exclude it" if inquiry.strict else ""
    summary = f"The retriever returns no chunk with the fact{scope}, even for the fact's own words."
    return None if inquiry.strict else "not_indexed", summary, add


def _located(inquiry: Inquiry) -> tuple[Stage | None, str, str]:
    stage, remedy, seen, name = inquiry.stage, inquiry.remedy, inquiry.seen, _name(inquiry.passages[0])
    if stage and remedy:
        return stage, _summary(inquiry, stage, remedy), _ACTIONS[stage].format(fix=describe(remedy))
    if remedy and any(packed.text in inquiry.passages[0].text for packed in inquiry.case.context):
        summary = f"The retriever returns the fact in {name}, but the prompt held only a part of that chunk."
        return None, summary, "Pack whole chunks, or make them smaller."
    if remedy:
        summary = f"The index has changed: the retriever now returns the fact, in {name}."
        return None, summary, "Ask the question again. If the index has not changed, check the retriever's settings."
    where = f"cut between {_name(inquiry.anchor)} and {name}" if seen.cut and inquiry.anchor else f"in {name}"
    if seen.cut and inquiry.anchor in inquiry.passages:
        summary = f"The fact is {where}, and neither was retrieved."
        return "chunk_boundary", summary, "Cut the documents with more overlap, or into larger chunks."
    if not inquiry.ranked:
        summary = f"The fact is in the corpus, {where}, but was not retrieved."
        return None, summary, f"Find out why your retriever misses {name}. {_ABSTAIN}"
    summary = f"The fact is {where}, which the retriever {_ranks(inquiry.rank, inquiry.depth)}; k is {seen.k}."
    if inquiry.rank:
        return "not_ranked", summary, f"Rerank the first {inquiry.depth} hits. {_ABSTAIN}"
    action = "Give that chunk the words that users ask with, such as its page's title, or try another embedding model."
    return "not_ranked", summary, f"{action} {_ABSTAIN}"


def _summary(inquiry: Inquiry, stage: Stage, remedy: Remedy) -> str:
    seen, name, anchor = inquiry.seen, _name(inquiry.passages[0]), inquiry.anchor and _name(inquiry.anchor)
    if stage == "chunk_boundary" and seen.cut:
        return f"The fact is cut between {anchor}, which was retrieved, and {name}, which was not."
    if stage == "chunk_boundary":
        side = "before" if remedy.neighbours < 0 else "after"
        return f"The fact is in {name}, the chunk just {side} {anchor}, which was retrieved."
    if stage == "below_cutoff":
        return f"The fact is in {name}, ranked {ordinal(inquiry.rank or 0)}; k is {seen.k}."
    if stage == "query_rewrite":
        question = f"The user's own question {_ranks(seen.question, inquiry.depth, 'it ')}"
        rewrite = f"the rewrite “{inquiry.case.rewrites[0]}” {_ranks(inquiry.rank, inquiry.depth, 'it ')}"
        return f"The fact is in {name}. {question}, but {rewrite}; k is {seen.k}."
    if stage == "filter":
        return f"The fact is in {name}, which the filter on {' and '.join(remedy.drop)} excludes."
    finder = "A search with the user's earlier turns" if remedy.history else "A keyword search"
    return f"The fact is in {name}, which the retriever {_ranks(inquiry.rank, inquiry.depth)}. {finder} finds it."


def _evidence(inquiry: Inquiry) -> Iterator[str]:
    seen, depth, case = inquiry.seen, inquiry.depth, inquiry.case
    if inquiry.gone:
        lost = f"{len(inquiry.gone)} of the recorded passages, such as {inquiry.gone[0]}"
        yield f"The index has changed, or this is another retriever: it no longer returns {lost}."
    elif inquiry.ranked:
        who = "BM25, as a stand-in for your retriever," if inquiry.stand_in else "The retriever still"
        yield f"{who} returns the recorded context."
    if not inquiry.passages:
        return
    if inquiry.stand_in and not inquiry.ranked:
        yield f"BM25, as a stand-in for your retriever, {_ranks(inquiry.rank, depth, 'it ')}."
    if not inquiry.ranked:
        return
    if inquiry.stage in ("chunk_boundary", "filter"):
        yield f"The recorded search {_ranks(inquiry.rank, depth, 'it ')}; k is {seen.k}."
    if case.rewrites and case.query not in case.rewrites and inquiry.stage != "query_rewrite":
        yield f"The user's own question {_ranks(seen.question, depth, 'it ')}."
    if seen.relaxed and not inquiry.stand_in:
        yield f"Without the filter on {' and '.join(seen.relaxed)}, the search {_ranks(seen.unfiltered, depth, 'it ')}."
    if seen.side and inquiry.anchor and inquiry.stage != "chunk_boundary":
        yield f"It also stands next to {_name(inquiry.anchor)}, but adding neighbours would take no fewer passages."


def _needs(inquiry: Inquiry, stage: Stage | None) -> Iterator[str]:
    by_chunks = stage == "chunk_boundary" or (stage == "not_indexed" and inquiry.has_corpus)
    if inquiry.error:
        yield f"A retriever that answers. {inquiry.error}"
    elif inquiry.stand_in and not by_chunks:
        yield "Your retriever (retriever.function or retriever.url), to test the cutoff, the rewrite and the filters."
    elif inquiry.gone and not by_chunks:
        yield "The index as it was when the answer was given, or retriever.k if the app takes another number."
    elif inquiry.fixed_k and stage == "not_ranked":
        yield "A function that takes (query, k, filters), since this retriever has no k that can be raised."
    elif inquiry.unreturned and stage == "not_ranked" and not inquiry.remedy:
        yield "A check that the retriever's index has this chunk: even the fact's own words do not return it."
    if not inquiry.passages and not inquiry.has_corpus:
        yield "Your chunks (corpus.path), to see whether one has the fact."
    if not inquiry.passages and inquiry.strict and stage is None and not inquiry.stand_in:
        yield f"retriever.relax=[{','.join(inquiry.strict)}], if that filter does not keep readers apart."


def _name(passage: Passage) -> str:
    """A generated id says nothing to a reader, so its document stands beside it."""
    named = not passage.document or passage.document in passage.id
    return passage.id if named else f"{passage.id} ({passage.document})"


def _ranks(rank: int | None, depth: int, what: str = "") -> str:
    return f"ranks {what}{ordinal(rank)}" if rank else f"does not rank {what}in the first {depth}"
