"""The questions that rules ask about one symptom. Each is answered from the samples, or asks for more."""

from collections.abc import Sequence
from functools import cached_property
from typing import NoReturn

from harness.diagnosis.dossier import REFUSALS, Dossier, Lead, Likeness, Need, Observed, Outcomes
from harness.diagnosis.statistics import Count, patience, settled
from harness.records.diagnosis import Cause, Confidence, Hypothesis, Observation
from harness.records.ledger import Evidence
from harness.records.passage import Passage
from harness.records.variant import Variant
from harness.variants.ablation import ablation
from harness.variants.controls import replay
from harness.variants.overlap import terms
from harness.variants.pieces import whole

FIRST_REPLAYS = 4
CLEAN_REPLAYS = 16
"""A fault that recurs one time in three escapes this many replays 0.15% of the time, and 8 replays 4% of the time."""
_MOST_IN_A_VARIANT = 45


class Unsettled(Exception):
    """A question has no answer, and no more samples can be had for it."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant


class Trail:
    """One symptom, followed through the outcomes. One that may not draw samples makes do with the others'."""

    def __init__(self, dossier: Dossier, lead: Lead, outcomes: Outcomes, may_draw: bool = True) -> None:
        self.dossier = dossier
        self.lead = lead
        self.outcomes = outcomes
        self.may_draw = may_draw
        self.replay = replay(dossier.context)
        self.found: list[Hypothesis] = []

    @cached_property
    def level(self) -> Likeness:
        """What counts as the symptom: any invention at all, if the first replays invent other things each time."""
        first = [observed.likeness[self.lead.symptom.id] or 0 for observed in self.outcomes.of(self.replay)]
        del first[FIRST_REPLAYS:]
        close = sum(likeness >= Likeness.SAME_PART for likeness in first)
        return Likeness.INVENTS if close <= 1 and first.count(Likeness.INVENTS) >= 2 else Likeness.SAME_PART

    @cached_property
    def evidence(self) -> list[Passage]:
        """The packed passages that hold this symptom's facts or, if it has none of its own, any needed fact."""
        own = {passage.id for fact in self.lead.facts if fact.place == "context" for passage in fact.passages}
        return [passage for passage in self.dossier.context if passage.id in (own or self.dossier.evidence)]

    @cached_property
    def novel(self) -> frozenset[str]:
        """The claim's terms that neither the query nor the evidence explains."""
        known = terms(self.dossier.case.query).union(
            *(terms(passage.text) for passage in self.evidence or self.dossier.gold)
        )
        return terms(self.lead.symptom.text) - known if self.lead.symptom.kind == "bad_claim" else frozenset()

    @property
    def quote(self) -> str:
        """The symptom in quotation marks, for a sentence."""
        text = " ".join(self.lead.symptom.text.split()).rstrip(".")
        return f"“{text if len(text) <= 140 else text[:139] + '…'}”"

    def without_evidence(self) -> Variant:
        """The run that lacks this symptom's evidence: the removal variant, if it cut the right fact."""
        removal = self.dossier.variant("removal")
        if removal and any(fact.text == removal.fact for fact in self.lead.facts):
            return removal
        return ablation(self.dossier.context, whole(passage.id for passage in self.evidence))

    def holds(self, *causes: Cause) -> bool:
        """Whether an earlier rule found one of these causes."""
        return any(hypothesis.cause in causes for hypothesis in self.found)

    def count(self, variant: Variant, level: Likeness | None = None) -> Count:
        """How often the symptom showed under a variant."""
        return self._count(self.outcomes.of(variant), level)

    def recurs(self) -> bool:
        """Whether replays bring the symptom back."""
        if (drawn := self.count(self.replay).of) < FIRST_REPLAYS:
            self._draw(self.replay, FIRST_REPLAYS - drawn)
        # A rare symptom gets them all too: every later question depends on knowing its rate.
        if self._baseline().hits < 3 and drawn < CLEAN_REPLAYS:
            self._draw(self.replay, min(2 if self._baseline().hits else 4, CLEAN_REPLAYS - drawn))
        return self._baseline().hits > 0

    def goes(self, variant: Variant, level: Likeness | None = None) -> bool:
        """Whether the symptom goes under a change, by a contrast with replay that is settled either way."""
        baseline, changed = self._baseline(level), self.count(variant, level)
        if (verdict := settled(baseline, changed)) is not None:
            return verdict
        if not changed.of or changed.share >= baseline.share * 2 / 3:
            self._draw(variant, 1)
        for more in range(1, baseline.of - changed.of + 1):
            if settled(baseline, Count(changed.hits, changed.of + more)):
                self._draw(variant, more)
        if changed.of < baseline.of:
            self._draw(variant, baseline.of - changed.of)
        return self._draw(self.replay, 1 + baseline.of // 6, also=variant)

    def goes_under_one_of(self, first: Variant, second: Variant | None) -> Variant | None:
        """The first of two changes under which the symptom goes. One that stays unsettled does not hide the other."""
        try:
            if self.goes(first):
                return first
        except Unsettled:
            if not second or not self.goes(second):
                raise
        return second if second and self.goes(second) else None

    def shows(self, variant: Variant, level: Likeness | None = None, miss: float = 0.05) -> bool:
        """Whether the symptom shows at all. Cheap, so good for a search, but no proof of a difference."""
        count = self.count(variant, level)
        if count.hits == 0 and count.of < (enough := patience(self._baseline(level), miss)):
            self._draw(variant, min(max(1, count.of // 2), enough - count.of))
        return count.hits > 0

    def survives(self, variant: Variant, level: Likeness | None = None, thorough: bool = False) -> bool:
        """Whether the symptom shows twice. Once a cause is known, one clean sample ends it, unless `thorough`."""
        count = self.count(variant, level)
        if (self.found and not thorough and count.of and not count.hits) or not self.shows(variant, level, miss=0.02):
            return False
        if count.hits < 2 and count.of <= 2 * patience(self._baseline(level), 0.02):
            self._draw(variant, 1)
        return count.hits >= 2

    def refuses(self, variant: Variant, faulty_only: bool = False) -> bool:
        """Whether most answers under a variant decline; or most of those that show the symptom."""
        chosen = [o for o in self.outcomes.of(variant) if o.likeness[self.lead.symptom.id] or not faulty_only]
        ledgers = [observed.sample.ledger for observed in chosen if observed.sample.ledger]
        return 2 * sum(ledger.outcome in REFUSALS for ledger in ledgers) > len(ledgers)

    def keeps_facts(self, variant: Variant) -> bool | None:
        """Whether answers under a variant still give what can be answered. None if no fact is known to be."""
        delivered = {passage.id for passage in variant.passages}
        answerable = {fact.text for fact in self.dossier.facts if any(p.id in delivered for p in fact.passages)}
        ledgers = [o.sample.ledger for o in self.outcomes.of(variant) if o.sample.ledger]
        if not answerable or not ledgers:
            return None
        had = {fact.text for fact in self.dossier.ledger.facts if fact.match == "same"} & answerable
        kept = sum(had <= {fact.text for fact in ledger.facts if fact.match == "same"} for ledger in ledgers)
        return 2 * kept > len(ledgers) and not self.refuses(variant)

    def saw(self, variant: Variant, level: Likeness | None = None) -> Observation:
        """A variant's count, as a sentence."""
        count = self.count(variant, level)
        subject = {"missing_fact": "the fact is missing", "bad_citation": "a citation is wrong"}.get(
            self.lead.symptom.kind,
            "an unsupported claim appears" if (level or self.level) == Likeness.INVENTS else "the claim appears",
        )
        undecided = f" ({count.undecided} more undecided)" if count.undecided else ""
        text = f"{variant.description}: {subject} in {count}{undecided}."
        return Observation(text=text, variant=variant.id, rate=count.rate())

    def hypothesis(
        self,
        cause: Cause,
        summary: str,
        next_action: str,
        supporting: Sequence[Observation],
        opposing: Sequence[Observation] = (),
        *,
        passages: Sequence[str] = (),
        sentences: Sequence[Evidence] = (),
        instruction: str | None = None,
        needs: str | None = None,
    ) -> Hypothesis:
        """A cause of this symptom. Each doubt (opposing evidence, a lacking input, a stand-in) costs a grade."""
        provisional = self.lead.symptom.confirmed_by is None
        if provisional and not (needs and cause == "inconclusive"):
            needs = "A review of the claim, or a reference: only the judge says that something is wrong here."
        grades: tuple[Confidence, ...] = ("high", "medium", "low")
        doubts = len(opposing) + bool(needs) + bool(self.dossier.stand_in)
        return Hypothesis(
            cause=cause,
            summary=summary,
            next_action=next_action,
            confidence="low" if provisional or cause == "inconclusive" else grades[min(doubts, 2)],
            provisional=provisional,
            symptoms=(self.lead.symptom.id,),
            passages=tuple(passages),
            sentences=tuple(sentences),
            instruction=instruction,
            supporting=tuple(supporting),
            opposing=tuple(opposing),
            needs=needs,
        )

    def _baseline(self, level: Likeness | None = None) -> Count:
        # A deterministic model's exact replay is the bad answer that was picked for diagnosis, not a fair draw.
        return self._count(self.outcomes.of(self.replay)[self.outcomes.deterministic :], level)

    def _count(self, samples: Sequence[Observed], level: Likeness | None) -> Count:
        return Count.at([observed.likeness[self.lead.symptom.id] for observed in samples], level or self.level)

    def _draw(self, variant: Variant, more: int, also: Variant | None = None) -> NoReturn:
        runs = [(each, more) for each in (variant, also) if each]
        for each, _ in runs:
            count = self.count(each)
            hopeless = count.undecided >= 4 and count.undecided > count.of
            if hopeless or count.of >= _MOST_IN_A_VARIANT or self.outcomes.room <= 0:
                raise Unsettled(also or variant)
        if not self.may_draw:
            raise Unsettled(variant)
        raise Need(*runs)
