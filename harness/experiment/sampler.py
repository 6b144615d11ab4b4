"""Draws the samples that the rules ask for, a round at a time, until they decide or the cap is reached."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import starmap
from typing import NamedTuple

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


class Plan(NamedTuple):
    """What is drawn whatever the rules ask, and how much may be drawn in all."""

    repeats: int
    cap: int
    early: int
    """How many replays were drawn to look at. The journal gives them again at no cost."""
    picked: int | None
    """The replay that is the answer under diagnosis. It was picked for its fault, so it is no evidence."""
    extra: Sequence[Variant]


class Sampler:
    """The samples of one case under one arm."""

    def __init__(self, system: System, setup: Setup, observer: Observer, judging: Judging, plan: Plan) -> None:
        self.samples = Samples(deterministic=system.generator.deterministic)
        self._system, self._setup, self._observer, self._judging, self._plan = system, setup, observer, judging, plan
        self._fixed = 1 if system.generator.deterministic else plan.repeats
        self._replay = replay(setup.context)
        self._kinds = {self._replay.id: gold.KIND} | {variant.id: kind for variant, kind in setup.standard}
        self._variants: dict[str, Variant] = {}
        self._drawn: dict[str, list[Observed]] = defaultdict(list)
        self._screened = False

    async def decided(self, step: Callable[[str], None]) -> tuple[Conclusion, tuple[Finding, ...]]:
        """The diagnosis and the findings, once they have had the samples that they need or that the cap allows."""
        while True:
            self.samples.room = self._plan.cap - self._system.generated + (0 if self._screened else self._plan.early)
            runs: list[tuple[Variant, int]] = []
            try:
                conclusion = conclude(self._setup, self.samples)
            except Need as need:
                runs += need.runs
            try:
                found = findings(self._setup, self.samples)
            except Need as need:
                runs += need.runs
            if self._screened and not runs:
                return conclusion, found
            step(runs[-1][0].description if runs else "Running the variants")
            await (self._round(runs) if self._screened else self._screen(runs))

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

    async def _screen(self, asked: Sequence[tuple[Variant, int]]) -> None:
        """The first round: the standard variants, and what the rules ask for at once."""
        plan, unchanged = self._plan, self._replay
        runs = [(unchanged, max(self._fixed, plan.early))]
        runs += [(variant, self._fixed if variant.answer is None else 1) for variant, _ in self._setup.standard]
        runs += [(unchanged, _LEAST_REPLAYS), *((variant, 1) for variant in plan.extra)]
        if self._system.may_be_deterministic:  # Find out first, since repeats would be wasted on it.
            runs += [(variant, 1) for variant, _ in asked]
        else:
            runs += [(v, total + (v == unchanged and plan.picked is not None)) for v, total in asked]
        await self._round(runs)
        self._screened = True
        if self._is_deterministic():
            self.samples.deterministic = True
            self.samples.observed = {name: drawn[:1] for name, drawn in self._drawn.items()}
            await self._repeat_failures()

    async def _round(self, runs: Sequence[tuple[Variant, int]]) -> None:
        """Draw everything at once, and then judge everything at once, so that judge calls are shared."""
        more: Counter[str] = Counter()
        room = self.samples.room
        for variant, total in runs:
            self._variants.setdefault(variant.id, variant)
            lacking = total - len(self.samples.of(variant)) - more[variant.id]
            if variant.answer is None:
                lacking = max(0, min(lacking, room))
                room -= lacking
            more[variant.id] += lacking
        variants = [self._variants[name] for name in +more]
        drawn = await asyncio.gather(*(self._draw(variant, more[variant.id]) for variant in variants))
        pairs = [(variant, sample) for variant, samples in zip(variants, drawn, strict=True) for sample in samples]
        for (variant, sample), observed in zip(
            pairs, await asyncio.gather(*starmap(self._observe, pairs)), strict=True
        ):
            self._drawn[variant.id].append(observed)
            if variant != self._replay or sample.repeat != self._plan.picked:
                self.samples.observed.setdefault(variant.id, []).append(observed)

    def _is_deterministic(self) -> bool:
        """Whether the model gave the same words every time. Without temperature 0, it takes more to believe that."""
        replays = self._drawn[self._replay.id]
        same = len({o.sample.reply.text for o in replays}) == 1 and not any(o.sample.error for o in replays)
        if self._system.may_be_deterministic:
            return self.samples.deterministic or (same and len(replays) >= _LEAST_REPLAYS)
        faulty = any(reading.gives != "right" for observed in replays for reading in observed.readings)
        return same and faulty and len(replays) >= FIRST_REPLAYS

    async def _repeat_failures(self) -> None:
        """Ask again where a seemingly deterministic system failed a check: a gate must tell a fault from a slip."""
        standard = [v for v, kind in self._setup.standard if kind.weaknesses and v.answer is None]
        failed = [v for v in standard if [o.sample.healthy for o in self._drawn[v.id]] == [False]]
        failed = failed[: max(0, self._plan.cap - self._system.generated)]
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
        offset = 0 if variant.id in self._kinds else _OWN_REPEATS.get(variant.id.partition("-")[0], 0)
        if not (self.samples.deterministic and self._screened):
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
