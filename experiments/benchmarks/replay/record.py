"""Has each tracing SDK record the apps against a mock, and saves its export beside the requests that the apps sent.

python -m experiments.benchmarks.replay.record FOLDER --sdks VENV [--phoenix VENV] [--only TRACER ...]

Everything runs in a network namespace that has loopback alone, with each SDK's telemetry off.
"""

import argparse
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from tests import wire
from tests.server import Server

TRACERS = ("OpenInference", "Phoenix", "OtelGenAI", "OpenLLMetry", "Langfuse", "LangSmith", "MLflow")
ENVIRONMENT = {
    "DO_NOT_TRACK": "true",
    "MLFLOW_DISABLE_TELEMETRY": "true",
    "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
    "PHOENIX_TELEMETRY_ENABLED": "false",
    "PHOENIX_ALLOW_EXTERNAL_RESOURCES": "false",
    "PHOENIX_HOST": "127.0.0.1",
    "TRACELOOP_TELEMETRY": "false",
    "TRACELOOP_METRICS_ENABLED": "false",
    "LANGFUSE_BASE_URL": "http://127.0.0.1:6006",
    "LANGSMITH_ENDPOINT": "http://127.0.0.1:6006",
    "OTEL_SEMCONV_STABILITY_OPT_IN": "gen_ai_latest_experimental",
    "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT": "span_only",
}
SERVER = "http://127.0.0.1:6006"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sdks", type=Path, required=True, help="A virtual environment with requirements.txt.")
    parser.add_argument("--phoenix", type=Path, help="One with arize-phoenix. Default: the same.")
    parser.add_argument("--only", nargs="+", choices=TRACERS, default=TRACERS)
    args = parser.parse_args()
    if [name for _, name in socket.if_nameindex()] != ["lo"] and "ISOLATED" not in os.environ:
        isolated = ["unshare", "-rn", "sh", "-c", 'ip link set lo up && ISOLATED=1 exec "$@"', "sh"]
        os.execvp("nice", ["nice", *isolated, *sys.orig_argv])
    args.folder.mkdir(parents=True, exist_ok=True)
    servers = {
        "Phoenix": [(args.phoenix or args.sdks).absolute() / "bin/phoenix", "serve"],
        "MLflow": [args.sdks.absolute() / "bin/mlflow", "server", "--port", "6006", "--workers", "1"],
    }
    for tracer in args.only:
        with tempfile.TemporaryDirectory() as scratch, serving(servers.get(tracer), scratch):
            record(tracer, args.sdks.absolute() / "bin/python", args.folder.absolute(), scratch)


def record(tracer: str, python: Path, folder: Path, scratch: str) -> None:
    with Server(wire.agent) as mock:
        for group in ("direct",) if tracer == "OtelGenAI" else ("direct", "frameworks"):
            script = [python, Path(__file__).with_name("tracers.py"), tracer, group]
            command = [*script, mock.url.removesuffix("/v1"), folder / f"{tracer}-{group}", SERVER]
            subprocess.run(command, env=os.environ | ENVIRONMENT, cwd=scratch, check=True)
    last = {}
    for request in mock.requests:
        _, _, app, path = request["path"].split("/", 3)
        last[app] = {"path": f"/{path}", "body": wire.body(request)}
    (folder / f"{tracer}.requests.json").write_text(json.dumps(last, indent=1))
    print(f"{tracer}: recorded {len(last)} apps")


@contextmanager
def serving(command: list | None, scratch: str):
    if command is None:
        yield
        return
    environment = os.environ | ENVIRONMENT | {"PHOENIX_WORKING_DIR": scratch}
    with open(f"{scratch}/server.log", "w") as log:
        server = subprocess.Popen(command, env=environment, cwd=scratch, stdout=log, stderr=log, process_group=0)
    try:
        while server.poll() is None:
            with suppress(httpx.TransportError):
                httpx.get(SERVER, trust_env=False)
                break
            time.sleep(1)
        else:
            sys.exit(Path(scratch, "server.log").read_text())
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, 15)
        server.wait()


if __name__ == "__main__":
    main()
