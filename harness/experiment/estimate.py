"""What a job would take, and where its text would go. No model is called or loaded."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from harness.config.garbage import rare_collection
from harness.config.settings import Arm, Settings
from harness.experiment.default_judge import OWN_MODEL, candidate, with_judge
from harness.experiment.preflight import Job, generates, preflight
from harness.experiment.retrieval.supply import likely_context
from harness.experiment.system import STAND_IN_PROMPT
from harness.faithfulness.llm.prompt import INSTRUCTION_TOKENS
from harness.models.backend import TYPICAL_REPLY_TOKENS, Backend, prompt_tokens, rough_tokens
from harness.models.hub import Models
from harness.records.base import Record
from harness.records.call import Request, Usage
from harness.records.case import Case
from harness.records.prompt import render

TYPICAL_ANSWERS = 25
"""For one diagnosis."""
_STANDARD_PROMPTS = 6
_WRITER_CALLS = 1
_DIAGNOSIS_JUDGE_CALLS = 6
"""As calls of the size that scoring the answer takes."""


class Part(Record):
    """One model's share. `most` has every case at `sampling.max_answers`. Without usage, it makes no paid calls."""

    role: str
    model: str
    destination: str
    typical: Usage | None = None
    most: Usage | None = None


class Estimate(Record):
    """A rough forecast that counts four bytes as a token, and takes the verdict cache to be empty."""

    cases: int
    arms: int
    parts: tuple[Part, ...]
    note: str | None = None

    @property
    def typical(self) -> Usage:
        return sum((part.typical for part in self.parts if part.typical), Usage())

    @property
    def most(self) -> Usage:
        return sum((part.most for part in self.parts if part.most), Usage())

    def lines(self) -> Iterator[str]:
        """The estimate for a terminal."""
        arms = f" under {self.arms} arms" if self.arms > 1 else ""
        yield f"Dry run of {_count(self.cases, 'case')}{arms}. Nothing was sent, and figures are rough."
        for part in self.parts:
            yield f"{part.role.capitalize()} {part.model}: text goes to {part.destination}"
            if part.typical and part.most:
                yield from _figures(part.typical, part.most)
        if sum(part.typical is not None for part in self.parts) > 1:
            yield "Total"
            yield from _figures(self.typical, self.most)
        if self.note:
            yield self.note


def _count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def _figures(typical: Usage, most: Usage) -> Iterator[str]:
    for name, usage in {"typical": typical, "at the cap": most}.items():
        cost = "unknown" if usage.cost is None else f"${usage.cost:,.{4 if 0 < usage.cost < 0.1 else 2}f}"
        tokens = f"{usage.prompt_tokens:,} prompt and {usage.completion_tokens:,} reply tokens"
        yield f"  {name}: {_count(usage.calls, 'call')}, {tokens}, cost {cost}"


@dataclass
class _Tally:
    calls: float = 0
    sent: float = 0
    made: float = 0

    def add(self, calls: float, sent: float, made: float) -> None:
        """Count calls that each send and make so many tokens."""
        self.calls, self.sent, self.made = self.calls + calls, self.sent + calls * sent, self.made + calls * made

    def priced(self, backend: Backend) -> Usage:
        sent, made = round(self.sent), round(self.made)
        return Usage(calls=ceil(self.calls), prompt_tokens=sent, completion_tokens=made, cost=backend.price(sent, made))


@rare_collection()
def estimate(job: Job, cases: Sequence[Case], arms: Sequence[Arm]) -> Estimate:
    """Raises the same `InputError` as the job itself would before its first call."""
    preflight(job, cases, arms)
    if own := candidate(job, cases, arms[0].settings):
        arms = with_judge(arms, own)
    settings, models = arms[0].settings, Models(arms[0].settings.budget)
    sampling, writer = settings.sampling, settings.variants.writer
    usual = min(sampling.max_answers, TYPICAL_ANSWERS + _STANDARD_PROMPTS * (sampling.repeats - 1))
    judge = models.chat(settings.judge, "judge").backend if settings.judge.kind == "llm" else None
    tallies: defaultdict[tuple[str, Backend], tuple[_Tally, _Tally]] = defaultdict(lambda: (_Tally(), _Tally()))
    alike: dict[tuple[str, str], Backend] = {}
    for case in cases:
        answer = rough_tokens(case.answer) if case.answer else TYPICAL_REPLY_TOKENS
        for arm in arms if generates(job) else ():
            backend = models.generator(arm.settings.generator, case.model).backend
            prompt = arm.settings.prompt or case.prompt or STAND_IN_PROMPT
            context = likely_context(job, case, arm, arms)
            sent = prompt_tokens(Request(messages=render(prompt, case.query, context, case.history)))
            typical, most = tallies["generator", alike.setdefault((arm.name, backend.spec.name), backend)]
            typical.add(usual, sent, min(answer, backend.spec.max_tokens or answer))
            most.add(sampling.max_answers, sent, backend.spec.max_tokens or max(answer, TYPICAL_REPLY_TOKENS))
        if generates(job) and writer.model:
            longest = max((rough_tokens(passage.text) for passage in case.context), default=0)
            for tally in tallies["writer", models.chat(writer, "writer").backend]:
                tally.add(_WRITER_CALLS, longest + 100, longest)
        if judge and (generates(job) or case.answer):
            shown = case.model_copy(update={"context": likely_context(job, case, arms[0], arms)})
            diagnoses = len(arms) if generates(job) else 0
            _add_judging(*tallies["judge", judge], shown, answer, diagnoses, len(cases), settings)
    parts = [
        Part(role=role, model=it.spec.name, destination=it.destination, typical=likely.priced(it), most=most.priced(it))
        for (role, it), (likely, most) in sorted(tallies.items(), key=lambda item: item[0][0])
    ]
    live = [arm.settings.retriever for arm in arms if generates(job) and arm.settings.retriever.live]
    for retriever in dict.fromkeys(models.retriever(each).backend for each in live):
        parts.append(Part(role="retriever", model=retriever.spec.name, destination=retriever.destination))
    if judge is None:
        where = "this machine" if settings.judge.kind == "local" else "your own code"
        parts.append(Part(role="judge", model=settings.judge.model or settings.judge.kind, destination=where))
    note = own and f"No judge is chosen. This assumes that {own.model} passes the built-in exam. {OWN_MODEL}"
    return Estimate(cases=len(cases), arms=len(arms), parts=tuple(parts), note=note)


def _add_judging(
    typical: _Tally, most: _Tally, case: Case, answer: int, diagnoses: int, cases: int, settings: Settings
) -> None:
    """Typically questions share a call and samples share their sentences. At the cap nothing is shared."""
    judge = settings.judge
    texts = (case.query, case.reference or "", *case.required, *(passage.text for passage in case.context))
    sent, made = sum(map(rough_tokens, texts)) + answer, 2 * answer
    sharing = max(1, min(judge.batch, judge.window // sent, cases))
    rounds = judge.repeats * (1 + diagnoses * _DIAGNOSIS_JUDGE_CALLS)
    typical.add(rounds / sharing, INSTRUCTION_TOKENS + sharing * sent, sharing * made)
    most.add(judge.repeats * (1 + diagnoses * settings.sampling.max_answers), INSTRUCTION_TOKENS + sent, made)
