"""What a variant changed, as a short diff against the replay."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from harness.records.passage import Passage, citation_map
from harness.records.prompt import Prompt
from harness.records.result import CaseResult
from harness.records.variant import Variant
from harness.report import words
from harness.report.escape import line

_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+\s*|\W\s*")
_SENTENCE = re.compile(r"[^.!?。\n]*(?:[.!?。\n]\s*|\Z)")
_LONG = 10_000
_CONTEXT = 60
_LISTED = 3

Edit = tuple[Literal["same", "del", "ins"], str]


class Change(NamedTuple):
    """One line of a diff."""

    action: str
    subject: str
    edits: Sequence[Edit] = ()


def changes(result: CaseResult, variant: Variant) -> list[Change]:
    """How the variant's passages, prompt and citation map differ from those of the case."""
    found = list(_passages(result.case.context, variant.passages))
    if variant.prompt:
        replayed = next((other.prompt for other in result.variants if other.kind == "replay"), None)
        before = replayed or result.case.prompt or Prompt()
        for part in Prompt.model_fields:
            if (old := getattr(before, part)) != (new := getattr(variant.prompt, part)):
                found.append(Change("Edited", f"{part} prompt", edits(old, new)))
    if variant.citations:
        cited = result.case.citations or citation_map(result.case.context)
        found += [
            Change("Moved", f"citation [{label}]", [("del", cited[label]), ("same", " "), ("ins", passage)])
            for label, passage in variant.citations.items()
            if cited.get(label, passage) != passage
        ]
    return found


def edits(old: str, new: str) -> list[Edit]:
    """A diff by words, with long unchanged stretches left out. A long text is compared by sentences, for speed."""
    before, after = map((_WORD if len(old) < _LONG else _SENTENCE).findall, (old, new))
    found: list[Edit] = []
    for action, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        text = "".join(before[start:end])
        if action != "equal":
            found += [("del", text), ("ins", "".join(after[new_start:new_end]))]
        elif len(text) <= 2 * _CONTEXT:
            found.append(("same", text))
        else:
            is_last = (end, new_end) == (len(before), len(after))
            found.append(("same", f"{text[:_CONTEXT] if found else ''}…{'' if is_last else text[-_CONTEXT:]}"))
    return [edit for edit in found if edit[1]]


def _passages(before: Sequence[Passage], after: Sequence[Passage]) -> Iterator[Change]:
    old, new = {p.id: p for p in before}, {p.id: p for p in after}
    removed = [passage for passage in before if passage.id not in new]
    kept = [name for name in new if name in old]
    if len(removed) <= _LISTED:
        yield from (Change("Removed", passage.id, [("del", line(passage.text, 200))]) for passage in removed)
    else:
        yield Change("Removed", words.count(len(removed), "passage"), [("del", line(_ids(removed), 200))])
        if 0 < len(kept) < len(removed):
            yield Change("Kept", "", [("same", line(", ".join(kept), 200))])
    for passage in after:
        subject = passage.id if (passage.status or "") in passage.id else f"{passage.id} ({passage.status})"
        if passage.id not in old:
            yield Change("Added", subject, [("ins", line(passage.text, 600))])
        elif passage.text != old[passage.id].text:
            yield Change("Edited", subject, edits(old[passage.id].text, passage.text))
        elif passage.status != old[passage.id].status:
            yield Change("Marked", subject)
    if list(new) != [name for name in old if name in new] + [name for name in new if name not in old]:
        yield Change("Order", "", [("same", line(_ids(after), 200))])


def _ids(passages: Sequence[Passage]) -> str:
    return ", ".join(passage.id for passage in passages)
