"""Finds where an answer gives one value and a fact gives another for the same thing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness.diagnosis.inspection import Inspection, flagged
from harness.diagnosis.locating import RESTATES, standing
from harness.diagnosis.verdicts import each, those
from harness.faithfulness.claims.words import words
from harness.records.ledger import Claim
from harness.records.passage import Passage
from harness.variants.overlap import coverage, terms
from harness.variants.phrases import Phrase, Statement, key_phrases, likeness, narrowed, with_head, word_runs
from harness.variants.pieces import text_of

MOST_TESTED = 4
WORTH_TESTING = 0.45
"""The least score of a pair that the judge is asked about."""
PLAIN = 1.5
"""The score from which a pair's words show a conflict, whatever the judge makes of it."""
_WINDOW = 5
"""How many words on either side of a value say what it is the value of."""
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
        if claim.reference != "supported"
        for sentence in sentences
        for pair in _pairs(claim, sentence, seen)
        if pair.score >= WORTH_TESTING
    ]

    def holds(pair: Conflict) -> bool:
        assert pair.fact.value
        holders = [passage for passage in seen.usable if pair.fact.value.within(passage.text)]
        # One passage with both values lists them side by side, unless the judge finds the claim wrong even so.
        listed = any(pair.said.within(passage.text) for passage in holders) and not flagged(pair.claim)
        if listed and (pair.claim.reference != "contradicted" or pair.score < PLAIN):
            return False
        if pair.score >= PLAIN and pair.said.kind != "words":
            return True
        evidence = [trusted, *holders[:1]]
        repaired, unchanged = each(
            lambda text: seen.verdicts.supports(text, evidence), [pair.repaired, pair.claim.text]
        )
        return repaired and not unchanged

    best = _best_first(pairs)[:MOST_TESTED]
    # If a person has said that the claim is wrong, the only question is where.
    return next(iter(those(holds, best) or (best if known_wrong else [])), None)


def with_value(
    claims: Sequence[Claim], right: Sequence[Phrase], note: str, seen: Inspection, wrong: Sequence[Phrase] = ()
) -> Conflict | None:
    """The value in the answer that a person's correction most likely replaces: one of `wrong`, if the note says."""
    pairs = [
        _scored(claim, said, Statement(note, value), seen)
        for claim in claims
        for value in right
        for said in _rivals(claim, value)
        if (any(named.within(said.text) for named in wrong) if wrong else not said.within(f"{seen.case.query}\n{note}"))
    ]
    asked = terms(seen.case.query)
    # A note seldom says what it is about, since it is about the answer to the question.
    pairs = [pair._replace(score=pair.score + _HINT * coverage(asked, pair.claim.text)) for pair in pairs if pair.score]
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


def _rivals(claim: Claim, value: Phrase) -> list[Phrase]:
    """The phrases of a claim in whose place a value could stand."""
    found = list(key_phrases(claim.text))
    if not value.figure:
        longer = (with_head(run, claim.text) for run in word_runs(claim.text, terms(value.text)))
        found += [phrase for phrase in longer if words(phrase.text)[-1:] == words(value.text)[-1:]]
    return [phrase for phrase in found if not value.within(phrase.text) and not phrase.within(value.text)]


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
        claim.sentence == seen.claims[0].sentence,  # An answer leads with what was asked.
        flagged(claim) or claim.stale,
        claim.reference == "contradicted",
    ]
    score = alike * (coverage(about, " ".join(stated)) + _HINT * (min(beside, 3) + sum(hints)))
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
