"""Reads the model's reply: rulings by id, each validated, each quote checked against its passage."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from harness.faithfulness.llm.prompt import Sheet
from harness.faithfulness.llm.tasks import LABELS, USER, Quote, Ruling, Source, Task
from harness.records.base import Span
from harness.text.reasoning import spoken

_ID = re.compile(r'(?<!\\)"([cam]\d{1,4})"\s*:\s*')
_OPENS_AS_JSON = re.compile(r"\s*(?:```\w*\s*)?\{")
_GAP = re.compile(r"\[?(?:\.{3}|…)\]?")
# Scripts whose words, or their endings, run together: Thai, Lao, Tibetan, Burmese, Khmer, Japanese, Chinese, Korean.
_UNSPACED = re.compile(
    r"[\u0e00-\u109f\u1780-\u17ff\u3005-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]"
)
_DECODER = json.JSONDecoder(strict=False)
_LONGEST_REASON = 500


class Flaw(NamedTuple):
    """Why a task has no ruling. `fallback` stands if a repair does no better."""

    problem: str
    fallback: Ruling | None = None
    rejected: tuple[str, ...] = ()


def read(reply: str, sheet: Sheet, *, cut_off: bool = False) -> dict[Task, Ruling | Flaw]:
    """A ruling or a flaw for every task. What is whole counts, in a reply that is fenced, wordy or cut off."""
    given = defaultdict(list)
    reply = spoken(reply)
    # Thinking that a chat template opened has no tag until it ends, and its verdicts are drafts.
    for name, value in _entries("" if cut_off and not _OPENS_AS_JSON.match(reply) else reply):
        if name in sheet.tasks:
            given[name].append(_ruling(value, sheet.tasks[name], sheet.sources))
    results: dict[Task, Ruling | Flaw] = {}
    for name, task in sheet.tasks.items():
        valid = {ruling.label: ruling for ruling in given[name] if isinstance(ruling, Ruling)}
        if len(valid) > 1:
            results[task] = Flaw("an id had two different verdicts.")
        else:
            results[task] = [*valid.values(), *given[name], Flaw("it was not JSON with every id as a key.")][0]
    return results


def _entries(reply: str) -> Iterator[tuple[str, Any]]:
    position = 0
    while found := _ID.search(reply, position):
        try:
            value, position = _DECODER.raw_decode(reply, found.end())
        except (ValueError, RecursionError):
            position = found.end()
        else:
            yield found[1], value


def _ruling(value: Any, task: Task, sources: dict[str, Source]) -> Ruling | Flaw:
    fields = value if isinstance(value, dict) else {"verdict": value}
    verdict, reason = fields.get("verdict"), fields.get("reason")
    label = verdict.strip().lower().replace(" ", "_") if isinstance(verdict, str) else ""
    label = "not_found" if label == "unsupported" else label
    if label not in LABELS[task.kind]:
        return Flaw("a verdict was not one of those listed.")
    reason = reason[:_LONGEST_REASON].encode(errors="replace").decode() if isinstance(reason, str) else ""
    backing, against = (_quotes(fields.get(side), task, sources) for side in ("for", "against"))
    needed = {"supported": backing, "contradicted": against}.get(label)
    if needed is not None and not (needed and all(quote for _, quote in needed)):
        doubt = Ruling("ambiguous", f"The judge said {label}, but gave no quote that is in the passages.")
        rejected = tuple(phrase[:_LONGEST_REASON] for phrase, quote in needed if not quote)
        return Flaw(f"{label} needs exact quotes from the passages listed beside that claim.", doubt, rejected)
    reason = reason or ("No passage says this." if label == "not_found" else "")
    backed, opposed = (tuple(quote for _, quote in side if quote) for side in (backing, against))
    return Ruling(label, reason, backed, opposed, tuple(_phrases(fields.get("wrong"))))


def _quotes(value: Any, task: Task, sources: dict[str, Source]) -> list[tuple[str, Quote | None]]:
    """Each phrase, and where it stands in the task's own passages, if it does."""
    found = []
    for name, quoted in value.items() if isinstance(value, dict) else [("", value)]:
        own = sorted(task.sources, key=lambda source: source != sources.get(name))
        if name == USER:
            own = [Source(USER, "\n".join([*(text for role, text in task.history if role == USER), task.query]))]
        found += [(one, next(filter(None, (_find(one, source) for source in own)), None)) for one in _phrases(quoted)]
    return found


def _phrases(value: Any) -> Iterator[str]:
    for quote in value if isinstance(value, list) else [value]:
        if isinstance(quote, str):
            yield from filter(None, map(str.strip, _GAP.split(quote.encode(errors="replace").decode())))


def _find(phrase: str, source: Source) -> Quote | None:
    """Case, spacing and punctuation may differ. Words and digits may not, and must be whole."""
    words = "".join(letter if letter.isalnum() or _kind(letter) else " " for letter in phrase).split()
    lone = len(letters := "".join(words)) == 1 and _kind(letters) == "letter"
    if not words or lone or len(phrase) > 2 * len(source.text):
        return None
    start = source.text.find(phrase)
    # Compiling a pattern for each quote is slow, and most quotes are exact.
    exact = _whole(source.text, (start, start + len(phrase))) if start >= 0 else None
    loose = () if exact else re.finditer("(?i)" + r"[\W_]*".join(words), source.text)
    span = exact or next(filter(None, (_whole(source.text, found.span()) for found in loose)), None)
    return span and Quote(source.name, source.offset + span[0], source.offset + span[1])


def _whole(text: str, span: Span) -> Span | None:
    """The span, unless one of its ends falls inside a word or a number."""
    cuts = any(0 < place < len(text) and _kind(text[place - 1]) == _kind(text[place]) != "" for place in span)
    return None if cuts else span


def _kind(character: str) -> str:
    """What the character continues: a run of digits, one of letters, or nothing."""
    if character.isdigit():
        return "digit"
    category = unicodedata.category(character)[0]
    return "letter" if category in "LM" and not _UNSPACED.match(character) else ""
