#!/usr/bin/env python3
"""An OpenAI-compatible loopback server whose replies are written by whoever works its queue.

It stands in for a hosted model, as generator or judge, where none can be reached.

    relay.py serve DIR PORT     queue each request in DIR; a repeated request gets its stored reply
    relay.py next DIR           wait, then write the open requests to DIR/batch.txt
    relay.py reply DIR < FILE   FILE holds blocks that open with a line `@@ ID`, one block a reply

Give the command under test `api_base=http://127.0.0.1:PORT/v1` and `timeout=5000`. A long <document> that was
shown before appears as «same text as T7». `touch DIR/done` makes `next` print FINISHED once the queue is empty.
"""

import hashlib
import json
import re
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

action, folder = sys.argv[1], Path(sys.argv[2])
folder.mkdir(parents=True, exist_ok=True)
lock = threading.Lock()


def ticket(messages, seed, index):
    key = hashlib.sha256(json.dumps([messages, seed, index]).encode()).hexdigest()[:6]
    with lock:
        if not (folder / f"{key}.ask").exists():
            (folder / "new").write_text(json.dumps(messages))
            (folder / "new").rename(folder / f"{key}.ask")
    return folder / f"{key}.reply"


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        files = [ticket(request["messages"], request.get("seed"), i) for i in range(request.get("n") or 1)]
        deadline = time.time() + 5400
        while not all(f.exists() for f in files) and time.time() < deadline:
            time.sleep(1)
        texts = [f.read_text() for f in files]
        sent, made = len(json.dumps(request["messages"])) // 4, sum(map(len, texts)) // 4
        data = json.dumps({
            "id": "relay", "object": "chat.completion", "created": 0, "model": request["model"],
            "choices": [{"index": i, "finish_reason": "stop", "message": {"role": "assistant", "content": t}}
                        for i, t in enumerate(texts)],
            "usage": {"prompt_tokens": sent, "completion_tokens": made, "total_tokens": sent + made},
        }).encode()  # fmt: skip
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)


def waiting():
    asks = sorted(folder.glob("*.ask"), key=lambda f: f.stat().st_mtime)
    return [f for f in asks if not f.with_suffix(".reply").exists()]


def shorten(text, seen):
    """A document that was shown before, letter for letter, is named and not shown again."""

    def once(found):
        body = found[2]
        if body in seen:
            return f"{found[1]}«same text as {seen[body]}: {' '.join(body.split()[:10])} …»{found[3]}"
        seen[body] = f"T{len(seen) + 1}"
        return f"{found[1]}«{seen[body]}»{body}{found[3]}"

    return re.sub(r"(<document[^>]*>)(.{200,}?)(</document>)", once, text, flags=re.S)


if action == "serve":
    ThreadingHTTPServer.request_queue_size = 256
    ThreadingHTTPServer(("127.0.0.1", int(sys.argv[3])), Handler).serve_forever()
elif action == "next":
    for _ in range(280):
        if waiting() or (folder / "done").exists():
            break
        time.sleep(2)
    if not waiting():
        sys.exit("FINISHED" if (folder / "done").exists() else "nothing yet: run this again")
    time.sleep(8)
    memory = folder / "seen.json"
    seen, groups, page = json.loads(memory.read_text()) if memory.exists() else {}, {}, ""
    for ask in waiting():
        groups.setdefault(ask.read_text(), []).append(ask.stem)
    for count, (messages, keys) in enumerate(groups.items()):
        if len(page) > 55_000 or count >= 30:
            break
        page += f"\n######## REQUEST, needs one reply for each id: {' '.join(keys)}\n"
        page += "".join(f"--- {m['role']}\n{shorten(m['content'], seen)}\n" for m in json.loads(messages))
    memory.write_text(json.dumps(seen))
    (folder / "batch.txt").write_text(page)
    print(page if len(page) < 28_000 else f"{len(page)} characters: view {folder / 'batch.txt'}")
else:
    blocks = re.split(r"^@@ (\w+) *\n", sys.stdin.read(), flags=re.M)
    for key, text in zip(blocks[1::2], blocks[2::2], strict=False):
        (folder / "part").write_text(text.strip())
        (folder / "part").rename(folder / f"{key}.reply")
    print(f"stored {len(blocks) // 2}; {len(waiting())} open")
