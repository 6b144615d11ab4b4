"""Reads a reviewer's note, which may give the right value, point at the wrong one, or do neither."""

import re
from typing import NamedTuple

from harness.diagnosis.inspection import Inspection
from harness.variants.overlap import terms
from harness.variants.phrases import Phrase, key_phrases, word_runs

_REVIEW_WORDS = terms(
    "wrong incorrect bad false untrue error mistake nope nah hmm actually really totally please check see fix "
    "right correct true answer response reply bot model say said state mention give gave tell told name called "
    "include need missing missed miss left omit forgot outdated old stale useless unhelpful terrible poor thumbs "
    "hallucinated hallucination invented made article page doc document faq source cite citation link reference "
    "footnote main point think know sure thanks ok"
)
_OF_CITATIONS = terms("link cite citation source footnote reference")
_DENIED_BEFORE = re.compile(r"(?:\bnot|n['’]t|instead of|rather than|\bno|\byou said)\W+(?:\w+\W+)?$", re.IGNORECASE)
_DENIED_AFTER = re.compile(
    r"[\"”']? ?(?:\?|(?:(?:is|are|was|were) ?)?(?:wrong|incorrect|outdated|false)|(?:is|are|was|were)(?: not|n.t)\b)",
    re.I,
)
_OFFERED_BEFORE = re.compile(r"(?:\b(?:be|is|are|an?|the|by|with|on|to|say|said|called|mention|uses?)|['’]s|[,:])\W+$")
_POINTER = re.compile(r"\b(?:see|check|per|cf)\b[^,;.]*$", re.IGNORECASE)
_MOST_TERMS = 4
"""A note with more terms than this is prose, and no one of them is its value."""
_AFFIRMED_BEFORE = re.compile(r"(?:\b(?:be|is|are|was|were|actually)|['’]s)\W+$", re.IGNORECASE)


class Note(NamedTuple):
    """The values that a note gives as right and as wrong, the likeliest first, and its other content words."""

    right: tuple[Phrase, ...]
    wrong: tuple[Phrase, ...]
    subject: frozenset[str]
    about_citations: bool


def read_note(note: str, seen: Inspection) -> Note:
    """What the note's words say, set against the answer's."""
    answer, subject = seen.answer, terms(note) - _REVIEW_WORDS
    phrases = [_trimmed(p) for p in key_phrases(note) if p.figure or not terms(p.text) <= _REVIEW_WORDS]
    denied = [p for p in phrases if _denied(p, note)]
    shared = [p for p in phrases if p not in denied and p.within(answer)]
    new = [p for p in phrases if p not in denied and p not in shared and not p.within(seen.case.query)]
    # A value that the answer has for something else can still be the right one here.
    new = new or [p for p in shared if p.figure and _AFFIRMED_BEFORE.search(note[: p.span[0]])]
    about_citations = bool(terms(note) & _OF_CITATIONS)
    if not denied and all(_locates(phrase, note) for phrase in new):
        new = _plain_words(note, seen, about_citations) or new
    new = sorted([p for p in new if not _locates(p, note)] or new, key=lambda phrase: not phrase.figure)
    wrong = [p for p in denied if p.within(answer)] or ([] if new else shared)
    return Note(tuple(new), tuple(wrong), subject, about_citations)


def _trimmed(phrase: Phrase) -> Phrase:
    """A note's first word has a capital anyway, and is no part of the name after it if it is a word of review."""
    first, _, rest = phrase.text.partition(" ")
    if phrase.kind != "name" or not rest or not terms(first) <= _REVIEW_WORDS:
        return phrase
    return Phrase(rest, "name", (phrase.span[1] - len(rest), phrase.span[1]))


def _denied(phrase: Phrase, note: str) -> bool:
    before = note[: phrase.span[0]]
    # "No, 12 months" corrects the answer. "No 12-month option" denies the value.
    opens = re.search(r"\bno\W*[,.!:-]\W*(?:\w+\W+)?$", before, re.IGNORECASE)
    clause = re.split(r"[,;.!:]", before)[-1]
    return bool((_DENIED_BEFORE.search(clause) and not opens) or _DENIED_AFTER.match(note[phrase.span[1] :]))


def _in_brackets(phrase: Phrase, note: str) -> bool:
    return note.count("(", 0, phrase.span[0]) > note.count(")", 0, phrase.span[0])


def _locates(phrase: Phrase, note: str) -> bool:
    """Whether it only says where to look: "(FAQ #7)", "see the Billing page"."""
    return _in_brackets(phrase, note) or bool(_POINTER.search(note[: phrase.span[0]]))


def _plain_words(note: str, seen: Inspection, about_citations: bool) -> list[Phrase]:
    """With no figure or name, the value is a term that the answer lacks: one that is offered, or a passage's."""
    runs = [run for run in word_runs(note, _REVIEW_WORDS) if not _locates(run, note)]
    runs = [run for run in runs if not terms(run.text) <= terms(seen.case.query) and not run.within(seen.answer)]
    passages = [*seen.usable, *seen.retrieved]
    known = [run for run in runs if run.distinctive and any(run.within(passage.text) for passage in passages)]
    if known or about_citations:
        return known
    offered = [run for run in runs if _OFFERED_BEFORE.search(note[: run.span[0]])]
    likely = offered or (runs if len(runs) == 1 else [])
    return sorted(likely, key=lambda run: -len(run.text))[:1] if len(runs) <= _MOST_TERMS else []
