"""The user's own system as the generator: a Python function or an HTTP endpoint."""

import functools
import inspect
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from harness.config.models import GeneratorSettings
from harness.config.plugins import load_plugin
from harness.config.secrets import public_url
from harness.models.backend import CONNECT_SECONDS, Backend, Transient, is_transient, unanswered
from harness.models.secrets import api_key
from harness.models.threads import DaemonThreads
from harness.records.call import ModelSpec, Reply, Request, Usage
from harness.records.errors import InputError, RunStopped
from harness.records.passage import labelled

_UNPRICED = Usage(calls=1, cost=None)


class _Output(BaseModel):
    model_config = ConfigDict(from_attributes=True, coerce_numbers_to_str=True, defer_build=True)

    answer: str
    raw_answer: str | None = None
    citations: dict[str, str] | list[str] | None = None


def _inputs(request: Request, repeat: int) -> dict[str, Any]:
    return {
        "query": request.query,
        "passages": [passage.model_dump(mode="json", exclude={"template"}) for passage in labelled(request.passages)],
        "history": [message.model_dump() for message in request.history],
        "seed": repeat,
    }


def _replies(returned: object) -> list[Reply]:
    try:
        output = _Output.model_validate({"answer": returned} if isinstance(returned, str) else returned)
    except ValidationError as error:
        problem = error.errors()[0]
        got = f"the keys {list(returned)}" if isinstance(returned, Mapping) else f"a {type(returned).__name__}"
        return unanswered(
            "failed",
            f"The pipeline must return text, or `answer` with optional `raw_answer` and `citations`. "
            f"It gave {got} ({'.'.join(map(str, problem['loc'][:1])) or 'answer'}: {problem['msg']}).",
        )
    citations = output.citations
    if isinstance(citations, list):
        citations = {str(number): passage for number, passage in enumerate(citations, 1)}
    return [Reply(text=output.answer, raw=output.raw_answer, citations=citations, usage=_UNPRICED)]


class Function(Backend):
    """Calls `function(query, passages)`, adding `history` and `seed` if it has parameters of those names."""

    reads_prompt = False
    role = "generator"

    def __init__(self, name: str) -> None:
        self.spec, self.destination = ModelSpec(name=name), f"your function {name}"
        self._function = load_plugin(name, f"{self.role}.function")
        self._inspect(name)
        self._threads = DaemonThreads()

    def _inspect(self, name: str) -> None:
        try:
            signature = inspect.signature(self._function)
            self._optional = [word for word in ("history", "seed") if word in signature.parameters]
            signature.bind("query", "passages", **dict.fromkeys(self._optional))
        except (TypeError, ValueError) as error:
            raise InputError(f"generator.function: {name} must take (query, passages): {error}.") from error

    def _call(self, request: Request, repeat: int) -> Any:
        inputs = _inputs(request, repeat)
        return self._function(inputs["query"], inputs["passages"], **{name: inputs[name] for name in self._optional})

    def _read(self, request: Request, returned: object) -> list[Reply]:
        return _replies(returned)

    async def ask(self, request: Request, repeats: Sequence[int]) -> list[Reply]:
        try:
            return self._read(request, await self._threads.call(functools.partial(self._call, request, repeats[0])))
        except (Exception, SystemExit) as error:
            message, status = f"{type(error).__name__}: {error}", getattr(error, "status_code", None)
            if status in (401, 402, 403):
                raise RunStopped(f"A service refused the key of {self.spec.name}. ({message})") from error
            if isinstance(status, int) and is_transient(status):
                raise Transient.from_http(message, status, {}) from error
            if isinstance(error, ConnectionError | TimeoutError):
                raise Transient(message) from error
            return unanswered("failed", f"{self.spec.name} raised {message}")

    async def close(self) -> None:
        self._threads.shutdown()


class Endpoint(Backend):
    """Posts the inputs as JSON. The response is plain text, a JSON string or a JSON object."""

    reads_prompt = False
    role = "generator"

    def __init__(self, url: str, settings: GeneratorSettings) -> None:
        self.spec, self.destination = ModelSpec(name=public_url(url)), public_url(url)
        self._url, self._settings = url, settings
        self._client: Any = None

    def prepare(self) -> None:
        import httpx

        if self._client is None:
            key = api_key(self._settings, self.role)
            self._client = httpx.AsyncClient(
                headers=({"Authorization": f"Bearer {key}"} if key else {}) | self._settings.headers,
                timeout=httpx.Timeout(None, connect=CONNECT_SECONDS),
                limits=httpx.Limits(max_connections=None, max_keepalive_connections=self._settings.concurrency),
            )

    def _body(self, request: Request, repeat: int) -> dict[str, Any]:
        return _inputs(request, repeat)

    def _read(self, request: Request, returned: object) -> list[Reply]:
        return _replies(returned)

    async def ask(self, request: Request, repeats: Sequence[int]) -> list[Reply]:
        import httpx

        try:
            response = await self._client.post(self._url, json=self._body(request, repeats[0]))
        except httpx.HTTPError as error:
            unreachable = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
            raise Transient(f"{type(error).__name__}: {error}", "unreachable" if unreachable else "error") from error
        status, kind = response.status_code, response.headers.get("content-type", "")
        if not response.is_success:
            message = f"HTTP {status}: {response.text}"
            if is_transient(status):
                raise Transient.from_http(message, status, response.headers)
            if status in (401, 402, 403):
                variable = self._settings.api_key_env or f"{self.role}.api_key_env"
                raise RunStopped(f"{self.destination} refused the key, or got none. Check {variable}. ({message})")
            if status in (404, 405) or status < 400:
                raise RunStopped(f"{self.destination} takes no POST. Check {self.role}.url. ({message})")
            return unanswered("failed", message)
        if kind.startswith(("text/plain", "text/markdown")):
            return self._read(request, response.text)
        try:
            return self._read(request, response.json())
        except ValueError:
            return unanswered("failed", f"The response ({kind or 'no content type'}) is neither JSON nor text/plain.")

    async def close(self) -> None:
        if self._client is not None:
            await self._client.aclose()
