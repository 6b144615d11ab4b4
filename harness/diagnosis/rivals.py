"""Lists the pairs of a claim's value and a fact's value that may fill one place, and scores each by its words."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from statistics import fmean
from typing import NamedTuple

from harness.diagnosis.inspection import Inspection, flagged
from harness.diagnosis.locating import RESTATES, standing
from harness.faithfulness.claims.words import words
from harness.records.ledger import Claim
from harness.records.passage import Passage
from harness.variants.overlap import coverage, terms
from harness.variants.phrases import (
    LONGEST_PHRASE,
    KeyFact,
    Phrase,
    key_phrases,
    likeness,
    narrowed,
    parts,
    phrase_of,
    with_head,
    word_runs,
)
from harness.variants.pieces import text_of

_BOLD = re.compile(r"\*\*(\w[^*\n]*?|[$€£`][^*\n]+?)(?<![:\s])\*\*(?!:)")
_WINDOW = 5
"""How many words on either side of a value say what it is the value of."""
_RARE = 0.4
"""What is left of the score of words that no faulty replay repeats."""
_TOPIC = 2
"""A name in more passages than this is their topic, and no value."""
HINT = 0.3
"""What each sign adds to a pair's score, beside the share of words that the claim and the fact have in common."""
_Places = list[tuple[list[str], list[str]]]
"""The words before and after a value, for each place where it stands."""


class Conflict(NamedTuple):
    """A claim, its wrong value, and the fact with the right one."""

    claim: Claim
    said: Phrase
    fact: KeyFact
    score: float

    @property
    def right(self) -> Phrase:
        """The fact's value."""
        assert self.fact.value
        return self.fact.value

    @property
    def repaired(self) -> str:
        """The claim with the right value in it."""
        return self.said.replaced(self.claim.text, self.right.text)


def pairs_in(claim: Claim, sentence: str, seen: Inspection) -> Iterator[Conflict]:
    """Each value of a claim against each of a sentence's that the answer lacks."""
    query = seen.case.query
    wrong = [p for p in key_phrases(claim.text) if not p.within(sentence) and p.within(seen.answer)]
    right = [p for p in key_phrases(sentence) if not p.within(seen.answer) and not p.within(query)]
    for said, value in product(wrong, right):
        yield scored(claim, said, KeyFact(sentence, value), seen)
    if claim.reference == "supported":
        return
    # Plain words can differ too: "gas fee" for "miner fee". Most that do are only other words for the same thing,
    # so it takes a term that the sentence quotes, or a leading claim that is otherwise the same sentence.
    for value in (value for value in right if value.kind == "words"):
        for said in _with_same_head(claim, value):
            yield scored(claim, said, KeyFact(sentence, value), seen)
    doubted = flagged(claim) or claim.stale or claim.reference == "contradicted"
    if claim.stale or claim.reviewed or seen.leads_with(claim):
        theirs = [
            *(value for value in right if not value.figure),
            *word_runs(sentence, terms(seen.answer) | terms(query)),
        ]
        ours = [*wrong, *_own_words(claim, [sentence], seen), *(p for p in _stressed(seen) if p.within(claim.text))]
        for said, value in product(ours, theirs):
            rest = terms(claim.text) - terms(said.text)
            reworded = doubted and len(rest) > 1 and coverage(rest, f"{sentence} {query}") >= RESTATES
            if not said.figure and (reworded or _swapped(claim, said, KeyFact(sentence, value), seen)):
                yield scored(claim, said, KeyFact(sentence, value), seen)


def _with_same_head(claim: Claim, value: Phrase) -> list[Phrase]:
    """The claim's terms that end as a value does, and are no longer than it."""
    length, head = len(value.text.split()), words(value.text)[-1:]
    longer = (with_head(run, claim.text) for run in word_runs(claim.text, terms(value.text)))
    return [phrase_of(" ".join(term.text.split()[-length:])) for term in longer if words(term.text)[-1:] == head]


def rivals_of(claim: Claim, value: Phrase, seen: Inspection) -> list[Phrase]:
    """The phrases of a claim in whose place a value could stand."""
    found = [_as_lent(phrase, seen) for phrase in key_phrases(claim.text)]
    if not value.figure:
        loose = _with_same_head(claim, value) + [phrase for phrase in _stressed(seen) if phrase.within(claim.text)]
        if value.kind == "words" or (seen.leads_with(claim) and all(other.figure for other in found)):
            loose += _own_words(
                claim, [seen.case.feedback or "", *_sources(value, terms(claim.text), seen.usable)], seen
            )
        found += [phrase for phrase in loose if not any(phrase.within(other.text) for other in found)]
    return [phrase for phrase in found if not value.within(phrase.text) and not phrase.within(value.text)]


def _as_lent(name: Phrase, seen: Inspection) -> Phrase:
    """A long name less the first words that an answer put before it, if that is how a passage has it."""
    split = name.text.split() if name.kind == "name" else []
    endings = (Phrase(" ".join(split[start:]), "name") for start in range(len(split) - 2))
    return next((end for end in endings if any(end.within(passage.text) for passage in seen.context)), name)


def _own_words(claim: Claim, others: Sequence[str], seen: Inspection) -> list[Phrase]:
    """The claim's runs of words that these other texts lack, each cut to its longest part that stands elsewhere too.

    What a claim shares word for word with replays, a passage or an earlier turn is its substance. The rest is wording.
    """
    case = seen.case
    elsewhere = [[*(passage.text for passage in seen.context), *(turn.content for turn in case.history)], seen.replays]
    found = []
    for run in word_runs(claim.text, terms(" ".join([case.query, *others]))):
        options = parts(with_head(run, claim.text))
        options = [part for part in options if terms(part.text) & terms(run.text)]
        for texts in elsewhere:
            counts = {part: sum(map(part.within, texts)) for part in options}
            most = max(counts.values()) if texts is seen.replays else 1
            if shared := [part for part in options if counts[part] >= max(most, 1)]:
                found.append(max(shared, key=lambda part: len(part.text)))
        found += [run] * run.distinctive
    return list(dict.fromkeys(found))


def _recurrence(said: Phrase, right: Phrase, replays: Sequence[str]) -> float:
    """How well a phrase tells the replays that lack the right value from those that have it, from 0 to 1."""
    sound, faulty = ([said.within(text) for text in replays if right.within(text) == has] for has in (True, False))
    return (fmean(faulty) if faulty else 1) * (1 - fmean(sound) if sound else 1)


def _stressed(seen: Inspection) -> list[Phrase]:
    """The values that the answer sets in bold, as chat models do with the one that was asked for."""
    return [phrase_of(bold) for bold in _BOLD.findall(seen.answer) if len(terms(bold)) <= LONGEST_PHRASE]


def scored(claim: Claim, said: Phrase, fact: KeyFact, seen: Inspection) -> Conflict:
    """How likely it is that the two values fill one place. The passages help, since both texts reword them."""
    assert fact.value
    if not (alike := likeness(said, fact.value)):
        return Conflict(claim, said, fact, 0.0)
    said, value = narrowed(said, fact.value), narrowed(fact.value, said)
    about = terms(claim.text) - terms(said.text)
    stated = [fact.text, *_sources(value, terms(fact.text) | about, seen.usable)]
    beside = _beside(claim, said, KeyFact(fact.text, value), seen)
    others = [v for v in key_phrases(claim.text) if not said.within(v.text) and not v.within(seen.case.query)]
    hints = [
        seen.leads_with(claim),
        seen.leads_with(claim) and alike == 1,
        _swapped(claim, said, KeyFact(fact.text, value), seen),
        bool(others) and all(other.within(" ".join(stated)) for other in others),
        any(said.within(bold.text) for bold in _stressed(seen)),
        flagged(claim) or claim.stale,
        claim.reference == "contradicted",
        not any(said.within(passage.text) for passage in seen.usable),
    ]
    score = alike * (coverage(about, " ".join(stated)) + HINT * (min(beside, 3) + sum(hints)))
    score *= _RARE + (1 - _RARE) * _recurrence(said, value, seen.replays) if not said.figure else 1
    # A passage that has both values gives each for its own thing, or lists them side by side.
    having = [passage for passage in seen.usable if said.within(passage.text)]
    if any(value.within(passage.text) for passage in having) or (len(having) > _TOPIC and not said.figure):
        score /= 2
    return Conflict(claim, said, KeyFact(fact.text, value), score)


def _beside(claim: Claim, said: Phrase, fact: KeyFact, seen: Inspection) -> int:
    """How many words stand near both values, in the two sentences or in the passages behind them."""
    ours, theirs = (
        terms(" ".join(word for before, after in places for word in (*before, *after)))
        for places in _places(claim, said, fact, seen, _WINDOW)
    )
    return len(ours & theirs)


def _swapped(claim: Claim, said: Phrase, fact: KeyFact, seen: Inspection) -> bool:
    """Whether the very same words stand right before and after the two, as in two revisions of a sentence."""
    ours, theirs = _places(claim, said, fact, seen, 2)
    return any(place in theirs and len(place[0] + place[1]) > 2 for place in ours)


def _places(claim: Claim, said: Phrase, fact: KeyFact, seen: Inspection, width: int) -> tuple[_Places, _Places]:
    assert fact.value
    claimed = [claim.text, *_sources(said, terms(claim.text), seen.context)]
    stated = [fact.text, *_sources(fact.value, terms(fact.text), seen.usable)]

    def around(value: Phrase, texts: Sequence[str]) -> _Places:
        return [(words(text[:a])[-width:], words(text[b:])[:width]) for text in texts for a, b in value.spans(text)]

    return around(said, claimed), around(fact.value, stated)


@lru_cache(maxsize=4096)
def _sources(value: Phrase, subject: frozenset[str], passages: tuple[Passage, ...]) -> list[str]:
    """The sentence that is nearest to a subject, of those in the passages that give a value."""
    found = [text_of(piece, passage) for passage in passages for piece in standing(value, passage, subject)[:1]]
    return sorted(found, key=lambda text: -coverage(subject, text))[:1]
