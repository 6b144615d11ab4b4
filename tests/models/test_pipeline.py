import pytest

from harness.config.models import BudgetSettings, GeneratorSettings
from harness.models.hub import Models
from harness.records.call import Request
from harness.records.errors import InputError, RunStopped
from harness.records.passage import Passage
from tests.server import Raw, Server, error

REQUEST = Request(messages=(), query="q", passages=[Passage(id="hr-7", text="16 weeks", title="Leave")])


def plain(query, passages):
    return f"{query}: {passages[0]['text']} [{passages[0]['label']}]"


async def full(query, passages, seed):
    return {"answer": f"short {seed}", "raw_answer": "long", "citations": {1: passages[0]["id"]}, "other": 1}


def raising(query, passages):
    raise KeyError("index")


def misshapen(query, passages):
    return {"result": "text"}


def narrow(query):
    return query


async def replies(repeats=(0,), **settings):
    models = Models(BudgetSettings())
    try:
        return await models.generator(GeneratorSettings(**settings), None).generate(REQUEST, repeats)
    finally:
        await models.close()


async def test_a_function_may_be_sync_or_async_and_say_more():
    assert (await replies(function=f"{__name__}:plain"))[0].text == "q: 16 weeks [1]"
    _, second = await replies([0, 1], function=f"{__name__}:full")
    assert (second.text, second.raw, second.citations, second.usage.cost) == ("short 1", "long", {"1": "hr-7"}, None)


@pytest.mark.parametrize(("name", "words"), [("raising", "KeyError: 'index'"), ("misshapen", "the keys ['result']")])
async def test_a_faulty_function_fails_its_own_call(name, words):
    (reply,) = await replies(function=f"{__name__}:{name}")
    assert reply.status == "failed"
    assert words in reply.error


async def test_a_function_that_takes_no_passages_is_refused():
    with pytest.raises(InputError, match=r"must take \(query, passages\)"):
        await replies(function=f"{__name__}:narrow")


async def test_an_endpoint_is_retried_and_given_the_passages(monkeypatch):
    monkeypatch.setenv("APP_KEY", "let-me-in")
    responses = [Raw(200, {"answer": "yes [1]", "citations": ["hr-7"]}), error(502)]
    with Server(lambda request: responses.pop()) as server:
        (reply,) = await replies(url=server.url, api_key_env="APP_KEY")
    assert (reply.text, reply.citations) == ("yes [1]", {"1": "hr-7"})
    assert server.requests[1]["passages"] == [{"id": "hr-7", "text": "16 weeks", "label": "1", "title": "Leave"}]
    assert server.requests[1]["headers"]["authorization"] == "Bearer let-me-in"


async def test_a_web_page_is_no_answer_and_a_refused_key_stops_the_run():
    with Server(lambda request: Raw(200, b"<html>Sign in</html>")) as server:
        assert (await replies(url=server.url))[0].status == "failed"
    with Server(lambda request: error(401)) as server, pytest.raises(RunStopped, match="refused the key"):
        await replies(url=server.url)
