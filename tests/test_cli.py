import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.doubles import judge_reply
from tests.server import Server, error
from tests.simulated import NEIGHBOUR, QUERY, RIGHT, WRONG, case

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
    assert output.startswith("Said 6 months. Should say 24 months.")
    assert "battery" in output
    assert {"report.html", "report.md", "config.yaml", "calls.jsonl", "tables"} <= {
        p.name for p in Path("run").iterdir()
    }
    results = stored("run")
    (result,) = results["cases"]
    assert (results["format"], result["status"], result["answer"]["faithfulness"]) == (2, "ok", 0.0)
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
        (["diagnose", "case.json", "--tag", "topic=a", "--tag", "topic=b"], "each name once"),
        (["diagnose", "case.json", "variants.kinds=[glod]"], "Did you mean 'gold'?"),
        (["diagnose", "case.json", "variants.kinds=[nowhere:variant]"], "nowhere"),
        (["diagnose", "case.json", "corpus.path=nowhere"], "nowhere"),
        (["diagnose", "case.json", r"redact.patterns=[A-Z]+\d"], "quote any item"),
        (["sweep", "case.json", "generator.function=tests.test_api:truncating", "prompt=basic,strict"], "its own"),
        (["score"], "Name a file"),
    ],
)
def test_bad_input_exits_2_before_any_call(served, words, hint):
    status, output = served[1](*words)
    assert (status, served[0].requests) == (2, [])
    assert hint in output


def test_a_chat_model_is_not_taken_for_the_local_judges(served, cli):
    status, output = cli("score", "case.json", "judge.model=openai/gpt-4o-mini", "--dry-run")
    assert (status, "Add judge=llm" in output) == (2, True)


def test_a_plugin_that_fails_to_import_is_bad_input(served):
    Path("broken_app.py").write_text("def answer(:")
    status, output = served[1]("diagnose", "case.json", "generator.function=broken_app:answer")
    assert (status, "broken_app.py, line 1" in output) == (2, True)


def test_a_case_with_no_answer_is_never_shown_as_clean(served):
    Path("none.json").write_text(json.dumps(case(id="none", answer=None)))
    status, output = served[1]("score", "none.json")
    assert (status, "No case has an `answer`" in output) == (2, True)
    Path("good.json").write_text(json.dumps(case(id="good", answer=RIGHT)))
    _, output = served[1]("score", "none.json", "good.json", "--out", "run")
    assert "No problem found in 1 answer\n" in output
    assert "1 case had no answer" in output
    assert Path("run/report.md").read_text("utf-8").count("| Clean |") == 1


def test_the_only_arm_has_one_name_on_failed_and_finished_results(served, cli):
    server, run = served
    cases = [case(BATTERY), case(id="refused", query="How long is the doomed warranty?"), case(id="raised")]
    Path("case.json").write_text(json.dumps(cases))
    server.script = lambda request: error(400, "no") if "doomed" in request["prompt"] else borrows(request)
    status, output = run("sweep", "case.json", "variants.kinds=[tests.test_cli:raising]", "--out", "run")
    results = stored("run")
    assert (status, results["run"]["arms"]) == (3, ["default"])
    assert [(each["arm"], each["status"]) for each in results["cases"]] == [
        ("default", status) for status in ("ok", "error", "error")
    ]
    assert "default" not in output
    status, output = cli("freeze", "run")
    assert (status, "incomplete" in output, Path("suite.jsonl").exists()) == (2, True, False)


def raising(case, rng):
    if case.id == "raised":
        raise ValueError("a bug")


def test_no_command_replaces_a_users_report(served, cli):
    served[1]("score", "case.json", "--out", "run")
    Path("mine").mkdir()
    Path("mine/report.md").write_text("notes")
    for words in (["compare", "run", "run"], ["report", "run"], ["calibrate", "case.json", WORDS]):
        status, output = cli(*words, "--out", "mine")
        assert (status, "has its own report.md" in output) == (2, True)
    assert Path("mine/report.md").read_text() == "notes"
    assert cli("report", "run", "--out", "run")[0] == 0


def test_a_calibration_keeps_its_calls_and_resumes_after_a_cap(served, cli):
    server, _ = served
    server.script = judge_reply
    labelled = [
        case(id=verdict, query=f"{verdict}: {QUERY}", answer=answer, review=[{"text": answer, "verdict": verdict}] * 10)
        for answer, verdict in ((RIGHT, "supported"), (WRONG, "contradicted"))
    ]
    Path("case.json").write_text(json.dumps(labelled))
    judge = ["judge=llm", "judge.model=openai/m", f"judge.api_base={server.url}", "judge.batch=1", "cache.dir=cache"]
    assert cli("calibrate", "case.json", *judge, "--out", "run", "budget.max_calls=1")[0] == 3
    assert cli("calibrate", "case.json", *judge, "--out", "run", "--resume")[0] == 0
    assert len(server.requests) == len(Path("run/calls.jsonl").read_text().splitlines()) == 2
    assert stored("run")["run"]["judge_usage"]["calls"] == 2
    assert "openai/m" in Path("run/config.yaml").read_text()
    assert (cli("export", "run")[0], Path("ragas.jsonl").exists()) == (2, False)


def test_a_calibration_says_what_later_scores_will_show(served, cli):
    server, _ = served
    labelled = [
        case(id=verdict, query=f"{verdict}: {QUERY}", answer=answer, review=[{"text": answer, "verdict": verdict}] * 10)
        for answer, verdict in ((RIGHT, "supported"), (WRONG, "contradicted"))
    ]
    Path("case.json").write_text(json.dumps(labelled))
    judge = ["judge=llm", "judge.model=openai/m", f"judge.api_base={server.url}", "judge.batch=1", "cache.dir=cache"]

    def says(text, out, *words):
        output = " ".join(cli("calibrate", "case.json", *judge, *words, "--out", out)[1].split())
        return {text in shown for shown in (output, *(Path(out, f"report.{x}").read_text() for x in ("md", "html")))}

    server.script = lambda request: "{}" if f"contradicted: {QUERY}" in request["prompt"] else judge_reply(request)
    assert says("still stands", "failed") == {True}
    server.script = judge_reply
    assert says("still stands", "alike", "--id", "supported") == {True}
    assert says("still stands", "whole") == {False}
    assert says("keep showing the saved figure", "steady", "--anchors") == {False}
    server.script = lambda request: judge_reply(request).replace('"supported"', '"ambiguous"')
    assert says("keep showing the saved figure", "drifted", "--anchors") == {True}


def test_output_in_a_legacy_code_page_keeps_the_exit_status(served):
    served[1]("score", "case.json", "--out", "run")
    command = [sys.executable, "-c", "from harness.cli.main import main; main()", "report", "run", "--out", "报告"]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert (done.returncode, done.stderr) == (0, b"")


def test_secrets_typed_on_the_command_line_are_not_stored(served):
    typed = [
        'generator.headers={Cookie:"a=PLANTED; b=2"}',
        "judge.headers.X=it's PLANTED now",
        "judge.api_key_env=MY_KEY",
    ]
    assert served[1]("score", "case.json", *typed, "generator.api_key_env=gsk_PLANTED", "--out", "run")[0] == 0
    assert not [path for path in Path("run").rglob("*.*") if b"PLANTED" in path.read_bytes()]
    assert "judge.api_key_env=MY_KEY" in stored("run")["run"]["command"]


def test_help_imports_nothing_heavy():
    code = "import sys, harness.cli.main; print({'pydantic', 'hydra', 'pandas', 'litellm', 'torch'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
