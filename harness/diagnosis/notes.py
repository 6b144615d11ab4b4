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
    "sure thanks ok cant dont doesnt isnt great good perfect rubbish nonsense ticket escalate reviewed contact"
)
_OF_CITATIONS = terms("link cite citation source footnote reference")
_OF_APPROVAL = terms("great perfect excellent helpful")
_OF_OMISSIONS = terms("missing left omit forgot mention include add")
_DENIED_BEFORE = re.compile(
    r"(?:\bnot|n['’]t|instead of|rather than|\bno|(?:^|\b(?:you|it|answer|bot) )(?:said|says|gave|gives))"
    r" [\"“']?(?:(?:an?|the) )?$",
    re.I,
)
_DENIED_AFTER = re.compile(
    r"[\"”']? ?(?:\?|-+>|→|=>|should (?:be|read)|(?:is|are|was|were)(?: not|n.t)\b"
    r"|(?:(?:is|are|was|were) )?(?:wrong|incorrect|outdated|false))",
    re.I,
)
_OFFERED_BEFORE = re.compile(
    r"(?:\b(?:be|is|are|was|were|its|actually|an?|as|by|with|for|to|say|said|called|mention|uses?|has|missing|out)"
    r"|['’]s|[,:.=-])\W*(?:(?:an?|the) )?$",
    re.I,
)
_POINTER_BEFORE = re.compile(r"\b(?:see|check|per|cf)\b[^,;.]*$", re.I)
_POINTER_AFTER = re.compile(r" (?:page|article|docs?|site|says|shows|lists|has|uses)\b", re.I)
_PAPERWORK_BEFORE = re.compile(
    r"(?:^|[,;.(] ?)(?:please )?"
    r"(?:ticket|case|ref|id|cc|contact|ask|(?:reviewed|checked|reported) by|escalated? to)\W*$",
    re.I,
)
_RATING = re.compile(r"\d\d?(?:/(?:5|10)| out of (?:5|10)| stars?)\b")
_YES = re.compile(r"^\W*(?:yes|yep)\b|(?:,|\bis|['’]s) (?:correct|right)\W*$", re.I)
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)")


class Note(NamedTuple):
    """The values that a note gives as right and as wrong, the likeliest first, and its other content words."""

    right: tuple[Phrase, ...]
    wrong: tuple[Phrase, ...]
    subject: frozenset[str]
    about_citations: bool
    omission: bool
    """It speaks of something left out."""
    approves: bool


def read_note(note: str, seen: Inspection) -> Note:
    """What the note's words say, set against the answer's."""
    about_citations, approves = (bool(terms(note) & words) for words in (_OF_CITATIONS, _OF_APPROVAL))
    approves = approves or bool(_YES.search(note))
    marked = [_trimmed(p) for p in key_phrases(note) if p.figure or not terms(p.text) <= _REVIEW_WORDS]
    runs = word_runs(note, _REVIEW_WORDS.union(*(terms(phrase.text) for phrase in marked)))
    if about_citations or len(runs) > _MOST_TERMS:
        runs = [run for run in runs if run.distinctive and _in_passages(run, seen)]
    phrases = [p for p in [*marked, *runs] if not p.within(seen.case.query) and not _is_paperwork(p, note)]
    said = [phrase for phrase in phrases if phrase.within(seen.answer)]
    denied = [phrase for phrase in phrases if _denied(phrase, note) and (phrase in marked or phrase.distinctive)]
    right = _corrections([p for p in phrases if p not in denied], said, note, seen)
    wrong = [phrase for phrase in denied if phrase in said]
    if not (wrong or right or approves):  # A note that only quotes the answer points at that part of it.
        wrong = [phrase for phrase in said if phrase in marked]
    subject, omission = terms(note) - _REVIEW_WORDS, bool(terms(note) & _OF_OMISSIONS)
    return Note(right, tuple(wrong), subject, about_citations, omission, approves)


def _corrections(phrases: list[Phrase], said: list[Phrase], note: str, seen: Inspection) -> tuple[Phrase, ...]:
    """The phrases that are likely to be the right value."""
    new = [phrase for phrase in phrases if phrase not in said]
    # A figure that the answer has for something else can still be the right one here.
    new = new or [phrase for phrase in phrases if phrase.figure and _OFFERED_BEFORE.search(note[: phrase.span[0]])]
    scores = {phrase: _score(phrase, note, seen) + (len(new) == 1) for phrase in new}
    named = max((score for phrase, score in scores.items() if phrase.kind == "name"), default=0)
    # Beside a name that is as likely, one plain word is only wording: "handled by Toolmend".
    scores = {p: score for p, score in scores.items() if p.kind != "words" or p.distinctive or score > named}
    least = max(LIKELY, max(scores.values(), default=0) - 1)
    return tuple(sorted((p for p in scores if scores[p] >= least), key=lambda p: -scores[p])[:MOST_VALUES])


def _is_paperwork(phrase: Phrase, note: str) -> bool:
    """Whether it belongs to the review and not to its subject: a ticket, a rating, who wrote it or should read it."""
    return bool(_PAPERWORK_BEFORE.search(note[: phrase.span[0]]) or _RATING.match(note, phrase.span[0]))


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
