"""Draws the samples that the rules ask for, a round at a time, until they decide or the cap is reached."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from harness.diagnosis.conclusion import Conclusion, conclude
from harness.diagnosis.experiment import FIRST_REPLAYS, Experiment
from harness.diagnosis.findings import findings
from harness.diagnosis.observing import UNDECIDED, Observer
from harness.diagnosis.samples import Need, Observed, Samples, Setup
from harness.experiment.judging import Judging
from harness.experiment.system import System
from harness.records.call import Reply
from harness.records.diagnosis import Finding, Presence
from harness.records.result import Sample, VariantResult
from harness.records.variant import Variant
from harness.variants import gold
from harness.variants.ablation import SEARCH
from harness.variants.controls import replay

_LEAST_REPLAYS = 2
"""It takes two to see whether a system samples."""
_OWN_REPEATS = {SEARCH: 1000, "fix": 2000}
"""Search steps and the fix have repeats of their own, so that no contrast sees a sample that chose it."""


class Sampler:
    """The samples of one case under one arm."""

    def __init__(
        self,
        system: System,
        setup: Setup,
        observer: Observer,
        judging: Judging,
        repeats: int,
        step: Callable[[str], None],
    ) -> None:
        self.samples = Samples(deterministic=system.generator.deterministic)
        self._system, self._setup, self._observer, self._judging, self._step = system, setup, observer, judging, step
        self._fixed = 1 if system.generator.deterministic else repeats
        self._replay = replay(setup.context)
        self._kinds = {self._replay.id: gold.KIND} | {variant.id: kind for variant, kind in setup.standard}
        self._variants = {each.id: each for each in (self._replay, *(variant for variant, _ in setup.standard))}
        self._drawn: dict[str, list[Observed]] = defaultdict(list)
        self._picked: Sample | None = None
        self._probed, self._cap = False, 0
        self._planned = [(v, 1 if v.answer is not None else self._fixed) for v in self._variants.values()]
        self._planned.append((self._replay, _LEAST_REPLAYS))

    async def begin(self, replays: Sequence[Sample], picked: Sample | None, extra: Sequence[Variant]) -> None:
        """Take in replays that are drawn already. One that was `picked` for its fault is no evidence."""
        self._picked = picked
        self._planned += [(variant, 1) for variant in extra]
        await self._add([(self._replay, sample) for sample in replays])

    async def decided(self, cap: int) -> tuple[Conclusion, tuple[Finding, ...]]:
        """The diagnosis and the findings, once they have had the samples that they need or that `cap` allows."""
        self._cap = cap
        while True:
            self.samples.room = cap - self._system.generated
            runs, self._planned = self._planned, []
            try:
                conclusion = conclude(self._setup, self.samples)
            except Need as need:
                runs += need.runs
            try:
                found = findings(self._setup, self.samples)
            except Need as need:
                runs += need.runs
            if not runs:
                return conclusion, found
            await self._round(runs)

    def results(self, followed: Mapping[str, Experiment]) -> list[VariantResult]:
        """Every variant that was run, with what its samples show of each followed complaint, by symptom id."""
        results = []
        for name, variant in self._variants.items():
            if drawn := self._drawn[name]:
                counted = {} if variant.answer is not None else followed
                samples = tuple(_marked(observed, counted) for observed in drawn)
                failed = all(sample.error for sample in samples)
                result = VariantResult(
                    **dict(variant),
                    status="failed" if failed else "run",
                    reason=samples[0].error if failed else None,
                    samples=samples,
                    rates={symptom: experiment.count(variant).rate() for symptom, experiment in counted.items()},
                )
                results.append(result)
        return results

    async def _round(self, runs: Sequence[tuple[Variant, int]]) -> None:
        """Draw everything at once, and then judge everything at once, so that judge calls are shared."""
        more: dict[str, int] = {}
        room = self.samples.room
        for variant, total in runs:
            self._variants.setdefault(variant.id, variant)
            if self._may_be_deterministic:  # Repeats would be wasted on it, so find out first.
                total = min(total, max(self._fixed, _LEAST_REPLAYS if variant == self._replay else 1))
            have = len(self.samples.of(variant) if self._probed else self._drawn[variant.id]) + more.get(variant.id, 0)
            if not self._probed and variant == self._replay and total > max(self._fixed, _LEAST_REPLAYS):
                total += self._picked is not None
            if (lacking := total - have if variant.answer is not None else min(total - have, room)) > 0:
                more[variant.id] = more.get(variant.id, 0) + lacking
                room -= lacking * (variant.answer is None)
        self._step(self._variants[next(reversed(more))].description if more else "")
        drawn = await asyncio.gather(*(self._draw(self._variants[name], count) for name, count in more.items()))
        await self._add([(self._variants[name], s) for name, samples in zip(more, drawn, strict=True) for s in samples])
        if not self._probed:
            self._probe()
            await self._repeat_failures()

    @property
    def _may_be_deterministic(self) -> bool:
        generator = self._system.generator
        return not self._probed and (generator.deterministic or generator.spec.temperature == 0)

    def _probe(self) -> None:
        """A model that gave the same words every time is treated as deterministic."""
        replays = self._drawn[self._replay.id]
        same = len({o.sample.reply.text for o in replays}) == 1 and not any(o.sample.error for o in replays)
        faulty = any(reading.gives != "right" for observed in replays for reading in observed.readings)
        enough = (
            len(replays) >= _LEAST_REPLAYS if self._may_be_deterministic else len(replays) >= FIRST_REPLAYS and faulty
        )
        self._probed = True
        if self.samples.deterministic or (same and enough):
            self.samples.deterministic = True
            self.samples.observed = {name: drawn[:1] for name, drawn in self._drawn.items()}

    async def _repeat_failures(self) -> None:
        """Ask again where a seemingly deterministic system failed a check: a gate must tell a fault from a slip."""
        if not self.samples.deterministic or self._fixed > 1:
            return
        standard = [v for v, kind in self._setup.standard if kind.weaknesses and v.answer is None]
        failed = [v for v in standard if [o.sample.healthy for o in self._drawn[v.id]] == [False]]
        failed = failed[: max(0, self._cap - self._system.generated)]
        again = await asyncio.gather(*(self._system.sample(variant, [1]) for variant in failed))
        for variant, (sample,) in zip(failed, again, strict=True):
            first = self._drawn[variant.id][0]
            unread = Observed(sample, (UNDECIDED,) * len(first.readings))
            self._drawn[variant.id].append(
                replace(first, sample=sample) if sample.reply.text == first.sample.reply.text else unread
            )

    async def _draw(self, variant: Variant, more: int) -> list[Sample]:
        system, drawn = self._system, len(self._drawn[variant.id])
        if variant.answer is not None:
            ledger = await self._judging.recited(self._setup.ledger, variant)
            return [Sample(repeat=0, reply=Reply(text=variant.answer), ledger=ledger)]
        offset = _OWN_REPEATS.get(variant.id.partition("-")[0], 0)
        if not (self.samples.deterministic and self._probed):
            return await system.sample(variant, range(offset + drawn, offset + drawn + more))

        async def replicate(place: int) -> Sample:
            # Replay and each variant get the same filler in the same place of their samples.
            filler = len(self.samples.of(variant)) + place
            if filler:
                sample = await system.replicate(variant, offset + filler, self._setup.context)
            else:
                (sample,) = await system.sample(variant, [0])
            return sample.model_copy(update={"repeat": drawn + place})

        return await asyncio.gather(*map(replicate, range(more)))

    async def _add(self, samples: Sequence[tuple[Variant, Sample]]) -> None:
        observed = await asyncio.gather(*(self._observe(variant, sample) for variant, sample in samples))
        for (variant, sample), each in zip(samples, observed, strict=True):
            self._drawn[variant.id].append(each)
            if sample is not self._picked:
                self.samples.observed.setdefault(variant.id, []).append(each)

    async def _observe(self, variant: Variant, sample: Sample) -> Observed:
        kind = self._kinds.get(variant.id)
        if kind and variant.answer is None:
            fixed = sample.repeat < self._fixed and sample.change is None
            sample = sample.model_copy(update={"fixed": fixed})
            # A weakness is checked on a whole answer, so its repeats are judged in full too.
            if sample.ledger is None and (fixed or (kind.weaknesses and sample.change is None)):
                sample = await self._judging.in_full(sample, variant)
        return await self._judging.decided(lambda: self._observer.observe(sample, variant, kind))


def _marked(observed: Observed, followed: Mapping[str, Experiment]) -> Sample:
    def presence(experiment: Experiment) -> Presence:
        gives = experiment.gives(observed)
        return "undecided" if gives == "undecided" else "present" if gives in experiment.sign else "absent"

    first = next(iter(followed.values()), None)
    symptoms = {symptom: presence(experiment) for symptom, experiment in followed.items()}
    return observed.sample.model_copy(update={"symptoms": symptoms, "gives": first and first.gives(observed)})
