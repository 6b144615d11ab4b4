"""The answer under diagnosis, with all that can be looked at before anything is rerun."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from harness.diagnosis.verdicts import Verdicts
from harness.faithfulness.checks import forbidden, superseded
from harness.records.case import Case
from harness.records.ledger import Claim, Ledger
from harness.records.passage import Passage, labelled
from harness.text.markers import strip_markers
from harness.text.reasoning import spoken
from harness.text.words import negated
from harness.variants.overlap import terms
from harness.variants.phrases import key_phrases
from harness.variants.pieces import sentence_spans, sentences_in

_OF_THE_SOURCES = re.compile(
    r"\b(?:(?-i:I)|my|here|sources?|documents?|documentation|passages?|context|excerpts?|materials?|information"
    r"|provided|mentioned|specified|stated)\b",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"\bif\b[^,]*", re.IGNORECASE)


def flagged(claim: Claim) -> bool:
    """Whether the judge, or the review, finds no support for a claim."""
    return claim.verdict in ("contradicted", "not_found")


def declines(sentence: str) -> bool:
    """Whether a sentence says that the speaker, or the speaker's sources, lack something."""
    return _denies(sentence) and bool(_OF_THE_SOURCES.search(sentence))


def _denies(sentence: str) -> bool:
    return negated(_CONDITION.sub("", sentence))


def opens_by_declining(answer: str) -> bool:
    """Whether one of an answer's first sentences declines. A later one is more often a caveat."""
    return any(map(declines, sentences_in(answer)[:2]))


@dataclass(frozen=True)
class Inspection:
    """A case, the ledger of its answer, and the judge's verdicts so far."""

    case: Case
    ledger: Ledger
    verdicts: Verdicts
    outside: tuple[Passage, ...] = ()
    """Passages on the query's topic from the user's retriever or corpus, which the case does not have."""
    replays: tuple[str, ...] = ()
    """Other answers to the same request. A wrong value is what they share with this one, however they word it."""
    weighed: dict[object, Any] = field(default_factory=dict, compare=False)
    """Readings of the complaint so far. Resolving starts again after each round of verdicts."""

    @cached_property
    def context(self) -> tuple[Passage, ...]:
        """The packed passages, labelled."""
        return labelled(self.case.context)

    @cached_property
    def barred(self) -> frozenset[str]:
        """Ids of the passages that cannot count as evidence."""
        passages = [*self.context, *(self.case.retrieved or ())]
        return frozenset(superseded(passages) | forbidden(passages, self.case.access))

    @cached_property
    def usable(self) -> tuple[Passage, ...]:
        """The packed passages that can count as evidence."""
        return tuple(passage for passage in self.context if passage.id not in self.barred)

    @cached_property
    def retrieved(self) -> tuple[Passage, ...]:
        """The retrieved passages that were not packed, and that could count as evidence."""
        left_out = self.barred | {passage.id for passage in self.context}
        return tuple(passage for passage in self.case.retrieved or () if passage.id not in left_out)

    @cached_property
    def gold(self) -> tuple[Passage, ...]:
        """The case's gold passages that its reader may see."""
        return self.readable(self.case.gold or ())

    @property
    def unanswerable(self) -> bool:
        """Whether the case says that no source answers, or none that its reader may see."""
        return self.case.gold is not None and not self.gold

    @property
    def disliked(self) -> bool:
        """Whether somebody has left a note on this very answer."""
        return bool(self.case.feedback) and self.case.answer is not None

    def readable(self, passages: Sequence[Passage]) -> tuple[Passage, ...]:
        """Those of some passages that the case's reader may see."""
        closed = forbidden(passages, self.case.access)
        return tuple(passage for passage in passages if passage.id not in closed)

    @cached_property
    def answer(self) -> str:
        """The answer's words, without its citation markers and its reasoning."""
        return strip_markers(spoken(self.ledger.text))

    @cached_property
    def claims(self) -> tuple[Claim, ...]:
        """The claims, less any refusal that the judge took for one."""
        return tuple(c for c in self.ledger.claims if c.reviewed or c.verdict == "supported" or not declines(c.text))

    @cached_property
    def refusal(self) -> str:
        """The sentences in which the answer says what it cannot find."""
        text, ledger = spoken(self.ledger.text), self.ledger
        stated = [claim.sentence or claim.span for claim in self.claims]
        classed = [aside.span for aside in ledger.asides if aside.kind == "refusal"]
        first = min((span[0] for span in stated if span), default=len(text))

        def refuses(start: int, end: int) -> bool:
            # A judge can take an opening or a closing offer for a refusal, so beside claims it takes another sign too.
            signs = (
                _denies(text[start:end]) or not stated or (start < first and _OF_THE_SOURCES.search(text, start, end))
            )
            by_judge = bool(signs) and any(a < end and start < b for a, b in classed)
            return by_judge or declines(text[start:end])

        found = [
            text[start:end]
            for start, end in sentence_spans(text)
            if not any(span and span[0] < end and start < span[1] for span in stated) and refuses(start, end)
        ]
        return " ".join(found)

    @cached_property
    def lead(self) -> Claim | None:
        """The first claim that brings a value or much else of its own. An answer leads with what was asked."""
        query = self.case.query

        def informs(claim: Claim) -> bool:
            new = terms(claim.text) - terms(query)
            return any(not value.within(query) for value in key_phrases(claim.text)) or len(new) > 5

        return next(filter(informs, self.claims), next(iter(self.claims), None))

    @property
    def refuses(self) -> bool:
        """Whether the answer states nothing at all."""
        return not self.claims

    @property
    def unanswered(self) -> bool:
        """Whether it declines, in whole or in part, or speaks of something else."""
        return self.refuses or bool(self.refusal) or self.ledger.relevant is False

    @cached_property
    def asked(self) -> frozenset[str]:
        """The terms of the question, and of what the answer says it cannot find."""
        return terms(self.case.query) | terms(_OF_THE_SOURCES.sub("", self.refusal))

    @cached_property
    def topic(self) -> frozenset[str]:
        """Those terms, and those of the user's turn before, which a follow-up question leaves unsaid."""
        return self.asked.union(*[terms(turn.content) for turn in self.case.history if turn.role == "user"][-1:])

    def leads_with(self, claim: Claim) -> bool:
        """Whether a claim stands in the sentence of the lead, or before it."""
        return self.lead is not None and (claim.sentence or (0, 0)) <= (self.lead.sentence or (0, 0))

    def passage(self, name: str) -> Passage:
        """The packed passage with this id."""
        return next(passage for passage in self.context if passage.id == name)
