"""Any model that litellm can reach."""

import functools
import os
import re
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

from harness.config.models import EndpointSettings
from harness.models.backend import CONNECT_SECONDS, Backend, Transient, may_pass, unanswered
from harness.models.secrets import api_key, public_url, split_login
from harness.records.call import ModelSpec, Reply, ReplyStatus, Request, Usage
from harness.records.errors import InputError, RunStopped

_QUOTA = re.compile(r"insufficient[_ ](quota|credit|balance|funds)|credit balance|billing[_ ]hard|budget.{0,20}exceed")
_BAD_KEY = re.compile(r"api[_ ]key (not valid|invalid|expired)|(invalid|incorrect|missing)[_ -](x-)?api[_ -]key")
_NO_MODEL = re.compile(r"model[_ ]not[_ ]found|(invalid|unknown) model|not a valid model|model.{0,80}not exist")
_TOO_LONG = re.compile(r"context[_ ]?(length|window|size)|(prompt|input) is too long|request too large")
_FILTERED = re.compile(r"content[_ ]?(policy|filter)|was flagged")
_UNSUPPORTED = re.compile(r"unsupported|n[o']t support|unrecognized|unknown|unexpected|not permitted|deprecated")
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
    warnings.filterwarnings("ignore", message="Pydantic serializer warnings")
    return litellm


class Remote(Backend):
    """`n`, `seed` and JSON mode are our own additions, and are dropped if refused. Decoding settings never are."""

    choices = 8

    def __init__(self, spec: ModelSpec, settings: EndpointSettings, role: str, seed: int) -> None:
        self.spec, self._settings, self._role = spec, settings, role
        self._seed = seed if spec.seed is None else spec.seed
        self._decoding = spec.model_dump(mode="json", exclude={"name", "seed"})
        self._refused: set[str] = set()

    @functools.cached_property
    def _route(self) -> tuple[str, str, str | None]:
        """The provider, its name for the model, and its address if litellm knows one."""
        litellm, name, base = _litellm(), self.spec.name, self._settings.api_base
        try:
            model, provider, _, address = litellm.get_llm_provider(name, api_base=base)
        except litellm.BadRequestError:
            if base:
                return "openai", name, base
            raise InputError(
                f"{self._role}: no provider is known for the model {name!r}. Write it as provider/name, such as "
                f"openai/gpt-4o-mini or local/<hub name>, or give api_base for an OpenAI-compatible server."
            ) from None
        prefix = provider.upper()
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
            "model": f"openai/{model}" if provider == "openai" and model == self.spec.name else self.spec.name,
            "api_base": base,
            "api_key": key,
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
        if prices := self._prices:
            return prompt_tokens * prices[0] + completion_tokens * prices[1]
        return None

    @functools.cached_property
    def _prices(self) -> tuple[float, float] | None:
        settings, (provider, model, _) = self._settings, self._route
        if settings.input_price is not None and settings.output_price is not None:
            return settings.input_price / 1e6, settings.output_price / 1e6
        listed = _litellm().model_cost
        entry = listed.get(f"{provider}/{model}") or listed.get(model) or {}
        if not entry.get("litellm_provider", "").startswith(provider):
            return None
        prices = entry.get("input_cost_per_token"), entry.get("output_cost_per_token")
        return None if prices[0] is None or prices[1] is None else (prices[0], prices[1])

    async def ask(self, request: Request, repeats: Sequence[int]) -> list[Reply]:
        wished = {
            "n": len(repeats) if len(repeats) > 1 else None,
            "seed": (self._seed + repeats[0]) % 2**31,
            "response_format": {"type": "json_object"} if request.json_reply else None,
        }
        extras = {name: value for name, value in wished.items() if value is not None and name not in self._refused}
        decoding = self._decoding | ({"max_tokens": request.max_tokens} if request.max_tokens else {})
        messages = [message.model_dump() for message in request.messages]
        dropped: list[str] = []
        while True:
            try:
                response = await _litellm().acompletion(messages=messages, **self._connection, **decoding, **extras)
            except Exception as error:
                status = self._failure(error, decoding)
                # Servers word a refusal in many ways, so try without the extra that it names, or else without each.
                if status != "failed" or not extras:
                    return unanswered(status, _message(error), len(repeats))
                dropped.append(next((name for name in extras if _names(error, name)), next(iter(extras))))
                del extras[dropped[-1]]
            else:
                self._refuse(*dropped[-1:])
                if "n" in extras and 0 < len(response.choices) < len(repeats):
                    self._refuse("n")
                return self._replies(response)[: len(repeats)]

    def _refuse(self, *names: str) -> None:
        self._refused.update(names)
        if "n" in names:
            self.choices = 1

    def _failure(self, error: Exception, decoding: dict[str, Any]) -> ReplyStatus:
        """The status for a failure of this request alone. Any other failure is raised."""
        status, message = getattr(error, "status_code", None) or 500, _message(error)
        said = " ".join([message, type(error).__name__, *(str(getattr(e, "code", "")) for e in _causes(error))]).lower()
        who = f"The {self._role} {self.spec.name} at {self.destination}"
        if unreachable := next(filter(_cannot_connect, _causes(error)), None):
            raise Transient(re.sub(r" ssl:(<.*?>|\S+)", "", str(unreachable)), "unreachable")
        if status == 402 or _QUOTA.search(said):
            raise RunStopped(f"{who} says that the quota of the key in {self._key_variable} is spent. ({message})")
        if status < 500 and _FILTERED.search(said):
            return "filtered"
        if status in (401, 403) or _BAD_KEY.search(said):
            raise RunStopped(f"{who} refused the key, or got none. Check {self._key_variable}. ({message})")
        if status == 413 or _TOO_LONG.search(said):
            return "too_long"
        if status in (404, 405) or (status == 400 and _NO_MODEL.search(said)):
            raise RunStopped(f"{who} was not found. Check the model's name and api_base. ({message})")
        if may_pass(status):
            raise Transient.from_http(message, status, getattr(error, "litellm_response_headers", None) or {})
        if _UNSUPPORTED.search(said) and (name := next((name for name in decoding if _names(error, name)), None)):
            raise RunStopped(f"{who} does not take {name}={decoding[name]}. Change or remove it. ({message})")
        return "failed"

    def _replies(self, response: Any) -> list[Reply]:
        if not response.choices:
            raise Transient("The response held no choices.")
        sent, made, count = response.usage.prompt_tokens, response.usage.completion_tokens, len(response.choices)
        cost = self.price(sent, made) if sent or made else None
        if cost and self._settings.input_price is None:
            # litellm's own figure knows about cached tokens and price tiers.
            cost = response._hidden_params.get("response_cost") or cost
        replies = []
        for index, choice in enumerate(response.choices):
            text = (getattr(choice.message, "provider_specific_fields", None) or {}).get(
                "refusal"
            ) or choice.message.content
            status, error = _FINISHES.get(choice.finish_reason, ("ok", None))
            if text is None and status == "ok":
                status, error = "failed", f"The reply held no text (finish reason: {choice.finish_reason})."
            usage = Usage(
                calls=int(index == 0),
                prompt_tokens=(sent + index) // count,
                completion_tokens=(made + index) // count,
                cost=cost and cost / count,
            )
            whole = (text or "").encode(errors="replace").decode()  # A cut can leave half of a surrogate pair.
            replies.append(Reply(status=status, text=whole, error=error, usage=usage))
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


def _names(error: Exception, parameter: str) -> bool:
    return bool(re.search(rf"(?<![\w\\]){parameter}\b", _message(error)))
