"""Reads a reviewer's note, which may give the right value, point at the wrong one, or do neither."""

import re
from typing import NamedTuple

from harness.diagnosis.inspection import Inspection
from harness.variants.overlap import terms
from harness.variants.phrases import Phrase, key_phrases, word_runs

LIKELY = 2
"""The least score of a phrase that is taken for the note's value."""
MOST_VALUES = 3
_MOST_TERMS = 5
"""A note with more terms than this is prose, and plain words in it are no value unless a passage has them."""
_REVIEW_WORDS = terms(
    "wrong incorrect bad false untrue error nope nah hmm actually really totally please pls check see fix right "
    "correct true answer response reply bot model say said mention give gave tell told name called include need "
    "missing missed left omit forgot outdated old stale useless unhelpful terrible poor thumbs hallucinated invented "
    "made article page doc faq source cite citation link reference footnote main whole point list first think know "
    "sure thanks ok cant dont doesnt isnt"
)
_OF_CITATIONS = terms("link cite citation source footnote reference")
_OF_OMISSIONS = terms("missing left omit forgot mention include add")
_DENIED_BEFORE = re.compile(r"(?:\bnot|n['’]t|instead of|rather than|\bno|\byou said) [\"“']?(?:(?:an?|the) )?$", re.I)
_DENIED_AFTER = re.compile(
    r"[\"”']? ?(?:\?|(?:is|are|was|were)(?: not|n.t)\b|(?:(?:is|are|was|were) )?(?:wrong|incorrect|outdated|false))",
    re.I,
)
_OFFERED_BEFORE = re.compile(
    r"(?:\b(?:be|is|are|was|were|its|actually|an?|as|by|with|for|to|say|said|called|mention|uses?|has|missing|out)"
    r"|['’]s|[,:.=-])\W*(?:(?:an?|the) )?$",
    re.I,
)
_POINTER_BEFORE = re.compile(r"\b(?:see|check|per|cf)\b[^,;.]*$", re.I)
_POINTER_AFTER = re.compile(r" (?:page|article|docs?|site|says|shows|lists|has|uses)\b", re.I)
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)")


class Note(NamedTuple):
    """The values that a note gives as right and as wrong, the likeliest first, and its other content words."""

    right: tuple[Phrase, ...]
    wrong: tuple[Phrase, ...]
    subject: frozenset[str]
    about_citations: bool
    omission: bool
    """It speaks of something left out."""


def read_note(note: str, seen: Inspection) -> Note:
    """What the note's words say, set against the answer's."""
    about_citations = bool(terms(note) & _OF_CITATIONS)
    marked = [_trimmed(p) for p in key_phrases(note) if p.figure or not terms(p.text) <= _REVIEW_WORDS]
    known = _REVIEW_WORDS.union(*(terms(phrase.text) for phrase in marked))
    runs = word_runs(note, known)
    phrases = [p for p in [*marked, *runs] if not p.within(seen.case.query)]
    denied = [phrase for phrase in phrases if _denied(phrase, note)]
    shared = [phrase for phrase in phrases if phrase not in denied and phrase.within(seen.answer)]
    new = [phrase for phrase in phrases if phrase not in denied and phrase not in shared]
    if about_citations or len(runs) > _MOST_TERMS:
        new = [phrase for phrase in new if phrase in marked or (phrase.distinctive and _in_passages(phrase, seen))]
    # A figure that the answer has for something else can still be the right one here.
    new += [phrase for phrase in shared if phrase.figure and not new and _OFFERED_BEFORE.search(note[: phrase.span[0]])]
    scores = {phrase: _score(phrase, note, seen) + (len(new) == 1) for phrase in new}
    least = max(LIKELY, max(scores.values(), default=0) - 1)
    right = sorted((phrase for phrase in scores if scores[phrase] >= least), key=lambda phrase: -scores[phrase])
    wrong = [p for p in denied if p.within(seen.answer)] or ([] if right else [p for p in shared if p in marked])
    return Note(
        tuple(right[:MOST_VALUES]),
        tuple(wrong),
        terms(note) - _REVIEW_WORDS,
        about_citations,
        bool(terms(note) & _OF_OMISSIONS),
    )


def _score(phrase: Phrase, note: str, seen: Inspection) -> int:
    """How likely a phrase is to be the correction, by its form, its place in the note and whether a passage has it."""
    before, after = note[: phrase.span[0]], note[phrase.span[1] :]
    if phrase.figure:
        form = 0 if _ORDINAL.fullmatch(phrase.text) else 4
    elif phrase.kind == "code" or before.endswith(('"', "“")):
        form = 4
    else:
        form = 1 + (phrase.kind == "name") + (" " in phrase.text)
    aside = before.count("(") > before.count(")")
    points = bool(_POINTER_BEFORE.search(before) or _POINTER_AFTER.match(after))
    offered = bool(_OFFERED_BEFORE.search(before)) or (not before.strip() and not terms(after) - _REVIEW_WORDS)
    return form + offered + (phrase.distinctive and _in_passages(phrase, seen)) - 2 * (aside + points)


def _in_passages(phrase: Phrase, seen: Inspection) -> bool:
    return any(phrase.within(passage.text) for passage in (*seen.usable, *seen.retrieved))


def _trimmed(phrase: Phrase) -> Phrase:
    """A note's first word has a capital anyway, and is no part of the name after it if it is a word of review."""
    first, _, rest = phrase.text.partition(" ")
    if phrase.kind != "name" or not rest or not terms(first) <= _REVIEW_WORDS:
        return phrase
    return Phrase(rest, "name", (phrase.span[1] - len(rest), phrase.span[1]))


def _denied(phrase: Phrase, note: str) -> bool:
    before = note[: phrase.span[0]]
    opens = before.strip().lower() == "no"  # "no 12 months" corrects the answer.
    return bool((_DENIED_BEFORE.search(before) and not opens) or _DENIED_AFTER.match(note[phrase.span[1] :]))
