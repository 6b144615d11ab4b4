"""Finds where the facts that the answer needs are, and derives gold when the case has none."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from harness.diagnosis.dossier import Located, Place, unanswering
from harness.experiment.services import Services
from harness.faithfulness.checks import forbidden, superseded
from harness.faithfulness.citations import supporting_alone
from harness.faithfulness.protocol import Judge
from harness.records.case import Case
from harness.records.ledger import Claim, Ledger
from harness.records.passage import Passage, labelled
from harness.variants.distractor import on_topic
from harness.variants.overlap import share, terms
from harness.variants.pieces import listed, sentences_of, text_of

_LOOKED_AT = 5
_MOST_COPIES = 20


@dataclass(frozen=True)
class Sources:
    """The labelled context, the needed facts, gold, and a note on where derived gold came from."""

    context: tuple[Passage, ...]
    facts: tuple[Located, ...] = ()
    gold: tuple[Passage, ...] = ()
    note: str | None = None


class Newcomers:
    """Gives passages from outside the context ids and labels that no packed passage has."""

    def __init__(self, context: Sequence[Passage]) -> None:
        self.taken, self._old = list(context), superseded(context)
        self._status = "current" if any(passage.status for passage in context) else None

    def admit(self, passage: Passage) -> Passage:
        """The passage as a variant can show it. One that is packed, or came before, is returned as it was."""
        text = " ".join(passage.text.split())
        for known in self.taken:
            alike = (known.id in self._old, known.access) == (passage.status == "superseded", passage.access)
            if alike and text == " ".join(known.text.split()):
                return known
        name, ids = passage.id, {known.id for known in self.taken}
        while name in ids:
            name += "+"
        update = {"id": name, "label": None, "status": passage.status or self._status}
        self.taken.append(labelled([*self.taken, passage.model_copy(update=update)])[-1])
        return self.taken[-1]


async def find_sources(case: Case, ledger: Ledger | None, services: Services) -> Sources:
    """Locate each fact of `required` and `reference`; with neither, what seems to answer the query."""
    context = labelled(case.context)
    if case.gold == ():
        return Sources(context)
    finder = _Finder(case, context, services)
    expected = [fact.text for fact in (ledger or await services.assessor.assess(case, "")).facts]
    if texts := list(dict.fromkeys(expected or (best_sentence(case.query, passage) for passage in finder.gold))):
        packed = await asyncio.gather(*(finder.holders(text, finder.usable) for text in texts))
        # One at a time, so that new passages get their labels in a fixed order.
        facts = [await finder.locate(*each) for each in zip(texts, packed, strict=True)]
    else:
        facts = await finder.guess(ledger)
    if finder.gold:
        return Sources(context, tuple(facts), finder.gold)
    holders = {passage.id: passage for fact in facts for passage in fact.passages}
    why = "they hold the needed facts" if expected else "they seem to answer the query"
    if not holders and ledger:
        against = {e.passage for claim in ledger.claims if claim.verdict == "contradicted" for e in claim.evidence}
        against |= {e.passage for claim in ledger.claims if claim.stale for e in claim.conflicts}
        holders, why = {p.id: p for p in finder.usable if p.id in against}, "they contradict the answer"
    if not holders and ledger and any(claim.verdict == "not_found" for claim in ledger.claims):
        return Sources(context, await finder.untried())
    note = f"The case has no gold passages. It is taken from {listed(holders)}: {why}." if holders else None
    order = {passage.id: place for place, passage in enumerate(context)}
    return Sources(
        context, tuple(facts), tuple(sorted(holders.values(), key=lambda p: order.get(p.id, len(order)))), note
    )


async def supporters(judge: Judge, query: str, claim: Claim, passages: Sequence[Passage]) -> list[Passage]:
    """The passages behind a supported claim, with the copies that a judge need not have quoted."""
    named = {evidence.passage for evidence in claim.evidence}
    alike = [p for p in passages if p.id not in named and share(terms(claim.text), p.text) >= 0.7][:_MOST_COPIES]
    named |= {passage.id for passage in await supporting_alone(judge, query, claim.text, alike)}
    return [passage for passage in passages if passage.id in named]


def best_sentence(about: str, passage: Passage) -> str:
    """The sentence of a passage that has most in common with a text."""
    texts = [text_of(sentence, passage) for sentence in sentences_of(passage)]
    return max(texts, key=lambda text: share(terms(about), text), default=passage.text)


class _Finder:
    def __init__(self, case: Case, context: tuple[Passage, ...], services: Services) -> None:
        self.case, self.services, self.judge = case, services, services.assessor.judge
        self.newcomers = Newcomers(context)
        barred = self._barred([*context, *(case.retrieved or ())])
        self.packed = {passage.id for passage in context}
        self.usable = [passage for passage in context if passage.id not in barred]
        self.retrieved = [p for p in case.retrieved or () if p.id not in barred and p.id not in self.packed]
        self.gold = tuple(dict.fromkeys(self._packed_form(p) or self.newcomers.admit(p) for p in case.gold or ()))

    async def locate(self, fact: str, packed: Sequence[Passage]) -> Located:
        unpacked = [passage for passage in self.gold if passage.id not in self.packed]
        if packed or (self.gold and not unpacked):
            return Located(fact, "context", tuple(packed or self.gold))
        if found := await self.holders(fact, self.retrieved):
            return Located(fact, "retrieved", tuple(map(self.newcomers.admit, found)))
        if corpus := self.services.corpus:
            hits = corpus.search(f"{self.case.query} {fact}", _LOOKED_AT)
            barred = self._barred(hits)
            if found := await self.holders(fact, [hit for hit in hits if hit.id not in barred]):
                return self.placed(fact, list(map(self.newcomers.admit, found)), "corpus")
        if unpacked:
            return self.placed(fact, await self.holders(fact, unpacked) or unpacked)
        text = self.case.reference if self.case.reference and fact not in self.case.required else fact
        return Located(fact, "elsewhere", (self.newcomers.admit(Passage(id="reference", text=text)),))

    def placed(self, fact: str, passages: Sequence[Passage], otherwise: Place = "elsewhere") -> Located:
        if all(passage.id in self.packed for passage in passages):
            return Located(fact, "context", tuple(passages))
        found = all(any(passage.text in other.text for other in self.retrieved) for passage in passages)
        return Located(fact, "retrieved" if found else otherwise, tuple(passages))

    async def guess(self, ledger: Ledger | None) -> list[Located]:
        """With no reference, a passage that answers the query stands in for one."""
        query, corpus = self.case.query, self.services.corpus
        unanswered = ledger is None or unanswering(ledger)
        elsewhere: list[tuple[Place, Sequence[Passage]]] = [("retrieved", self.retrieved)]
        elsewhere.append(("corpus", corpus.search(query, _LOOKED_AT) if corpus else []))
        if not unanswered and not any(passages for _, passages in elsewhere):
            return []
        if packed := await self._answering(self.usable):
            return [Located(best_sentence(query, packed), "context", (packed,))] if unanswered else []
        for place, passages in elsewhere:
            barred = self._barred(passages)
            if found := await self._answering([passage for passage in passages if passage.id not in barred]):
                return [self.placed(best_sentence(query, found), [self.newcomers.admit(found)], place)]
        return []

    async def untried(self) -> tuple[Located, ...]:
        """An unpacked passage on the topic. It is no gold, but restoring it shows whether it was needed."""
        near = on_topic(self.case.query, self.retrieved, 1)
        if not near or await self._answering(self.usable):
            return ()
        return (Located(best_sentence(self.case.query, near[0]), "retrieved", (self.newcomers.admit(near[0]),)),)

    async def _answering(self, passages: Sequence[Passage]) -> Passage | None:
        near = on_topic(self.case.query, passages, _LOOKED_AT)
        answers = await asyncio.gather(*(self.judge.answers(self.case.query, passage.text) for passage in near))
        return next((passage for passage, yes in zip(near, answers, strict=True) if yes), None)

    async def holders(self, fact: str, passages: Sequence[Passage]) -> list[Passage]:
        if not passages:
            return []
        claim = await self.judge.verify(self.case.query, fact, passages)
        closest = max(passages, key=lambda passage: share(terms(fact), passage.text))
        if claim.verdict == "supported":
            found = await supporters(self.judge, self.case.query, claim, passages) or [closest]
            return found if len(found) == 1 else await self._needed(fact, found)
        # A reference rewords its source, and missing that would blame retrieval for nothing. So ask once more.
        if claim.verdict != "contradicted" and share(terms(fact), closest.text) >= 0.7:
            return [closest] if await self.judge.match(self.case.query, fact, closest.text) == "same" else []
        return []

    async def _needed(self, fact: str, found: list[Passage]) -> list[Passage]:
        """Evidence is spared by every search, so a passage that only stood beside it must not pass for it."""
        enough = await supporting_alone(self.judge, self.case.query, fact, found)
        return enough or [passage for passage in found if passage in self.gold] or found

    def _barred(self, passages: Sequence[Passage]) -> set[str]:
        """Ids of those that cannot count as evidence."""
        return superseded(passages) | forbidden(passages, self.case.access)

    def _packed_form(self, gold: Passage) -> Passage | None:
        text = " ".join(gold.text.split())
        return next((passage for passage in self.usable if text in " ".join(passage.text.split())), None)
