"""Reads a reviewer's note, which may give the right value, point at the wrong one, or do neither."""

import re
from typing import NamedTuple

from harness.diagnosis.inspection import Inspection
from harness.variants.overlap import terms
from harness.variants.phrases import Phrase, key_phrases, with_head, word_runs

_REVIEW_WORDS = terms(
    "wrong incorrect bad false untrue error mistake nope nah hmm actually really totally please check see fix "
    "right correct true answer response reply bot model say said state mention give gave tell told name called "
    "include need missing missed miss left omit forgot outdated old stale useless unhelpful terrible poor thumbs "
    "hallucinated hallucination invented made article page doc document faq source cite citation link reference "
    "footnote main point think know sure thanks ok"
)
_OF_CITATIONS = terms("link cite citation source footnote reference")
_DENIED_BEFORE = re.compile(r"(?:\bnot|n['’]t|instead of|rather than|\bno|\byou said)\W+(?:\w+\W+)?$", re.IGNORECASE)
_DENIED_AFTER = re.compile(r"\W*?(?:\?|(?:(?:is|are|was|were) )?(?:wrong|incorrect|outdated|old|false|not|isn))", re.I)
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
    phrases = [p for p in key_phrases(note) if p.figure or not terms(p.text) <= _REVIEW_WORDS]
    denied = [p for p in phrases if _denied(p, note)]
    shared = [p for p in phrases if p not in denied and p.within(answer)]
    new = [p for p in phrases if p not in denied and p not in shared and not p.within(seen.case.query)]
    # A value that the answer has for something else can still be the right one here.
    new = new or [p for p in shared if p.figure and _AFFIRMED_BEFORE.search(note[: p.span[0]])]
    about_citations = bool(terms(note) & _OF_CITATIONS)
    if not new and not denied:
        new = _plain_words(note, seen, about_citations)
    new.sort(key=lambda phrase: not phrase.figure or _in_brackets(phrase, note))
    wrong = [p for p in denied if p.within(answer)] or ([] if new else shared)
    return Note(tuple(new), tuple(wrong), subject, about_citations)


def _denied(phrase: Phrase, note: str) -> bool:
    before = note[: phrase.span[0]]
    # "No, 12 months" corrects the answer. "No 12-month option" denies the value.
    opens = re.search(r"\bno\W*[,.!:-]\W*(?:\w+\W+)?$", before, re.IGNORECASE)
    clause = re.split(r"[,;.!:]", before)[-1]
    return bool((_DENIED_BEFORE.search(clause) and not opens) or _DENIED_AFTER.match(note[phrase.span[1] :]))


def _in_brackets(phrase: Phrase, note: str) -> bool:
    return note.count("(", 0, phrase.span[0]) > note.count(")", 0, phrase.span[0])


def _plain_words(note: str, seen: Inspection, about_citations: bool) -> list[Phrase]:
    """With no figure or name, the value is a term that the answer lacks: a passage's, or the note's only one."""
    runs = [run for run in word_runs(note, _REVIEW_WORDS) if not run.within(seen.answer)]
    runs = [run for run in runs if not terms(run.text) <= terms(seen.case.query)]
    compounds = [run for run in runs if len(terms(with_head(run, note).text)) > 1]
    passages = [*seen.usable, *seen.retrieved]
    if known := [run for run in compounds if any(run.within(passage.text) for passage in passages)]:
        return known
    if about_citations:
        return []
    return compounds if len(compounds) == 1 else runs if len(runs) == 1 else []
