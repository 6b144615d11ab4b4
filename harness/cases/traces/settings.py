"""The model and settings of a recorded call, and what a replay of it lacks."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal

from harness.cases.names import plain_name
from harness.cases.rows import decoded, dig, finite
from harness.cases.traces.calls import Call
from harness.config.providers import litellm_name

_NUMBERS = {
    "temperature": "temperature",
    "top_p": "top_p",
    "top_k": "top_k",
    "max_tokens": "max_tokens max_completion_tokens max_output_tokens num_predict max_new_tokens",
    "seed": "seed",
    "frequency_penalty": "frequency_penalty",
    "presence_penalty": "presence_penalty",
    "thinking_budget": "thinking_budget budget_tokens",
    "num_ctx": "num_ctx",
}
_WORDS = {
    "output_effort": "output_effort",
    "reasoning_effort": "reasoning_effort effort thinking_level",
    "verbosity": "verbosity",
}
_FIELDS = {name: field for field, names in (_NUMBERS | _WORDS).items() for name in names.split()}
_GROUPS = frozenset(
    "config generation_config thinking_config inference_config output_config options kwargs model_kwargs "  # noqa: SIM905
    "additional_kwargs extra_body reasoning text thinking additional_model_request_fields".split()
)
_NO_EFFECT = re.compile(
    r"(ls_)?model(_name|_id)?|messages|contents|input|prompts?|instructions|system(_instruction|_role)?|tools|n"
    r"|candidate_count|choice|(is_)?stream.*|type|.*(timeout|retries|headers|key|url|endpoint|base|version|deployment).*"
    r"|user|metadata|store|service_tier|.*cache.*|keep_alive|http_options|summary|reasoning_summary|include.*|display"
    r"|.*logprobs|use_responses_api|context_window|num_output|is_\w+_model|self|args|organization|project.*|ls_.*"
    r"|automatic_function_calling|safety_identifier|provider|region.*|location"
)
_UNSET: tuple[Any, ...] = (None, False, "", "auto", "NOT_GIVEN", "None", [], {})
_WRAPPER_DEFAULTS = {"temperature": 1, "top_p": 1, "frequency_penalty": 0, "presence_penalty": 0}
"""Langfuse's OpenAI wrapper writes these where none was sent, and reasoning models refuse them."""
_Kept = Literal["request", "settings", "some"]
"""What a tracer kept: the request as it was made, all the usual settings, or only some."""
_OPENAI_REASONING = re.compile(r"(openai/|azure/)?(o\d|gpt-5)")
_MAY_THINK = re.compile(rf"anthropic/|bedrock/.*claude|gemini/|vertex_ai/|{_OPENAI_REASONING.pattern}")
_RESPONSES_MARKS = [f"{quote}{mark}" for quote in "'\"" for mark in ("resp_", "rs_", f"output_text{quote}")]
_PROVIDER_HOST = re.compile(
    r"(^|\.)(openai|anthropic|googleapis|amazonaws|azure|groq|mistral|cohere|together|deepseek|fireworks|x)\.(com|ai|xyz)$"
)


def recorded_model(call: Call) -> tuple[dict[str, Any] | None, list[str]]:
    """The case's `model`, and the gaps in it."""
    step, metadata = call.step, call.step.metadata
    given, kept = _recorded(call)
    host = re.split(r"[:/]", str(step.get("server") or "").rpartition("//")[2].rpartition("@")[2])[0]
    provider = "azure" if host.endswith("openai.azure.com") else metadata.get("ls_provider") or step.get("provider")
    name = metadata.get("ls_model_name") or step.get("model")
    model, gaps = model_fields(name, provider if provider not in ("langchain", "llamaindex") else None, given)
    if model is None:
        return None, []
    if _used_responses(call, given, model["name"]):
        model["api"] = "responses"
        # That API is strict unless told otherwise, and frameworks tell it.
        for tool in model.get("tools", ()) if kept != "request" else ():
            tool["strict"] = bool(tool["strict"])
    if missing := ", ".join(_unrecorded(model, kept, call)):
        gaps.append(f"Not recorded, so a rerun leaves it to the provider: {missing}.")
    if "tools" not in model and any(message.tool_calls for message in call.sent.messages):
        gaps.append("The tools' definitions were not recorded, so a rerun gives only their names.")
    if model["name"].startswith("azure/") and metadata.get("ls_provider") and "base_model" not in model:
        gaps.append("The Azure deployment was not recorded. Name it with generator.model=azure/DEPLOYMENT.")
    if kept == "some" and "api" not in model and _OPENAI_REASONING.match(model["name"]) and not step.get("response"):
        gaps.append("Which of OpenAI's APIs was used is not recorded, so a rerun uses Chat Completions.")
    if host and not _PROVIDER_HOST.search(host):
        gaps.append("The app called a server of its own, which a case cannot name. Give it as generator.api_base.")
    if given.get("previous_response_id") or given.get("conversation"):
        gaps.append("Earlier turns were kept by the provider, and are not in the trace.")
    return model, gaps


def _recorded(call: Call) -> tuple[dict[str, Any], _Kept]:
    """The call's settings from every place that has some, and how complete they are."""
    step, metadata = call.step, call.step.metadata
    request = call.request if isinstance(call.request, dict) else {}
    verbatim = bool(dig(request, "model", "generation_config"))
    given = _flat({name: metadata.get(f"ls_{name}") for name in ("temperature", "max_tokens", "stop")})
    for settings in (*step.each("settings"), request if verbatim else {"tools": request.get("tools")}):
        given |= _flat(settings)
    given["tools"] = given.get("tools") or step.get("tools") or call.sent.tools
    if given.get("model") == "unknown":
        del given["model"]
    if verbatim:
        return given, "request"
    if "type" in given:  # LangChain's own list, which for most models has their name and every setting.
        return given, "settings" if "model" in given else "some"
    if _WRAPPER_DEFAULTS.keys() - {"temperature"} <= given.keys():
        sent = {key: value for key, value in given.items() if finite(value) != _WRAPPER_DEFAULTS.get(key, "")}
        return sent, "settings"
    return given, "some"


def model_fields(model: str | None, provider: str | None, settings: Any) -> tuple[dict[str, Any] | None, list[str]]:
    """Only known settings are kept, since the rest may hold an endpoint or a key. Those that matter are named."""
    given = _flat(settings)
    if not (name := dig(given, "model", "model_name", "model_id") or model):
        return None, []
    fields: dict[str, Any] = {"name": litellm_name(str(name), provider)}
    if deployment := dig(given, "azure_deployment", "deployment_name"):
        fields = {"name": f"azure/{deployment}", "base_model": name}
    lost = []
    for key, value in given.items():
        if (setting := _setting(key, value)) is not None:
            fields = setting | fields if key == "thinking" else fields | setting
        elif value not in _UNSET and _has_effect(key):
            lost.append(key)
    offered = [tool for item in given.get("tools") or () for tool in _declared(item)]
    if tools := [_tool(tool) for tool in offered if _is_function(tool)]:
        fields["tools"] = tools
    hosted = [tool for tool in offered if not _is_function(tool)]
    lost += [f"the hosted tool {tool.get('type') or next(iter(tool), '')}" for tool in hosted]
    return fields, [f"Recorded, but a rerun cannot send it: {', '.join(lost)}."] if lost else []


@lru_cache(maxsize=1024)
def _has_effect(setting: str) -> bool:
    return not _NO_EFFECT.fullmatch(setting)


def _flat(settings: Any) -> dict[str, Any]:
    """Settings under plain names, out of the groups that SDKs put them in."""
    flat: dict[str, Any] = {}
    for key, value in settings.items() if isinstance(settings, dict) else ():
        if value is None:
            continue
        if (name := plain_name(key)) in _GROUPS and isinstance(group := decoded(value), dict):
            if name == "thinking":
                flat[name] = group.get("type")
            renamed = {"effort": "output_effort"} if name == "output_config" else {}
            flat |= _flat({renamed.get(key, key): value for key, value in group.items() if key != "type"})
        else:
            flat[name] = value
    return flat


def _setting(key: str, value: Any) -> dict[str, Any] | None:
    """Our field for a recorded setting. Empty if it says that there is no limit, and None if we have no such field."""
    field = _FIELDS.get(key)
    if field in _NUMBERS:
        number = finite(value)
        return {} if number is None or (field == "max_tokens" and number < 1) else {str(field): number}
    if field:
        return {field: value.lower()} if isinstance(value, str) and value not in _UNSET else {}
    if key in ("stop", "stop_sequences"):
        return {"stop": decoded(value)} if value else {}
    if key in ("thinking", "think", "reasoning"):
        if value in (True, False, "adaptive", "enabled", "disabled"):
            return {"thinking_budget": 0 if value in (False, "disabled") else -1}
        return {"reasoning_effort": value} if isinstance(value, str) else None
    if key in ("response_format", "format") and isinstance(shape := decoded(value), dict):
        return _response_format(shape)
    if (key, value) in (("format", "json"), ("response_mime_type", "application/json")):
        return _response_format({"type": "json_object"})
    return None


def _response_format(shape: dict[str, Any]) -> dict[str, Any] | None:
    kind = shape.get("type")
    if kind == "json_schema" and "schema" in shape:  # The Responses API's form.
        shape = {"type": kind, kind: {key: value for key, value in shape.items() if key != "type"}}
    if kind == "text":
        return {}
    return {"response_format": json.dumps(shape)} if kind in ("json_object", "json_schema") else None


def _declared(item: Any) -> list[dict[str, Any]]:
    tool = decoded(dig(item, "tool.json_schema") or item)
    if not isinstance(tool, dict):
        return []
    declared: list[dict[str, Any]] | None = dig(tool, "function_declarations", "functionDeclarations")
    return declared or [dig(tool, "function", "toolSpec") or tool]


def _is_function(tool: dict[str, Any]) -> bool:
    return bool(tool.get("name")) and tool.get("type") in (None, "function", "custom")


def _tool(tool: dict[str, Any]) -> dict[str, Any]:
    fields = {key: tool.get(key) for key in ("name", "description", "strict")}
    schema = decoded(dig(tool, "parameters", "input_schema", "parameters_json_schema", "inputSchema.json"))
    return fields | ({"parameters": json.dumps(schema, ensure_ascii=False)} if schema else {})


def _used_responses(call: Call, given: dict[str, Any], name: str) -> bool:
    """OpenAI's ids and types show it, where the request's own shape was not kept."""
    if given.get("use_responses_api") or (dig(call.request, "model") and dig(call.request, "input")):
        return True
    if _OPENAI_REASONING.match(name) and (
        call.sent.thought or call.reply.thought
    ):  # Chat Completions shows no reasoning.
        return True
    output = str(call.step.raw_output)
    return str(call.step.get("response")).startswith("resp_") or any(mark in output for mark in _RESPONSES_MARKS)


def _unrecorded(model: dict[str, Any], kept: _Kept, call: Call) -> Iterator[str]:
    """The settings that the app may have sent, for all that the trace shows."""
    name = model["name"]
    if kept != "request" and "temperature" not in model:
        yield "temperature"
    if kept != "some":
        return
    if "max_tokens" not in model:
        yield "max_tokens"
    if (call.reply.thought or _MAY_THINK.match(name)) and not {"thinking_budget", "reasoning_effort"} & model.keys():
        yield "thinking"
    if name.startswith("ollama") and "num_ctx" not in model:
        yield "num_ctx"
    # Gemini takes it among the settings, so it is lost with them.
    if name.startswith(("gemini/", "vertex_ai/gemini")) and call.sent.messages[0].role != "system":
        yield "system_instruction"
