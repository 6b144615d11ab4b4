"""Each way by which a key could reach a file or the terminal. Every planted value holds "planted"."""

import csv
import json
from pathlib import Path

import pytest

import harness
from harness.config.secrets import is_secret, remember, scrub
from harness.experiment.store import open_run
from harness.records.errors import InputError, JudgeError
from tests.doubles import WordJudge
from tests.server import Raw, Server, error

JUDGE = "judge.kind=tests.doubles:WordJudge"
FACT = "Returns are free for 30 days."
CASE = {"query": "How long are returns free?", "context": [FACT], "answer": FACT}
SHAPED = "sk-proj-planted0123456789abcdefXYZ"


@pytest.fixture
def leaks(cli, monkeypatch):
    """Runs a command, and gives its exit status and every place that shows a planted value."""
    monkeypatch.setenv("VENDOR_API_KEY", "planted-env-7")
    monkeypatch.setenv("SHORT_TOKEN", "planted")
    Path("case.json").write_text(json.dumps(CASE))

    def run(*words, out="out"):
        status, printed = cli(*words, "--out", out)
        files = [Path(out)] if Path(out).is_file() else Path(out).rglob("*")
        texts = {str(file): file.read_text(errors="replace") for file in files if file.is_file()} | {
            "terminal": printed
        }
        return status, [name for name, text in texts.items() if "planted" in text.lower()]

    return run


def test_secret_columns_reach_no_run_no_copy_and_no_imported_file(leaks):
    secret = {
        "secret_key": "planted 1",
        "OPENAI_KEY": "planted2",
        "cookie": "a=planted3",
        "database": "postgres://me:planted4@db/main",
        "link": "https://files.example.com/a?X-Amz-Signature=planted5",
        "note": SHAPED,
        "session": "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.planted",
        "copied": "planted-env-7",
    }
    with open("cases.csv", "w", newline="") as file:
        csv.writer(file).writerows(
            [[*CASE, "topic", *secret], [CASE["query"], FACT, FACT, "returns", *secret.values()]]
        )
    assert leaks("score", "cases.csv", JUDGE) == (0, [])
    assert open_run("out").cases[0].case.tags == {"topic": "returns"}
    assert leaks("report", "out", "--redact", out="copy") == (0, [])
    assert leaks("import", "cases.csv", out="cases.jsonl") == (0, [])


def test_a_key_in_a_cases_text_is_starred_and_an_example_is_not(leaks):
    example = "Connect to postgres://user:password@localhost/db with Bearer YOUR_TOKEN."
    passages = [{"text": example, "document": "https://me:planted8@wiki/a"}, f"Use {SHAPED} or planted-env-7."]
    Path("case.json").write_text(json.dumps(CASE | {"context": passages, "filters": {"auth": "planted9"}}))
    assert leaks("score", "case.json", JUDGE) == (0, [])
    case = open_run("out").cases[0].case
    assert [p.text for p in case.context] == [example, f"Use {'*' * len(SHAPED)} or {'*' * 13}."]
    assert case.filters == {"auth": "***"}


def test_ids_that_differ_in_a_signature_or_look_like_a_key_stay_apart():
    ids = [f"https://files.example.com/a?sig=planted-signature-{n}" for n in "12"]
    kept = ["https://example.com/browse?key=SUP-1234", "eyJpZCI6IjEyMzQ1Njc4OTAifQ"]
    (case,) = harness.load(CASE | {"context": [{"id": name, "text": FACT} for name in (*ids, *kept)]})
    first, second, *others = (passage.id for passage in case.context)
    assert (first != second, "planted" in first, others) == (True, False, kept)
    assert harness.load(case) == [case]


@pytest.mark.parametrize(
    "swept",
    ["generator.headers.X-Team=planted-a,planted-b", "generator.headers={X-Team:planted-a},{X-Team:planted-b}"],
)
def test_swept_header_values_name_no_arm(leaks, swept):
    with Server(lambda request: Raw(200, {"answer": FACT})) as server:
        assert leaks("sweep", "case.json", JUDGE, "variants=none", f"generator.url={server.url}", swept) == (0, [])
    assert {request["headers"]["x-team"] for request in server.requests} == {"planted-a", "planted-b"}


@pytest.mark.parametrize("status", [200, 400, 401])
def test_a_server_that_echoes_each_cookie(leaks, status):
    said = "Bad session planted-cookie-1 for planted-cookie-2."
    with Server(lambda request: error(status, said) if status > 200 else Raw(200, {"answer": said})) as server:
        cookie = "generator.headers.Cookie=a=planted-cookie-1; b=planted-cookie-2"
        _, found = leaks("diagnose", "case.json", JUDGE, f"generator.url={server.url}", cookie)
    assert (found, "Bad session" in Path("out/results.json").read_text()) == ([], True)


class Leaky(WordJudge):
    """Fails in the way that its `model` names."""

    def __init__(self, settings):
        super().__init__()
        self.way = settings.model
        if self.way == "start":
            raise ValueError("No such key: planted-env-7")

    async def read(self, query, answer, passages):
        said = "Refused planted-env-7"
        if self.way == "reason":
            reading = await super().read(query, answer, passages)
            return reading.model_copy(update={"claims": (reading.claims[0].model_copy(update={"reason": said}),)})
        raise {"judge": JudgeError(f"{said}, planted", said), "input": InputError(said), "other": KeyError(said)}[
            self.way
        ]


@pytest.mark.parametrize(("way", "status"), [("judge", 3), ("other", 3), ("input", 2), ("start", 1), ("reason", 0)])
def test_a_users_judge_that_quotes_a_key(leaks, way, status):
    assert leaks("score", "case.json", f"judge.kind={__name__}:Leaky", f"judge.model={way}") == (status, [])


@pytest.mark.parametrize("password", ["pl/anted-planted", "planted#x", "123/planted", "a@planted?b"])
def test_a_password_that_is_not_encoded_is_refused_and_not_shown(leaks, password):
    with Server() as server:
        base = server.url.replace("://", f"://me:{password}@")
        assert leaks("diagnose", "case.json", JUDGE, "generator.model=openai/x", f"generator.api_base={base}") == (
            2,
            [],
        )
    assert "planted" not in scrub(f"Cannot reach {base}").lower()


@pytest.mark.parametrize("key", ["gsk_planted123", "PLANTED7F3K9Q2LM5X8", "sk-planted-123"])
def test_a_key_typed_as_the_name_of_its_variable(leaks, key):
    with Server() as server:
        status, found = leaks(
            "diagnose", "case.json", JUDGE, f"generator.url={server.url}", f"generator.api_key_env={key}"
        )
    assert (status > 1, found, server.requests) == (True, [], [])


def test_a_message_loses_keys_wherever_they_come_from(monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "from-the-env")
    monkeypatch.setenv("ODD_NAME", "from-a-named-one")
    url = "http://me:in%2Dthe%2Durl@127.0.0.1/v1?key=in-the-query"
    remember({"api_base": url, "api_key_env": "ODD_NAME", "headers": {"Authorization": "Token in-a-header"}})
    text = f"from-the-env from-a-named-one in-the-url in-the-query in-a-header sk-ab***cdef {url}"
    assert scrub(text) == "*** " * 6 + "http://127.0.0.1/v1"


@pytest.mark.parametrize("url", ["http://localhost:8000/run/@cf/llama", "https://api.example.com:8443/a/b@2"])
def test_an_at_sign_in_a_path_is_no_login(url):
    assert scrub(url) == url


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("issue_key", "SUP-1234"),
        ("key", "returns"),
        ("time_to_first_token", "0.412"),
        ("prompt_tokens", "1200"),
        ("session_id", "6f1c2b9e-0d47-4c1e-9a51-3e8f7a2b6c10"),
        ("source", "https://example.com/help?author=annlee&keyword=returns"),
        ("topic", "password reset"),
        ("plan", "Basic subscription"),
        ("team", "risk-management"),
    ],
)
def test_ordinary_columns_are_no_secret(name, value):
    assert not is_secret(name, value)
