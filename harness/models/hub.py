"""Gives out the models of one run, which share a journal, a budget and each endpoint's limits."""

import asyncio
import re
from typing import Literal

from harness.config.models import BudgetSettings, EndpointSettings, GeneratorSettings
from harness.config.providers import litellm_name
from harness.config.retrieval import RetrieverSettings
from harness.models import local
from harness.models.backend import Backend
from harness.models.caller import Caller, Session
from harness.models.journal import Journal, Role
from harness.models.pipeline import Endpoint, Function
from harness.models.remote import Remote
from harness.models.retriever import Retriever
from harness.models.throttle import Throttle
from harness.records.call import ModelSpec
from harness.records.errors import InputError

# Each of these has one fixed address, or one from the user's environment, and runs no code here.
CASE_PROVIDERS = frozenset(
    "openai azure azure_ai anthropic gemini vertex_ai bedrock mistral cohere cohere_chat groq together_ai "  # noqa: SIM905
    "fireworks_ai deepseek deepinfra xai openrouter perplexity cerebras sambanova nvidia_nim moonshot dashscope "
    "databricks watsonx ollama ollama_chat hosted_vllm lm_studio litellm_proxy".split()
)
_THINKING = {"reasoning_effort", "thinking_budget"}
_PLAIN_NAME = re.compile(r"\w[\w.:@+-]*(/\w[\w.:@+-]*)*", re.ASCII)
_HUB_NAME = re.compile(r"local/(\w[\w.-]*/)?\w[\w.-]*", re.ASCII)


class Models:
    """Asking for a model loads and calls nothing.

    `seed` starts the seeds of models that set none. `share` is this process's part of each rate limit.
    """

    def __init__(self, budget: BudgetSettings, journal: Journal | None = None, seed: int = 0, share: float = 1) -> None:
        self.session = Session(journal or Journal(budget), capped=budget.max_cost is not None)
        self._seed, self._share = seed * 10_000, share
        self._callers: dict[tuple[Role, str, ModelSpec | None], Caller] = {}
        self._throttles: dict[tuple[object, ...], Throttle] = {}
        self._engines: dict[str, local.Engine] = {}
        self._retrievers: dict[str, Retriever] = {}

    def generator(self, settings: GeneratorSettings, spec: ModelSpec | None) -> Caller:
        """The system under test. The settings win over the case's model."""
        return self._caller("generator", settings, None if settings.function or settings.url else spec)

    def chat(self, settings: EndpointSettings, role: Literal["judge", "writer"]) -> Caller:
        """A model that helps with the experiment."""
        return self._caller(role, settings, None)

    def retriever(self, settings: RetrieverSettings) -> Retriever:
        """The user's retriever. Arms that differ only in k share one, and so its limits."""
        key = settings.endpoint.model_dump_json()
        if key not in self._retrievers:
            self._retrievers[key] = Retriever(settings, Session(self.session.journal, capped=False), self._share)
        return self._retrievers[key]

    async def close(self, abandon: bool = False) -> None:
        """Send nothing more, and store the replies that are on their way unless told to abandon them."""
        sessions = [self.session, *(retriever.session for retriever in self._retrievers.values())]
        for session in sessions:
            session.halt("The run has ended.")
        tasks = [task for session in sessions for task in session.tasks]
        if abandon:
            for task in tasks:
                task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        callers: list[Caller | Retriever] = [*self._callers.values(), *self._retrievers.values()]
        for caller in callers:
            await caller.backend.close()

    def _caller(self, role: Role, settings: EndpointSettings, case: ModelSpec | None) -> Caller:
        key = role, settings.model_dump_json(), case
        if key not in self._callers:
            backend = self._backend(role, settings, case)
            limits = settings.concurrency, settings.requests_per_minute, settings.tokens_per_minute, settings.timeout
            endpoint = backend.spec.name, settings.api_base, *limits
            throttle = self._throttles.setdefault(endpoint, Throttle(settings, self._share))
            self._callers[key] = Caller(backend, settings, role, throttle, self.session)
        return self._callers[key]

    def _backend(self, role: Role, settings: EndpointSettings, case: ModelSpec | None) -> Backend:
        if isinstance(settings, GeneratorSettings) and settings.function:
            return Function(settings.function)
        if isinstance(settings, GeneratorSettings) and settings.url:
            return Endpoint(settings.url, settings)
        spec = _spec(role, settings, case)
        if not spec.name.startswith(local.PREFIX):
            return Remote(spec, settings, role, self._seed)
        name = spec.name.removeprefix(local.PREFIX)
        if name not in self._engines:
            self._engines[name] = local.Engine(name, self.session.check)
        return local.Local(spec, self._engines[name], self._seed)


def _spec(role: Role, settings: EndpointSettings, case: ModelSpec | None) -> ModelSpec:
    chosen = settings.model_dump(include=set(ModelSpec.model_fields), exclude_none=True)
    if settings.model:
        chosen["name"] = settings.model
    elif case:
        _check_case_model(litellm_name(case.name), settings)
    elif role == "generator":
        raise InputError(
            "No model is named. Add `model` to the case, or pass generator.model=openai/gpt-4o-mini (any litellm "
            "name, or local/<hub name>), generator.function=module:name or generator.url=URL."
        )
    else:
        raise InputError(f"The {role} has no model. Pass {'' if role == 'judge' else 'variants.'}{role}.model=NAME.")
    recorded = case.model_dump() if case else {}
    another_model = case and settings.model and settings.model != case.name
    outdated = {"api", "base_model"} if another_model else set()
    if chosen.keys() & _THINKING:  # They are two ways to say one thing.
        outdated |= _THINKING
    return ModelSpec(**{name: value for name, value in recorded.items() if name not in outdated} | chosen)


def _check_case_model(name: str, settings: EndpointSettings) -> None:
    """A case is data, so its model's name may not lead to an address, a folder or code of its choosing."""
    provider, slash, _ = name.partition("/")
    if provider == "local":
        problem = None if _HUB_NAME.fullmatch(name) and ".." not in name else "is not a hub name"
    elif not _PLAIN_NAME.fullmatch(name):
        problem = "is not a plain provider/name"
    elif slash and provider not in CASE_PROVIDERS:
        problem = "has a provider that only config may choose"
    elif (settings.api_key_env or settings.headers) and not settings.api_base:
        problem = "would decide who gets your key"
    else:
        problem = None
    if problem:
        raise InputError(f"The case's model {name!r} {problem}. If you trust it, name it with generator.model=NAME.")
