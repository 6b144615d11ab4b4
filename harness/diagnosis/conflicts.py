"""Decides where an answer gives one value, and a person's text gives another for the same thing."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from harness.diagnosis.inspection import Inspection, flagged
from harness.diagnosis.rivals.mentions import places
from harness.diagnosis.rivals.texts import Mention
from harness.diagnosis.rivals.weighing import Pairing, likelihood, weigh
from harness.diagnosis.verdicts import each, those
from harness.records.ledger import Claim
from harness.records.passage import Passage
from harness.variants.overlap import coverage, terms
from harness.variants.phrases import KeyFact, Phrase, narrowed

POSSIBLE = 0.1
"""The least probability of a conflict that is worth a mention."""
WORTH_TESTING = 0.003
"""The least probability of one that the judge is asked about, or that is followed in a claim known to be wrong."""
MOST_TESTED = 2
SURE_ODDS = 3
"""Below these odds a conflict is still followed, and its diagnosis is not given high confidence."""
FLAGGED, CONTRADICTED, SUPPORTED = 4, 3, 1 / 3
"""What the odds of a conflict are multiplied by if the judge flags the claim, and by its verdict on the reference."""
RUNNER_UP = 0.2
"""Another right value is kept beside the likeliest if it has this share of its probability. Reruns then choose."""
MOST_VALUES = 3


class Conflict(NamedTuple):
    """A claim, its wrong value, and the facts with the right one, the likeliest first."""

    claim: Claim
    said: Phrase
    facts: tuple[KeyFact, ...]
    probability: float
    """That the value is wrong."""
    sure: bool
    """Whether there is little doubt of a conflict, and these two values are likelier than all others together."""

    def repaired(self, fact: KeyFact) -> str:
        """The claim with a fact's value in it."""
        return self.said.replaced(self.claim.text, fact.value.text) if fact.value else self.claim.text


def with_sentences(
    sentences: Sequence[str], seen: Inspection, among: Sequence[Claim] | None = None, known_wrong: bool = False
) -> Conflict | None:
    """The likeliest conflict with trusted texts, such as a reference, in any claim or in one `among` some."""
    found = sorted(possible(weigh(seen, sentences), seen, among, least=WORTH_TESTING), key=_odds, reverse=True)
    if not known_wrong:
        found = [
            one._replace(sure=one.sure and _odds(one) >= SURE_ODDS) for one in found if not _agreed(one, sentences)
        ]
    if found and (known_wrong or _odds(found[0]) > 1):
        return found[0]
    trusted = [Passage(id="reference", text="\n".join(sentences))]

    def is_repaired(conflict: Conflict) -> bool:
        """Words cannot tell a rival from a synonym. The judge can: only the claim with the right value holds."""
        texts = [conflict.repaired(conflict.facts[0]), conflict.claim.text]
        return each(lambda text: seen.verdicts.supports(text, trusted), texts) == [True, False]

    return next(iter(those(is_repaired, list(filter(_is_worth_testing, found))[:MOST_TESTED])), None)


def possible(
    readings: Sequence[Pairing], seen: Inspection, among: Sequence[Claim] | None = None, least: float = POSSIBLE
) -> list[Conflict]:
    """Each wrong value that is possible, with the probability of all the readings that have it, the likeliest first."""
    groups, found = _by_wrong_value(readings), []
    total = sum(map(likelihood, groups.values()))
    for said, own in groups.items():
        if likelihood(own) >= least and (claim := claim_with(said, seen, among)):
            rights = right_values(own)
            best = rights[0].phrase
            facts = tuple(KeyFact(right.sentence, narrowed(right.phrase, said.phrase)) for right in rights)
            sure = likelihood(one for one in own if one.right and one.right.phrase.overlaps(best)) > total / 2
            found.append(Conflict(claim, narrowed(said.phrase, best), facts, likelihood(own), sure))
    return sorted(found, key=lambda conflict: -conflict.probability)


def left_out(sentences: Sequence[str], seen: Inspection) -> list[KeyFact]:
    """If the answer lacks a value of the sentences and has no wrong one, which is it likely to be?"""
    rights = right_values([reading for reading in weigh(seen, sentences) if not reading.said])
    return [KeyFact(right.sentence, right.phrase) for right in rights]


def right_values(readings: Sequence[Pairing]) -> list[Mention]:
    """The likeliest right value of some readings, and those that are nearly as likely."""
    odds: dict[Phrase, float] = {}
    first: dict[Phrase, Mention] = {}
    for _, right, probability in readings:
        if right:
            odds[right.phrase] = odds.get(right.phrase, 0) + probability
            first.setdefault(right.phrase, right)
    best = sorted(odds, key=lambda phrase: -odds[phrase])[:MOST_VALUES]
    return [first[phrase] for phrase in best if odds[phrase] >= RUNNER_UP * odds[best[0]]]


def _by_wrong_value(readings: Sequence[Pairing]) -> dict[Mention, list[Pairing]]:
    """The readings that have both values. Phrases of which one holds the other count as the likelier one."""
    groups: dict[Mention, list[Pairing]] = defaultdict(list)
    for reading in readings:
        if (said := reading.said) and reading.right:
            groups[next((head for head in groups if head.phrase.overlaps(said.phrase)), said)].append(reading)
    return groups


def claim_with(said: Mention, seen: Inspection, among: Sequence[Claim] | None = None) -> Claim | None:
    """The claim in which a phrase stands. A sentence that the judge took for advice can have a wrong value too."""
    having = [claim for claim in (seen.claims if among is None else among) if said.phrase.within(claim.text)]
    unjudged = Claim(text=said.sentence, verdict="ambiguous") if among is None else None
    return max(having, key=lambda claim: coverage(terms(said.sentence), claim.text), default=unjudged)


def _agreed(conflict: Conflict, sentences: Sequence[str]) -> bool:
    """Whether the sentences say what the claim does: in other words, or with its value beside the other one."""
    claim, said = conflict.claim, conflict.said
    if flagged(claim) or claim.reference == "contradicted":
        return False
    reworded = said.kind == "words" and claim.reference == "supported" and not claim.stale
    return reworded or any(map(said.within, sentences))


def _odds(conflict: Conflict) -> float:
    """The odds by the words, weighed with what the judge says."""
    claim, odds = conflict.claim, conflict.probability / max(1 - conflict.probability, 1e-6)
    odds *= FLAGGED if flagged(claim) or claim.stale else 1
    return odds * {"contradicted": CONTRADICTED, "supported": SUPPORTED}.get(claim.reference or "", 1)


def _is_worth_testing(conflict: Conflict) -> bool:
    """Whether the reference contradicts the claim, or may do so and has the same two words next to its value."""
    if conflict.claim.reference in ("supported", "contradicted"):
        return conflict.claim.reference == "contradicted"
    fact = conflict.facts[0]
    ours, theirs = places(conflict.said, [conflict.claim.text]), places(fact.value or conflict.said, [fact.text])
    return any(one.same_before(other) + one.same_after(other) >= 2 for one in ours for other in theirs)
