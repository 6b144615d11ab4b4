"""Reads chat messages in the shapes of OpenAI's two APIs, Anthropic, Gemini, Bedrock, LangChain and OpenTelemetry."""

import json
from typing import Any

from harness.cases.rows import decoded, dig, listed
from harness.records.prompt import Message, Thought, ToolCall

_SYSTEM = ("system", "instructions", "system_instruction", "systemInstruction", "config.system_instruction")
_TURNS = ("messages", "contents", "prompts", "prompt", "input")
_ROLES = {"human": "user", "ai": "assistant", "model": "assistant", "chatbot": "assistant", "function": "tool"}
_CALLS = ("tool_use", "tool_call", "function_call", "functionCall", "toolUse")
_RESULTS = ("tool_result", "tool_call_response", "function_call_output", "function_response", "functionResponse")
_WRAPPED = (*_CALLS, *_RESULTS, "toolResult")
"""Gemini and Bedrock name a part's type by the key that holds it."""
_THOUGHTS = ("thinking", "reasoning", "redacted_thinking")
_READABLE = ("text", "input_text", "document", "search_result")
_MOST_KEYS = 6
"""A part with more keys is a record of the app's own, whatever its type."""

_NOT_TEXT = "The request held an image, a file or a hosted tool's step, which a rerun leaves out."
_JOINED = "A message came in several parts, which a rerun sends as one text."
_THOUGHT_LOST = "The messages held the model's reasoning before a tool call, which a rerun cannot send."


class Conversation:
    """The messages of one request or reply, and what a replay of them would lack."""

    def __init__(self, value: Any) -> None:
        self.messages: list[Message] = []
        self.tools: list[Any] = []
        """Langfuse lists the tools on offer among the messages."""
        self.gaps: dict[str, None] = {}
        self.thought = False
        self._waiting: list[str] = []
        self._read(value)

    def _read(self, value: Any) -> None:
        value = decoded(value)
        if isinstance(value, dict) and "role" not in value:
            if system := dig(value, *_SYSTEM):
                self._turn("system", dig(system, "parts") or system)
            value = dig(value, *_TURNS) or []
        if isinstance(value, list) and len(value) == 1 and isinstance(value[0], list) and not _is_pair(value[0]):
            value = value[0]
        for item in listed(value):
            if isinstance(item, dict):
                self._item(item)
            elif _is_pair(item):
                self._turn(*item)
            elif item:
                self._turn("user", str(item))

    def _item(self, item: dict[str, Any]) -> None:
        body = item if "role" in item else dig(item, "message", "kwargs", "data") or item
        serialised = item["id"][-1] if isinstance(item.get("id"), list) else None
        role = str(body.get("role") or body.get("type") or serialised or item.get("type") or "user").lower()
        role = role.removesuffix("chunk").removesuffix("message")
        content = body.get("content") or dig(body, "contents", "parts", "blocks")
        if role == "tool" and (dig(content, "function.name") or dig(content, "input_schema")):
            self.tools.append(content)
        elif _ROLES.get(role, role) in ("system", "developer", "user", "assistant", "tool"):
            self._turn(role, body.get("text") if content is None else content, body)
        else:  # The Responses API lists these parts among the messages.
            self._turn("tool" if role in _RESULTS else "assistant", [body])

    def _turn(self, role: Any, content: Any, body: dict[str, Any] | None = None) -> None:
        role, body = _ROLES.get(role, role), body or {}
        if role == "tool" and not any(_typed(part)[0] in _RESULTS for part in listed(content)):
            self._result(body.get("tool_call_id"), content)
            return
        texts, called, thoughts = [], [], []
        for kind, part in map(_typed, listed(content)):
            if kind in _CALLS:
                called.append(part)
            elif kind in _RESULTS:
                name = dig(part, "tool_use_id", "call_id", "toolUseId", "id")
                self._result(name, dig(part, "content", "output", "response", "result"))
            elif kind in _THOUGHTS:
                self.thought = True
                thoughts.append((dig(part, "thinking", "text", "content"), part.get("signature")))
            elif text := self._text(kind, part):
                texts.append(text)
        calls = [self._call(call) for call in decoded(body.get("tool_calls")) or called]
        signed = [Thought(thinking=text, signature=signature) for text, signature in thoughts if text and signature]
        if len(signed) < len(thoughts) and (calls or not texts):
            self.gaps[_THOUGHT_LOST] = None
        # In the Responses API, what the model says and each tool that it calls are items of their own.
        if calls and not body and self.messages and self.messages[-1].role == "assistant":
            last = self.messages.pop()
            texts, calls = [last.content], [*last.tool_calls, *calls]
        if texts or calls:
            extra: dict[str, Any] = {"tool_calls": calls, "thoughts": signed} if calls else {}
            self.messages.append(Message(role=role, content=self._joined(texts, role), **extra))

    def _text(self, kind: str, part: dict[str, Any]) -> str:
        if kind.endswith("text") or kind == "refusal":
            return _as_text(dig(part, "text", "content", "refusal"))
        if kind in ("document", "search_result") and dig(part, "source.type") in (None, "text", "content"):
            self.gaps["Passages came as document blocks, which a rerun sends as plain text."] = None
            inner = dig(part, "source.data", "source.content", "content")
            return "\n".join(filter(None, [part.get("title"), *(self._text(*_typed(p)) for p in listed(inner))]))
        self.gaps[_NOT_TEXT] = None
        return ""

    def _joined(self, texts: list[str], role: str) -> str:
        """A model's reply is cut into parts in mid-sentence, at its citations. Other parts stand apart."""
        if len(texts) > 1 and role != "assistant":
            self.gaps[_JOINED] = None
        return ("" if role == "assistant" else "\n\n").join(texts)

    def _call(self, item: dict[str, Any]) -> ToolCall:
        call = item.get("tool_call") or item
        name = dig(call, "call_id", "id", "toolUseId") or f"call_{len(self.messages)}_{len(self._waiting)}"
        self._waiting.append(str(name))
        arguments = dig(call, "function.arguments", "arguments", "args", "input")
        return ToolCall(id=name, name=dig(call, "function.name", "name") or "tool", arguments=_as_text(arguments or {}))

    def _result(self, call: str | None, content: Any) -> None:
        """A result that names no call answers the oldest one that is open."""
        call = call if call in self._waiting else next(iter(self._waiting), call)
        if call in self._waiting:
            self._waiting.remove(call)
        parts = [_typed(part) for part in content] if isinstance(content, list) else []
        if parts and all(kind in _READABLE and len(part) <= _MOST_KEYS for kind, part in parts):
            content = self._joined([self._text(*part) for part in parts], "tool")
        if call is None:
            self.gaps["A tool result was recorded without its call, so a rerun sends it as the user's."] = None
        self.messages.append(Message(role="tool" if call else "user", content=_as_text(content), tool_call_id=call))


def reply(output: Any) -> Conversation:
    """What a model call returned, out of the provider's or the framework's envelope."""
    value = decoded(output)
    while choices := dig(value, "choices", "generations", "candidates"):
        value = choices[0][0] if isinstance(choices[0], list) else choices[0]
    if isinstance(value, dict) and "role" not in value:
        value = next(filter(None, map(value.get, ("message", "kwargs", "output", "content", "text", "response"))), None)
        if isinstance(value, dict):
            return reply(value if dig(value, "message", "kwargs") else value | {"role": "assistant"})
    items = listed(value)
    if value and all(isinstance(item, dict) and item.keys() & {"role", "type", "message"} for item in items):
        spoken = any("role" in item or "message" in item for item in items)
        return Conversation(items if spoken else {"role": "assistant", "content": items})
    # Text that is JSON of no known envelope is the reply itself.
    text = next((each for each in (value, output) if isinstance(each, str)), None)
    return Conversation({"role": "assistant", "content": text})


def _typed(part: Any) -> tuple[str, dict[str, Any]]:
    """A part of a message's content, and its type."""
    if not isinstance(part, dict):
        return "text", {"text": part}
    if "message_content" in part:
        return _typed(part["message_content"] | (part.get("tool_call") or {}))
    kind = part.get("type") or part.get("block_type")
    if kind == "text" and str(part.get("content")).startswith('{"'):
        # OpenLLMetry stores the blocks that it does not know as text.
        inner = decoded(part["content"])
        if dig(inner, "type") in (*_THOUGHTS, *_CALLS):
            return _typed(inner)
    if kind:
        return str(kind), part
    if key := next((key for key in _WRAPPED if part.get(key)), None):
        return key.replace("toolResult", "tool_result"), part[key]
    if part.get("thought"):
        return "thinking", part
    is_document = any(part.get(key) for key in ("id", "source", "title", "metadata"))
    return "unknown" if is_document or part.get("text") is None else "text", part


def _is_pair(item: Any) -> bool:
    """LangChain takes `("human", "text")` for a message."""
    return isinstance(item, list) and len(item) == 2 and item[0] in ("system", "user", "assistant", *_ROLES)


def _as_text(value: Any) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
