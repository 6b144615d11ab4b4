"""Replays a case against the mock, and compares what was sent with what an app sent."""

import json
import os
import re
from unittest.mock import patch

from harness.cases.names import plain_name
from harness.config.models import BudgetSettings, GeneratorSettings
from harness.models.hub import Models
from harness.records.call import Request
from harness.records.prompt import render
from tests import wire
from tests.server import Server

_OURS = ("seed", "truncate")
"""What a replay adds on purpose."""
_NO_EFFECT = ("stream", "candidate_count", "safety_settings", "thought_signature", "status")
_SETTINGS = {
    "reasoning": "thinking",
    "input": "messages",
    "contents": "messages",
    "max_completion_tokens": "max_tokens",
    "max_output_tokens": "max_tokens",
    "thinking_config": "thinking",
}


async def replay(case):
    """The request that the case's prompt and passages make, as a variant's would be made."""
    models = Models(BudgetSettings())
    request = Request(messages=render(case.prompt, case.query, case.context, case.history))
    with Server(wire.reply) as server, patch.dict(os.environ, MOCK_KEY="none"):
        versioned = case.model.name.startswith("openai/") or "/" not in case.model.name
        settings = GeneratorSettings(api_base=server.url if versioned else server.url[:-3], api_key_env="MOCK_KEY")
        (reply,) = await models.generator(settings, case.model).generate(request)
        await models.close()
    assert (reply.status, reply.text) == ("ok", wire.ANSWER), reply
    (sent,) = [each for each in server.requests if each["path"] != "/api/show"]
    return {"path": sent["path"], "body": wire.body(sent)}


def differences(app, replayed):
    """Each setting or part in which two requests differ, once other spellings of one meaning are set aside."""
    first, second = _meaning(app), _meaning(replayed)
    return {name: (first.get(name), second.get(name)) for name in first | second if first.get(name) != second.get(name)}


def _meaning(request):
    body = _plain(request["body"])
    body |= body.pop("generation_config", {}) | body.pop("options", {})
    path = re.sub(r"^/v1(beta)?|\?.*", "", request["path"])
    if "/deployments/" in path:  # Azure reads the model from the path alone.
        del body["model"]
        body["deployment"] = path
    else:
        body["API"] = path
    for message in body["messages"] if path == "/api/chat" else ():  # Ollama's own client sends no ids.
        message.pop("tool_call_id", None)
        message["tool_calls"] = [call["function"] for call in message.get("tool_calls", ())]
    if isinstance(body.get("input"), str):
        body["input"] = [{"role": "user", "content": body["input"]}]
    if "instructions" in body:
        body["input"].insert(0, {"role": "system", "content": body.pop("instructions")})
    if "system_instruction" in body:
        body["system_instruction"] = body["system_instruction"]["parts"]
    if "reasoning_effort" in body:
        body["thinking"] = body.pop("reasoning_effort")
    return {_SETTINGS.get(name, name): value for name, value in body.items() if name not in _OURS}


def _plain(value):
    """One text part is its text, JSON text is its value, and an empty field or an item's own id is not there."""
    if isinstance(value, list):
        if len(value) == 1 and isinstance(value[0], dict) and str(value[0].get("type")).endswith("text"):
            return value[0]["text"]
        return [_plain(item) for item in value]
    if not isinstance(value, dict):
        return value
    plain = {plain_name(key): _plain(item) for key, item in value.items() if item not in (None, "", [])}
    unsaid = set(_NO_EFFECT)
    if plain.get("type") in ("message", "custom"):
        unsaid.add("type")
    if plain.get("is_error") is False:
        unsaid.add("is_error")
    if plain.get("type") == "function_call":
        unsaid.add("id")
    if isinstance(plain.get("arguments"), str):
        plain["arguments"] = json.loads(plain["arguments"])
    if "response" in plain:  # Gemini takes a tool's text under any key.
        plain["response"] = list(plain["response"].values())
    if isinstance(plain.get("type"), str):
        plain["type"] = plain["type"].lower()
    return {key: item for key, item in plain.items() if key not in unsaid}
