"""One thing wrong with an answer: what it said, what it should have said, and where each of the two stands."""

from dataclasses import dataclass
from typing import Literal

from harness.diagnosis.misses import Miss
from harness.records.base import Span
from harness.records.diagnosis import Symptom
from harness.records.ledger import Citation, Claim, Evidence
from harness.records.passage import Passage
from harness.variants.phrases import KeyFact, Phrase
from harness.variants.pieces import quoted

Place = Literal["context", "retrieved", "elsewhere", "nowhere"]
"""Where a fact is: packed; retrieved and not packed; in another real passage; or in none that is known."""


@dataclass(frozen=True)
class Location:
    """The passages that hold a fact, and its sentences in them. For `nowhere`, any passage is made up."""

    place: Place = "nowhere"
    passages: tuple[Passage, ...] = ()
    sentences: tuple[Evidence, ...] = ()
    miss: Miss | None = None
    doubtful: bool = False
    """The passages have the value, but in words that do not show it to be the same fact."""


@dataclass(frozen=True)
class Complaint:
    """`text` is the bad claim, the missing fact or the miscited claim."""

    kind: Literal["bad_claim", "missing_fact", "bad_citation"]
    text: str
    confirmed_by: str | None
    """The person or exact value that shows it to be wrong. None: only the judge says so."""
    claim: Claim | None = None
    said: Phrase | None = None
    facts: tuple[KeyFact, ...] = ()
    """What the answer should have said, the likeliest first. Any one of them puts it right."""
    expected: bool = True
    """Whether an answer must give one of the facts, or need only not contradict them."""
    location: Location = Location()
    lenders: tuple[Evidence, ...] = ()
    """The packed sentences in which the wrong value stands."""
    repeated: frozenset[str] = frozenset()
    """Ids of the lenders that make the claim itself, and not one about something else."""
    citations: tuple[Citation, ...] = ()
    """The markers that point to the wrong place."""
    fallback: bool = False
    """Another reading of the complaint before it, which is followed only if that one is not explained."""
    unsure: bool = False
    """Its two values may have been picked out wrongly."""
    minor: bool = False
    """The answer is otherwise sound, so this is a fault only if retrieval turns out to be its cause."""

    @property
    def packed(self) -> bool:
        """Whether the model was given the right fact."""
        return bool(self.facts) and self.location.place == "context"

    @property
    def unpacked(self) -> bool:
        """Whether the right fact is known, and never reached the model."""
        return bool(self.facts) and self.location.place != "context"

    @property
    def span(self) -> Span | None:
        """Where the answer has it."""
        return self.citations[0].span if self.citations else self.claim.span if self.claim else None

    @property
    def quote(self) -> str:
        """The wrong value, the claim or the missing fact, for a sentence."""
        if self.kind == "missing_fact" and self.facts and self.facts[0].value:
            return quoted(self.facts[0].value.text)
        return quoted(self.said.text if self.said else self.text)

    def symptom(self, name: str) -> Symptom:
        """The complaint as it is stored and shown."""
        fact = self.facts[0] if self.facts else None
        return Symptom(
            id=name,
            kind=self.kind,
            text=fact.text if fact and self.kind == "missing_fact" else self.text,
            span=self.span,
            risk="low" if self.minor else self.claim.risk if self.claim else "high",
            confirmed_by=self.confirmed_by,
            said=self.said and self.said.text,
            should_say=fact.value.text if fact and fact.value else None,
            fact=fact and fact.text,
            evidence=self.location.sentences if self.location.place == "context" else (),
        )
