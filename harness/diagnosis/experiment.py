"""The questions that rules ask about one complaint. Each is answered from the samples, or asks for more.

A hosted model takes seconds a call, so each request holds all that the question is likely to take.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from harness.diagnosis.complaint import Complaint
from harness.diagnosis.samples import Need, Observed, Samples, Setup
from harness.diagnosis.statistics import Count, patience, samples_to_settle, settled
from harness.records.diagnosis import Gives, Observation
from harness.records.passage import Passage
from harness.records.variant import Variant
from harness.variants.ablation import SEARCH
from harness.variants.controls import evidence_alone, replay
from harness.variants.pieces import quoted

Sign = frozenset[Gives]
"""What an answer must give to count as showing the fault."""
SAME_CLAIM: Sign = frozenset(["wrong"])
ANY_WRONG: Sign = SAME_CLAIM | {"other"}
NOT_RIGHT: Sign = ANY_WRONG | {"none"}

FIRST_REPLAYS = 4
CLEAN_REPLAYS = 16
"""A fault that recurs one time in three escapes this many replays 0.15% of the time, and 8 replays 4% of the time."""
CLEAN_REPLAYS_OF_A_FLAG = 8
"""A flag that nobody has confirmed is not worth as many."""
RECURRING = 3
"""How many replays must show a fault before its rate is known well enough to plan by."""
WORTH_TRACING = 0.5
PERSISTING = 2
_MOST_IN_A_VARIANT = 45


class Unsettled(Exception):
    """A question has no answer, and no more samples can be had for it."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant


class Quiet(Exception):
    """Replays do not show what the rule looks for often enough for a change to be seen to remove it."""


class Experiment:
    """One complaint, followed through the samples. Once it is explained, later rules make do with those."""

    def __init__(self, setup: Setup, number: int, samples: Samples) -> None:
        self.setup, self.number, self.samples = setup, number, samples
        self.complaint = _as_given(setup.complaints[number], number, samples)
        self.context = setup.context
        self.replay = replay(setup.context)
        self.causes: list[str] = []
        """The causes that hold so far."""
        self.may_draw = True
        self.sign = NOT_RIGHT if self.complaint.kind == "missing_fact" else ANY_WRONG

    @cached_property
    def evidence(self) -> list[Passage]:
        """The packed passages that hold the right fact."""
        return list(self.complaint.location.passages) if self.complaint.packed else []

    @cached_property
    def evidence_alone(self) -> Variant:
        """The rerun with only those passages: the gold variant, if it has just them."""
        gold = self.setup.variant("gold")
        if gold and set(gold.passages) == set(self.evidence):
            return gold
        return evidence_alone(self.evidence)

    @property
    def fault(self) -> str:
        """What the model does on replay, as a verb and its object."""
        complaint = self.complaint
        if complaint.kind == "bad_claim" and (self.baseline(ANY_WRONG).hits or not complaint.facts):
            return f"say {complaint.quote}"
        fact = complaint.facts[0]
        return f"leave out {quoted(fact.value.text if fact.value else fact.text)}"

    @property
    def is_ever_right(self) -> bool:
        """Whether the model has given the right fact from the packed passages, or some of them."""
        names = [
            name
            for name in self.samples.observed
            if name in ("replay", self.evidence_alone.id) or name.startswith(("ablation", SEARCH))
        ]
        return any(self.gives(observed) == "right" for name in names for observed in self.samples.observed[name])

    def holds(self, *causes: str) -> bool:
        """Whether an earlier rule found one of these causes."""
        return any(cause in causes for cause in self.causes)

    def gives(self, observed: Observed) -> Gives:
        """What one sample says on this complaint's subject."""
        return observed.readings[self.number].gives

    def count(self, variant: Variant, sign: Sign | None = None) -> Count:
        """How often the fault showed under a variant."""
        return self._count(self.samples.of(variant), sign)

    def baseline(self, sign: Sign | None = None) -> Count:
        """How often it showed with nothing changed."""
        # A deterministic model's exact replay is the bad answer that was picked for diagnosis, not a fair draw.
        return self._count(self.samples.of(self.replay)[self.samples.deterministic :], sign)

    def recurs(self, sign: Sign | None = None, *next_runs: tuple[Variant, int]) -> bool:
        """Whether replays bring the fault back. `next_runs` are drawn with the first of them."""
        seen = self.baseline(sign)
        if seen.of < FIRST_REPLAYS:
            raise self._need(self._more(self.replay, FIRST_REPLAYS - seen.of), *next_runs)
        if not seen.hits and self.baseline().hits >= RECURRING:
            return False  # The fault is back in another form.
        most = CLEAN_REPLAYS if self.complaint.confirmed_by else CLEAN_REPLAYS_OF_A_FLAG
        if seen.hits < RECURRING and (left := most - seen.of) > 0:
            likely = (RECURRING - seen.hits) * seen.of // seen.hits if seen.hits else left
            raise self._need(self._more(self.replay, min(left, max(2, likely))))
        return seen.hits > 0

    def removed_by(self, variant: Variant, sign: Sign | None = None, control: Variant | None = None) -> bool:
        """Whether a change removes the fault, by a contrast with replay that is settled either way."""
        beside = [(control, PERSISTING)] if control else []
        self._require(sign, (variant, FIRST_REPLAYS), *beside)
        baseline, changed = self.baseline(sign), self.count(variant, sign)
        if (verdict := settled(baseline, changed)) is not None:
            return verdict
        more_replays, more = samples_to_settle(baseline, changed)
        raise self._need(self._more(variant, more), self._more(self.replay, more_replays), *beside)

    def persists(self, variant: Variant, sign: Sign | None = None, *next_runs: tuple[Variant, int]) -> bool:
        """Whether the fault shows twice under a change."""
        self._require(sign, (variant, PERSISTING), *next_runs)
        count, enough = self.count(variant, sign), patience(self.baseline(sign), 0.02)
        if count.hits < PERSISTING and count.of < max(PERSISTING, enough * (1 + count.hits)):
            raise self._need(self._more(variant, max(PERSISTING - count.hits, (enough - count.of) // 2)), *next_runs)
        return count.hits >= PERSISTING

    def showing(self, variants: Sequence[Variant], sign: Sign | None = None, miss: float = 0.05) -> list[bool]:
        """Whether the fault shows at all under each change. Cheap, so good for a search, but no proof."""
        self._require(sign, *((variant, 1) for variant in variants))
        enough = patience(self.baseline(sign), miss)
        counts = [self.count(variant, sign) for variant in variants]
        open_ = [(v, count) for v, count in zip(variants, counts, strict=True) if not count.hits and count.of < enough]
        if open_:
            raise self._need(*(self._more(v, min(max(1, count.of), enough - count.of)) for v, count in open_))
        return [count.hits > 0 for count in counts]

    def saw(self, variant: Variant, sign: Sign | None = None) -> Observation:
        """A variant's count, as a sentence."""
        count, sign = self.count(variant, sign), sign or self.sign
        if sign == NOT_RIGHT:
            what = f"right in {Count(count.of - count.hits, count.of)}"
        else:
            said = self.complaint.quote if self.complaint.said else "the claim"
            others = sign == ANY_WRONG and count != self.count(variant, SAME_CLAIM)
            what = f"{said}{' or another guess' * others} in {count}"
        undecided = f" ({count.undecided} more undecided)" if count.undecided else ""
        return Observation(text=f"{variant.description}: {what}{undecided}.", variant=variant.id, rate=count.rate())

    def _require(self, sign: Sign | None, *next_runs: tuple[Variant, int]) -> None:
        if not self.recurs(sign, *next_runs):
            raise Quiet
        # Tracing a rare fault takes many answers, which a flag that may well be false is not worth.
        if not self.complaint.confirmed_by and self.baseline(sign).share < WORTH_TRACING:
            raise Quiet

    def _count(self, samples: Sequence[Observed], sign: Sign | None) -> Count:
        given = [self.gives(observed) for observed in samples]
        undecided = given.count("undecided")
        return Count(sum(each in (sign or self.sign) for each in given), len(given) - undecided, undecided)

    def _more(self, variant: Variant, more: int) -> tuple[Variant, int]:
        return variant, len(self.samples.of(variant)) + more

    def _need(self, needed: tuple[Variant, int], *others: tuple[Variant, int]) -> Exception:
        """The request for these runs, or `Unsettled` if they cannot be had."""
        runs = [(variant, total) for variant, total in (needed, *others) if total > len(self.samples.of(variant))]
        for variant, _ in runs:
            count = self.count(variant)
            if count.of >= _MOST_IN_A_VARIANT or count.undecided >= max(FIRST_REPLAYS, count.of + 1):
                return Unsettled(variant if variant != self.replay else needed[0])
        if not self.may_draw or self.samples.room <= 0:
            return Unsettled(needed[0])
        return Need(*runs)


def _as_given(complaint: Complaint, number: int, samples: Samples) -> Complaint:
    """Of the facts that an answer could give, the one that the question asks for is what sound reruns do give."""
    given = Counter(each.readings[number].fact for observed in samples.observed.values() for each in observed)
    return replace(complaint, facts=tuple(sorted(complaint.facts, key=lambda fact: -given[fact])))
