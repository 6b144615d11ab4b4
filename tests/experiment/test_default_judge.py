"""With no judge chosen, `diagnose` asks the model under diagnosis, if that passes the exam."""

import importlib.util
import json
from pathlib import Path

import pytest

import harness
from harness.calibration import exam
from harness.cases.load import load_cases
from harness.config.settings import Settings
from harness.experiment.default_judge import candidate
from harness.records.errors import InputError
from tests.doubles import judge_checks, judge_reply
from tests.server import Server, error
from tests.simulated import NEIGHBOUR, QUERY, REFUSAL, RIGHT, WRONG, case

CASE = case({"id": "battery", "text": NEIGHBOUR}, reference=None)
NOTE = "nope, it's 24 months"


def examined(request):
    return exam.QUERY in request["prompt"]


def capable(request):
    prompt = request["prompt"]
    if examined(request):
        quote = {"for": {"p1": "Kayaks may be hired"}, "verdict": "supported"}
        checks = judge_checks(request)
        return json.dumps(
            {
                name: "yes" if name[0] == "a" else quote if exam.ITEMS[text] else "not_found"
                for name, _, text, _ in checks
            }
        )
    if prompt.startswith("Find the one complaint"):
        return json.dumps({"complaint": "wrong", "said": "6 months", "should_say": "24 months", "fact": RIGHT})
    if prompt.startswith("Write test material"):
        return json.dumps({"other_value": "18 months", "distractors": ["Drills need oiling."]})
    if prompt.startswith("Check answers"):
        return judge_reply(request)
    return WRONG if NEIGHBOUR in prompt else RIGHT if RIGHT in prompt else REFUSAL


def weak(request):
    return judge_reply(request) if examined(request) else capable(request)


@pytest.fixture
def no_torch(monkeypatch, tmp_path):
    monkeypatch.setenv("OPENAI_API_KEY", "unused")
    monkeypatch.chdir(tmp_path)
    find = importlib.util.find_spec
    monkeypatch.setattr(importlib.util, "find_spec", lambda name, *rest: None if name == "torch" else find(name, *rest))


def run(server, *overrides, cases=CASE, **options):
    return harness.diagnose(cases, f"generator.api_base={server.url}", "cache.dir=cache", *overrides, **options)


def test_a_model_that_passes_judges_itself_with_no_torch_and_sits_the_exam_once(no_torch):
    with Server(capable) as server:
        first, second = run(server, feedback=NOTE), run(server, feedback=NOTE)
    (result,) = first.cases
    assert (first.info.judge.kind, first.info.judge.model) == ("llm", "openai/m")
    assert first.info.settings["judge"]["kind"] == "llm"
    assert "judges its own answers" in second.info.judge_reason
    assert first.info.judge_reason in (first.folder / "report.md").read_text("utf-8").replace("\\", "")
    assert (result.hypotheses[0].passages, result.hypotheses[0].confidence) == (("battery",), "high")
    assert sum(map(examined, server.requests)) == 1
    assert first.info.judge_usage.calls <= 10
    assert any("18 months" in passage.text for variant in result.variants for passage in variant.passages)


@pytest.mark.parametrize("script", [weak, lambda request: "Lorem ipsum.", lambda request: error(400, "no")])
def test_with_no_torch_a_failed_exam_stops_before_any_other_call_and_gives_both_remedies(no_torch, script):
    with Server(script) as server, pytest.raises(InputError, match=r"(?s)\[local\].*judge\.model=NAME"):
        run(server)
    assert all(map(examined, server.requests))


def test_only_a_completed_exam_is_cached(no_torch):
    with Server(lambda request: "Lorem ipsum.") as server:
        with pytest.raises(InputError):
            run(server)
        server.script = capable
        assert run(server, feedback=NOTE).info.judge.kind == "llm"


def test_a_passing_error_is_retried(no_torch):
    replies = iter([error(500)])
    with Server(lambda request: next(replies, None) or capable(request)) as server:
        assert run(server, feedback=NOTE).info.judge.kind == "llm"


def test_the_cap_covers_the_exam(no_torch):
    with Server(capable) as server:
        assert not run(server, "budget.max_calls=1").complete
    assert len(server.requests) == 1


def test_a_resumed_run_keeps_its_judge(no_torch):
    with Server(capable) as server:
        stopped = run(server, "budget.max_calls=3", out="run", feedback=NOTE)
        server.script = weak
        resumed = harness.diagnose(
            CASE, f"generator.api_base={server.url}", "cache.dir=other", out="run", resume=True, feedback=NOTE
        )
    assert (stopped.complete, resumed.complete, resumed.info.judge) == (False, True, stopped.info.judge)


@pytest.mark.parametrize("job", [harness.score, harness.sweep])
def test_scores_and_sweeps_keep_the_local_judge(no_torch, job):
    with pytest.raises(InputError, match="The local judge needs torch"):
        job(CASE)


def test_a_chosen_judge_and_a_mix_of_models_get_no_exam(no_torch):
    other = CASE | {"id": "other", "model": {"name": "openai/other"}}
    with Server(capable) as server:
        for overrides, cases in ((["judge=local"], CASE), ([], [CASE, other])):
            with pytest.raises(InputError, match="The local judge needs torch"):
                run(server, *overrides, cases=cases)
    assert not server.requests


def test_a_dry_run_prices_the_judge_as_if_it_passed(no_torch, cli):
    Path("case.json").write_text(json.dumps(CASE))
    status, output = cli("diagnose", "case.json", "--dry-run", "--feedback", NOTE)
    assert (status, "Judge openai/m" in output, "exam" in output) == (0, True, True)


def test_a_note_is_about_one_case(no_torch):
    with pytest.raises(InputError, match="2 cases"):
        harness.diagnose([CASE, CASE | {"id": "other"}], feedback=NOTE)


def test_a_cases_text_goes_only_to_its_own_model_and_report(no_torch):
    secret = "The Kestrel drill warranty claims are handled by a secret contractor."
    other = case({"id": "private", "text": secret}, id="other", model={"name": "openai/other"}, query=f"{QUERY} Who?")
    with Server(capable) as server:
        ours, _ = run(server, "judge.kind=tests.doubles:WordJudge", cases=[CASE, other]).cases
    assert not any(secret in request["prompt"] for request in server.requests if request["model"] == "m")
    assert secret not in ours.model_dump_json()


@pytest.mark.parametrize(("name", "same"), [("gpt-4o-mini", True), ("mistral-small", False)])
def test_an_openai_model_is_one_model_with_or_without_its_provider(name, same):
    rows = [{"id": n, "query": "Why?", "context": ["So."], "model": {"name": n}} for n in (name, f"openai/{name}")]
    assert (candidate("diagnose", load_cases(rows), Settings()) is not None) is same
