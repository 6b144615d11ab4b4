"""One diagnosis from start to end: the answer, a look at it, the reruns, and the result."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from harness.diagnosis.advice import Advice
from harness.diagnosis.blameless import judge_errors, no_complaint
from harness.diagnosis.conclusion import Conclusion
from harness.diagnosis.experiment import FIRST_REPLAYS
from harness.diagnosis.focus import context_answers
from harness.diagnosis.observing import Observer
from harness.diagnosis.resolving import noticed
from harness.diagnosis.samples import Setup
from harness.experiment.adviser import read_complaint
from harness.experiment.building import Built, build, skipped
from harness.experiment.judging import Judging
from harness.experiment.looking import Look, look
from harness.experiment.runtime import Runtime
from harness.experiment.sampler import Plan, Sampler
from harness.experiment.system import System
from harness.records.call import Reply
from harness.records.case import Case
from harness.records.ledger import Ledger
from harness.records.passage import citation_map, labelled
from harness.records.result import CaseResult, Sample
from harness.variants.controls import recorded, replay
from harness.variants.kind import PreparedCase
from harness.variants.pieces import listed

_FILLER = "The model gives one answer to one prompt, so each repeat adds a few empty words in another place."


async def read_recorded(case: Case, advise: bool, runtime: Runtime) -> tuple[Ledger, Advice | None]:
    """The ledger of the case's own answer, or of an empty one, and what a model makes of the complaint."""
    answer = case.answer or ""
    assessed = runtime.assessor.assess(case, answer, recorded=case.answer is not None)
    return await asyncio.gather(assessed, read_complaint(case, answer, runtime) if advise else asyncio.sleep(0))


class Diagnosis:
    """One case under one arm."""

    def __init__(self, system: System, judging: Judging, runtime: Runtime, quoted: str | None = None) -> None:
        self._system, self._case, self._judging = system, system.case, judging
        self._runtime, self._settings, self._quoted = runtime, runtime.settings, quoted
        self._replays: list[Sample] = []
        self._picked: Sample | None = None

    async def look(self) -> Look | CaseResult:
        """A look at the recorded answer or, if there is none, at the first new one with a fault. Or what failed."""
        self._runtime.step("Judging the answer")
        if self._case.answer is None:
            found = await self._look_at_new()
        else:
            found = await self._look_at_recorded()
        if found is None:
            return self._result(error=self._replays[0].error)
        if self._quoted and not found.complaints:
            error = f"The answer has no claim, and lacks no fact, like “{self._quoted}”."
            return self._result(answer=found.seen.ledger, error=error)
        return found

    async def run(self, found: Look, prepared: PreparedCase) -> CaseResult:
        """Run the variants and what the rules ask for."""
        seen = found.seen
        observer = Observer(seen, found.complaints, found.focus, self._settings.policy)
        built = self._variants(prepared.model_copy(update={"ledger": seen.ledger}))
        setup = await self._setup(found, built, observer)
        sampler = Sampler(self._system, setup, observer, self._judging, self._plan(setup))
        conclusion, weaknesses = await sampler.decided(self._runtime.step)
        results = [*sampler.results(conclusion.experiments), *built.skipped]
        if self._system.generator.reads_prompt and self._system.prompt != self._case.prompt:
            results[0] = results[0].model_copy(update={"prompt": self._system.prompt})  # The case does not say it.
        # An answer that was cut off or filtered is an outcome; a call or a verdict that never came is an error.
        errors = [s.error for v in results for s in v.samples if s.error and s.reply.status in ("ok", "failed")]
        described = await self._judging.decided(lambda: _described(found, conclusion, observer))
        errors += self._judging.failures
        return self._result(
            error=f"{len(errors)} of the experiment's steps failed. The first: {errors[0]}" if errors else None,
            variants=results,
            findings=weaknesses,
            notes=_notes(self._case, prepared, filler=any(s.change for v in results for s in v.samples)),
            **described,
        )

    async def _look_at_recorded(self) -> Look:
        """The first replays are drawn while the answer is judged. They tell its wrong value from its wording."""
        case, system, runtime = self._case, self._system, self._runtime
        sampling = self._settings.sampling
        complained = bool(case.feedback or case.reference or case.required) and not system.may_be_deterministic
        repeats = range(min(FIRST_REPLAYS if complained else 1, sampling.max_answers // 4))
        (ledger, advice), self._replays = await asyncio.gather(
            read_recorded(case, self._quoted is None, runtime), system.sample(replay(labelled(case.context)), repeats)
        )
        return await look(case, ledger, advice, self._quoted, self._judging, runtime, self._replays)

    async def _look_at_new(self) -> Look | None:
        system, case = self._system, self._case
        unchanged = replay(labelled(case.context))
        repeats = range(1 if system.generator.deterministic else self._settings.sampling.repeats)
        drawn = await system.sample(unchanged, repeats)
        self._replays = await asyncio.gather(*(self._judging.in_full(sample, unchanged) for sample in drawn))
        first = None
        for sample in self._replays:
            if sample.ledger is None:
                continue
            advice = None if self._quoted else await read_complaint(case, sample.reply.text, self._runtime)
            found = await look(case, sample.ledger, advice, self._quoted, self._judging, self._runtime)
            if any(not complaint.minor for complaint in found.complaints):
                self._picked = sample
                return found
            first = first or found
        return first

    def _variants(self, case: PreparedCase) -> Built:
        """As many as fit under the cap, beside one replay."""
        sampling = self._settings.sampling
        built = build(case, self._settings.variants.kinds, sampling.seed)
        asking = [variant for variant, _ in built.variants if variant.answer is None][sampling.max_answers - 1 :]
        too_many = [skipped(variant.kind, "It does not fit under sampling.max_answers.") for variant in asking]
        return Built([pair for pair in built.variants if pair[0] not in asking], [*built.skipped, *too_many])

    def _plan(self, setup: Setup) -> Plan:
        sampling, system = self._settings.sampling, self._system
        # Repeats that the user asked for are on top of the cap, or they would leave the diagnosis no room.
        extra = 0 if system.generator.deterministic else (sampling.repeats - 1) * (len(setup.standard) + 1)
        return Plan(
            repeats=sampling.repeats,
            cap=sampling.max_answers + extra,
            early=len(self._replays),
            picked=self._picked.repeat if self._picked else None,
            extra=[recorded(setup.context)] if system.unmatched and self._settings.prompt is None else [],
        )

    async def _setup(self, found: Look, built: Built, observer: Observer) -> Setup:
        system, case, seen = self._system, self._case, found.seen
        setup = Setup(
            case,
            seen.context,
            seen.ledger,
            found.complaints,
            tuple(built.variants),
            declines=seen.refuses or bool(seen.refusal),
            prompt=system.prompt if system.generator.reads_prompt else None,
            own_prompt=system.own_prompt,
            stand_in=system.stand_in,
        )
        raw = self._picked.reply.raw if self._picked else case.raw_answer
        if raw is None or not found.complaints:
            return setup
        if raw == seen.ledger.text:
            return replace(setup, raw=observer.as_recorded)
        unchanged = replay(seen.context)
        sample = Sample(repeat=0, reply=Reply(text=raw, citations=citation_map(seen.context)))
        if any(complaint.citations for complaint in found.complaints):
            sample = await self._judging.in_full(sample, unchanged)
        return replace(setup, raw=await self._judging.decided(lambda: observer.readings(raw, unchanged, sample.ledger)))

    def _result(self, **fields: object) -> CaseResult:
        system = self._system
        return CaseResult.model_validate(
            {
                "id": self._case.id,
                "case": self._case,
                "status": "error" if fields["error"] else "ok",
                "model": system.generator.spec,
                "stand_in_model": system.stand_in_model,
                "stand_in_prompt": system.stand_in_prompt,
                "generated": system.generated,
                "usage": system.usage,
                **fields,
            }
        )


def _described(found: Look, conclusion: Conclusion, observer: Observer) -> dict[str, object]:
    """The fields of the result that say what is wrong with the answer."""
    seen, followed = found.seen, conclusion.complaints
    hypotheses = [*conclusion.hypotheses, *judge_errors(seen.ledger)]
    hypotheses.sort(key=lambda hypothesis: hypothesis.cause in ("inconclusive", "not_reproduced"))
    focus = found.focus
    if leading := next((complaint for complaint in followed.values() if complaint.facts), None):
        focus = focus and focus._replace(location=leading.location)
    elif any(complaint.minor for complaint in found.complaints):
        focus = None
    return {
        "answer": seen.ledger,
        "answerable": context_answers(seen, focus),
        "symptoms": [complaint.symptom(name) for name, complaint in followed.items()],
        "noticed": noticed(seen, list(followed.values())),
        "hypotheses": hypotheses or [no_complaint(seen, observer.gave_fact and bool(focus and focus.expected))],
        "ruled_out": conclusion.ruled_out,
        "fix": conclusion.fix,
    }


def _notes(case: Case, prepared: PreparedCase, filler: bool) -> Sequence[str]:
    notes = [_FILLER] if filler else []
    if prepared.gold and not case.gold:
        notes.insert(
            0, f"The case has no gold passages, so the gold variant uses {listed(p.id for p in prepared.gold)}."
        )
    return notes
