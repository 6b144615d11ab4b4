"""Any model that litellm can reach."""

import functools
import os
import re
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, cast
from urllib.parse import urlsplit

from harness.config.models import EndpointSettings
from harness.config.providers import litellm_name
from harness.config.secrets import public_url
from harness.models import dialects
from harness.models.backend import CONNECT_SECONDS, Backend, Transient, is_transient, unanswered
from harness.models.secrets import api_key, split_login
from harness.records.call import ModelSpec, Reply, ReplyStatus, Request, Usage
from harness.records.errors import InputError, RunStopped

_QUOTA = re.compile(r"insufficient[_ ](quota|credit|balance|funds)|credit balance|billing[_ ]hard|budget.{0,20}exceed")
_BAD_KEY = re.compile(r"api[_ ]key (not valid|invalid|expired)|(invalid|incorrect|missing)[_ -](x-)?api[_ -]key")
_NO_MODEL = re.compile(r"model[_ ]not[_ ]found|(invalid|unknown) model|not a valid model|model.{0,80}not exist")
_TOO_LONG = re.compile(r"context[_ ]?(length|window|size)|(prompt|input) is too long|request too large")
_FILTERED = re.compile(r"content[_ ]?(policy|filter)|was flagged")
_UNSUPPORTED = re.compile(r"unsupported|n[o']t support|unrecognized|unknown|unexpected|not permitted|deprecated")
_NO_LOGIN = ("DefaultCredentialsError", "RefreshError", "NoCredentialsError")
_CALLED_A_TOOL = "The model called a tool in place of answering."
_TRUNCATED = "Ollama cut the prompt to fit its context window. Raise num_ctx, in your app too."
_FINISHES: dict[str, tuple[ReplyStatus, str]] = {
    "length": ("cut_off", "The reply reached max_tokens."),
    "content_filter": ("filtered", "The provider filtered the reply."),
}


@functools.cache
def _litellm() -> Any:
    # Otherwise the import fetches a price list and loads whatever .env lies above the install folder.
    os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")
    os.environ.setdefault("LITELLM_LOG", "CRITICAL")
    import litellm

    litellm.suppress_debug_info = True
    litellm.disable_hf_tokenizer_download = True
    warnings.filterwarnings("ignore", message="Pydantic serializer warnings|Items? .* on TypedDict class")
    return litellm


class Remote(Backend):
    """`n`, `seed` and JSON mode are our own additions, and are dropped if refused. Decoding settings never are."""

    choices = 8

    def __init__(self, spec: ModelSpec, settings: EndpointSettings, role: str, seed: int) -> None:
        self.spec, self._settings, self._role = spec, settings, role
        self._seed = seed if spec.seed is None else spec.seed
        self._refused: set[str] = set()

    @functools.cached_property
    def _name(self) -> str:
        name, base = self.spec.name, self._settings.api_base
        if "/" not in name and base and urlsplit(base).path.strip("/"):
            return name  # An OpenAI-compatible server, as at /v1, may call its models anything.
        if name.startswith("gemini") and "/" not in name and not os.environ.get("GOOGLE_APPLICATION_CREDENTIALS"):
            # litellm takes a bare name to Vertex AI, where a Gemini key is of no use.
            return f"gemini/{name}" if os.environ.keys() & {"GEMINI_API_KEY", "GOOGLE_API_KEY"} else name
        return litellm_name(name)

    @functools.cached_property
    def _decoding(self) -> dict[str, Any]:
        return dialects.decoding(self.spec, self._route[0])

    @functools.cached_property
    def _thinking_budget(self) -> int:
        """Claude's, which litellm may derive from `reasoning_effort`. `max_tokens` must be above it."""
        provider, model, _ = self._route
        if "claude" not in model:
            return 0
        if provider == "openai" or not (effort := self.spec.reasoning_effort):
            return max(self.spec.thinking_budget or 0, 0)
        sent = _litellm().get_optional_params(
            model, custom_llm_provider=provider, reasoning_effort=effort, drop_params=True
        )
        return int((sent.get("thinking") or {}).get("budget_tokens", 0))

    @functools.cached_property
    def _route(self) -> tuple[str, str, str | None]:
        """The provider, its name for the model, and its address if litellm knows one."""
        litellm, name, base = _litellm(), self._name, self._settings.api_base
        try:
            model, provider, _, address = litellm.get_llm_provider(name, api_base=base)
        except litellm.BadRequestError:
            if base:
                return "openai", name, base
            raise InputError(
                f"{self._role}: no provider is known for the model {name!r}. Write it as provider/name, such as "
                f"openai/gpt-4o-mini or local/<hub name>, or give api_base for an OpenAI-compatible server."
            ) from None
        prefix = provider.removesuffix("_chat").upper()
        return provider, model, address or os.environ.get(f"{prefix}_BASE_URL") or os.environ.get(f"{prefix}_API_BASE")

    @property
    def destination(self) -> str:  # type: ignore[override]
        provider, _, address = self._route
        return public_url(self._settings.api_base or address or f"the {provider} API")

    @functools.cached_property
    def _connection(self) -> dict[str, Any]:
        import httpx

        litellm, settings, (provider, model, address) = _litellm(), self._settings, self._route
        key = api_key(settings, self._role)
        if key is None and provider == "openai" and not os.environ.get("OPENAI_API_KEY"):
            if not (settings.api_base or address):
                raise RunStopped(f"The {self._role} {self.spec.name} needs a key. Set {self._key_variable}.")
            key = "none"  # The client insists on a key even for a server that takes none.
        if litellm.drop_params and self._role == "generator" and self._decoding:
            raise InputError("litellm would drop decoding settings silently. Turn off its drop_params option.")
        base, login = split_login(settings.api_base)
        if supported := litellm.get_supported_openai_params(model, custom_llm_provider=provider):
            self._refuse(*{"n", "seed", "response_format"}.difference(supported))
        return {
            **dialects.connection(self.spec, provider, base, key),
            "model": f"openai/{model}" if provider == "openai" and model == self._name else self._name,
            "extra_headers": login | settings.headers or None,
            "max_retries": 0,
            # The process may be a notebook that has set litellm's global options.
            "num_retries": 0,
            "caching": False,
            # The throttle keeps the real timeout, which allows for the server's queue.
            "timeout": httpx.Timeout(settings.timeout * (settings.concurrency + 2), connect=CONNECT_SECONDS),
        }

    @property
    def _key_variable(self) -> str:
        provider = self._route[0].removesuffix("_chat")
        named = {"bedrock": "the AWS credentials", "vertex_ai": "GOOGLE_APPLICATION_CREDENTIALS"}
        return self._settings.api_key_env or named.get(provider, f"{provider.upper()}_API_KEY")

    def prepare(self) -> None:
        _ = self._connection

    def price(self, prompt_tokens: int, completion_tokens: int) -> float | None:
        if self._prices is None:
            return None
        input_price, output_price = self._prices
        return prompt_tokens * input_price + completion_tokens * output_price

    @functools.cached_property
    def _prices(self) -> tuple[float, float] | None:
        settings, (provider, model, _) = self._settings, self._route
        if settings.input_price is not None and settings.output_price is not None:
            return settings.input_price / 1e6, settings.output_price / 1e6
        listed = _litellm().model_cost
        model = self.spec.base_model or model
        entry = listed.get(f"{provider}/{model}") or listed.get(model) or {}
        if not entry.get("litellm_provider", "").startswith(provider):
            return None
        prices = entry.get("input_cost_per_token"), entry.get("output_cost_per_token")
        return None if None in prices else cast(tuple[float, float], prices)

    async def ask(self, request: Request, repeats: Sequence[int]) -> list[Reply]:
        tools = dialects.tools(self.spec, request.messages)
        replies = await self._send(request, repeats, {"tools": tools} if tools else {})
        if not any(reply.error == _CALLED_A_TOOL for reply in replies):
            return replies
        # An agent that wants to search again cannot, and must answer from what it has. Ollama has no `tool_choice`.
        without_tools = {} if self._route[0] == dialects.OLLAMA else {"tools": tools, "tool_choice": "none"}
        again = await self._send(request, repeats, without_tools if tools else {})
        kept = []
        for first, second in zip(replies, again, strict=False):
            reply = second if first.error == _CALLED_A_TOOL else first
            kept.append(reply.model_copy(update={"usage": first.usage + second.usage}))
        return kept

    async def _send(self, request: Request, repeats: Sequence[int], tools: dict[str, Any]) -> list[Reply]:
        wanted = {
            "n": len(repeats) if len(repeats) > 1 else None,
            "seed": (self._seed + repeats[0]) % 2**31,
            "response_format": {"type": "json_object"} if request.json_reply else None,
        }
        extras = {name: value for name, value in wanted.items() if value is not None and name not in self._refused}
        messages = dialects.messages(self.spec, request.messages)
        dropped: list[str] = []
        while True:
            arguments = self._arguments(request)
            try:
                response = await _litellm().acompletion(messages=messages, **arguments | tools | extras)
            except Exception as error:
                if self._adapt(error, arguments):
                    continue
                status = self._failure(error)
                # Servers word a refusal in many ways, so try without the extra that it names, or else without each.
                if status != "failed" or not extras:
                    return unanswered(status, _message(error), len(repeats))
                dropped.append(next((name for name in extras if _mentions(error, name)), next(iter(extras))))
                del extras[dropped[-1]]
            else:
                self._refuse(*dropped[-1:])
                if "n" in extras and 0 < len(response.choices) < len(repeats):
                    self._refuse("n")
                return self._replies(response, request)[: len(repeats)]

    def _arguments(self, request: Request) -> dict[str, Any]:
        arguments = self._connection | self._decoding
        if limit := request.max_tokens or arguments.get("max_tokens"):
            arguments.pop("max_tokens", None)
            if request.max_tokens or limit <= self._thinking_budget:
                limit += self._thinking_budget
            arguments["max_completion_tokens" if "max_tokens" in self._refused else "max_tokens"] = limit
        provider, model, _ = self._route
        speaks_responses = provider in ("openai", "azure") and "client" not in arguments
        if self.spec.api and speaks_responses and "responses" not in self._refused:
            arguments["model"] = f"{provider}/responses/{model.removeprefix('responses/')}"
        return arguments

    def _adapt(self, error: Exception, arguments: dict[str, Any]) -> bool:
        """Whether the same request can be put in another form, which is then kept to."""
        status = getattr(error, "status_code", None)
        # An Azure deployment's name does not show that its model is a reasoning one.
        if status == 400 and "max_tokens" in arguments and _mentions(error, "max_completion_tokens"):
            if _UNSUPPORTED.search(_message(error).lower()):
                self._refuse("max_tokens")
                return True
        # Many gateways have only Chat Completions.
        elif status in (404, 405) and self.spec.api and arguments["model"] != self._connection["model"]:
            self._refuse("responses")
            return True
        return False

    async def close(self) -> None:
        if client := vars(self).get("_connection", {}).get("client"):
            await client.close()

    def _refuse(self, *names: str) -> None:
        self._refused.update(names)
        if "n" in names:
            self.choices = 1

    def _failure(self, error: Exception) -> ReplyStatus:
        """The status for a failure of this request alone. Any other failure is raised."""
        # litellm gives Anthropic's 529 as a 500.
        status = getattr(error, "provider_status_code", None) or getattr(error, "status_code", None) or 500
        message = _message(error)
        said = " ".join([message, type(error).__name__, *(str(getattr(e, "code", "")) for e in _causes(error))]).lower()
        who = f"The {self._role} {self.spec.name} at {self.destination}"
        if unreachable := next(filter(_cannot_connect, _causes(error)), None):
            raise Transient(re.sub(r" ssl:(<.*?>|\S+)", "", str(unreachable)), "unreachable")
        if missing := next((cause for cause in _causes(error) if isinstance(cause, ImportError)), None):
            raise RunStopped(f"{who} needs a package that is not installed. ({missing})")
        if status == 402 or _QUOTA.search(said):
            raise RunStopped(f"{who} says that the quota of the key in {self._key_variable} is spent. ({message})")
        if status < 500 and _FILTERED.search(said):
            return "filtered"
        no_login = any(type(cause).__name__ in _NO_LOGIN for cause in _causes(error))
        if status in (401, 403) or no_login or _BAD_KEY.search(said):
            raise RunStopped(f"{who} refused the key, or got none. Check {self._key_variable}. ({message})")
        if status == 413 or _TOO_LONG.search(said):
            return "too_long"
        if status in (404, 405) or (status == 400 and _NO_MODEL.search(said)):
            raise RunStopped(f"{who} was not found. Check the model's name and api_base. ({message})")
        if is_transient(status):
            raise Transient.from_http(message, status, getattr(error, "litellm_response_headers", None) or {})
        name = next((name for name in self._decoding if _mentions(error, name)), None)
        if name and _UNSUPPORTED.search(said):
            raise RunStopped(f"{who} does not take {name}={self._decoding[name]}. Change or remove it. ({message})")
        return "failed"

    def _replies(self, response: Any, request: Request) -> list[Reply]:
        if not response.choices:
            raise Transient("The response held no choices.")
        sent, made, count = response.usage.prompt_tokens, response.usage.completion_tokens, len(response.choices)
        cost = self.price(sent, made) if sent or made else None
        if cost and self._settings.input_price is None:
            # litellm's own figure knows about cached tokens and price tiers.
            cost = response._hidden_params.get("response_cost") or cost
        is_ollama = self._route[0] == dialects.OLLAMA or dialects.OLLAMA_PORT in self.destination
        replies = []
        for index, choice in enumerate(response.choices):
            extra = getattr(choice.message, "provider_specific_fields", None) or {}
            text = extra.get("refusal") or choice.message.content
            status, error = _FINISHES.get(choice.finish_reason, ("ok", None))
            if is_ollama and dialects.truncated(self.spec, request.messages, sent):
                status, error = "too_long", _TRUNCATED
            elif choice.message.tool_calls and status == "ok":
                status, error = "failed", _CALLED_A_TOOL
            elif text is None and status == "ok":
                status, error = "failed", f"The reply held no text (finish reason: {choice.finish_reason})."
            usage = Usage(
                calls=int(index == 0),
                prompt_tokens=(sent + index) // count,
                completion_tokens=(made + index) // count,
                cost=cost and cost / count,
            )
            whole = (text or "").encode(errors="replace").decode()  # A cut can leave half of a surrogate pair.
            replies.append(Reply(status=status, text=dialects.without_thinking(whole), error=error, usage=usage))
        return replies


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(16):
        if error is None:
            return
        yield error
        error = error.__cause__ or error.__context__


def _cannot_connect(error: BaseException) -> bool:
    """litellm reports this as a server error, and reaches providers through several HTTP clients."""
    names = {kind.__name__ for kind in type(error).__mro__}
    return bool(names & {"ClientConnectorError", "ConnectionTimeoutError", "ConnectionRefusedError", "gaierror"})


def _message(error: Exception) -> str:
    return " ".join(re.sub(r"^(litellm\.\w+: )+", "", str(error).partition("\nTraceback")[0]).split())


def _mentions(error: Exception, parameter: str) -> bool:
    return bool(re.search(rf"(?<![\w\\]){parameter}\b", _message(error)))
