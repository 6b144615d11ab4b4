"""A run is not resumed across a change to the user's system."""

import random
import subprocess
import sys
from pathlib import Path
from uuid import uuid4

import pytest

from harness.records.errors import InputError
from tests.experiment.sampling_work import cases, echo, run
from tests.server import Raw, Server

APP = """
from pathlib import Path

def answer(query, passages):
    from {name}_words import GREETING
    return GREETING + Path("prompt.txt").read_text()
"""


@pytest.fixture
def app(tmp_path, monkeypatch):
    """A pipeline of two modules and a prompt file, under a name that no other test has imported."""
    name = f"app_{uuid4().hex}"
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    Path(f"{name}.py").write_text(APP.format(name=name))
    Path(f"{name}_words.py").write_text("GREETING = 'Hello'")
    Path("prompt.txt").write_text("Be brief.")
    Path("chunks.jsonl").write_text('{"id": "a", "text": "Returns are free."}\n')
    return name


@pytest.mark.parametrize(
    ("file", "added", "message"),
    [
        ("{}.py", "\nLIMIT = 3", "the code of app_.* changed"),
        ("{}_words.py", "\nGREETING = 'Hi'", "the code of app_.* changed"),
        ("prompt.txt", " Be kind.", "answers a stored request otherwise"),
        ("chunks.jsonl", '{"id": "b", "text": "Not any more."}', "the content of chunks.jsonl changed"),
        ("{}.py", "\n# A comment.\n", None),
    ],
)
async def test_an_edit_is_noticed(app, file, added, message):
    def again(**budget):
        generator, corpus = {"function": f"{app}:answer"}, {"path": "chunks.jsonl"}
        return run(cases(9), Path("out"), generator, resume=True, corpus=corpus, budget=budget)

    assert not (await again(max_calls=6)).complete
    with open(file.format(app), "a") as edited:
        edited.write(added)
    if message is None:
        assert (await again()).complete
        return
    for _ in range(2):  # The replies of the first check must not pass for stored ones in the second.
        with pytest.raises(InputError, match=message):
            await again()


async def test_a_new_release_behind_a_url_is_noticed_though_its_answers_vary_by_seed(tmp_path):
    with Server(echo) as server:
        await run(cases(6), tmp_path, {"url": server.url})
        server.script = lambda request: Raw(200, {"answer": f"New. {request['seed']}"})
        with pytest.raises(InputError, match="the pipeline http"):
            await run(cases(6), tmp_path, {"url": server.url}, resume=True)


@pytest.mark.parametrize("wordings", [2, 1000])
async def test_a_pipeline_that_samples_can_be_resumed(tmp_path, wordings):
    rng = random.Random(0)
    with Server(lambda request: Raw(200, {"answer": str(rng.randrange(wordings))})) as server:
        await run(cases(8), tmp_path, {"url": server.url})
        for _ in range(5):
            assert (await run(cases(8), tmp_path, {"url": server.url}, resume=True)).complete


def test_a_new_index_behind_a_retriever_is_noticed(cli):
    Path("case.yaml").write_text("query: Are returns free?\nreference: Returns are free.")
    Path("app_with_retriever.py").write_text("def answer(query, passages): return passages[0]['text']")
    with Server(lambda request: Raw(200, [{"id": "a", "text": "Returns are free."}])) as server:
        words = ("sweep", "case.yaml", "generator.function=app_with_retriever:answer", f"retriever.url={server.url}")
        words += ("judge.kind=tests.doubles:WordJudge", "variants=none", "--out", "out", "--resume")
        assert [cli(*words)[0] for _ in range(2)] == [0, 0]
        server.script = lambda request: Raw(200, [{"id": "a", "text": "Returns cost $5."}])
        status, printed = cli(*words)
    assert (status, "the retriever http" in printed) == (2, True)


HUNG = """
import asyncio, time
from concurrent.futures import ThreadPoolExecutor

def answer(query, passages):
    if query == "sleeps":
        time.sleep(600)
    if query == "has threads":
        ThreadPoolExecutor().submit(time.sleep, 600).result()
    return blocks() if query == "blocks" else "Fine."

async def blocks():
    time.sleep(600)
"""


def test_a_function_that_hangs_fails_its_own_cases_and_the_process_ends(tmp_path):
    (tmp_path / "app.py").write_text(HUNG)
    queries = ("sleeps", "has threads", "blocks", "works")
    (tmp_path / "cases.jsonl").write_text("\n".join(f'{{"query": "{q}", "context": ["Fine."]}}' for q in queries))
    program = (
        f"import sys; sys.path.append({str(Path(__file__).parents[2])!r}); from harness.cli.main import main; main()"
    )
    settings = ["generator.function=app:answer", "generator.timeout=0.5", "generator.retries=0", "variants=none"]
    command = [sys.executable, "-c", program, "sweep", "cases.jsonl", *settings, "judge.kind=tests.doubles:WordJudge"]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (3, "")
    (results,) = tmp_path.glob("reports/*/results.json")
    assert '"errors":3,' in results.read_text()
