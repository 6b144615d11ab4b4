"""What the words of a case say of a phrase as the wrong value, as the right one, and of the two as rivals.

Each signal is a number that `weighing.py` weighs. None needs a judge.
"""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean

from rapidfuzz import fuzz

from harness.diagnosis.notes import cues, tone
from harness.diagnosis.rivals.mentions import Place, whole_values
from harness.diagnosis.rivals.texts import Mention, Texts, best
from harness.text.words import words
from harness.variants.overlap import coverage, terms
from harness.variants.phrases import Phrase, likeness

Signals = dict[str, float]
_MOST_SENTENCES = 30
_LEADS_UP = re.compile("an?|the|as|to|by|with|of|in|for|from|or|and|is|are|at|on|through|called")
_MARKED = re.compile(r"\*\*(.+?)\*\*|`([^`]+)`|[\"“]([^\"“”]+)[\"”]")
_SHAPE = re.compile(r"(.)\1+")


def of_case(texts: Texts) -> Signals:
    """What holds whichever phrases are meant."""
    found: Signals = {"declines": bool(texts.refusals), "replays": min(len(texts.replays), 2) / 2}
    return found | (tone(texts.trusted[0]) if texts.is_note else {})


def as_wrong(said: Mention) -> Signals:
    """Is this phrase of the answer its wrong value?"""
    texts, phrase, sentence = said.texts, said.phrase, said.sentence
    own, trusted = terms(phrase.text), " ".join(texts.trusted)
    packed, barred = said.within(texts.packed), said.within(texts.barred)
    reworded = [text for text in texts.replays if sentence not in text]
    recurs = fmean(map(phrase.within, reworded)) if reworded else 0
    rest = terms(sentence) - own
    agreed = said.within(texts.trusted)
    as_its_source = texts.overlap([said.place], said.sources)
    found = {
        "leads": sentence in texts.informative[:1],
        "early": 1 / (1 + texts.stated.index(sentence)),
        "heading": sentence.startswith("#"),
        "label": sentence[phrase.span[1] :].lstrip("*").startswith(":"),
        "answer_declines": bool(texts.refusals),
        "declines_with_source": bool(texts.refusals) and packed,
        "asked": coverage(terms(texts.query), sentence),
        "repeated": len(phrase.spans(texts.answer)) > 1,
        "agreed": agreed,
        "words_agreed": coverage(own, trusted),
        "rest_agreed": max((coverage(rest, text) for text in texts.trusted), default=0),
        "packed": packed,
        "packed_often": sum(map(phrase.within, texts.packed)) > 1,
        "unsourced_exact": not (packed or barred or agreed) and phrase.kind != "words",
        "only_barred": barred and not packed,
        "only_earlier": said.within(texts.earlier) and not packed,
        "as_its_source": as_its_source,
        "source_as_trusted": _gap(said.sources, texts.trusted) * (not agreed),
        "alone_in_source": bool(said.sources) and as_its_source < 0.7,
        "new_and_recurs": recurs * (not packed and not agreed),
        "bold_and_new": phrase.span in _marked(sentence) and not agreed,
        "first_sentence_new": sentence in texts.informative[:1] and not (packed or agreed),
        "recurs_reworded": recurs,
        "never_recurs": len(reworded) > 1 and not said.within(reworded),
    }
    if texts.is_note and agreed:
        found |= cues(trusted, phrase.spans(trusted)[0])
    return _form(said) | found


def as_right(right: Mention) -> Signals:
    """Is this phrase of a note or a reference the value that the answer should have given?"""
    texts, phrase, sentence = right.texts, right.phrase, right.sentence
    own = terms(phrase.text)
    packed = right.within(texts.packed)
    around = [right.place, *right.sources]
    lead = texts.refusals[:1] or texts.informative[:1]
    found = {
        "in_answer": phrase.within(texts.answer),
        "words_in_answer": coverage(own, texts.answer),
        "early": 1 / (1 + texts.trusted.index(sentence)),
        "packed": packed,
        "packed_often": sum(map(phrase.within, texts.packed)) > 1,
        "only_unpacked": right.within(texts.unpacked) and not packed,
        "only_here": not right.sources and phrase.kind != "words",
        "near_query": max(_covers(place, texts.query, texts) for place in around),
        "near_lead": max((_covers(place, text, texts) for place in around for text in lead), default=0),
        "near_answer": max(
            (_covers(place, text, texts) for place in around for text in texts.stated[:_MOST_SENTENCES]), default=0
        ),
        "as_its_source": texts.overlap([right.place], right.sources),
        "sources_have_another": _gap([right.place], texts.sources) * (not right.sources),
        "sources_lack_its_words": not texts.packed_terms & own,
        "answer_declines": bool(texts.refusals),
        "replayed": len(right.replays) / len(texts.replays) if texts.replays else 0,
    }
    return _form(right) | found | (cues(sentence, phrase.span) if texts.is_note else {})


def as_rivals(said: Mention, right: Mention) -> Signals:
    """Do the two fill one place? Both texts reword the passages, so the words around each count there too."""
    texts, ours, theirs = said.texts, said.phrase, right.phrase
    claimed, stated = [said.place, *said.replayed], [right.place, *right.sources, *right.replayed]
    ends = [words(phrase.text) for phrase in (ours, theirs)]
    apart = not said.replays & right.replays
    return {
        "both": 1,
        "alike": likeness(ours, theirs),
        "same_kind": ours.kind == theirs.kind,
        "same_unit": bool(ours.figure) and likeness(ours, theirs) == 1,
        "same_shape": _shape(ours.text) == _shape(theirs.text),
        "same_case": ours.text.islower() == theirs.text.islower(),
        "same_length": 1 / (1 + abs(len(ours.text.split()) - len(theirs.text.split()))),
        "same_head": not ours.figure and ends[0][-1:] == ends[1][-1:],
        "same_start": not ours.figure and ends[0][:1] == ends[1][:1],
        "spelt_alike": 0 if ours.figure else fuzz.ratio(ours.text, theirs.text) / 100,
        "claim_as_fact": texts.overlap([said.place], [right.place]),
        "claim_as_source": texts.overlap([said.place], right.sources),
        "replays_as_either": texts.overlap(said.replayed, stated),
        "claim_as_replay": texts.overlap([said.place], right.replayed),
        "source_as_source": texts.overlap(said.sources, stated),
        "same_before": min(3, best(Place.same_before, claimed, stated)) / 3,
        "same_after": min(3, best(Place.same_after, claimed, stated)) / 3,
        "same_slot": min(2, best(_both_sides, claimed, stated)) / 2,
        "same_slot_in_source": min(3, best(_both_sides, said.sources, stated)) / 3,
        "side_by_side": any(terms(ours.text) <= place.near.keys() for place in [right.place, *right.sources]),
        "one_passage": any(ours.within(text) and theirs.within(text) for text in texts.packed),
        "replays_choose": bool(right.replays) and apart,
        "replays_give_both": not apart,
    }


def _form(mention: Mention) -> Signals:
    """Does it look like a value, and like a whole one?"""
    texts, phrase, sentence, place = mention.texts, mention.phrase, mention.sentence, mention.place
    own, length = terms(phrase.text), len(phrase.text.split())
    marked = _marked(sentence)
    whole = [other.span for other in whole_values(sentence)]
    others = [
        p
        for p in (*mention.sources, *mention.replayed)
        if p.before[:3] + p.after[:3] != place.before[:3] + place.after[:3]
    ]
    return {
        "present": 1,
        "figure": bool(phrase.figure),
        "small_number": phrase.kind == "number" and not phrase.distinctive,
        "code": phrase.kind == "code",
        "name": phrase.kind == "name" and phrase.span in whole,
        "capital_within": phrase.text[0].isupper() and bool(place.before),
        "one_word": length == 1 and not phrase.figure,
        "two_words": length == 2 and not phrase.figure,
        "long": max(0, length - 3),
        "stop_words": sum(not terms(word) for word in phrase.text.split() if word not in ("of", "or")),
        "verb_ending": phrase.text.islower() and any(w.endswith(("ed", "ly", "ing")) for w in phrase.text.split()),
        "marked": phrase.span in marked,
        "cuts_a_value": phrase.span not in whole and any(_cuts(phrase, span) for span in (*whole, *marked)),
        "holds_a_value": any(phrase.span[0] <= a and b <= phrase.span[1] and (a, b) != phrase.span for a, b in whole),
        "led_up_to": any(map(_LEADS_UP.fullmatch, place.before[:1])),
        "word_before": _joined(sentence[: phrase.span[0]][::-1], place.before),
        "word_after": _joined(sentence[phrase.span[1] :], place.after),
        "always_word_before": bool(others) and all(map(place.same_before, others)) and bool(terms(place.before[0])),
        "always_word_after": bool(others) and all(map(place.same_after, others)) and bool(terms(place.after[0])),
        "stands_whole": bool(mention.sources) and length > 1,
        "rarest": max(map(texts.rarity, own), default=0),
        "commonest": min(map(texts.rarity, own), default=0),
        "in_query": phrase.within(texts.query),
        "from_user": coverage(own, " ".join(texts.asked)),
    }


def _gap(places: Sequence[Place], texts: Sequence[str]) -> float:
    """How far the texts have the very words around a place, as another revision of a page does."""
    sides = [(" ".join(place.before[:3][::-1]), " ".join(place.after[:3])) for place in places]
    return max(
        (fmean(bool(terms(side)) and any(side in _plain(text) for text in texts) for side in pair) for pair in sides),
        default=0,
    )


@lru_cache(maxsize=1024)
def _plain(text: str) -> str:
    return " ".join(words(text))


def _marked(sentence: str) -> list[tuple[int, int]]:
    return [match.span(match.lastindex or 0) for match in _MARKED.finditer(sentence)]


def _covers(place: Place, text: str, texts: Texts) -> float:
    return math.sqrt(sum(texts.rarity(term) * place.near[term] for term in terms(text).intersection(place.near)))


def _cuts(phrase: Phrase, span: tuple[int, int]) -> bool:
    return any(span[0] < edge < span[1] for edge in phrase.span)


def _joined(beside: str, side: Sequence[str]) -> bool:
    """Whether a content word follows, with only a space between."""
    return beside[:1] in (" ", "-") and beside[1:2].isalnum() and bool(side and terms(side[0]))


def _both_sides(one: Place, other: Place) -> float:
    return min(one.same_before(other), one.same_after(other))


def _shape(text: str) -> str:
    """Its runs of capitals, small letters, digits and other signs: "Aa Aa" for "Costa Rica"."""
    return _SHAPE.sub(
        r"\1", "".join("A" if c.isupper() else "a" if c.islower() else "0" if c.isdigit() else c for c in text)
    )
