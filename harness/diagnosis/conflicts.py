"""Finds where an answer gives one value and a fact gives another for the same thing."""

from collections.abc import Sequence
from itertools import product

from harness.diagnosis.inspection import Inspection, flagged
from harness.diagnosis.notes import Note
from harness.diagnosis.rivals import HINT, Conflict, pairs_in, rivals_of, scored
from harness.diagnosis.verdicts import each, those
from harness.faithfulness.claims.words import words
from harness.records.ledger import Claim
from harness.records.passage import Passage
from harness.variants.overlap import coverage, terms
from harness.variants.phrases import (
    KeyFact,
    Phrase,
    likeness,
)

MOST_TESTED = 4
WORTH_TESTING = 0.45
"""The least score of a pair that the judge is asked about."""
PLAIN = 1.45
"""The score from which a pair's words show a conflict, whatever the judge makes of it."""
DISPLACES = 1.0
"""The least score of a value that stands in the place of one that a note calls missing."""
_LOOSE = 0.5
"""What a pair of plain words counts beside one of figures or names."""
_LATER = 0.7
"""A note gives its correction first, so each later value in it counts this much less."""


def with_sentences(
    claims: Sequence[Claim], sentences: Sequence[str], seen: Inspection, known_wrong: bool = False
) -> Conflict | None:
    """The clearest conflict with trusted sentences, such as a reference's.

    The test is a repair: put the sentence's value into the claim, and see whether the sentences then support it.
    """
    trusted = Passage(id="reference", text="\n".join(sentences))

    def holds(pair: Conflict) -> bool:
        holders = [passage for passage in seen.usable if pair.right.within(passage.text)]
        exact = pair.said.kind != "words"
        doubts = flagged(pair.claim) + 2 * (pair.claim.reference == "contradicted") + pair.claim.stale
        if exact and pair.score + HINT * doubts * seen.leads_with(pair.claim) >= PLAIN:
            return True
        if not flagged(pair.claim) and any(pair.said.within(passage.text) for passage in holders):
            return False
        evidence = [trusted, *holders[:1]]
        texts = [pair.repaired, pair.claim.text]
        repaired, unchanged = each(lambda text: seen.verdicts.supports(text, evidence), texts)
        # Other words may say the same. A figure or a name that the evidence lacks does not, whatever the judge says.
        return repaired and (not unchanged or (exact and not any(pair.said.within(p.text) for p in evidence)))

    found = candidates(claims, sentences, seen)
    if seen.refusal:  # An answer that says it lacks the fact takes its values for other things from the passages.
        found = [pair for pair in found if not any(pair.said.within(passage.text) for passage in seen.usable)]
    best = found[:MOST_TESTED]
    # If a person has said that the claim is wrong, the only question is where.
    plausible = [pair for pair in best if known_wrong and likeness(pair.said, pair.right) > 0.5]
    return next(iter(those(holds, best) or plausible), None)


def candidates(claims: Sequence[Claim], sentences: Sequence[str], seen: Inspection) -> list[Conflict]:
    """The pairs of values that may fill one place, the likeliest first."""
    trusted = " ".join(sentences)

    def agreed(pair: Conflict) -> bool:
        """Whether the sentences have the claim's value too, so that they may be about different things."""
        said = pair.said
        doubted = said.figure and flagged(pair.claim) and pair.claim.reference != "supported"
        if doubted or pair.claim.reference == "contradicted":
            return False
        # A sentence's first word has a capital anyway, so it need be no part of the name that it stands before.
        name = said.text.partition(" ")[2] if said.kind == "name" and pair.claim.text.startswith(said.text) else ""
        return said.within(trusted) or (not said.figure and terms(name or said.text) <= terms(trusted))

    pairs = (pair for claim, text in product(claims, sentences) for pair in pairs_in(claim, text, seen))
    return _best_first([p for p in pairs if p.score >= WORTH_TESTING and not agreed(p)])


def with_note(claims: Sequence[Claim], note: Note, seen: Inspection) -> Conflict | None:
    """The value in the answer that a person's correction most likely replaces, with the claim put right as its fact."""
    case, pairs = seen.case, []
    for claim, (place, value) in product(claims, enumerate(note.right)):
        for said in rivals_of(claim, value, seen):
            if any(wrong.within(said.text) for wrong in note.wrong) if note.wrong else not said.within(case.query):
                pair = scored(claim, said, KeyFact(case.feedback or "", value), seen)
                # A note seldom says what it is about, since it is about the answer to the question.
                asked = coverage(terms(case.query), claim.text) + seen.leads_with(claim)
                asked += _same_lead_in(said, claim.text, value, case.feedback or "")
                score = (pair.score + HINT * asked) * _LATER**place if pair.score else 0.0
                # What a note repeats of the answer, and does not call wrong, mostly says what it is about.
                repeated = not note.wrong and said.within(case.feedback or "")
                pairs.append(pair._replace(score=score / 2 if repeated else score))
    best = max(pairs, key=lambda pair: pair.score, default=None)
    # "It should mention 30 days" need not mean that any other period in the answer is wrong.
    if best is None or best.score <= (0 if note.wrong else DISPLACES if note.omission else WORTH_TESTING):
        return None
    return best._replace(fact=KeyFact(best.repaired, best.right))


def _same_lead_in(said: Phrase, claim: str, value: Phrase, note: str) -> bool:
    """Whether the same two words come right before both, as "to the" may."""
    ours, theirs = ([words(text[:a])[-2:] for a, _ in p.spans(text)] for p, text in ((said, claim), (value, note)))
    return any(len(before) == 2 and before in theirs for before in ours)


def _best_first(pairs: Sequence[Conflict]) -> list[Conflict]:
    best: dict[tuple[Phrase, Phrase | None], Conflict] = {}
    for pair in sorted(pairs, key=lambda pair: -pair.score * (_LOOSE if pair.said.kind == "words" else 1)):
        best.setdefault((pair.said, pair.fact.value), pair)
    return list(best.values())
