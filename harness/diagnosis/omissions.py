"""Picks the fact that an answer lacks: the one that the question asks for, not just any that was left out."""

from collections.abc import Iterator, Sequence

from harness.diagnosis.complaint import Complaint, Location
from harness.diagnosis.inspection import Inspection, opens_by_declining
from harness.diagnosis.locating import MOST_ASKED, locate
from harness.diagnosis.verdicts import each, those
from harness.records.passage import Passage
from harness.variants.overlap import coverage, on_topic, terms
from harness.variants.phrases import KeyFact, Phrase, key_phrases
from harness.variants.pieces import closest_sentence, text_of

MOST_SENTENCES = 4
"""How many sentences of a reference are candidates for the one that was asked for."""
_ANSWERS = 0.25
"""What it adds to a sentence's rank that the judge finds it to answer the question."""
_EARLY = 0.15
"""What it adds to stand first. A reference mostly opens with its answer, but not a how-to."""


def ranked(sentences: Sequence[str], seen: Inspection) -> list[str]:
    """The sentences, those nearest to what was asked first."""
    asked = seen.asked
    # A term that every sentence has is their common topic, and tells none from another.
    weights = {term: 1 / count for term in asked if (count := sum(term in terms(text) for text in sentences))}

    def nearness(text: str) -> float:
        shared = sum(weight for term, weight in weights.items() if term in terms(text))
        return shared / (sum(weights.values()) or 1) + _EARLY / (1 + sentences.index(text))

    order = sorted(dict.fromkeys(sentences), key=nearness, reverse=True)
    near = order[:MOST_SENTENCES]
    answering = those(seen.verdicts.answers, near) if len(near) > 1 else []
    return (
        sorted(near, key=lambda text: nearness(text) + _ANSWERS * (text in answering), reverse=True)
        + order[len(near) :]
    )


def statements(sentence: str, seen: Inspection, lacking: bool = True) -> list[KeyFact]:
    """The ways in which an answer could give a sentence: by one of its values, or else by its gist."""
    query, known = seen.case.query, seen.answer if lacking else ""
    earlier = " ".join(turn.content for turn in seen.case.history if turn.role == "user")
    values = [p for p in key_phrases(sentence) if not any(p.within(text) for text in (query, earlier, known))]
    values = [value for value in values if value.figure or not terms(value.text) <= terms(f"{query} {known}")]
    values.sort(key=lambda value: not value.figure)
    gist = KeyFact(sentence, None, terms(sentence) - terms(query) - terms(known))
    return [*(KeyFact(sentence, value) for value in values), *([] if any(v.figure for v in values) else [gist])]


def declined(sentences: Sequence[str], likeliest: Sequence[KeyFact], seen: Inspection) -> list[KeyFact]:
    """What would put right an answer that declines: the likeliest values, then those of the ranked sentences."""
    near = [fact for text in sentences[:MOST_SENTENCES] for fact in statements(text, seen)]
    near = [fact for fact in near if fact.value or fact.text in sentences[:2]]
    further = [fact for text in sentences[MOST_SENTENCES:] for fact in statements(text, seen)]
    facts = [*likeliest, *near, *(fact for fact in further if fact.value and fact.value.figure)]
    # A replay that declines too shows what the model can say without the fact.
    refusals = [text for text in seen.replays if opens_by_declining(text)]
    by_value: dict[object, KeyFact] = {}
    for fact in facts:
        if not (fact.value and any(map(fact.value.within, refusals))):
            by_value.setdefault(fact.value or fact.text, fact)
    return list(by_value.values()) or facts


def plain_statement(value: Phrase, seen: Inspection) -> KeyFact:
    """A sentence for a value that a person gave with none. The rest of their note is not sent to the generator."""
    return KeyFact(f"The answer to “{' '.join(seen.case.query.split())}” is {value.text}.", value)


def missing(
    facts: Sequence[KeyFact], confirmed_by: str | None, seen: Inspection, subject: frozenset[str] = frozenset()
) -> list[Complaint]:
    """A complaint for the facts that are in one place, and then fallbacks for those that are in another."""
    groups = by_place(facts, seen.topic | subject, seen)
    return [
        Complaint("missing_fact", own[0].text, confirmed_by, facts=own, location=location, fallback=bool(number))
        for number, (own, location) in enumerate(groups)
    ]


def by_place(
    facts: Sequence[KeyFact], subject: frozenset[str], seen: Inspection
) -> list[tuple[tuple[KeyFact, ...], Location]]:
    """The facts that are in each place, with the passages that hold them. The first fact's place comes first."""
    groups: dict[str, list[tuple[KeyFact, Location]]] = {}
    for fact, location in zip(facts, each(lambda fact: locate(fact, subject, seen), facts), strict=True):
        if location.doubtful and fact is not facts[0]:
            location = Location()
        groups.setdefault(location.place, []).append((fact, location))
    # A model that uses its sources, and says that they lack something, is mostly right about that.
    if seen.refusal and any(claim.verdict == "supported" for claim in seen.claims) and len(groups) > 1:
        doubted = [(fact, Location()) for fact, location in groups.pop("context", ()) if location.doubtful]
        groups |= {"nowhere": doubted + groups.get("nowhere", [])} if doubted else {}
    return [(tuple(fact for fact, _ in group), _joined([found for _, found in group])) for group in groups.values()]


def answering(passages: Sequence[Passage], seen: Inspection) -> Iterator[str]:
    """With no reference, the sentences that seem to answer the query stand in for one."""
    query = seen.case.query
    near = on_topic(query, passages, MOST_ASKED)
    for passage in those(lambda passage: seen.verdicts.answers(passage.text), near):
        yield text_of(closest_sentence(query, passage), passage)


def gives_part(sentence: str, seen: Inspection) -> bool:
    """Whether the answer has the gist of a reference's sentence, or a value of it."""
    if any(fact.text == sentence and fact.match == "same" for fact in seen.ledger.facts):
        return True
    new = [value for value in key_phrases(sentence) if not value.within(seen.case.query)]
    figures = [value for value in new if value.figure]
    if figures:
        return any(value.within(seen.answer) for value in figures)
    return coverage(terms(sentence) - terms(seen.case.query), seen.answer) >= 0.5


def _joined(locations: Sequence[Location]) -> Location:
    return Location(
        locations[0].place,
        tuple(dict.fromkeys(passage for found in locations for passage in found.passages)),
        tuple(dict.fromkeys(piece for found in locations for piece in found.sentences)),
        doubtful=all(found.doubtful for found in locations),
    )
