"""Each provider, against a mock of its wire format."""

import json
from contextlib import asynccontextmanager
from itertools import count

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from google.oauth2 import service_account

from harness.config.models import BudgetSettings, GeneratorSettings
from harness.models import caller, remote
from harness.models.hub import Models
from harness.records.call import ModelSpec, Request, Tool
from harness.records.errors import RunStopped
from harness.records.prompt import Message
from tests import wire
from tests.server import Raw, Server, error

CLAUDE = "anthropic/claude-sonnet-4-5"
ASK = Request(messages=[Message(role="system", content="Be brief."), Message(role="user", content="When?")])


@pytest.fixture(autouse=True)
def keys(monkeypatch):
    monkeypatch.setattr(caller.random, "uniform", lambda *_: 0.01)
    for provider in ("OPENAI", "AZURE", "ANTHROPIC", "GEMINI", "GROQ"):
        monkeypatch.setenv(f"{provider}_API_KEY", "none")


@asynccontextmanager
async def model(name, script=wire.reply, path="", case=None, **settings):
    """A case's model, and the list of what is sent to it."""
    models, sent = Models(BudgetSettings()), []

    def recorded(request):
        if request["path"] == "/api/show":
            return Raw(200, {})
        sent.append(request)
        return script(request)

    with Server(recorded) as server:
        chosen = GeneratorSettings(api_base=server.url.removesuffix("/v1") + path, **settings)
        try:
            yield models.generator(chosen, ModelSpec(name=name, **case or {})), sent
        finally:
            await models.close()


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("<think>Perhaps nine.</think>\n\nTen.", "Ten."),
        ("Perhaps nine.\n</think>\nTen.", "Ten."),
        ("<think>Perhaps nine", ""),
        ("End the block with `</think>`.", "End the block with `</think>`."),
    ],
)
async def test_thinking_is_no_part_of_a_reply(content, text):
    async with model("groq/qwen/qwen3-32b", lambda request: content) as (generator, _):
        assert (await generator.generate(ASK))[0].text == text


async def test_claude_is_given_room_above_its_thinking_budget():
    async with model(CLAUDE, reasoning_effort="medium") as (generator, sent):
        (reply,) = await generator.generate(ASK.model_copy(update={"max_tokens": 400}))
    assert (reply.text, sent[0]["max_tokens"]) == (wire.ANSWER, sent[0]["thinking"]["budget_tokens"] + 400)


async def test_a_setting_in_config_replaces_the_cases_thinking():
    async with model(CLAUDE, case={"thinking_budget": 9000}, reasoning_effort="low") as (generator, sent):
        await generator.generate(ASK)
    assert sent[0]["thinking"]["budget_tokens"] < 9000


async def test_claudes_adaptive_thinking_and_effort():
    case = {"thinking_budget": -1, "output_effort": "low", "max_tokens": 500}
    async with model("anthropic/claude-opus-4-6", case=case) as (generator, sent):
        await generator.generate(ASK)
    assert [sent[0][key] for key in ("thinking", "output_config", "max_tokens")] == [
        {"type": "adaptive"},
        {"effort": "low"},
        500,
    ]


async def test_another_providers_setting_is_named_and_not_sent(caplog):
    async with model(CLAUDE, case={"thinking_budget": 1024}, model="openai/gpt-4o") as (generator, sent):
        await generator.generate(ASK)
    assert "thinking" not in sent[0] and "takes no thinking_budget" in caplog.text


async def test_anthropics_529_is_overload(monkeypatch):
    kinds, tries = [], count()
    monkeypatch.setattr(caller, "_pause", lambda state: kinds.append(state.outcome.exception().kind) or 0)
    overloaded = Raw(529, {"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}})
    async with model(CLAUDE, lambda request: wire.reply(request) if next(tries) else overloaded) as (generator, _):
        assert (await generator.generate(ASK))[0].status == "ok"
    assert kinds == ["overloaded"]


async def test_an_azure_reasoning_deployment_gets_the_limit_under_its_other_name():
    refusal = (
        "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
    )

    def script(request):
        return error(400, refusal) if "max_tokens" in request else wire.reply(request)

    async with model("azure/prod", script, max_tokens=900, reasoning_effort="low") as (generator, sent):
        replies = [*await generator.generate(ASK), *await generator.generate(ASK, [1])]
    assert [reply.status for reply in replies] == ["ok", "ok"]
    assert [request.get("max_completion_tokens") for request in sent] == [None, 900, 900]
    assert sent[-1]["reasoning_effort"] == "low"


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("azure/prod", ""),
        ("azure/prod", "/openai/deployments/prod/chat/completions"),
        ("openai/m", "/openai/deployments/prod"),
    ],
)
async def test_the_api_version_in_an_address_is_kept(name, path):
    async with model(name, path=f"{path}?api-version=2024-06-01") as (generator, sent):
        await generator.generate(ASK)
    assert sent[0]["path"] == "/openai/deployments/prod/chat/completions?api-version=2024-06-01"


async def test_a_deployment_is_priced_as_its_model():
    async with model("azure/prod", case={"base_model": "gpt-4o"}) as (generator, _):
        assert (await generator.generate(ASK))[0].usage.cost > 0


async def test_ollama_gets_the_messages_and_reports_a_cut_off():
    def script(request):
        return wire.reply(request, cut_off=True)

    async with model("ollama/llama3.1:8b", script, num_ctx=8192, thinking_budget=0) as (generator, sent):
        assert (await generator.generate(ASK))[0].status == "cut_off"
    assert [message["role"] for message in sent[0]["messages"]] == ["system", "user"]
    assert (sent[0]["options"]["num_ctx"], sent[0]["think"], sent[0]["truncate"]) == (8192, False, False)


@pytest.mark.parametrize(
    ("script", "status"),
    [
        (lambda request: Raw(400, {"error": "the input length exceeds the context length"}), "too_long"),
        (lambda request: wire.reply(request, read=2050), "too_long"),
        (lambda request: wire.reply(request, read=4096), "too_long"),
        (lambda request: wire.reply(request, read=4700), "ok"),
    ],
)
async def test_a_prompt_that_ollama_cuts_is_too_long(script, status):
    async with model("ollama_chat/llama3.1:8b", script) as (generator, _):
        (reply,) = await generator.generate(Request(messages=[Message(role="user", content="word " * 3600)]))
    assert reply.status == status


@pytest.mark.parametrize(
    ("name", "provider"),
    [
        ("models/gemini-2.5-flash", "gemini"),
        ("gemini-2.5-flash", "gemini"),
        ("llama3.1:8b", "ollama_chat"),
        ("claude-3-5-sonnet-20241022", "anthropic"),
        ("claude-3-5-sonnet@20240620", "vertex_ai"),
        ("us.anthropic.claude-3-5-sonnet-20241022-v2:0", "bedrock"),
        ("ft:gpt-4o-mini-2024-07-18:acme::abc123", "openai"),
    ],
)
def test_names_as_traces_record_them_find_their_provider(monkeypatch, name, provider):
    monkeypatch.delenv("GOOGLE_APPLICATION_CREDENTIALS", raising=False)
    generator = Models(BudgetSettings()).generator(GeneratorSettings(), ModelSpec(name=name))
    assert generator.backend._route[0] == provider


@pytest.mark.parametrize(("path", "reached"), [("", "/api/chat"), ("/v1", "/v1/chat/completions")])
async def test_a_bare_name_at_an_openai_compatible_address_stays_there(path, reached):
    async with model("llama3.1:8b", path=path) as (generator, sent):
        await generator.generate(ASK)
    assert sent[0]["path"] == reached


async def test_an_agent_that_wants_another_search_must_answer():
    def script(request):
        return wire.reply(request, wire.ANSWER if request.get("tool_choice") == "none" else None)

    async with model("openai/gpt-4o", script, case={"tools": [Tool(name="search")]}) as (generator, sent):
        (reply,) = await generator.generate(ASK)
    assert (reply.text, reply.usage.calls, "tool_choice" in sent[0]) == (wire.ANSWER, 2, False)


async def test_a_gateway_without_the_responses_api_gets_chat_completions():
    def script(request):
        return error(404, "Not Found") if request["path"].endswith("/responses") else wire.reply(request)

    async with model("openai/gpt-5-mini", script, "/v1", case={"api": "responses"}) as (generator, sent):
        assert (await generator.generate(ASK))[0].text == wire.ANSWER
    assert [request["path"] for request in sent] == ["/v1/responses", "/v1/chat/completions"]


@pytest.fixture
def google_login(tmp_path, monkeypatch):
    key = rsa.generate_private_key(65537, 2048).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    account = {"type": "service_account", "project_id": "p", "client_email": "a@example.com", "token_uri": "unused"}
    (path := tmp_path / "account.json").write_text(json.dumps(account | {"private_key": key.decode()}))
    monkeypatch.setattr(service_account.Credentials, "refresh", lambda self, request: setattr(self, "token", "signed"))
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", str(path))
    return path


async def test_vertex_without_credentials_stops_at_once(google_login):
    google_login.unlink()
    async with model("vertex_ai/gemini-2.5-flash-lite") as (generator, _):
        with pytest.raises(RunStopped, match="GOOGLE_APPLICATION_CREDENTIALS"):
            await generator.generate(ASK)


async def test_vertex(google_login):
    async with model("vertex_ai/gemini-2.5-flash-lite", thinking_budget=0) as (generator, sent):
        assert (await generator.generate(ASK))[0].text == wire.ANSWER
    assert sent[0]["headers"]["authorization"] == "Bearer signed"
    assert sent[0]["generationConfig"]["thinkingConfig"] == {"thinkingBudget": 0}


async def test_a_missing_package_is_not_retried(monkeypatch):
    calls = count()

    async def completion(**_):
        next(calls)
        raise RuntimeError("connection error") from ImportError("No module named 'boto3'")

    monkeypatch.setattr(remote._litellm(), "acompletion", completion)
    async with model(CLAUDE) as (generator, _):
        with pytest.raises(RunStopped, match=r"not installed.*boto3"):
            await generator.generate(ASK)
    assert next(calls) == 1
