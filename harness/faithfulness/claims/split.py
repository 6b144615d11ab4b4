"""Splits an answer into atomic claims."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from harness.faithfulness.claims.framing import SOURCE, plain, unframed
from harness.faithfulness.claims.qualifiers import VERB, qualified
from harness.faithfulness.claims.sentences import cells, trim, with_headers
from harness.faithfulness.claims.words import content_words, negated, words
from harness.faithfulness.markers import markers
from harness.faithfulness.values import values
from harness.records.base import Span

VERSION = "2"
"""Raise it with any change to how answers are split, so that calibrations lapse."""

_SUBJECT = r"(?:it|they|he|she|we|you|I|there|this|that)"
_OWN_SUBJECT = re.compile(rf"{_SUBJECT}\b")
_JOINT = re.compile(
    rf"; (?=(?:\S+ ){{1,6}}{VERB}|please |however)|,? (?:but|however,|although|though) (?={_SUBJECT}\b)"
    rf"|, (?:and|but|while|whereas|so|yet) "
    rf"(?=(?:(?!that |which |who |and |or |to )[\w'’-]+ ){{1,5}}{VERB}(?! or | and )|please )"
)
_AFTER_DENIAL = re.compile(r"[,;] (?:but|however,|though|although|yet) |; | [—–-] |—")
_CONCEDING = re.compile(r"(?:Although|Though|While|Even though) ")
_COMMA = re.compile(", ")
_LAST_ITEM = re.compile(rf", (?!.*\b{VERB})[^\s,]+(?: [^\s,]+)?$")
_ANNOUNCING = re.compile(rf"\b(?:here|following|follows?|below|steps?|summary|{SOURCE})\b", re.I)
_SOURCE_LIST = re.compile(
    r"(?<=[\n.] |.\n)[#*( ]*(?:Sources?|References?|Citations?)(?:\**:\**|\**(?=\n))"
    r"[^\n]{0,300}(?:\n+(?:[-*\[]|\d+[.)]|http)[^\n]{0,300}){0,100}\s*\Z|(?:\n+\[\^?\w+\]:[^\n]{0,300}){1,100}\s*\Z",
    re.S,
)
_PERSON = re.compile(r"(?:He|She)\b")
_SHORT_ITEM = 4


@dataclass(frozen=True)
class Draft:
    """A claim before its verdict. `span` is where the answer says it."""

    text: str
    span: Span
    sentence: Span


@dataclass(frozen=True)
class Clause:
    """A statement with its qualifiers, and the claims it makes: the core first."""

    whole: Draft
    parts: tuple[Draft, ...]


def split_claims(answer: str, query: str) -> list[Draft]:
    """Every candidate claim, in order. Whether one is a refusal or a greeting is for a judge to say."""
    return sorted((part for clause in clauses(answer, query) for part in clause.parts), key=lambda draft: draft.span)


def clauses(answer: str, query: str) -> Iterator[Clause]:
    """The clauses, list items and table cells of an answer. Not its headings, sources or echo of the query."""
    listing = _SOURCE_LIST.search(answer)
    found = list(with_headers(answer[: listing.start()] if listing else answer))
    lead, person = "", ""
    for index, (sentence, header) in enumerate(found):
        raw = answer[slice(*sentence)]
        text = unframed(raw)
        prefix = answer[max(0, sentence[0] - 8) : sentence[0]].rpartition("\n")[2].strip()
        if header:
            yield from (Clause(draft, (draft,)) for draft in row_claims(answer, sentence, header))
        elif index + 1 < len(found) and _heads(raw, text, prefix):
            lead = "" if _ANNOUNCING.search(text) or not text.endswith(":") else text
        elif words(text) and not (words(text) == words(query) and not text.endswith(".")):
            lead = lead if 0 < len(prefix) <= 3 else ""
            if lead and len(content_words(text)) <= _SHORT_ITEM:
                draft = Draft(f"{lead} {text}", sentence, sentence)
                yield Clause(draft, (draft,))
            else:
                yield from (_clause(answer, span, sentence, person) for span in _clause_spans(answer, sentence))
            if not _PERSON.match(text):
                names = [value for value in values(text) if value.kind == "name"]
                person = names[0].text if len(names) == 1 and names[0].span[0] == 0 else ""


def row_claims(text: str, row: Span, header: list[str]) -> list[Draft]:
    """One claim a cell, with the names of its row and column."""
    first, *rest = cells(text, row)
    kind, *columns = (plain(column.lower() if column.istitle() else column) for column in header)
    name = f"{kind} {unframed(text[slice(*first)])}".strip()
    drafts = [
        Draft(f"For {name}, the {column or 'value'} is {cell}.", span, row)
        for column, span in zip([*columns, *[""] * len(rest)], rest, strict=False)
        if words(cell := unframed(text[slice(*span)]))
    ]
    return drafts or [Draft(name, first, row)]


def _heads(raw: str, text: str, prefix: str) -> bool:
    """A heading or the lead-in of a list asserts nothing, unless it holds an amount or a date."""
    titled = prefix.startswith("#") or re.fullmatch(r"\*\*[^*.]+\*\*", raw)
    if not (titled or text.endswith(":") or not text):
        return False
    return all(value.kind in ("name", "number") for value in values(text))


def _clause_spans(answer: str, sentence: Span) -> Iterator[Span]:
    text = answer[slice(*sentence)]
    joints = list(_JOINT.finditer(text))
    # "The sources do not say, but probably 100" holds a claim, however short its second half.
    if not joints and (turn := (_COMMA if _CONCEDING.match(text) else _AFTER_DENIAL).search(text)):
        head = text[: turn.start()]
        joints = [turn] if negated(head) and re.search(rf"\b(?:I|{SOURCE})\b", head, re.I) else []
    start = 0
    for joint in joints:
        head = text[start : joint.start()]
        listed = joint[0] == ", and " and _LAST_ITEM.search(head) and not _OWN_SUBJECT.match(text, joint.end())
        if len(words(head)) >= 3 and head.count("(") == head.count(")") and head.count('"') % 2 == 0 and not listed:
            yield sentence[0] + start, sentence[0] + joint.start()
            start = joint.end()
    yield sentence[0] + start, sentence[1]


def _clause(answer: str, span: Span, sentence: Span, person: str) -> Clause:
    raw = answer[slice(*span)]

    def draft(text: str, start: int, end: int) -> Draft:
        text = unframed(text)
        if person and (pronoun := _PERSON.match(text)):
            text = person + text[pronoun.end() :]
        return Draft(text, trim(answer, (span[0] + start, span[0] + end)), sentence)

    whole = draft(raw, 0, len(raw))
    # Qualifiers are sought in the answer's own characters, so that their spans are exact.
    start = max(0, raw.find(whole.text[:12]))
    end = len(raw)
    for marker in reversed(markers(raw)):
        if not words(raw[marker.span[1] : end]):
            end = min(end, marker.span[0])
    parts = qualified(raw[start:end])
    if len(parts) == 1:
        return Clause(whole, (whole,))
    return Clause(whole, tuple(draft(text, start + left, start + right) for text, (left, right) in parts))
