"""Splits an answer into what may be claims and what is plainly none. No word of it falls between."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from harness.faithfulness.claims.choices import chosen
from harness.faithfulness.claims.clauses import clause_spans
from harness.faithfulness.claims.fields import fields, unescaped
from harness.faithfulness.claims.framing import unframed
from harness.faithfulness.claims.markdown import Block, blocks
from harness.faithfulness.claims.qualifiers import qualified
from harness.faithfulness.claims.subjects import FEATURES, Outline, refers, resolved, subject, subjectless, tick
from harness.records.base import Span
from harness.records.ledger import Aside, AsideKind, Claim
from harness.text.markers import markers
from harness.text.reasoning import reasoning, spoken
from harness.text.sentences import cells, sentences, trim
from harness.text.values import values
from harness.text.words import (
    DISCOURSE,
    STOP_WORDS,
    VERB,
    blanked,
    content_words,
    has_words,
    negated,
    words,
)

VERSION = "4"
"""Raise it with any change to how answers are split, so that calibrations lapse."""

_SOURCES = re.compile(
    r"(?i)\W*(?:sources?|references?|citations?|quellen?|来源|参考资料)(?: used| cited)?\W*(?:[:：]|$)"
)
_FOOTNOTE = re.compile(r"\[\^?\w+\]:")
_ASSERTING = re.compile(rf"(?!(?i:wh\w+|how|here|below)\b)(?:\S+ ){{1,6}}(?<!to ){VERB} [^?]+$|.*\b(?:Is|Are) \w")
_EMPHASISED = re.compile(r"(\*\*|__)[^*_.!]+\1")
_LABEL = re.compile(r"((?:[^\s:`\"]+ ){0,4}[^\s:`\"]+): (?=\S)")
_FENCED = re.compile(r"[^\r\n]*[\r\n]+(.*?)(?:[`~]{3,})?\s*", re.S)
_EMPTY = DISCOURSE | content_words("key point summary overview answer fact detail takeaway conclusion thing run try")
_LABEL_WORDS = 5
# Markdown's headings have the levels 1 to 6.
_BOLD_LINE, _LINE = 7, 8


@dataclass(frozen=True)
class Draft:
    """A claim before its verdict. `text` can be read alone, and `span` is where the answer says it."""

    text: str
    span: Span
    sentence: Span
    line: str = ""
    """The text without the headings and labels before it."""
    headings: tuple[str, ...] = ()
    """All that it stands under, the outermost first: headings, lead-ins, labels, or a cell's row and column."""
    form: Literal["sentence", "fragment", "lead-in", "code"] = "sentence"
    """A fragment means little without its headings."""

    def placed(self, claim: Claim) -> Claim:
        """A verdict as this draft's."""
        return claim.model_copy(update={"text": self.text, "span": self.span, "sentence": self.sentence})

    def aside(self, kind: AsideKind) -> Aside:
        """This draft as no claim. A lead-in or code that says nothing is just that."""
        if self.form == "code":
            return Aside(span=self.sentence, kind="code")
        leads_in = self.form == "lead-in" and kind in ("courtesy", "advice", "citation")
        return Aside(span=self.span, kind="heading" if leads_in else kind)


class Pieces(NamedTuple):
    """Whether a draft is a refusal or a greeting is for a judge to say."""

    drafts: tuple[Draft, ...]
    asides: tuple[Aside, ...]


def split_claims(answer: str, query: str) -> list[Draft]:
    """Every candidate claim, in order."""
    return list(split(answer, query).drafts)


@lru_cache(maxsize=1024)
def split(answer: str, query: str) -> Pieces:
    """The clauses, list items, table cells and code blocks of an answer, and all else that it holds."""
    text, asides = spoken(answer), [Aside(span=span, kind="reasoning") for span in reasoning(answer)]
    if structured := fields(text, query):
        asides += [Aside(span=trim(text, one.span), kind=one.kind) for one in structured[1] if _worded(text, one.span)]
        text = structured[0]
    splitter = _Splitter(text, query)
    drafts = splitter.drafts
    if structured:
        drafts = [replace(draft, text=unescaped(draft.text), line=unescaped(draft.line)) for draft in drafts]
    return Pieces(tuple(drafts), in_order([*asides, *splitter.asides]))


def qualifiers(answer: str, draft: Draft) -> list[Draft]:
    """A sentence's core claim, then one claim for each of its qualifiers. None if it has no qualifier."""
    raw = answer[slice(*draft.span)]
    # They are sought in the answer's own characters, so that their spans are exact.
    start = max(0, raw.find(draft.line[:12]))
    parts = qualified(blanked(raw, [marker.span for marker in markers(raw) if not marker.prose])[start:])
    start += draft.span[0]
    drafts = (Draft(unframed(text), (start + a, start + b), draft.sentence, unframed(text)) for text, (a, b) in parts)
    return list(drafts) if len(parts) > 1 and draft.form == "sentence" else []


def in_order(asides: Iterable[Aside]) -> tuple[Aside, ...]:
    """By their place in the answer, without any that lies within another."""
    kept: list[Aside] = []
    for aside in sorted(asides, key=lambda aside: (aside.span[0], -aside.span[1])):
        if not kept or aside.span[1] > kept[-1].span[1]:
            kept.append(aside)
    return tuple(kept)


class _Line(NamedTuple):
    """A sentence, a table row or a code block. `level` says how deep it stands, and is None within a paragraph."""

    kind: str
    span: Span
    level: int | None


class _Splitter:
    def __init__(self, answer: str, query: str) -> None:
        self.drafts: list[Draft] = []
        self.asides: list[Aside] = []
        self._answer, self._query, self._asked = answer, query, content_words(query) | _EMPTY
        self._outline, self._antecedent = Outline(), ""
        self._header: list[str] = []
        self._listing = False
        lines = [line for block in blocks(answer) for line in self._lines(block)]
        for line, following in pairwise([*lines, None]):
            if line:
                self._read(line, following)

    def _lines(self, block: Block) -> list[_Line]:
        answer, (start, end) = self._answer, block.span
        if block.kind in ("code", "header", "row"):
            return [_Line(block.kind, trim(answer, block.span), None)] if _worded(answer, block.span) else []
        found, position = [], start
        for left, right in sentences(answer[start:end]):
            span = start + left, start + right
            gap = answer[position : span[0]]
            margin = re.split(r"[\r\n]", gap)[-1]
            level = None
            if "```" in gap:  # A fence that the parser did not take for one.
                self._aside((position, span[0]), "code")
            if block.kind == "heading":
                level = block.depth
            elif margin.replace(">", "").strip():
                level = _LINE + max(1, block.depth) + ("•" in margin and margin[0] == " ")
            elif not block.depth and (position == start or margin != gap):
                bold = _EMPHASISED.fullmatch(answer[slice(*span)].rstrip(":"))
                level = _BOLD_LINE if bold else _LINE if position == start else None
            found.append(_Line(block.kind, span, level))
            position = span[1]
        if "```" in answer[position:end]:
            self._aside((position, end), "code")
        return found

    def _read(self, line: _Line, following: _Line | None) -> None:
        raw = self._answer[slice(*line.span)]
        if line.level:
            self._outline.close(line.level)
        if line.kind == "code":
            self._code(line.span)
        elif line.kind == "header":
            self._header = [unframed(self._answer[slice(*cell)]) for cell in cells(self._answer, line.span)]
            if following and following.kind == "row":
                self._aside(line.span, "heading")
            else:
                self._prose(line.span)
        elif line.kind == "row":
            self._row(line.span)
        elif self._is_source(raw, text := unframed(raw)):
            self._aside(line.span, "citation")
            self._listing |= bool(_SOURCES.fullmatch(text))
            return
        elif not words(text) or (words(text) == words(self._query) and not text.endswith(".")):
            self._aside(line.span, "heading" if following or words(text) else "citation")
        elif following and (text.endswith((":", "：")) or _is_title(line, following, text)):
            self._heading(line, text)
        else:
            self._prose(line.span)
        self._listing = False

    def _is_source(self, raw: str, text: str) -> bool:
        """A line that names a source. One that goes on to assert something is a claim all the same."""
        listed = self._listing and not text.endswith(".")
        named = listed or _SOURCES.match(raw) or _FOOTNOTE.match(raw)
        common = content_words(" ".join(word for word in text.split() if word.strip(",.").isalpha() and word.islower()))
        return bool(named and len(common) < _LABEL_WORDS and not asserts(text))

    def _heading(self, line: _Line, text: str) -> None:
        title = text.rstrip(":： ")
        tells = bool(content_words(title) - self._asked) or negated(title)
        sentence = len(words(title)) > 3 and not title.split()[-1].istitle()
        # Each item is read with a short lead-in that it completes.
        carried = unfinished(title) and len(words(title)) < 2 * _LABEL_WORDS and not values(title)
        if not carried and (asserts(title) or (tells and (sentence or "`" in title))):
            self.drafts.append(Draft(title, line.span, line.span, title, self._outline.headings, "lead-in"))
        else:
            self._aside(line.span, "heading")
        if content_words(title) - _EMPTY and (text != title or not _ASSERTING.match(title)):
            self._outline.open(line.level or _LINE, title)
        self._antecedent = ""

    def _prose(self, sentence: Span) -> None:
        raw = self._answer[slice(*sentence)]
        stopped = unframed(raw).endswith((".", "!"))
        for start, end in clause_spans(raw):
            span = trim(self._answer, (sentence[0] + start, sentence[0] + end))
            line = chosen(unframed(raw[start:end]), self._query) or raw[start:end]
            labels = []
            while (label := _LABEL.match(line)) and not asserts(label[1]) and not unfinished(label[1]):
                labels.append(label[1])
                line = line[label.end() :]
            headings = (*self._outline.headings, *labels)
            needed = [one for one in headings if _needs(line, one, stopped)]
            antecedent = subject(self._antecedent) if refers(line) else ""
            if needed and not antecedent:
                shown = (one for one in headings if one in needed or one in labels)
                self.drafts.append(Draft(": ".join((*shown, line)), span, sentence, line, headings, "fragment"))
            else:
                line = resolved(line, antecedent)
                self.drafts.append(Draft(": ".join((*labels, line)), span, sentence, line, headings))
        if not refers(text := unframed(raw)):
            self._antecedent = text

    def _row(self, row: Span) -> None:
        """One claim a cell, under the names of its row and column."""
        first, *rest = cells(self._answer, row)
        corner, *columns = self._header
        label, count = unframed(self._answer[slice(*first)]), len(self.drafts)
        label = label if any(map(str.isalpha, label)) else f"{corner} {label}".strip()
        for column, span in zip([*columns, *[""] * len(rest)], rest, strict=False):
            raw = self._answer[slice(*span)]
            cell = unframed(raw) if (held := tick(raw)) is None else "Yes" if held else "No"
            names = tuple(filter(None, (column, label) if corner.lower() in FEATURES else (label, column)))
            if words(cell):
                form: Literal["fragment", "sentence"] = "fragment" if subjectless(cell) else "sentence"
                self.drafts.append(Draft(": ".join((*names, cell)), span, row, cell, names, form))
        if len(self.drafts) == count:
            self._prose(row)

    def _code(self, block: Span) -> None:
        fenced = _FENCED.fullmatch(self._answer, *block)
        if not fenced or not _worded(self._answer, fenced.span(1)):
            return self._prose(block)
        language = "".join(re.findall(r"[`~]{3} ?([\w+#-]*)", fenced[0])[:1])
        text = f"```{language}\n{fenced[1].rstrip()}\n```"
        self.drafts.append(Draft(text, trim(self._answer, fenced.span(1)), block, text, self._outline.headings, "code"))
        return None

    def _aside(self, span: Span, kind: AsideKind) -> None:
        self.asides.append(Aside(span=trim(self._answer, span), kind=kind))


def _is_title(line: _Line, following: _Line, text: str) -> bool:
    """A heading, a bold line, or a few words with a list beneath them."""
    if line.level is None or line.level <= _BOLD_LINE:
        return line.level is not None
    nests = (following.level or 0) > line.level and not text.endswith((".", "!", "。"))
    return nests and len(words(text)) <= _LABEL_WORDS


def asserts(text: str) -> bool:
    """Whether a few words that stand as a heading or a label are a statement, or give an amount."""
    return bool(_ASSERTING.match(text)) or any(v.kind in ("money", "percent", "quantity") for v in values(text))


def _needs(line: str, heading: str, stopped: bool) -> bool:
    """Whether a line cannot be read without a heading or lead-in above it."""
    whole = stopped and len(words(line)) > 3
    if unfinished(heading):
        return not (whole and re.search(r"\b(?:is|are|includes?)$", heading)) or subjectless(line)
    has_subject = whole and (len(words(heading)) > _LABEL_WORDS or re.match(r"(?:The|An?|You|We|They) ", line))
    return subjectless(line) and not has_subject


def unfinished(lead: str) -> bool:
    """Whether what follows completes its sentence: "You may not serve if"."""
    last = "".join(words(lead)[-1:])
    return (
        len(words(lead)) > 1
        and last not in ("here", "below", "it", "them", "this", "these", "do")
        and (last in STOP_WORDS or bool(re.fullmatch(r"includes?|including|needs?|requires?|get|offers?", last)))
    )


def _worded(text: str, span: Span) -> bool:
    return has_words(text[slice(*span)])
