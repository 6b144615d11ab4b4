"""The system under test for one case: its model and prompt, and whether they are the user's own."""

from collections.abc import Sequence

from harness.config.settings import Settings
from harness.models.hub import Models
from harness.records.call import Request, Usage
from harness.records.case import Case
from harness.records.passage import Passage
from harness.records.prompt import Prompt, render
from harness.records.result import Sample
from harness.records.variant import Variant
from harness.variants.controls import RECORDED, with_blank

STAND_IN_PROMPT = Prompt(system="Answer the question from the sources.")


class System:
    """Asks the generator."""

    def __init__(self, case: Case, settings: Settings, models: Models) -> None:
        self.case = case
        self.generator = models.generator(settings.generator, case.model)
        own = settings.prompt or case.prompt
        self.prompt = own or STAND_IN_PROMPT
        recorded = case.answer is not None and self.generator.reads_prompt
        # Variants are made from the template, so replay must be too. A recorded request that it cannot give runs apart.
        rendered = render(self.prompt, case.query, case.context, case.history) if case.messages else ()
        self.unmatched = case.messages != rendered
        self.stand_in_prompt = recorded and (self.prompt != case.prompt or self.unmatched)
        self.stand_in_model = recorded and (case.model is None or case.model.name != self.generator.spec.name)
        self.own_prompt = own is not None and not self.stand_in_prompt
        self._usage: dict[object, Usage] = {}

    @property
    def stand_in(self) -> str | None:
        """What replays lack to be of the system that gave the answer. A model named for a known prompt is trusted."""
        lacking = {
            "the `prompt`": self.stand_in_prompt,
            "the `model`": self.stand_in_model and bool(self.case.model or self.stand_in_prompt),
        }
        named = " and ".join(name for name, lacks in lacking.items() if lacks)
        return f"{named} that gave the answer" if named else None

    @property
    def may_be_deterministic(self) -> bool:
        """Whether repeats may be wasted on it. Temperature 0 on a hosted model does not prove that they are."""
        return self.generator.deterministic or self.generator.spec.temperature == 0

    @property
    def generated(self) -> int:
        """How many answers have been drawn. Variants with one prompt share theirs."""
        return len(self._usage)

    @property
    def usage(self) -> Usage:
        """What they took."""
        return sum(self._usage.values(), Usage())

    async def sample(self, variant: Variant, repeats: Sequence[int]) -> list[Sample]:
        """Answers to one prompt, not yet judged."""
        return await self._ask(variant, variant.passages, repeats)

    async def replicate(self, variant: Variant, repeat: int, context: Sequence[Passage]) -> Sample:
        """One answer under a neutral change, since a deterministic model's repeats say nothing new."""
        passages, change = with_blank(variant.passages, repeat, context)
        (sample,) = await self._ask(variant, passages, [0])
        return sample.model_copy(update={"change": change})

    async def _ask(self, variant: Variant, shown: tuple[Passage, ...], repeats: Sequence[int]) -> list[Sample]:
        case = self.case
        if case.prompt and self.prompt != case.prompt:  # A passage's own template belongs to the recorded prompt.
            shown = tuple(passage.model_copy(update={"template": None}) for passage in shown)
        history = case.history if variant.history is None else variant.history
        messages = render(variant.prompt or self.prompt, case.query, shown, history)
        if variant.id == RECORDED:
            messages = case.messages
        request = Request(messages=messages, query=case.query, passages=shown, history=history)
        samples = []
        for repeat, reply in zip(repeats, await self.generator.generate(request, repeats), strict=True):
            self._usage[reply.key or (request, repeat)] = reply.usage
            hint = " Raise generator.max_tokens in a new run." if reply.status == "cut_off" else ""
            error = None if reply.status == "ok" else f"{reply.error or reply.status}{hint}"
            samples.append(Sample(repeat=repeat, reply=reply, error=error))
        return samples
