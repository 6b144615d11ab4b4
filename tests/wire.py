"""Replies in each provider's wire format, chosen by the path of the request: `Server(wire.agent)`."""

import json

from tests.server import Raw

ANSWER = "The ferry leaves at 07:40, except on Sundays."
THINKING = "Perhaps it leaves at 09:15."
SEARCH = {"query": "ferry times"}


def body(request):
    """The request as it was sent."""
    return {key: value for key, value in request.items() if key not in ("prompt", "path", "headers")}


def agent(request):
    """Calls `search` if it is offered and has not been called, and otherwise answers."""
    turns = json.dumps([request.get(key) for key in ("messages", "input", "contents")])
    return reply(request, None if request.get("tools") and SEARCH["query"] not in turns else ANSWER)


def reply(request, text=ANSWER, read=1000, cut_off=False):
    """With no text, a call of the tool `search`. `read` is the count of prompt tokens."""
    formats = {"/responses": _responses, "/messages": _anthropic, ":generateContent": _gemini, "/api/chat": _ollama}
    write = next((write for end, write in formats.items() if request["path"].partition("?")[0].endswith(end)), _chat)
    return Raw(200, write(request, text, read, cut_off))


def _chat(request, text, read, cut_off):
    call = {"id": "call_1", "type": "function", "function": {"name": "search", "arguments": json.dumps(SEARCH)}}
    message = {"role": "assistant", "content": text} | ({} if text else {"tool_calls": [call]})
    finish = "length" if cut_off else "stop" if text else "tool_calls"
    return {
        "id": "chat_1",
        "object": "chat.completion",
        "created": 1,
        "model": request.get("model"),
        "choices": [{"index": 0, "finish_reason": finish, "message": message}],
        "usage": {"prompt_tokens": read, "completion_tokens": 10, "total_tokens": read + 10},
    }


def _responses(request, text, read, cut_off):
    thought = {"id": "rs_1", "type": "reasoning", "summary": [{"type": "summary_text", "text": THINKING}]}
    part = {"type": "output_text", "text": text, "annotations": []}
    message = {"id": "msg_1", "type": "message", "role": "assistant", "status": "completed", "content": [part]}
    call = {"id": "fc_1", "type": "function_call", "call_id": "call_1", "name": "search"}
    details = {"input_tokens_details": {"cached_tokens": 0}, "output_tokens_details": {"reasoning_tokens": 0}}
    return {
        "id": "resp_1",
        "object": "response",
        "created_at": 1,
        "model": request["model"],
        "status": "incomplete" if cut_off else "completed",
        "incomplete_details": {"reason": "max_output_tokens"} if cut_off else None,
        "output": [thought] * ("reasoning" in request)
        + [message if text else call | {"arguments": json.dumps(SEARCH)}],
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": request.get("tools", []),
        "usage": {"input_tokens": read, "output_tokens": 10, "total_tokens": read + 10} | details,
    }


def _anthropic(request, text, read, cut_off):
    thought = {"type": "thinking", "thinking": THINKING, "signature": "c2lnbmVk"}
    call = {"type": "tool_use", "id": "toolu_1", "name": "search", "input": SEARCH}
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": request.get("model"),
        "content": [thought] * ("thinking" in request) + [{"type": "text", "text": text} if text else call],
        "stop_reason": "max_tokens" if cut_off else "end_turn" if text else "tool_use",
        "usage": {"input_tokens": read, "output_tokens": 10},
    }


def _gemini(request, text, read, cut_off):
    part = {"text": text} if text else {"functionCall": {"name": "search", "args": SEARCH}}
    content = {"role": "model", "parts": [part]}
    return {
        "candidates": [{"index": 0, "content": content, "finishReason": "MAX_TOKENS" if cut_off else "STOP"}],
        "usageMetadata": {"promptTokenCount": read, "candidatesTokenCount": 10, "totalTokenCount": read + 10},
    }


def _ollama(request, text, read, cut_off):
    calls = {} if text else {"tool_calls": [{"function": {"name": "search", "arguments": SEARCH}}]}
    return {
        "model": request["model"],
        "created_at": "2026-01-01T00:00:00Z",
        "message": {"role": "assistant", "content": text or ""} | calls,
        "done": True,
        "done_reason": "length" if cut_off else "stop",
        "prompt_eval_count": read,
        "eval_count": 10,
    }
