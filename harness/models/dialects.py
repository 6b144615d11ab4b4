"""What each provider must be sent, where litellm's common form would lose or change something."""

import json
import logging
import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import parse_qsl

from harness.records.call import ModelSpec, Tool
from harness.records.prompt import Message

OLLAMA, OLLAMA_PORT = "ollama_chat", ":11434"
_PROVIDERS_OWN = ("thinking_budget", "output_effort", "num_ctx")
_SENT_APART = {"name", "seed", "response_format", "tools", "api", "base_model", *_PROVIDERS_OWN}
_WINDOWS = [2**power for power in range(11, 19)]


def decoding(spec: ModelSpec, provider: str) -> dict[str, Any]:
    """The settings as litellm's arguments. A case's settings for another provider's model are named, and left out."""
    sent = spec.model_dump(mode="json", exclude=_SENT_APART)
    own = _own_settings(spec, provider)
    for name, arguments in own.items():
        if getattr(spec, name) is not None:
            sent |= arguments
    if foreign := [name for name in _PROVIDERS_OWN if name not in own and getattr(spec, name) is not None]:
        logging.getLogger("harness").warning("%s takes no %s, so it is not sent.", spec.name, " or ".join(foreign))
    if spec.response_format:
        sent["response_format"] = json.loads(spec.response_format)
    return sent


def _own_settings(spec: ModelSpec, provider: str) -> dict[str, dict[str, Any]]:
    """The arguments for each setting that only some providers have."""
    budget = spec.thinking_budget
    if provider == OLLAMA:
        return {"thinking_budget": {"think": budget != 0}, "num_ctx": {"num_ctx": spec.num_ctx}}
    if provider == "anthropic" or "claude" in spec.name:
        modes = {0: {"type": "disabled"}, -1: {"type": "adaptive"}}
        thinking = modes.get(budget or 0, {"type": "enabled", "budget_tokens": budget})
        effort = {"effort": spec.output_effort}
        if provider == "openai":  # A gateway, which litellm would not pass them to.
            return {"thinking_budget": {"extra_body": {"thinking": thinking}}}
        return {"thinking_budget": {"thinking": thinking}, "output_effort": {"output_config": effort}}
    if provider in ("gemini", "vertex_ai"):
        # litellm's own `thinking` drops the budget for some of these models.
        return {"thinking_budget": {"thinkingConfig": {"thinkingBudget": budget}}}
    return {}


def connection(spec: ModelSpec, provider: str, base: str | None, key: str | None) -> dict[str, Any]:
    """The arguments that say where a call goes. `base` may be a whole address, as a provider's portal shows it."""
    arguments: dict[str, Any] = {"api_base": base, "api_key": key}
    if provider == OLLAMA:
        # By default Ollama cuts a long prompt, and answers from what is left.
        return arguments | {"extra_body": {"truncate": False}}
    if provider not in ("openai", "azure"):
        return arguments
    address, _, query = (base or "").partition("?")
    arguments["api_base"] = re.sub(r"/(chat/completions|responses)/?$", "", address) or None
    # litellm cannot tell from a deployment's name what its model takes.
    arguments["allowed_openai_params"] = ["reasoning_effort", "verbosity"]
    if provider == "azure":
        version = dict(parse_qsl(query)).get("api-version")
        return arguments | {"api_version": version, "base_model": spec.base_model and f"azure/{spec.base_model}"}
    if query:
        from openai import AsyncOpenAI

        options = {"api_key": key, "base_url": arguments["api_base"], "default_query": dict(parse_qsl(query))}
        arguments["client"] = AsyncOpenAI(**options, max_retries=0)
    return arguments


def messages(spec: ModelSpec, given: Sequence[Message]) -> list[dict[str, Any]]:
    return [_message(message, "claude" in spec.name) for message in given]


def _message(message: Message, is_claude: bool) -> dict[str, Any]:
    sent = message.model_dump(include={"role", "content", "tool_call_id"})
    if message.tool_calls:
        sent["content"] = message.content or None
        sent["tool_calls"] = [
            {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
            for call in message.tool_calls
        ]
    # Claude refuses a tool call without the thinking that led to it, and other models refuse it with.
    if message.thoughts and is_claude:
        sent["thinking_blocks"] = [{"type": "thinking"} | thought.model_dump() for thought in message.thoughts]
    return sent


def tools(spec: ModelSpec, given: Sequence[Message]) -> list[dict[str, Any]]:
    """The recorded tools. Some providers refuse a call of a tool that is not declared, so those are, by name."""
    called = {call.name: Tool(name=call.name) for message in given for call in message.tool_calls}
    return [
        {"type": "function", "function": tool.model_dump() | {"parameters": json.loads(tool.parameters)}}
        for tool in spec.tools or called.values()
    ]


def truncated(spec: ModelSpec, given: Sequence[Message], read: int) -> bool:
    """Whether an Ollama too old to know `truncate` cut the prompt: it read fewer tokens than words, or a whole window.

    A very small count is that of a prompt which was in the server's cache.
    """
    words = sum(len(message.content.split()) for message in given)
    full = read in ([spec.num_ctx] if spec.num_ctx else _WINDOWS) and 4 * words > 3 * read
    return full or min(250, (spec.num_ctx or 500) // 2) <= read < words


def without_thinking(text: str) -> str:
    """The reply without thinking. A chat template may hold the opening tag, and a cut may lose the closing one."""
    if found := re.match(r"\s*<(think|thinking|reasoning)>(?:.*?</\1>\s*|.*)", text, re.DOTALL):
        return text[found.end() :]
    before, closed, after = text.partition("</think>")
    quoted = "<think>" in before or before.endswith(("`", '"')) or before.lstrip().startswith("{")
    return after.lstrip() if closed and not quoted else text
