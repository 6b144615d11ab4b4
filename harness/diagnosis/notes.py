"""The wording of a reviewer's note: what it says as a whole, and of each phrase in it."""

import re

from harness.records.base import Span
from harness.text.words import negated
from harness.variants.overlap import terms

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
_OF_A_PERSON = re.compile(r"\b(?:customer|client|user|caller|patient|member|my|order|account number|invoice)\b", re.I)
_CORRECTS_BEFORE = re.compile(r"(?:\bshould\b[^,;.]*|\bit(?:['’]?s| is| was)|\bactually)\W*(?:(?:an?|the) )?$", re.I)
_REJECTED_BEFORE = re.compile(r"\b(?:not|instead of|rather than) [\"“']?(?:(?:an?|the) )?$", re.I)
_APPROVED_AFTER = re.compile(r"[^,.;]{0,20}\b(?:fine|ok|okay|correct|right|good|accurate)\b")
_CLAUSE_END = re.compile(r"[,;:!?]\s|\.\s|\s[-–]\s")
_RATING = re.compile(r"\d\d?(?:/(?:5|10)| out of (?:5|10)| stars?)\b")
_YES = re.compile(r"^\W*(?:yes|yep)\b|(?:,|\bis|['’]s) (?:correct|right)\W*$", re.I)
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)")


def subject_of(note: str) -> frozenset[str]:
    """Its terms, less those that any review has."""
    return terms(note) - _REVIEW_WORDS


def approves(note: str) -> bool:
    """Whether it says that the answer is good."""
    return bool((terms(note) & _OF_APPROVAL and not negated(note)) or _YES.search(note))


def is_about_citations(note: str) -> bool:
    """Whether it speaks of a link or a source."""
    return bool(terms(note) & _OF_CITATIONS)


def is_paperwork(note: str, span: Span) -> bool:
    """Whether a phrase belongs to the review and not to its subject: a ticket, a rating, who wrote it."""
    return bool(_PAPERWORK_BEFORE.search(note[: span[0]]) or _RATING.match(note, span[0]))


def is_rejected(note: str, span: Span) -> bool:
    """Whether the note says that it is not this."""
    return bool(_REJECTED_BEFORE.search(note[: span[0]]))


def is_correction(note: str, span: Span) -> bool:
    """Whether the note says in so many words that this is what it should be."""
    return bool(_CORRECTS_BEFORE.search(note[: span[0]]))


def is_approved(note: str, span: Span) -> bool:
    """Whether the note calls this right."""
    found = _APPROVED_AFTER.match(note, span[1])
    return found is not None and not negated(found[0])


def may_be_private(note: str, span: Span) -> bool:
    """Whether a phrase stands in a clause about a person, or is a signature, and is not given as the correction."""
    before, after = note[: span[0]], note[span[1] :]
    clause = _CLAUSE_END.split(before)[-1] + note[slice(*span)] + _CLAUSE_END.split(after)[0]
    signed = bool(re.search(r"[.!?]\s+[-–]\s*$", before)) and not terms(after)
    return (signed or bool(_OF_A_PERSON.search(clause))) and not is_correction(note, span)


def cues(note: str, span: Span) -> dict[str, float]:
    """What the words of a note say of a phrase in it."""
    before, text, after = note[: span[0]], note[slice(*span)], note[span[1] :]
    return {
        "words_of_review": len(terms(text) & _REVIEW_WORDS) / (len(terms(text)) or 1),
        "has_word_of_review": bool(terms(text) & _REVIEW_WORDS),
        "all_there_is": not terms(f"{before} {after}") - _REVIEW_WORDS,
        "offered": bool(_OFFERED_BEFORE.search(before)),
        "denied_before": bool(_DENIED_BEFORE.search(before)) and before.strip().lower() != "no",
        "denied_after": bool(_DENIED_AFTER.match(after)),
        "other_denied": bool(re.match(r"\W*(?:not|instead|rather)\b", after)),
        "approved_after": bool(_APPROVED_AFTER.match(after)),
        "subject_of_verb": bool(re.match(r" (?:is|are|was|were|only|belongs|applies)\b", after)),
        "of_something": bool(re.search(r"\b(?:for|of|on|in|from|under) (?:the )?$", before)),
        "pointer": bool(_POINTER_BEFORE.search(before) or _POINTER_AFTER.match(after)),
        "paperwork": is_paperwork(note, span),
        "ordinal": bool(_ORDINAL.fullmatch(text)),
        "aside": before.count("(") > before.count(")"),
        "opens": not terms(before),
        "closes": not terms(after),
        "clause_ends": not after[:1].isspace(),
        "in_note": 1,
    }


def tone(note: str) -> dict[str, float]:
    """What a note says as a whole."""
    return {
        "is_note": 1,
        "note_approves": approves(note),
        "note_of_citations": is_about_citations(note),
        "note_of_omissions": bool(terms(note) & _OF_OMISSIONS),
        "note_brevity": 1 / (1 + len(subject_of(note))),
    }
