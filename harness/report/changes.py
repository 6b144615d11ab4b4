"""What a variant changed, down to the words."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from harness.diagnosis.placing import MADE_UP
from harness.records.passage import Passage, citation_map
from harness.records.prompt import Message, Prompt
from harness.records.result import CaseResult
from harness.records.variant import Variant
from harness.report import words

_WORD = re.compile(r"[\u3040-\u9fff]|\d+(?:[.,]\d+)+\s*|[^\W\u3040-\u9fff]+\s*|\W\s*")
_CONTEXT = 14
"""Unchanged words that are shown on either side of a change."""
_LISTED = 3
_COPY = 75
"""A passage this like another, out of 100, is shown by how it differs."""
_PROMPT = {"system": "system prompt", "user": "user prompt", "passage": "passage template", "separator": "separator"}

DiffPiece = tuple[Literal["same", "del", "ins"], str]


class DiffLine(NamedTuple):
    """One line of a diff."""

    action: str
    subject: str
    edits: Sequence[DiffPiece] = ()


def changes(result: CaseResult, variant: Variant) -> list[DiffLine]:
    """How the variant's passages, prompt, conversation, answer and citation map differ from those of the case."""
    case = result.case
    found = list(passage_changes(case.context, variant.passages))
    if variant.prompt:
        replayed = next((other.prompt for other in result.variants if other.kind == "replay"), None)
        before = replayed or case.prompt or Prompt()
        for part, name in _PROMPT.items():
            if (old := getattr(before, part)) != (new := getattr(variant.prompt, part)):
                found.append(DiffLine("Edited", f"the {name}", edits(old, new)))
    if variant.history is not None and variant.history != case.history:
        found.append(DiffLine("Edited", "the conversation", edits(_said(case.history), _said(variant.history))))
    if variant.answer and result.answer and variant.answer != result.answer.text:
        found.append(DiffLine("Edited", "the answer", edits(result.answer.text, variant.answer)))
    if variant.citations:
        cited = case.citations or citation_map(case.context)
        found += [
            DiffLine("Moved", f"citation [{label}]", [("del", cited[label]), ("same", " "), ("ins", passage)])
            for label, passage in variant.citations.items()
            if cited.get(label, passage) != passage
        ]
    return found


def passage_changes(before: Sequence[Passage], after: Sequence[Passage]) -> Iterator[DiffLine]:
    """How one context became another."""
    old, new = {p.id: p for p in before}, {p.id: p for p in after}
    removed = [passage for passage in before if passage.id not in new]
    kept = [name for name in new if name in old]
    if len(removed) <= _LISTED:
        yield from (_removed(passage, after) for passage in removed)
    else:
        yield DiffLine("Removed", words.count(len(removed), "passage"), [("del", _ids(removed))])
        if 0 < len(kept) < len(removed):
            yield DiffLine("Kept", "", [("same", ", ".join(kept))])
    for passage in after:
        subject = passage.id if (passage.status or "") in passage.id else f"{passage.id} ({passage.status})"
        if passage.id not in old:
            yield _added(passage, subject, before)
        elif passage.text != old[passage.id].text:
            yield DiffLine("Edited", subject, edits(old[passage.id].text, passage.text))
        elif passage.status != old[passage.id].status:
            yield DiffLine("Marked", subject)
    if list(new) != [name for name in old if name in new] + [name for name in new if name not in old]:
        yield DiffLine("New order", "", [("same", _ids(after))])


@lru_cache(64)
def edits(old: str, new: str) -> tuple[DiffPiece, ...]:
    """A diff by words. Every changed word is in it, and long unchanged stretches are left out."""
    before, after = _WORD.findall(old), _WORD.findall(new)
    found: list[DiffPiece] = []
    end = new_end = 0
    for block in Levenshtein.editops(before, after).as_matching_blocks():
        found += [("del", "".join(before[end : block.a])), ("ins", "".join(after[new_end : block.b]))]
        end, new_end = block.a + block.size, block.b + block.size
        run = before[block.a : end]
        if len(run) > 2 * _CONTEXT:
            head = run[:_CONTEXT] if block.a or block.b else []
            tail = [] if (end, new_end) == (len(before), len(after)) else run[-_CONTEXT:]
            run = [*head, "… ", *tail]
        found.append(("same", "".join(run)))
    return tuple(edit for edit in found if edit[1])


def _removed(passage: Passage, others: Sequence[Passage]) -> DiffLine:
    if copy := _near_copy(passage, others):
        return DiffLine("Removed", f"{passage.id}, which differs from {copy.id} here", edits(passage.text, copy.text))
    return DiffLine("Removed", passage.id, [("del", passage.text)])


def _added(passage: Passage, subject: str, others: Sequence[Passage]) -> DiffLine:
    if passage.id == MADE_UP:
        return DiffLine("Added", "a sentence that we made up, as a test", [("ins", passage.text)])
    if copy := _near_copy(passage, others):
        return DiffLine("Added", f"{subject}, which differs from {copy.id} here", edits(copy.text, passage.text))
    return DiffLine("Added", subject, [("ins", passage.text)])


def _near_copy(passage: Passage, others: Sequence[Passage]) -> Passage | None:
    differing = [other for other in others if other.text != passage.text]
    texts = [other.text.split() for other in differing]
    found = process.extractOne(passage.text.split(), texts, scorer=fuzz.ratio, score_cutoff=_COPY)
    return differing[found[2]] if found else None


def _said(history: Sequence[Message]) -> str:
    return "".join(f"{words.name(turn.role)}: {turn.content}\n" for turn in history)


def _ids(passages: Sequence[Passage]) -> str:
    return ", ".join(passage.id for passage in passages)
