"""What is sent to a model, and what comes back."""

import json
from typing import Annotated, Literal

from pydantic import AfterValidator

from harness.records.base import Record, optional
from harness.records.passage import Passage
from harness.records.prompt import Message

ReplyStatus = Literal["ok", "failed", "cut_off", "filtered", "too_long"]


def _json_object(text: str) -> str:
    if not isinstance(json.loads(text), dict):
        raise ValueError("must be a JSON object, as text")
    return text


JsonText = Annotated[str, AfterValidator(_json_object)]
"""Kept as text, so that a record which holds one can be hashed."""


class Tool(Record):
    """A function that the model is offered. It is never run. `parameters` is a JSON Schema, as JSON text."""

    name: str
    description: str | None = optional("What the model is told of it.")
    parameters: JsonText = '{"type": "object", "properties": {}}'
    strict: bool | None = optional("As in the OpenAI API.")


class ModelSpec(Record):
    """A model and its decoding settings. These fields are the allow-list for what a case may set."""

    name: str
    temperature: float | None = optional("Default: the provider's; greedy for a local model.")
    top_p: float | None = optional("Nucleus sampling.")
    top_k: int | None = optional("Top-k sampling.")
    max_tokens: int | None = optional("The longest reply.")
    seed: int | None = optional("The seed of the first repeat.")
    stop: tuple[str, ...] = optional("Stop sequences.", ())
    frequency_penalty: float | None = optional("As in the OpenAI API.")
    presence_penalty: float | None = optional("As in the OpenAI API.")
    reasoning_effort: str | None = optional("As in the OpenAI API, and Gemini's thinking level.")
    thinking_budget: int | None = optional("Tokens for thinking. 0 turns it off, and -1 leaves it to the model.")
    output_effort: str | None = optional("Anthropic's output_config.effort.")
    verbosity: str | None = optional("As in the OpenAI API.")
    num_ctx: int | None = optional("Ollama's context window.")
    response_format: JsonText | None = optional("As in the OpenAI API, as JSON text.")
    tools: tuple[Tool, ...] = optional("The functions that the model is offered.", ())
    api: Literal["responses"] | None = optional("OpenAI's Responses API, in place of Chat Completions.")
    base_model: str | None = optional("The model behind an Azure deployment.")


class Request(Record):
    """One prompt. A model reads `messages`; the user's own pipeline reads the other fields."""

    messages: tuple[Message, ...]
    query: str = optional("The question.", "")
    passages: tuple[Passage, ...] = optional("The context, labelled.", ())
    history: tuple[Message, ...] = optional("Earlier turns.", ())
    max_tokens: int | None = optional("Replaces the model's own reply budget.")
    json_reply: bool = optional("Ask the provider for a JSON object.", False)


class Usage(Record):
    """What calls took. A cost of None is unknown, not free."""

    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cost: float | None = 0.0
    seconds: float = 0.0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            calls=self.calls + other.calls,
            prompt_tokens=self.prompt_tokens + other.prompt_tokens,
            completion_tokens=self.completion_tokens + other.completion_tokens,
            cost=None if self.cost is None or other.cost is None else self.cost + other.cost,
            seconds=self.seconds + other.seconds,
        )


class Reply(Record):
    """One answer. Only a reply whose status is `ok` may be scored."""

    status: ReplyStatus = "ok"
    text: str = ""
    error: str | None = optional("Why the status is not ok.")
    raw: str | None = optional("From a pipeline: the answer before post-processing.")
    citations: dict[str, str] | None = optional("From a pipeline: marker to passage id.")
    key: str | None = optional("Finds the request and this reply in the run's calls.jsonl.")
    usage: Usage = Usage()
