"""Reads one sample: what it gives on each complaint, and whether it did what a healthy system does."""

from dataclasses import dataclass
from functools import cached_property

from harness.config.experiment import PolicySettings
from harness.diagnosis.citations import bad_citations
from harness.diagnosis.complaint import Complaint
from harness.diagnosis.flags import doubtful
from harness.diagnosis.focus import Focus, statement_of
from harness.diagnosis.inspection import Inspection, flagged
from harness.diagnosis.reading import Gist, Sought, read
from harness.diagnosis.samples import Observed
from harness.diagnosis.verdicts import both, each
from harness.records.ledger import Ledger
from harness.records.result import Sample
from harness.records.variant import Variant
from harness.variants.kind import HEALTHY, Rerun, VariantKind
from harness.variants.overlap import terms
from harness.variants.phrases import KeyFact, key_phrases
from harness.variants.pieces import text_of

UNDECIDED = Gist("undecided")


@dataclass(frozen=True)
class Observer:
    """Reads the reruns of the answer that `seen` inspects."""

    seen: Inspection
    complaints: tuple[Complaint, ...]
    focus: Focus | None
    policy: PolicySettings

    def observe(self, sample: Sample, variant: Variant, kind: VariantKind | None) -> Observed:
        """What a sample shows. With a `kind` and a ledger, it gets that kind's health check too."""
        if sample.error:
            return Observed(sample, (UNDECIDED,) * len(self.complaints))
        text, raw, ledger = sample.reply.text, sample.reply.raw, sample.ledger
        checked = bool(kind and ledger) or variant.kind == "fix"
        question = self._about(variant) if checked and variant.answer is None else None
        readings, fact = both(
            lambda: self.readings(text, variant, ledger),
            lambda: read(question, text, variant.passages, self.seen.verdicts) if question else None,
        )
        health = kind.health(self._rerun(ledger, variant, fact)) if kind and ledger else None
        return Observed(
            sample.model_copy(update={"healthy": None if health is None else health == HEALTHY}),
            readings,
            raw=None if raw is None else self.readings(raw, variant, None),
            health=health,
            keeps_fact=fact and fact.gives == "right" if self.gave_fact and not self.seen.unanswerable else None,
        )

    def readings(self, text: str, variant: Variant, ledger: Ledger | None) -> tuple[Gist, ...]:
        """What an answer gives on each complaint. A citation can be read only from a ledger."""

        def reading(complaint: Complaint) -> Gist:
            if variant.answer is not None:
                return UNDECIDED
            if complaint.kind != "bad_citation":
                return read(self._question(complaint), text, variant.passages, self.seen.verdicts)
            if ledger is None:
                return UNDECIDED
            miscites = any(found.confirmed_by for found in bad_citations(self._inspect(ledger, variant)))
            return Gist("wrong" if miscites else "right")

        return tuple(each(reading, self.complaints))

    @property
    def as_recorded(self) -> tuple[Gist, ...]:
        """What the answer under diagnosis gives on each complaint."""
        return tuple(Gist("none" if complaint.kind == "missing_fact" else "wrong") for complaint in self.complaints)

    @cached_property
    def gave_fact(self) -> bool:
        """Whether the answer under diagnosis gives the fact in focus."""
        seen, focus = self.seen, self.focus
        if focus is None or any(focus.fact in complaint.facts for complaint in self.complaints):
            return False
        return (
            read(Sought(seen.case.query, (focus.fact,)), seen.ledger.text, seen.context, seen.verdicts).gives == "right"
        )

    def _question(self, complaint: Complaint) -> Sought:
        seen = self.seen
        ambiguous = any(fact.value and fact.value.within(seen.answer) for fact in complaint.facts)
        if complaint.kind != "bad_claim":
            return Sought(seen.case.query, complaint.facts, ambiguous=ambiguous)
        others = [piece for piece in complaint.lenders if piece.passage not in complaint.repeated | seen.barred]
        lent = terms(" ".join(text_of(piece, seen.passage(piece.passage)) for piece in others))
        own = terms(" ".join([complaint.text, seen.case.query, *(fact.text for fact in complaint.facts)]))
        wrong = KeyFact(complaint.text, complaint.said)
        return Sought(seen.case.query, complaint.facts, wrong, lent - own, ambiguous, seen.unanswerable)

    def _about(self, variant: Variant) -> Sought | None:
        """The question for a variant's own fact or, if it has none, for the fact in focus where it is delivered."""
        query, focus = self.seen.case.query, self.focus
        if variant.fact is None:
            holders = {passage.id for passage in focus.location.passages} if focus else set()
            delivered = any(passage.id in holders for passage in variant.passages)
            followed = next((c.facts for c in self.complaints if focus and focus.fact in c.facts), None)
            return Sought(query, followed or (focus.fact,)) if focus and delivered else None
        fact = focus.fact if focus and focus.fact.text == variant.fact else statement_of(variant.fact, query)
        if variant.rival is None:
            return Sought(query, (fact,))
        other = next((value for value in key_phrases(variant.rival) if not value.within(fact.text)), None)
        changed = [value for value in key_phrases(fact.text) if not value.within(variant.rival)]
        value = fact.value if fact.value in changed else next(iter(changed), None)
        return Sought(query, (fact._replace(value=value),), KeyFact(variant.rival, other if value else None))

    def _rerun(self, ledger: Ledger, variant: Variant, fact: Gist | None) -> Rerun:
        before, after = self.seen, self._inspect(ledger, variant)
        gives = fact.gives if fact else None
        invents = _bad_claims(after)
        lost = self.gave_fact and gives in ("none", "other")
        gave_up = after.refuses and not before.refuses and not self.complaints
        optional = variant.fact is None and self.focus is not None and not self.focus.expected
        return Rerun(
            ledger,
            None if optional else gives,
            invents=bool(invents),
            worse=lost or gave_up or invents > _bad_claims(before),
            policy=self.policy,
        )

    def _inspect(self, ledger: Ledger, variant: Variant) -> Inspection:
        return Inspection(self.seen.case.model_copy(update={"context": variant.passages}), ledger, self.seen.verdicts)


def _bad_claims(seen: Inspection) -> int:
    return sum(claim.stale or claim.forbidden or (flagged(claim) and doubtful(claim, seen)) for claim in seen.claims)
