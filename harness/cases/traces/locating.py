"""Finds retrieved documents in the text that a model was sent."""

import re
from collections.abc import Iterator, Sequence
from os.path import commonprefix
from typing import Any, NamedTuple

from harness.records.prompt import ESCAPES, Message

INSTRUCTING = ("system", "developer")
_ANCHOR = 40
"""This many letters in common at its start, or at both ends, show that a document was packed in an altered form."""
_SHORTEST = 10


class Found(NamedTuple):
    """Where a document, known by its position, stands in a text. `whole` is False if it was cut short."""

    start: int
    end: int
    document: int
    whole: bool


def current_turn(sent: Sequence[Message]) -> int:
    """Where the messages start that follow the model's last answer to the user."""
    asked = max((index for index, message in enumerate(sent) if message.role == "user"), default=0)
    answers = [index for index in range(asked) if sent[index].role == "assistant" and not sent[index].tool_calls]
    if answers:
        return answers[-1] + 1
    return next((index for index in range(asked) if sent[index].role not in INSTRUCTING), asked)


def locate_all(sent: Sequence[Message], documents: Sequence[dict[str, Any]]) -> list[list[Found]]:
    """Where documents stand in each message. Earlier turns may quote one, so they count only if no other has any."""
    start = current_turn(sent)
    every = [message.content for message in sent]
    recent = [
        message.content if message.role in INSTRUCTING or (index >= start and message.role != "assistant") else ""
        for index, message in enumerate(sent)
    ]
    found = _locate_in(recent, documents)
    return found if any(found) or recent == every else _locate_in(every, documents)


def _locate_in(texts: Sequence[str], documents: Sequence[dict[str, Any]]) -> list[list[Found]]:
    places = locate("\0".join(texts), documents)
    found, start = [], 0
    for text in texts:
        end = start + len(text)
        within = [place for place in places if start <= place.start < end]
        found.append([Found(p.start - start, min(p.end, end) - start, p.document, p.whole) for p in within])
        start = end + 1
    return found


def locate(text: str, documents: Sequence[dict[str, Any]]) -> list[Found]:
    """Where documents stand in `text`, in order and without overlap."""
    found: list[Found] = []
    bodies = {index: document["text"].strip() for index, document in enumerate(documents)}

    def free(start: int, end: int) -> bool:
        return all(end <= other.start or other.end <= start for other in found)

    for index, body in sorted(bodies.items(), key=lambda pair: -len(pair[1])):
        for form in [body, *(escape(body) for escape in ESCAPES.values())] if "\\" in text else [body]:
            if places := [start for start in _occurrences(text, form) if free(start, start + len(form))]:
                # A short text may recur by chance; a long one that recurs was packed twice.
                del bodies[index]
                once = len(form) <= _ANCHOR or body in bodies.values()
                found += [Found(start, start + len(form), index, True) for start in places[: 1 if once else None]]
                break
    edges = [0, *(edge for place in sorted(found) for edge in (place.start, place.end)), len(text)]
    gaps = [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if end - start >= _SHORTEST]
    altered = [place for start, end in gaps for place in _altered(text[start:end], start, bodies)]
    for place in sorted(altered, key=lambda place: (not place.whole, place.start - place.end)):
        if place.document in bodies and free(place.start, place.end):
            found.append(place)
            del bodies[place.document]
    return sorted(found)


def _occurrences(text: str, form: str) -> Iterator[int]:
    start = text.find(form) if form else -1
    while start >= 0:
        yield start
        start = text.find(form, start + len(form))


def _altered(text: str, offset: int, bodies: dict[int, str]) -> Iterator[Found]:
    """Documents that were cut short, edited inside, or given other spacing and punctuation."""
    letters = re.sub(r"\W+", "", text)
    offsets: list[int] = []
    for index, body in bodies.items():
        opening = re.sub(r"\W+", "", body[: 3 * _ANCHOR])[:_ANCHOR]
        for first in _occurrences(letters, opening if len(opening) >= _SHORTEST else ""):
            wanted = re.sub(r"\W+", "", body)
            ending = wanted[-_ANCHOR // 2 :]
            offsets = offsets or [letter.start() for letter in re.finditer(r"\w", text)]
            length = len(commonprefix([wanted, letters[first : first + len(wanted)]]))  # noqa: RUF071
            whole = length == len(wanted)
            if not whole and (tail := letters.find(ending, first + 1, first + len(wanted) * 5 // 4)) >= 0:
                whole, length = True, tail + len(ending) - first
            start, end = offsets[first], offsets[first + length - 1] + 1
            closing = re.match(r"[^\w\s]*", text[end : end + (_leading_punctuation(body[::-1]) if whole else 1)])
            end += closing.end() if closing else 0
            yield Found(offset + max(0, start - _leading_punctuation(body)), offset + end, index, whole)


def _leading_punctuation(text: str) -> int:
    return next((index for index, character in enumerate(text) if character.isalnum() or character.isspace()), 0)
