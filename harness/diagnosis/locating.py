"""Looks for the right fact and for the wrong value: exact values first, then the judge."""

import re
from collections.abc import Sequence

from harness.diagnosis.complaint import Location, Place
from harness.diagnosis.inspection import Inspection
from harness.diagnosis.verdicts import Verdicts, each, those
from harness.records.ledger import Claim, Evidence
from harness.records.passage import Passage
from harness.variants.overlap import coverage, terms, titled
from harness.variants.phrases import KeyFact, Phrase, key_phrases, word_runs
from harness.variants.pieces import closest_sentence, sentence_at, text_of

SAME_SUBJECT = 0.5
"""A passage that has a value, and this share of the words around it, is about the same thing."""
RESTATES = 0.7
"""A text with this share of a statement's words, and all of its figures, says the same."""
REPEATS = 0.8
"""A passage with this share of a claim's subject, and its value, makes the claim itself."""
NEAR = 0.3
"""A passage that shares less of a statement than this is not worth a second look."""
RARE_DIGITS = 3
"""A figure with this many significant digits seldom stands in a passage by chance."""
MOST_ASKED = 3
_LEAST_READ = 200


def standing(phrase: Phrase, passage: Passage, subject: frozenset[str]) -> list[Evidence]:
    """The sentences of a passage that give a phrase, those nearest to the subject first."""
    found = dict.fromkeys(sentence_at(passage, span) for span in phrase.spans(passage.text))
    return sorted(found, key=lambda piece: -coverage(subject, text_of(piece, passage)))


def holding(fact: KeyFact, subject: frozenset[str], passages: Sequence[Passage], verdicts: Verdicts) -> Location:
    """The passages that state a fact, with their sentences. `subject` has other words for what it is about."""
    value = fact.value
    found = _by_value(fact.text, value, subject, passages, verdicts) if value else []
    # A figure or a name that is not there in any spelling is not there. Words may have been put another way.
    if not found and (value is None or value.kind == "words"):
        found = _by_meaning(fact.text, passages, verdicts)
    names = {piece.passage for piece in found}
    return Location("nowhere", tuple(passage for passage in passages if passage.id in names), tuple(found))


def locate(fact: KeyFact, subject: frozenset[str], seen: Inspection) -> Location:
    """Where a fact is: packed, else retrieved, else among the case's gold passages."""
    gold = [passage for passage in seen.gold if not packed_form(passage, seen.usable)]
    places: dict[Place, Sequence[Passage]] = {"context": seen.usable, "retrieved": seen.retrieved, "elsewhere": gold}
    looked = each(lambda passages: holding(fact, subject, passages, seen.verdicts), places.values())
    found = [
        Location(place, it.passages, it.sentences) for place, it in zip(places, looked, strict=True) if it.passages
    ]
    if not found:
        return _vouched_for(fact, gold, seen) if seen.gold else _value_alone(fact, subject, seen)

    def nearness(location: Location) -> int:
        texts = {passage.id: passage for passage in location.passages}
        about = subject | terms(fact.text)
        return max(len(about & terms(text_of(piece, texts[piece.passage]))) for piece in location.sentences)

    # A packed passage may have the same value for something else, so one that is far nearer to the subject wins.
    return next(location for location in found if 2 * nearness(location) > max(map(nearness, found)) - 1)


def packed_form(gold: Passage, passages: Sequence[Passage]) -> Passage | None:
    """The passage that has all of a gold passage's text."""
    text = " ".join(gold.text.split())
    return next((passage for passage in passages if text in " ".join(passage.text.split())), None)


def lenders(claim: Claim, said: Phrase | None, known: frozenset[str], seen: Inspection) -> list[Evidence]:
    """The packed sentences from which a claim could have come. `known` terms are explained without them."""
    subject = terms(claim.text) | terms(seen.case.query)
    if said:
        return [piece for passage in seen.context for piece in standing(said, passage, subject)]
    named = [piece for piece in claim.evidence if "supported" in (claim.verdict, claim.judge_verdict)]
    novel = terms(claim.text) - known
    alike = [p for p in seen.context if p.id not in {e.passage for e in named} and coverage(novel, p.text) >= 0.5]
    return named + [closest_sentence(claim.text, passage) for passage in alike]


def repeating(
    claim: Claim, said: Phrase | None, fact: KeyFact | None, packed: bool, names: Sequence[str], seen: Inspection
) -> frozenset[str]:
    """Which of these passages make the claim itself, and do not merely have its value for something else.

    If the right fact is packed too, the other passage is seldom on the same subject, so the words and the judge
    must agree that it is. If not, either is enough.
    """
    value = terms(said.text) if said else frozenset()
    claimed = terms(claim.text) - value
    # A fact that is only this claim with another value says nothing more of the subject.
    from_claim = bool(said and fact and fact.value and fact.text == said.replaced(claim.text, fact.value.text))
    about = terms(seen.case.query) | (terms(fact.text) if fact and not from_claim else frozenset())
    subject = claimed & about or claimed

    def repeats(name: str) -> bool:
        passage = seen.passage(name)
        by_words = coverage(subject, titled(passage)) >= REPEATS
        if by_words != packed:
            return by_words
        if (
            not packed
            and _is_drawn_on(name, claim, seen)
            and (from_claim or coverage(subject, titled(passage)) >= NEAR)
        ):
            return True
        if packed and said and fact and fact.value:
            return _fits(said, fact, passage, subject, seen)
        statements = [claim.text]
        if said and fact and fact.value:
            statements.append(fact.value.replaced(fact.text, said.text))
        return any(each(lambda text: seen.verdicts.supports(text, [passage]), statements))

    return frozenset(those(repeats, names))


def _fits(said: Phrase, fact: KeyFact, passage: Passage, subject: frozenset[str], seen: Inspection) -> bool:
    """Whether the passage's sentence, with the right value put in, follows from the right fact.

    A judge takes a sentence about a drill's battery to support a claim about the drill, but not the other way round.
    """
    assert fact.value
    sentence = text_of(standing(said, passage, subject)[0], passage)
    # Detail after the subject and the value, such as "from delivery", makes it no other subject.
    named = [run.span[1] for run in word_runs(sentence, frozenset()) if terms(run.text) & subject]
    end = max([*named, *(span[1] for span in said.spans(sentence))], default=len(sentence))
    repaired = said.replaced(f"{sentence[:end]}.", fact.value.text)
    holders = [other for other in seen.usable if fact.value.within(other.text)]
    return seen.verdicts.supports(repaired, [Passage(id="reference", text=fact.text), *holders[:1]])


def _is_drawn_on(name: str, claim: Claim, seen: Inspection) -> bool:
    """Whether the rest of the answer rests on a passage too, which is then on the subject of the question."""
    ledger = seen.ledger
    others = [place for place, other in enumerate(ledger.claims) if other.sentence != claim.sentence]
    supported = (ledger.claims[place] for place in others if ledger.claims[place].verdict == "supported")
    cited = any(citation.passage == name and set(citation.claims) & set(others) for citation in ledger.citations)
    return cited or any(piece.passage == name for other in supported for piece in other.evidence)


def _by_value(
    text: str, value: Phrase, subject: frozenset[str], passages: Sequence[Passage], verdicts: Verdicts
) -> list[Evidence]:
    own = terms(text) - terms(value.text)
    asked, subject = subject, (subject | own) - terms(value.text)
    having = {passage: pieces for passage in passages if (pieces := standing(value, passage, subject))}

    def plainly(passage: Passage) -> bool:
        # A hard-wrapped text is cut at every line, so the words just beyond a short sentence count too.
        start, end = having[passage][0].span or (0, len(passage.text))
        margin = max(0, _LEAST_READ - (end - start)) // 2
        shared = len(subject & terms(passage.text[max(0, start - margin) : end + margin]))
        if value.kind == "code" or value.text.isupper() or (len(terms(value.text)) > 2 and not value.figure):
            return True
        rare = not value.figure or len(re.sub(r"\D", "", value.text).strip("0")) >= RARE_DIGITS
        if value.distinctive and (rare or coverage(asked, titled(passage)) >= NEAR):
            return bool(shared) or coverage(own, titled(passage)) >= NEAR
        return shared >= 2 or coverage(own, titled(passage)) >= SAME_SUBJECT

    found = [passage for passage in having if plainly(passage)]
    found = found or those(lambda passage: verdicts.supports(text, [passage]), list(having)[:MOST_ASKED])
    return [having[passage][0] for passage in found]


def _by_meaning(text: str, passages: Sequence[Passage], verdicts: Verdicts) -> list[Evidence]:
    """To call a packed fact absent blames retrieval for nothing, and restoring it cures anything. So look twice."""
    wanted = terms(text)
    ranked = sorted(passages, key=lambda passage: -coverage(wanted, titled(passage)))
    copies = [closest_sentence(text, passage) for passage in ranked if restates(titled(passage), text)]
    claim = verdicts.verify(text, passages)
    if claim.verdict == "supported":
        return list(dict.fromkeys([*(claim.evidence or [closest_sentence(text, ranked[0])]), *copies]))
    if copies and claim.verdict != "contradicted":
        return copies
    near = [passage for passage in ranked[:1] if coverage(wanted, titled(passage)) >= NEAR]
    again = those(lambda passage: verdicts.match(text, passage.text) == "same", near)
    return [closest_sentence(text, passage) for passage in again]


def restates(text: str, statement: str) -> bool:
    """Whether a text has most of a statement's words, and all of its figures."""
    figures = (phrase for phrase in key_phrases(statement) if phrase.figure)
    return coverage(terms(statement), text) >= RESTATES and all(figure.within(text) for figure in figures)


def _value_alone(fact: KeyFact, subject: frozenset[str], seen: Inspection) -> Location:
    """A passage may give the fact in quite other words. If it has the value, reruns must tell whether it does."""
    value = fact.value
    having = {p: pieces[0] for p in seen.usable if value and (pieces := standing(value, p, subject))}
    return Location("context", tuple(having), tuple(having.values()), doubtful=True) if having else Location()


def _vouched_for(fact: KeyFact, unpacked: Sequence[Passage], seen: Inspection) -> Location:
    """A person has said that gold holds every needed fact, which outweighs a search that finds it nowhere."""
    packed = [found for passage in seen.gold if (found := packed_form(passage, seen.usable))]
    best = max([*packed, *unpacked], key=lambda passage: coverage(terms(fact.text), titled(passage)))
    retrieved = packed_form(best, seen.retrieved)
    place: Place = "context" if best in packed else "retrieved" if retrieved else "elsewhere"
    return Location(place, (retrieved or best,), (closest_sentence(fact.text, retrieved or best),))
