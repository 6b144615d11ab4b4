import asyncio
import json
import resource
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from harness.experiment.store import open_run
from harness.models.caller import AGAIN
from harness.records.case import Case
from harness.records.errors import InputError
from tests.experiment.sampling_work import cases, echo, expected, run
from tests.server import Server, error

ROOT = Path(__file__).parents[2]


@pytest.fixture
def server():
    with Server(echo) as server:
        server.app = {"url": server.url}
        yield server


def asked(server, folder):
    """How many requests came, less those that only checked that the pipeline is unchanged."""
    return len(server.requests) - (folder / "calls.jsonl").read_text().count(AGAIN) // 2


def notes(stored):
    return [result.notes for result in stored.cases]


async def test_a_run_is_stored_in_order_and_a_new_run_asks_again(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, second = [await run(cases(20), None, server.app) for _ in range(2)]
    assert first.complete
    assert first.folder != second.folder
    assert first.folder.parent == Path("reports")
    assert notes(open_run(first.folder)) == expected(20)
    assert len(server.requests) == 80 == 2 * first.info.generator_usage.calls
    calls = [json.loads(line) for line in (first.folder / "calls.jsonl").read_text().splitlines()]
    assert all(call["reply"]["text"] == f"{call['request']['query']}/{call['repeat']}" for call in calls)
    assert (await run(cases(20), None, server.app, resume=True)).folder == second.folder
    assert asked(server, second.folder) == 80


async def test_failures_mark_their_own_cases_and_a_resume_asks_only_for_those(server, tmp_path):
    given = [*cases(3), Case(id="bug", query="raise", context=())]
    server.script = lambda request: error(400) if (request["query"], request["seed"]) == ("q1", 1) else echo(request)
    first = await run(given, tmp_path, server.app)
    assert [result.status for result in first.cases] == ["ok", "error", "ok", "error"]
    assert (first.info.errors, first.info.stopped, first.cases[3].error) == (2, None, "ValueError: a bug")
    server.script = echo
    second = await run(given, tmp_path, server.app, resume=True)
    assert (notes(second)[:3], second.info.errors, asked(server, tmp_path)) == (expected(3), 1, 7)


@pytest.mark.parametrize("upgraded", [False, True])
async def test_a_resume_after_an_upgrade_does_the_cases_again_from_stored_replies(server, tmp_path, upgraded):
    await run(cases(3), tmp_path, server.app)
    results, inputs = tmp_path / "results.json", tmp_path / ".inputs.json"
    results.write_text(results.read_text().replace("q0/0", "an old result"))
    if upgraded:
        inputs.write_text(json.dumps({k: v for k, v in json.loads(inputs.read_text()).items() if k != "harness"}))
    resumed = await run(cases(3), tmp_path, server.app, resume=True)
    assert (notes(resumed) == expected(3), asked(server, tmp_path)) == (upgraded, 6)


async def test_a_cap_stops_cleanly_and_can_be_raised(server, tmp_path):
    capped = await run(cases(30), tmp_path, server.app, budget={"max_calls": 25})
    assert "budget.max_calls=25" in open_run(tmp_path).info.stopped
    assert 0 < len(capped.cases) < 13
    assert len(server.requests) == 25
    resumed = await run(cases(30), tmp_path, server.app | {"concurrency": 5}, resume=True, budget={"max_calls": 65})
    assert resumed.complete
    assert (notes(resumed), len(server.requests)) == (expected(30), 65)


@pytest.mark.parametrize("blow", ["kill", "interrupt", "full disk"])
async def test_a_resume_asks_only_for_what_is_missing(server, tmp_path, blow):
    def script(request):
        if server.requests[39:40] == [request] and blow != "full disk":
            process.send_signal(signal.SIGKILL if blow == "kill" else signal.SIGINT)
        return echo(request)

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))

    server.script, server.latency = script, 0.005
    command = [sys.executable, "-m", "tests.experiment.sampling_work", tmp_path, server.url, "60"]
    limit = limit_files if blow == "full disk" else None
    process = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=limit)
    said, complaints = process.communicate()
    if blow == "kill":
        with (tmp_path / "calls.jsonl").open("a") as calls:
            calls.write('{"key": "cut sho')
        with pytest.raises(InputError, match="--resume"):
            open_run(tmp_path)
    else:
        assert (b"Interrupted" if blow == "interrupt" else b"Cannot write") in said, complaints
        assert not complaints
        assert not open_run(tmp_path).complete
    stored, sent = (tmp_path / "calls.jsonl").read_text().count("\n"), len(server.requests)
    assert sent - 4 <= stored < 120
    server.script, server.requests = echo, []
    assert notes(await run(cases(60), tmp_path, server.app, resume=True)) == expected(60)
    assert asked(server, tmp_path) == 120 - stored
    assert (
        len([json.loads(line) for line in (tmp_path / "calls.jsonl").read_text().splitlines() if AGAIN not in line])
        == 120
    )


async def test_a_run_is_neither_overwritten_nor_resumed_as_something_else(server, tmp_path):
    await run(cases(2), tmp_path, server.app)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    attempts = {
        "already holds a run": run(cases(2), tmp_path, server.app),
        "the cases changed": run(cases(3), tmp_path, server.app, resume=True),
        "options changed": run(cases(2), tmp_path, server.app, resume=True, repeats=3),
        "sampling.seed changed": run(cases(2), tmp_path, server.app, resume=True, sampling={"seed": 1}),
        "generator's address changed": run(cases(2), tmp_path, {"url": f"{server.url}?v=2"}, resume=True),
    }
    for words, attempt in attempts.items():
        with pytest.raises(InputError, match=words):
            await attempt
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize("resume", [False, True])
@pytest.mark.parametrize("name", ["config.yaml", "report.md", "results.json"])
async def test_a_users_files_are_not_replaced(server, tmp_path, name, resume):
    (tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match="--out"):
        await run(cases(1), tmp_path, server.app, resume=resume)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [(name, "mine")]


async def test_two_runs_cannot_write_one_folder(server, tmp_path):
    go = threading.Event()
    server.script = lambda request: go.wait(30) and echo(request)
    first = asyncio.create_task(run(cases(1), tmp_path, server.app))
    await asyncio.sleep(0)
    with pytest.raises(InputError, match="Another process"):
        await run(cases(1), tmp_path, server.app, resume=True)
    go.set()
    assert (await first).complete


async def test_a_mistake_in_the_config_leaves_nothing_behind(server, tmp_path):
    with pytest.raises(InputError, match="Case 'c0': No model is named"):
        await run(cases(2), tmp_path, {})
    with pytest.raises(InputError, match=r"price .* is unknown"):
        await run(cases(2), tmp_path, server.app, budget={"max_cost": 1})
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("status", [400, 401])
@pytest.mark.parametrize("field", ["api_base", "url"])
async def test_no_key_reaches_a_file_or_the_terminal(server, tmp_path, monkeypatch, capfd, status, field):
    monkeypatch.setenv("OPENAI_API_KEY", "planted-in-the-env")
    url = server.url.replace("://", "://me:planted-in-the-url@") + "?key=planted-in-the-query"
    generator = {field: url, "headers": {"X-Api-Key": "planted-in-a-header"}}
    generator |= {"model": "openai/x"} if field == "api_base" else {}
    server.script = lambda request: error(status, f"No: planted-in-the-env planted-in-the-url {request['headers']}")
    stored = await run(cases(2), tmp_path, generator, command=f"harness diagnose {generator}")
    assert "No: " in (stored.info.stopped or stored.cases[0].error)
    written = "".join([*(file.read_text() for file in tmp_path.iterdir()), *capfd.readouterr()])
    assert "planted" not in written
    assert server.requests[0]["headers"]["authorization"].removeprefix("Basic ") not in written
