"""A scriptable OpenAI-style server on loopback.

    with Server(lambda request: "Paris.") as server:
        ...  # api_base=server.url, model="openai/anything"

`script` gets the request body, with `prompt` (all messages joined), `path` and `headers` added, and is called once for
each choice. It returns the reply's text, a `Choice`, or a `Raw` response that is sent in place of the completion.
"""

import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Choice:
    text: str | None
    finish_reason: str = "stop"


@dataclass
class Raw:
    """Any response. A status of None drops the connection."""

    status: int | None
    body: object = None
    headers: dict = field(default_factory=dict)


def error(status, message="try again", code=None, **headers):
    """An error in OpenAI's shape. `retry_after=1` becomes the header Retry-After."""
    body = {"error": {"message": message, "type": code, "code": code}}
    return Raw(status, body, {name.replace("_", "-"): value for name, value in headers.items()})


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request["prompt"] = "\n".join(str(message.get("content")) for message in request.get("messages", ()))
        request["path"] = self.path
        request["headers"] = {name.lower(): value for name, value in self.headers.items()}
        response = self.server.respond(request)
        if response.status is None:
            self.close_connection = True
            return
        data = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
        self.send_response(response.status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(data),
            **response.headers,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)


class Server(ThreadingHTTPServer):
    """`requests` holds every request, `peak` the most at one time. `choices` caps how many `n` can get."""

    request_queue_size = 1024

    def __init__(self, script=lambda request: "ok", latency=0.0, choices=128):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.latency, self.choices = script, latency, choices
        self.url = f"http://127.0.0.1:{self.server_address[1]}/v1"
        self.requests, self.active, self.peak = [], 0, 0
        self.prompt_tokens = self.completion_tokens = 0
        self._lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """Clients that are killed midway leave broken pipes."""

    def respond(self, request):
        with self._lock:
            self.requests.append(request)
            self.active += 1
            self.peak = max(self.peak, self.active)
        try:
            time.sleep(self.latency)
            return self._complete(request)
        finally:
            with self._lock:
                self.active -= 1

    def _complete(self, request):
        choices = []
        for _ in range(min(request.get("n") or 1, self.choices)):
            reply = self.script(request)
            if isinstance(reply, Raw):
                return reply
            choices.append(reply if isinstance(reply, Choice) else Choice(reply))
        sent, made = len(request["prompt"]) // 4 + 1, sum(len(choice.text or "") for choice in choices) // 4 + 1
        with self._lock:
            self.prompt_tokens += sent
            self.completion_tokens += made
        body = {
            "id": "scripted",
            "object": "chat.completion",
            "created": 0,
            "model": request.get("model"),
            "choices": [
                {"index": i, "finish_reason": c.finish_reason, "message": {"role": "assistant", "content": c.text}}
                for i, c in enumerate(choices)
            ],
            "usage": {"prompt_tokens": sent, "completion_tokens": made, "total_tokens": sent + made},
        }
        return Raw(200, body)
