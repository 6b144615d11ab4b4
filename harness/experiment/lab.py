"""Draws the samples that the rules ask for, until they decide or the cap is reached."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from harness.diagnosis.dossier import Dossier, Likeness, Need, Observed, Outcomes
from harness.diagnosis.statistics import Count
from harness.diagnosis.trail import FIRST_REPLAYS
from harness.experiment.observing import observe, presence
from harness.experiment.services import Services
from harness.experiment.subject import Subject
from harness.records.errors import JudgeError
from harness.records.result import Sample, VariantResult
from harness.records.variant import Variant
from harness.variants.ablation import SEARCH

_T = TypeVar("_T")


class Lab:
    """The samples of one case under one arm."""

    def __init__(self, subject: Subject, dossier: Dossier, services: Services) -> None:
        self.subject, self.dossier, self.services = subject, dossier, services
        self.outcomes = Outcomes(deterministic=subject.generator.deterministic)
        self._variants: dict[str, Variant] = {}
        self._drawn: dict[str, list[Observed]] = defaultdict(list)
        self._probed = self.outcomes.deterministic

    async def screen(self, variants: Sequence[Variant], repeats: int, picked: bool) -> None:
        """Run each variant a fixed number of times. A first replay that was `picked` as the answer is no evidence."""

        async def run(variant: Variant) -> None:
            samples = await self.subject.sample(variant, range(1 if self.outcomes.deterministic else repeats))
            await self.add(variant, [sample.model_copy(update={"fixed": True}) for sample in samples])

        self._variants |= {variant.id: variant for variant in variants}
        await asyncio.gather(*map(run, variants))
        if picked and not self.outcomes.deterministic:
            del self.outcomes.samples["replay"][0]

    async def until_decided(self, decide: Callable[[], _T], cap: int) -> _T:
        """What `decide` returns, once it has had the samples that it needs or that `cap` answers allow."""
        while True:
            self.outcomes.room = room = cap - self.subject.generated
            try:
                return decide()
            except Need as need:
                runs = []
                for variant, more in need.runs:
                    runs.append((variant, min(more, room)))
                    room -= runs[-1][1]
            self.services.step(runs[0][0].description)
            if not self._probed and runs[0][0].kind == "replay":
                await self._probe(runs[0][0])
            else:
                await asyncio.gather(*(self._draw(variant, more) for variant, more in runs if more))

    async def add(self, variant: Variant, samples: Sequence[Sample]) -> None:
        """Take in samples of a variant."""
        observed = await asyncio.gather(*(self._observe(variant, sample) for sample in samples))
        self.record(variant, observed)

    def record(self, variant: Variant, observed: Sequence[Observed]) -> None:
        """Take in samples that have been read already."""
        self._variants.setdefault(variant.id, variant)
        self._drawn[variant.id] += observed
        self.outcomes.samples.setdefault(variant.id, []).extend(observed)

    def results(self, levels: Mapping[str, Likeness]) -> list[VariantResult]:
        """Every variant that was run. `levels` says, by symptom, how close a repeat of it must be."""
        results = []
        for name, variant in self._variants.items():
            samples = [
                observed.sample.model_copy(
                    update={"symptoms": {s: presence(found, levels[s]) for s, found in observed.likeness.items()}}
                )
                for observed in self._drawn[name]
            ]
            counted = self.outcomes.samples[name] or self._drawn[name]
            rates = {
                symptom: Count.at([observed.likeness[symptom] for observed in counted], level).rate()
                for symptom, level in levels.items()
                if variant.kind != "citation_swap"
            }
            failed = not any(sample.ledger for sample in samples)
            status, reason = ("failed", samples[0].error) if failed else ("run", None)
            results.append(VariantResult(**dict(variant), status=status, reason=reason, samples=samples, rates=rates))
        return results

    async def _draw(self, variant: Variant, more: int) -> None:
        self._variants.setdefault(variant.id, variant)
        deterministic = self.outcomes.deterministic
        # Search steps and the fix have repeats of their own, so that no contrast sees a sample that chose it.
        first = 1000 if variant.id.startswith(SEARCH) else 2000 if variant.kind == "fix" and not deterministic else 0
        first += len(self.outcomes.of(variant) if deterministic else self._drawn[variant.id])
        repeats = range(first, first + more)
        if not deterministic:
            return await self.add(variant, await self.subject.sample(variant, repeats))

        async def replicate(repeat: int) -> Sample:
            if repeat:
                return await self.subject.replicate(variant, repeat, self.dossier.context)
            return (await self.subject.sample(variant, [0]))[0]

        return await self.add(variant, await asyncio.gather(*map(replicate, repeats)))

    async def _probe(self, replay: Variant) -> None:
        """Repeat and see: a model that gives the same words every time is treated as deterministic."""
        self._probed = True
        greedy = self.subject.generator.spec.temperature == 0
        more = 2 - len(self._drawn[replay.id]) if greedy else FIRST_REPLAYS - len(self.outcomes.of(replay))
        if (more := min(more, self.outcomes.room)) > 0:
            await self._draw(replay, more)
        drawn = self._drawn[replay.id]
        same = len(drawn) > 1 and len({o.sample.reply.text for o in drawn}) == 1 and all(o.sample.ledger for o in drawn)
        if same and (greedy or any(drawn[0].likeness.values())):
            self.outcomes.deterministic = True
            self.outcomes.samples = {name: samples[:1] for name, samples in self._drawn.items()}
            self._drawn[replay.id] = [observed for observed in drawn if observed.sample.fixed]

    async def _observe(self, variant: Variant, sample: Sample) -> Observed:
        judge, policy = self.services.assessor.judge, self.services.settings.policy
        try:
            return await observe(sample, variant, self.dossier, judge, policy)
        except JudgeError as error:
            failed = sample.model_copy(update={"ledger": None, "error": str(error)})
            return await observe(failed, variant, self.dossier, judge, policy)
