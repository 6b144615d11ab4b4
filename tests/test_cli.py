import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.server import Server, error
from tests.simulated import NEIGHBOUR, RIGHT, WRONG, case

WORDS = "judge.kind=tests.doubles:WordJudge"
BATTERY = {"id": "battery", "text": NEIGHBOUR}


def borrows(request):
    return WRONG if NEIGHBOUR in request["prompt"] else RIGHT


@pytest.fixture
def served(cli, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "unused")
    Path("case.json").write_text(json.dumps(case(BATTERY)))
    with Server(borrows) as server:
        yield server, lambda *words: cli(*words, WORDS, f"generator.api_base={server.url}")


def stored(folder):
    return json.loads(Path(folder, "results.json").read_text())


def test_diagnose_writes_the_run_folder_and_leads_with_the_cause(served):
    status, output = served[1]("diagnose", "case.json", "--out", "run")
    assert status == 0
    assert "battery" in output[:400]
    assert {"report.html", "report.md", "config.yaml", "calls.jsonl", "tables"} <= {
        p.name for p in Path("run").iterdir()
    }
    results = stored("run")
    (result,) = results["cases"]
    assert (results["format"], result["status"], result["answer"]["faithfulness"]) == (1, "ok", 0.0)
    assert (result["hypotheses"][0]["cause"], result["hypotheses"][0]["passages"]) == (
        "noisy_context_fusion",
        ["battery"],
    )
    assert "--out" not in results["run"]["command"]
    assert served[1]("diagnose", "case.json", "--out", "run")[0] == 2


def test_one_failed_call_marks_its_own_case_and_resume_mends_it(served):
    server, run = served
    Path("case.json").write_text(
        json.dumps([case(BATTERY), case(id="other", query="How long is the doomed warranty?")])
    )
    server.script = lambda request: error(400, "no") if "doomed" in request["prompt"] else borrows(request)
    assert run("diagnose", "case.json", "--out", "run")[0] == 3
    assert [result["status"] for result in stored("run")["cases"]] == ["ok", "error"]
    server.script, server.requests = borrows, []
    assert run("diagnose", "case.json", "--out", "run", "--resume")[0] == 0
    assert all("doomed" in request["prompt"] for request in server.requests)


def test_score_and_dry_run_generate_nothing(served):
    server, run = served
    assert run("score", "case.json")[0] == 0
    assert run("diagnose", "case.json", "--dry-run")[0] == 0
    assert len(list(Path("reports").iterdir())) == 1
    assert server.requests == []


def test_a_frozen_suite_is_replayed_unchanged_under_another_seed(served, cli):
    _, run = served
    run("diagnose", "case.json", "--out", "first")
    assert cli("freeze", "first")[0] == 0
    assert run("sweep", "suite.jsonl", "prompt=basic,strict", "sampling.seed=9", "--out", "second")[0] == 0

    def contexts(result):
        kinds = ("gold", "removal", "contradiction", "distractor")
        return {variant["id"]: variant["passages"] for variant in result["variants"] if variant["kind"] in kinds}

    before = contexts(stored("first")["cases"][0])
    assert len(before) == 5
    assert [contexts(result) for result in stored("second")["cases"]] == [before, before]


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        (["diagnose", "case.json", "generator.modle=x"], "Did you mean"),
        (["diagnose", "missing.yaml"], "missing.yaml"),
        (["diagnose", "case.json", "--claim", "purple zeppelins"], "purple zeppelins"),
        (["diagnose", "case.json", "--tag", "topic"], "name=value"),
        (["score"], "Name a file"),
    ],
)
def test_bad_input_exits_2_before_any_call(served, words, hint):
    status, output = served[1](*words)
    assert (status, served[0].requests) == (2, [])
    assert hint in output


def test_help_imports_nothing_heavy():
    code = "import sys, harness.cli.main; print({'pydantic', 'hydra', 'pandas', 'litellm', 'torch'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
