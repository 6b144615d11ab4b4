"""Diagnoses in this process, with a function for a model and the word judge."""

import asyncio
import random
from dataclasses import dataclass

from harness.cases.load import load_cases
from harness.config.settings import Arm, Settings
from harness.experiment.jobs import diagnose_case
from harness.experiment.runtime import Runtime
from harness.records.call import ModelSpec, Reply

QUERY = "How long is the warranty on the Kestrel drill?"
RIGHT = "The warranty on the Kestrel drill is 24 months."
WRONG = "The warranty on the Kestrel drill is 6 months."
NEIGHBOUR = "Spare batteries are guaranteed for 6 months."
REFUSAL = "Sorry, the sources do not say."
SYSTEM = "You help customers of a tool shop. Keep every answer short."
NOISE = [
    "The shop opens early on market days.",
    "Gift cards cannot be exchanged for cash.",
    "Parking is free behind the depot.",
    "Our catalogue is printed on recycled paper.",
    "Ladders are delivered by van.",
    "Paint can be mixed while you wait.",
]


@dataclass
class Seen:
    """What a simulated model is given."""

    prompt: str
    passages: tuple
    rng: random.Random

    def __contains__(self, text):
        return text in self.prompt


def reader(seen):
    """A healthy model: it gives the first current warranty that it is shown."""
    for passage in sorted(seen.passages, key=lambda passage: passage.status == "superseded"):
        for sentence in passage.text.removeprefix("(current) ").split(". "):
            if "warranty on the Kestrel drill is" in sentence:
                return sentence.rstrip(".") + "."
    return REFUSAL


def case(*extra, evidence=True, noise=4, **fields):
    """A warranty case. `extra` passages stand in the middle of the context."""
    filler = [{"id": f"n{i}", "text": NOISE[i % 6] + f" See aisle {i}." * (i >= 6)} for i in range(noise)]
    context = [*filler[: noise // 2], *extra, *filler[noise // 2 :], *[{"id": "terms", "text": RIGHT}] * evidence]
    defaults = {"answer": WRONG, "reference": RIGHT, "prompt": {"system": SYSTEM}}
    data = {"id": "drill", "query": QUERY, "context": context, "model": {"name": "openai/m", "temperature": 0.7}}
    return {key: value for key, value in (data | defaults | fields).items() if value is not None}


class _Generator:
    reads_prompt, deterministic = True, False

    def __init__(self, model, spec, seed):
        self.model, self.spec, self.seed = model, spec, seed

    async def generate(self, request, repeats=(0,)):
        prompt = "\n".join(message.content for message in request.messages)
        greedy = self.spec.temperature == 0
        replies = []
        for repeat in repeats:
            rng = random.Random(f"{self.seed}/{prompt}/{0 if greedy else repeat}")
            reply = self.model(Seen(prompt, request.passages, rng))
            # Sampled text varies in ways that carry no meaning.
            text = reply if greedy or isinstance(reply, Reply) else reply + " " * rng.randrange(9)
            replies.append(reply if isinstance(reply, Reply) else Reply(text=text))
        return replies


class _Models:
    def __init__(self, model, seed):
        self.model, self.seed = model, seed

    def generator(self, settings, spec):
        return _Generator(self.model, ModelSpec(name=settings.model) if settings.model else spec, self.seed)

    def chat(self, settings, role):
        return self.generator(settings, None)


def diagnose(data, model, seed=0, claim=None, step=lambda text: None, **settings):
    """The result for one case."""
    chosen = Settings.model_validate({"judge": {"kind": "tests.doubles:WordJudge"}, **settings})
    runtime = Runtime([Arm(name="only", settings=chosen)], _Models(model, seed), step)
    (result,) = asyncio.run(diagnose_case(load_cases(data)[0], runtime, claim))
    return result
