"""Splits an answer into atomic claims."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from harness.faithfulness.claims.draft import Draft
from harness.faithfulness.claims.framing import SOURCE, unframed
from harness.faithfulness.claims.qualifiers import VERB, qualified
from harness.faithfulness.claims.sentences import trim, with_headers
from harness.faithfulness.claims.subjects import Outline, refers, resolved, short, subject, subjectless
from harness.faithfulness.claims.tables import row_claims
from harness.faithfulness.claims.words import negated, words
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
_SPEAKER = re.compile(rf"\b(?:I|me|my|{SOURCE})\b|^(?:not sure|no idea|(?:can|could|do)(?:not|n?['’]t))\b", re.I)
_COMMA = re.compile(", ")
_LAST_ITEM = re.compile(rf", (?!.*\b{VERB})[^\s,]+(?: [^\s,]+)?$")
_ANNOUNCING = re.compile(
    rf"\b(?:here|following|follows?|below|steps?|summary|{SOURCE})\b|\?$"
    r"|^(?:\w+ )?(?:overview|points|facts|takeaways|highlights|notes?|details|answer|conclusion)$",
    re.I,
)
_SOURCE_LIST = re.compile(
    r"(?<=[\n.] |.\n)(?!\([^()\n]{0,300}\)[ .]*\w)[#*( ]*(?:Sources?|References?|Citations?)(?:\**:\**|\**(?=\n))"
    r"[^\n]{0,300}(?:\n+(?:[-*\[]|\d+[.)]|http)[^\n]{0,300}){0,100}\s*\Z|(?:\n+\[\^?\w+\]:[^\n]{0,300}){1,100}\s*\Z",
    re.S,
)
_ASSERTING = re.compile(
    r"(?!(?:wh\w+|how|here|this|below)\b)(?:\S+ ){1,4}(?:is|are|was|were|has|have|must) [^?]+$", re.I
)
_BOLD = re.compile(r"\*\*[^*.]+\*\*")
_LABEL_WORDS = 4


@dataclass(frozen=True)
class Clause:
    """A statement with its qualifiers, and the claims it makes: the core first.

    A line that names no subject has its `headings` put before it. `line` is then the text without them.
    """

    whole: Draft
    parts: tuple[Draft, ...]
    headings: tuple[str, ...] = ()
    line: str = ""


def split_claims(answer: str, query: str) -> list[Draft]:
    """Every candidate claim, in order. Whether one is a refusal or a greeting is for a judge to say."""
    return sorted((part for clause in clauses(answer, query) for part in clause.parts), key=lambda draft: draft.span)


def clauses(answer: str, query: str) -> Iterator[Clause]:
    """The clauses, list items and table cells of an answer. Not its headings, sources or echo of the query."""
    listing = _SOURCE_LIST.search(answer)
    found = list(with_headers(answer[: listing.start()] if listing else answer))
    outline, lead, antecedent = Outline(), "", ""
    margins = [_margin(answer, sentence) for sentence, _ in found]
    for index, (sentence, header) in enumerate(found):
        raw, margin, last = answer[slice(*sentence)], margins[index], index + 1 == len(found)
        text = unframed(raw)
        nests = not last and _bullet(margin) and _indent(margins[index + 1]) > _indent(margin)
        level = _level(raw, margin)
        outline.close(level)
        if header:
            yield from (Clause(draft, (draft,)) for draft in row_claims(answer, sentence, header))
        elif not last and _heads(raw, text, margin, nests):
            telling, antecedent = text and not _ANNOUNCING.search(text), ""
            lead = text if telling and text.endswith(":") else ""
            if telling and len(words(text)) <= _LABEL_WORDS and (nests or not lead):
                outline.open(level, text.removesuffix(":"))
        elif words(text) and not (words(text) == words(query) and not text.endswith(".")):
            lead = lead if _bullet(margin) else ""
            if lead and short(text):
                draft = Draft(f"{lead} {text}", sentence, sentence)
                yield Clause(draft, (draft,))
            elif outline.headings and subjectless(text) and not (antecedent and refers(text)):
                draft = Draft(": ".join((*outline.headings, text)), sentence, sentence)
                yield Clause(draft, (draft,), outline.headings, text)
            else:
                yield from (_clause(answer, span, sentence, antecedent) for span in _clause_spans(answer, sentence))
            if not refers(text):
                antecedent = subject(text)


def _level(raw: str, margin: str) -> int:
    """How deep a line stands: Markdown headings, then bold lines, then list items by their indent."""
    if margin.lstrip().startswith("#"):
        return margin.count("#")
    if _bullet(margin):
        return 8 + _indent(margin)
    return 7 if _BOLD.fullmatch(raw) else 8 if not margin else 99


def _margin(answer: str, sentence: Span) -> str:
    """What stands before a sentence on its line, if that is only spaces and a bullet."""
    return answer[max(0, sentence[0] - 16) : sentence[0]].rpartition("\n")[2]


def _bullet(margin: str) -> bool:
    return 0 < len(margin.strip()) <= 3


def _indent(margin: str) -> int:
    return len(margin) - len(margin.lstrip()) if _bullet(margin) else 0


def _heads(raw: str, text: str, margin: str, nests: bool) -> bool:
    """A heading or the lead-in of a list asserts nothing, unless it is a sentence or holds an amount or a date."""
    styled = margin.lstrip().startswith("#") or _BOLD.fullmatch(raw)
    titled = (styled or (nests and (len(words(text)) <= 2 or text.istitle()))) and not _ASSERTING.match(text)
    if not (titled or text.endswith(":") or not text):
        return False
    return all(value.kind in ("name", "number") for value in values(text))


def _clause_spans(answer: str, sentence: Span) -> Iterator[Span]:
    text = answer[slice(*sentence)]
    joints = list(_JOINT.finditer(text))
    # "The sources do not say, but probably 100" holds a claim, however short its second half.
    if not joints and (turn := (_COMMA if _CONCEDING.match(text) else _AFTER_DENIAL).search(text)):
        joints = [turn] if any(map(_declining, (text[: turn.start()], text[turn.end() :]))) else []
    start = 0
    for joint in joints:
        before = text[max(start, joint.start() - 80) : joint.start()]
        if joint[0] == ", and " and _LAST_ITEM.search(before) and not _OWN_SUBJECT.match(text, joint.end()):
            continue
        head = text[start : joint.start()]
        if len(words(head)) >= 3 and head.count("(") == head.count(")") and head.count('"') % 2 == 0:
            yield sentence[0] + start, sentence[0] + joint.start()
            start = joint.end()
    yield sentence[0] + start, sentence[1]


def _declining(text: str) -> bool:
    return bool((negated(text) or "unable" in text) and _SPEAKER.search(text))


def _clause(answer: str, span: Span, sentence: Span, antecedent: str) -> Clause:
    raw = answer[slice(*span)]

    def draft(text: str, start: int, end: int) -> Draft:
        return Draft(resolved(unframed(text), antecedent), trim(answer, (span[0] + start, span[0] + end)), sentence)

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
