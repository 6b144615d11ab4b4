"""Finds where an answer gives one value and a fact gives another for the same thing."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from harness.diagnosis.inspection import Inspection, flagged
from harness.diagnosis.locating import RESTATES, standing
from harness.diagnosis.verdicts import each, those
from harness.faithfulness.claims.words import words
from harness.records.ledger import Claim
from harness.records.passage import Passage
from harness.variants.overlap import coverage, terms
from harness.variants.phrases import (
    LONGEST_PHRASE,
    Phrase,
    Statement,
    key_phrases,
    likeness,
    narrowed,
    phrase_of,
    with_head,
    word_runs,
)
from harness.variants.pieces import text_of

MOST_TESTED = 4
WORTH_TESTING = 0.45
"""The least score of a pair that the judge is asked about."""
PLAIN = 1.5
"""The score from which a pair's words show a conflict, whatever the judge makes of it."""
_BOLD = re.compile(r"\*\*(\w[^*\n]*?|[$€£`][^*\n]+?)(?<![:\s])\*\*(?!:)")
_WINDOW = 5
"""How many words on either side of a value say what it is the value of."""
_LATER = 0.7
"""A note gives its correction first, so each later value in it counts this much less."""
_HINT = 0.3
"""What each sign adds to a pair's score, beside the share of words that the claim and the fact have in common."""


class Conflict(NamedTuple):
    """A claim, its wrong value, and the fact with the right one."""

    claim: Claim
    said: Phrase
    fact: Statement
    score: float

    @property
    def repaired(self) -> str:
        """The claim with the right value in it."""
        assert self.fact.value
        return self.said.replaced(self.claim.text, self.fact.value.text)


def with_sentences(
    claims: Sequence[Claim], sentences: Sequence[str], seen: Inspection, known_wrong: bool = False
) -> Conflict | None:
    """The clearest conflict with trusted sentences, such as a reference's.

    The test is a repair: put the sentence's value into the claim, and see whether the sentences then support it.
    """
    trusted = Passage(id="reference", text="\n".join(sentences))
    pairs = [
        pair
        for claim in claims
        for sentence in sentences
        for pair in _pairs(claim, sentence, seen)
        if pair.score >= WORTH_TESTING and (claim.reference == "contradicted" or not pair.said.within(trusted.text))
    ]

    def holds(pair: Conflict) -> bool:
        assert pair.fact.value
        holders = [passage for passage in seen.usable if pair.fact.value.within(passage.text)]
        exact = pair.said.kind != "words"
        if pair.score >= PLAIN and exact:
            return True
        if not flagged(pair.claim) and any(pair.said.within(passage.text) for passage in holders):
            return False
        evidence = [trusted, *holders[:1]]
        texts = [pair.repaired, pair.claim.text]
        repaired, unchanged = each(lambda text: seen.verdicts.supports(text, evidence), texts)
        # Other words may say the same. A figure or a name that the evidence lacks does not, whatever the judge says.
        return repaired and (not unchanged or (exact and not any(pair.said.within(p.text) for p in evidence)))

    best = _best_first(pairs)[:MOST_TESTED]
    # If a person has said that the claim is wrong, the only question is where.
    return next(iter(those(holds, best) or (best if known_wrong else [])), None)


def with_value(
    claims: Sequence[Claim], right: Sequence[Phrase], note: str, seen: Inspection, wrong: Sequence[Phrase] = ()
) -> Conflict | None:
    """The value in the answer that a person's correction most likely replaces: one of `wrong`, if the note says."""
    asked = terms(seen.case.query)
    pairs = []
    for claim, (place, value) in product(claims, enumerate(right)):
        for said in _rivals(claim, value, seen):
            named = any(v.within(said.text) for v in wrong) if wrong else not said.within(f"{seen.case.query}\n{note}")
            if named and (pair := _scored(claim, said, Statement(note, value), seen)).score:
                # A note seldom says what it is about, since it is about the answer to the question.
                score = pair.score + _HINT * coverage(asked, claim.text)
                pairs.append(pair._replace(score=score * _LATER**place))
    return next(iter(_best_first(pairs)), None)


def _best_first(pairs: Sequence[Conflict]) -> list[Conflict]:
    best: dict[tuple[Phrase, Phrase | None], Conflict] = {}
    for pair in sorted(pairs, key=lambda pair: -pair.score):
        best.setdefault((pair.said, pair.fact.value), pair)
    return list(best.values())


def _pairs(claim: Claim, sentence: str, seen: Inspection) -> Iterator[Conflict]:
    query = seen.case.query
    wrong = [p for p in key_phrases(claim.text) if not p.within(sentence) and p.within(seen.answer)]
    right = [p for p in key_phrases(sentence) if not p.within(seen.answer) and not p.within(query)]
    for said in wrong:
        for value in right:
            yield _scored(claim, said, Statement(sentence, value), seen)
    # Where no figure or name differs, plain words may: "gas fee" for "miner fee".
    for said in word_runs(claim.text, terms(sentence) | terms(query)):
        rest = terms(claim.text) - terms(said.text)
        for value in word_runs(sentence, terms(seen.answer) | terms(query)):
            if said.span in [phrase.span for phrase in wrong] and value.span in [phrase.span for phrase in right]:
                continue
            longer = with_head(said, claim.text), with_head(value, sentence)
            if terms(longer[0].text) & terms(longer[1].text):
                yield _scored(claim, longer[0], Statement(sentence, longer[1]), seen)
            elif len(rest) > 2 and coverage(rest, f"{sentence} {query}") >= RESTATES:
                yield _scored(claim, said, Statement(sentence, value), seen)


def _rivals(claim: Claim, value: Phrase, seen: Inspection) -> list[Phrase]:
    """The phrases of a claim in whose place a value could stand."""
    found = list(key_phrases(claim.text))
    if not value.figure:
        alike = (with_head(run, claim.text) for run in word_runs(claim.text, terms(value.text)))
        loose = [phrase for phrase in alike if words(phrase.text)[-1:] == words(value.text)[-1:]]
        loose += [phrase for phrase in _stressed(seen) if phrase.within(claim.text)]
        if value.kind == "words":
            stated = " ".join([seen.case.query, *_sources(value, terms(claim.text), seen.usable)])
            loose += [run for run in word_runs(claim.text, terms(stated)) if run.distinctive]
        found += [phrase for phrase in loose if not any(phrase.within(other.text) for other in found)]
    return [phrase for phrase in found if not value.within(phrase.text) and not phrase.within(value.text)]


def _stressed(seen: Inspection) -> list[Phrase]:
    """The values that the answer sets in bold, as chat models do with the one that was asked for."""
    return [phrase_of(bold) for bold in _BOLD.findall(seen.answer) if len(terms(bold)) <= LONGEST_PHRASE]


def _scored(claim: Claim, said: Phrase, fact: Statement, seen: Inspection) -> Conflict:
    """How likely it is that the two values fill one place. The passages help, since both texts reword them."""
    assert fact.value
    if not (alike := likeness(said, fact.value)):
        return Conflict(claim, said, fact, 0.0)
    said, value = narrowed(said, fact.value), narrowed(fact.value, said)
    about = terms(claim.text) - terms(said.text)
    claimed = [claim.text, *_sources(said, about, seen.context)]
    stated = [fact.text, *_sources(value, terms(fact.text) | about, seen.usable)]
    beside = len(_around(said, claimed) & _around(value, stated))
    hints = [
        seen.lead is not None and claim.sentence == seen.lead.sentence,
        any(said.within(bold.text) for bold in _stressed(seen)),
        flagged(claim) or claim.stale,
        claim.reference == "contradicted",
        not any(said.within(passage.text) for passage in seen.usable),
    ]
    score = alike * (coverage(about, " ".join(stated)) + _HINT * (min(beside, 3) + sum(hints)))
    # A passage that has both values gives each for its own thing, or lists them side by side.
    if any(said.within(passage.text) and value.within(passage.text) for passage in seen.usable):
        score /= 2
    return Conflict(claim, said, Statement(fact.text, value), score)


def _sources(value: Phrase, subject: frozenset[str], passages: Sequence[Passage]) -> list[str]:
    """The sentence that is nearest to a subject, of those in the passages that give a value."""
    found = [text_of(piece, passage) for passage in passages for piece in standing(value, passage, subject)[:1]]
    return sorted(found, key=lambda text: -coverage(subject, text))[:1]


def _around(value: Phrase, texts: Sequence[str]) -> frozenset[str]:
    near = [
        word
        for text in texts
        for start, end in value.spans(text)
        for word in [*words(text[:start])[-_WINDOW:], *words(text[end:])[:_WINDOW]]
    ]
    return terms(" ".join(near))
