"""Installs the built wheel outside the checkout, and diagnoses two cases from an empty folder.

python -m tests.wheel_check [--python PYTHON] [--local] [--git]
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from harness.config.distribution import NAME
from tests.server import Server
from tests.test_docs import ROOT, model

VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]


def run(*words, status=0, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == status, f"{words} exited with {done.returncode}:\n{done.stdout}{done.stderr}"
    return done.stdout + done.stderr


def check(folder, python, local, git):
    if git:
        source = f"git+file://localhost{ROOT.resolve()}"  # Older pip wants a host.
    else:
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, ROOT)
        source = next(folder.glob("*.whl")).as_uri()
    run(python, "-m", "venv", folder / "venv")
    programs, empty = folder / "venv" / "bin", folder / "empty"
    wanted = f"{NAME}{'[local]' * local} @ {source}"
    run(programs / "pip", "install", "--no-compile", "-c", ROOT / "constraints.txt", wanted)
    empty.mkdir()
    with Server(model) as server:
        variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        options = {"cwd": empty, "env": variables | {"OPENAI_API_KEY": "unused", "OPENAI_BASE_URL": server.url}}
        harness, settings = programs / "harness", [f"cache.dir={folder / 'cache'}"]
        assert run(harness, "--version", **options).strip() == VERSION
        run(harness, "init", **options)
        if not local:
            assert "No module named" in run(programs / "python", "-c", "import torch", status=1, **options)
            assert "[local]" in run(harness, "diagnose", "case.yaml", *settings, status=2, **options)
            settings += [
                "generator.model=openai/gpt-4o-mini",
                "prompt=strict",
                "judge=llm",
                "judge.model=openai/gpt-4o",
            ]
        shutil.copy(ROOT / "experiments" / "unpacked-passage" / "case.yaml", empty / "unpacked.yaml")
        print(run(harness, "diagnose", "case.yaml", "unpacked.yaml", "--out", "run", *settings, **options))
    starter, unpacked = json.loads((empty / "run" / "results.json").read_bytes())["cases"]
    assert starter["hypotheses"] and unpacked["hypotheses"][0]["cause"] == "packing_loss"
    assert (empty / "run" / "report.html").stat().st_size


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--local", action="store_true", help="with the local extra, and its real models")
    parser.add_argument("--git", action="store_true", help="from the checkout's git URL")
    with tempfile.TemporaryDirectory() as temporary:
        check(Path(temporary), **vars(parser.parse_args()))
