"""Reads the model's reply: findings by id, each validated, each quote checked against its passage."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from harness.faithfulness.llm.prompt import Sheet
from harness.faithfulness.llm.tasks import LABELS, Finding, Quote, Source, Task

_ID = re.compile(r'(?<!\\)"([cam]\d{1,4})"\s*:\s*')
_THOUGHTS = re.compile(r"\s*<(think|thinking|reasoning)>.*?(?:</\1>|\Z)", re.DOTALL)
_GAP = re.compile(r"\[?(?:\.{3}|…)\]?")
# Scripts whose words, or their endings, run together: Thai, Lao, Tibetan, Burmese, Khmer, Japanese, Chinese, Korean.
_UNSPACED = re.compile(
    r"[\u0e00-\u109f\u1780-\u17ff\u3005-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]"
)
_DECODER = json.JSONDecoder(strict=False)
_LONGEST_REASON = 500


class Fault(NamedTuple):
    """Why a task has no finding. `fallback` stands if a repair does no better."""

    problem: str
    fallback: Finding | None = None


def read(reply: str, sheet: Sheet) -> dict[Task, Finding | Fault]:
    """A finding or a fault for every task. What is whole counts, in a reply that is fenced, wordy or cut off."""
    given = defaultdict(list)
    for name, value in _entries(reply):
        if name in sheet.tasks:
            given[name].append(_finding(value, sheet.tasks[name], sheet.sources))
    results: dict[Task, Finding | Fault] = {}
    for name, task in sheet.tasks.items():
        valid = {finding.label: finding for finding in given[name] if isinstance(finding, Finding)}
        if len(valid) > 1:
            results[task] = Fault("an id had two different verdicts.")
        else:
            results[task] = [*valid.values(), *given[name], Fault("it was not JSON with every id as a key.")][0]
    return results


def _entries(reply: str) -> Iterator[tuple[str, Any]]:
    position = thoughts.end() if (thoughts := _THOUGHTS.match(reply)) else 0
    while found := _ID.search(reply, position):
        try:
            value, position = _DECODER.raw_decode(reply, found.end())
        except (ValueError, RecursionError):
            position = found.end()
        else:
            yield found[1], value


def _finding(value: Any, task: Task, sources: dict[str, Source]) -> Finding | Fault:
    fields = value if isinstance(value, dict) else {"verdict": value}
    verdict, reason = fields.get("verdict"), fields.get("reason")
    label = verdict.strip().lower().replace(" ", "_") if isinstance(verdict, str) else ""
    label = "not_found" if label == "unsupported" else label
    if label not in LABELS[task.kind]:
        return Fault("a verdict was not one of those listed.")
    reason = reason[:_LONGEST_REASON].encode(errors="replace").decode() if isinstance(reason, str) else ""
    backing, against = (list(_quotes(fields.get(side), task, sources)) for side in ("for", "against"))
    needed = {"supported": backing, "contradicted": against}.get(label)
    if needed is not None and not (needed and all(needed)):
        doubt = Finding("ambiguous", f"The judge said {label}, but gave no quote that is in the passages.")
        return Fault(f"{label} needs exact quotes from the passages listed beside that claim.", doubt)
    reason = reason or ("No passage says this." if label == "not_found" else "")
    return Finding(label, reason, tuple(filter(None, backing)), tuple(filter(None, against)))


def _quotes(value: Any, task: Task, sources: dict[str, Source]) -> Iterator[Quote | None]:
    """Where each quote stands in the task's own passages, or None for one that is not there."""
    for name, quoted in value.items() if isinstance(value, dict) else [("", value)]:
        own = sorted(task.sources, key=lambda source: source != sources.get(name))
        for quote in quoted if isinstance(quoted, list) else [quoted]:
            for phrase in filter(str.strip, _GAP.split(quote) if isinstance(quote, str) else ()):
                yield next(filter(None, (_find(phrase.strip(), source) for source in own)), None)


def _find(phrase: str, source: Source) -> Quote | None:
    """Case, spacing and punctuation may differ. Words and digits may not, and must be whole."""
    words = "".join(letter if letter.isalnum() or _kind(letter) else " " for letter in phrase).split()
    lone = len(letters := "".join(words)) == 1 and _kind(letters) == "letter"
    if not words or lone or len(phrase) > 2 * len(source.text):
        return None
    for pattern in (re.escape(phrase), "(?i)" + r"[\W_]*".join(words)):
        for found in re.finditer(pattern, source.text):
            if not any(_splits(source.text, place) for place in found.span()):
                return Quote(source.name, source.offset + found.start(), source.offset + found.end())
    return None


def _splits(text: str, place: int) -> bool:
    """Whether a cut here falls inside a word or a number."""
    return 0 < place < len(text) and _kind(text[place - 1]) == _kind(text[place]) != ""


def _kind(character: str) -> str:
    """What the character continues: a run of digits, one of letters, or nothing."""
    if character.isdigit():
        return "digit"
    category = unicodedata.category(character)[0]
    return "letter" if category in "LM" and not _UNSPACED.match(character) else ""
