"""Fills in what the standard variants need of a case, and has the judge check it where words alone cannot."""

import random
from collections.abc import Callable, Iterator, Sequence

from harness.diagnosis.complaint import Complaint
from harness.diagnosis.focus import Focus, leading_claim, statement_of
from harness.diagnosis.inspection import Inspection
from harness.diagnosis.locating import holding, packed_form, restates, standing
from harness.diagnosis.verdicts import each, those
from harness.records.base import Record
from harness.records.ledger import Evidence
from harness.records.passage import Passage
from harness.variants.distractor import unanswered_questions
from harness.variants.kind import PreparedCase
from harness.variants.overlap import coverage, on_topic, terms
from harness.variants.phrases import KeyFact
from harness.variants.pieces import Newcomers, closest_sentence, cut, sentences_of, text_of
from harness.variants.swaps import denied, other_values

_REMOVAL_ROUNDS = 4
_COPY = 0.85
"""A sentence with this share of what is new in a fact is a copy of it."""


class Writing(Record):
    """What a chat model wrote for the variants. It passes the same checks as the built-in edits."""

    other_value: str | None = None
    opposite: str | None = None
    distractors: tuple[str, ...] = ()


def prepared(
    seen: Inspection,
    complaints: Sequence[Complaint],
    focus: Focus | None,
    writing: Writing,
    distractors: int,
    seed: str,
) -> PreparedCase:
    """The case as the variants see it."""
    case = seen.case
    gold = _gold(seen, complaints, focus)
    wanted = max(distractors, len(case.distractors))
    steps: list[Callable[[], dict[str, object]]] = [
        lambda: _removal(seen, focus),
        lambda: _conflict(seen, focus, complaints, writing, random.Random(seed)),
        lambda: {"distractors": _distractors(seen, focus, complaints, writing, wanted)},
    ]
    found = {name: value for part in each(lambda step: step(), steps) for name, value in part.items()}
    return PreparedCase.model_construct(**{**dict(case), "context": seen.context, "gold": gold, **found})


def _gold(seen: Inspection, complaints: Sequence[Complaint], focus: Focus | None) -> tuple[Passage, ...] | None:
    """The case's own gold, and the evidence for what is followed. With neither, nothing says which is right."""
    if seen.unanswerable:
        return ()
    locations = [complaint.location for complaint in complaints if complaint.facts and not complaint.fallback]
    locations += [focus.location] if focus and focus.expected else []
    evidence = [p for found in locations if found.place != "nowhere" or not seen.gold for p in found.passages]
    newcomers = Newcomers([*seen.context, *(passage for passage in evidence if passage not in seen.context)])
    own = [packed_form(p, newcomers.taken) or newcomers.admit(p) for p in seen.gold]
    order = {passage.id: place for place, passage in enumerate(seen.context)}
    return tuple(sorted(dict.fromkeys([*own, *evidence]), key=lambda p: order.get(p.id, len(order)))) or None


def _removal(seen: Inspection, focus: Focus | None) -> dict[str, object]:
    """The fact to cut, and every sentence that carries it."""
    query, context = seen.case.query, seen.context
    if chosen := seen.case.remove:
        fact = statement_of(chosen, query)
        pieces = list(holding(fact, terms(query), context, seen.verdicts).sentences)
    elif packed := (focus if focus and focus.location.place == "context" else leading_claim(seen)):
        fact, pieces = packed.fact, list(packed.location.sentences)
    else:
        return {}
    if pieces:
        pieces += [
            p for passage in context for p in sentences_of(passage) if _carries(text_of(p, passage), fact, query)
        ]
    for _ in range(_REMOVAL_ROUNDS if pieces else 0):
        rest = cut(context, pieces)
        if fact.value and fact.value.figure and not any(fact.value.within(passage.text) for passage in rest):
            return {"remove": fact.text, "carriers": tuple(pieces)}
        claim = seen.verdicts.verify(fact.text, rest)
        if claim.verdict != "supported":
            return {"remove": fact.text, "carriers": tuple(pieces)}
        pieces += _in_context(claim.evidence, rest, context)
    return {"remove": fact.text}


def _carries(sentence: str, fact: KeyFact, query: str) -> bool:
    if fact.value:
        about = (terms(fact.text) | terms(query)) - terms(fact.value.text)
        return fact.value.within(sentence) and bool(about & terms(sentence))
    return restates(sentence, fact.text) and coverage(terms(fact.text) - terms(query), sentence) >= _COPY


def _in_context(pieces: Sequence[Evidence], rest: Sequence[Passage], context: Sequence[Passage]) -> Iterator[Evidence]:
    """Pieces of passages that were cut, as sentences of the passages as they were."""
    for piece in pieces:
        text = text_of(piece, next(passage for passage in rest if passage.id == piece.passage))
        whole = next(passage for passage in context if passage.id == piece.passage)
        inside = [sentence for sentence in sentences_of(whole) if text_of(sentence, whole) in text]
        yield from inside or [closest_sentence(text, whole)]


def _conflict(
    seen: Inspection, focus: Focus | None, complaints: Sequence[Complaint], writing: Writing, rng: random.Random
) -> dict[str, object]:
    """A copy of the evidence that gives another value for the fact, or else denies it."""
    if focus is None or not focus.location.passages:
        return {}
    fact, holder = focus.fact, focus.location.passages[0]
    if fact.value and not fact.value.within(fact.text) and (pieces := standing(fact.value, holder, terms(fact.text))):
        fact = fact._replace(text=text_of(pieces[0], holder))  # The rival is this sentence with another value.
    found: dict[str, object] = {"fact": fact.text, "holder": holder}
    if own := seen.case.conflict:
        return found | {"rival": text_of(closest_sentence(fact.text, own), own)}
    if fact.value and fact.value.within(holder.text):
        nearby = [passage.text for passage in seen.context if not passage.access]
        for other in filter(None, [writing.other_value, *other_values(fact.value, seen.case.query, nearby, rng)]):
            said = any(complaint.said and complaint.said.within(other) for complaint in complaints)
            if not said and not fact.value.within(other) and other not in holder.text:
                copy = holder.model_copy(update={"text": fact.value.replaced(holder.text, other)})
                return found | {"conflict": copy, "rival": fact.value.replaced(fact.text, other)}
    known = (piece for piece in focus.location.sentences if piece.passage == holder.id and piece.span)
    sentence = text_of(next(known, None) or closest_sentence(fact.text, holder), holder)
    rivals = list(filter(None, [writing.opposite, denied(sentence)]))
    # The rest of the passage may say the same thing again, and then the sentence stands alone.
    texts = {text: rival for rival in rivals for text in (holder.text.replace(sentence, rival), rival)}
    copies = [holder.model_copy(update={"text": text}) for text in texts]
    for copy in those(lambda copy: not seen.verdicts.supports(fact.text, [copy]), copies):
        return found | {"conflict": copy, "rival": texts[copy.text]}
    return found


def _distractors(
    seen: Inspection, focus: Focus | None, complaints: Sequence[Complaint], writing: Writing, wanted: int
) -> tuple[Passage, ...]:
    """Passages on the topic that do not answer, the most realistic first. None comes from another case."""
    case, newcomers = seen.case, Newcomers(seen.context)
    values = [c.said for c in complaints] + [fact.value for c in complaints for fact in c.facts]
    values += [focus.fact.value] if focus else []
    # A restricted passage must not reach a reader, a model or a report that it was not given to.
    real = [p for p in (*seen.retrieved, *seen.outside) if not p.access and p.status != "superseded"]
    written = [Passage(id=f"written-{number}", text=text) for number, text in enumerate(writing.distractors, 1)]
    offered = [
        *seen.readable(case.distractors),
        *(p.model_copy(update={"template": None}) for p in on_topic(case.query, real, 3)),
        *written,
    ]
    fresh = [
        passage
        for passage in {passage.text: passage for passage in offered}.values()
        if not packed_form(passage, seen.context)
        and not any(value and value.within(passage.text) for value in values)
        and not (focus and restates(passage.text, focus.fact.text))
    ]
    harmless = those(lambda passage: not seen.verdicts.answers(passage.text), fresh[: wanted + 1])
    # These hold nothing but the question, so they cannot answer it.
    made_up = [Passage(id=f"distractor-{n}", text=text) for n, text in enumerate(unanswered_questions(case.query), 1)]
    return tuple(map(newcomers.admit, [*harmless, *made_up][:wanted]))
