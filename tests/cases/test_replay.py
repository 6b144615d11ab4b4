"""What a trace's case knows, and what its variants send."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.cases.load import load_cases
from harness.cases.rows import LoadOptions
from harness.cases.write import write_cases
from harness.records.errors import InputError
from harness.records.passage import Passage
from harness.records.prompt import render
from tests import simulated
from tests.server import Server

FORMATS = Path(__file__).parent / "files" / "formats"
QUERY, ANSWER = "When is the museum open?", "It opens at ten on weekdays."
DOCUMENTS = [
    {
        "page_content": 'The museum opens at ten on weekdays.\nIt\'s "closed" on Mondays.',
        "metadata": {"source": "hours.md"},
    },
    {"page_content": "The café serves lunch until two, and takes cards only.", "metadata": {"source": "cafe.md"}},
    {"page_content": "Guided tours start from the main hall every hour.", "metadata": {"source": "tours.md"}},
]
TEXTS = [document["page_content"] for document in DOCUMENTS]
RESTORED = Passage(id="new", text='On Sundays it opens\nat "noon".', document="sundays.md")
USER = {"role": "user", "content": QUERY}
PACKED = [{"role": "user", "content": f"{TEXTS[0]}\n\n{QUERY}"}]


def trace(sent=PACKED, documents=DOCUMENTS, root=None, call=None, more=()):
    search = [{"type": "RETRIEVER", "input": QUERY, "output": documents}] if documents is not None else []
    generation = {"type": "GENERATION", "input": sent, "output": ANSWER, "model": "gpt-4o", "startTime": "5"}
    return {"id": "t", "input": QUERY, "observations": [*search, generation | (call or {}), *more]} | (root or {})


def load(*args, **kwargs):
    (case,) = load_cases(trace(*args, **kwargs))
    return case


def sent_with(case, passages):
    return render(case.prompt, case.query, passages, case.history)


def search(name, query, result):
    call = {"id": name, "type": "function", "function": {"name": "search", "arguments": json.dumps({"query": query})}}
    return [{"role": "assistant", "tool_calls": [call]}, {"role": "tool", "tool_call_id": name, "content": result}]


def each(template, separator="\n\n"):
    def pack(items):
        return separator.join(template.format(n=n, file=file, text=text) for n, file, text in items)

    return pack


PACKINGS = {
    "source line": each("Source: {file}\nContent: {text}"),
    "source after": each("{text}\n(from {file})"),
    "numbered": each("[{n}] {file}\n{text}"),
    "one-line tags": each("<doc><source>{file}</source>{text}</doc>", ""),
    "attribute": each('<doc source="{file}">\n{text}\n</doc>', "\n"),
    "nested tags": each(
        '<document index="{n}">\n<source>{file}</source>\n<content>\n{text}\n</content>\n</document>', "\n"
    ),
    "tag after": each("<doc>\n<text>{text}</text>\n<source>{file}</source>\n</doc>", "\n"),
    "json": lambda items: json.dumps([{"source": file, "text": text} for _, file, text in items]),
    "json, nested": lambda items: json.dumps({"hits": [{"body": {"text": t}, "file": f} for _, f, t in items]}),
}


@pytest.mark.parametrize("known", [True, False], ids=["metadata", "no metadata"])
@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize("name", PACKINGS)
def test_a_variant_is_packed_as_the_app_would_pack_it(name, count, known):
    def message(items):
        return f"Use these sources.\n\n{PACKINGS[name](items)}\n\nQuestion: {QUERY}"

    items = [(n, d["metadata"]["source"], d["page_content"]) for n, d in enumerate(DOCUMENTS[:count], 1)]
    case = load([{"role": "user", "content": message(items)}], DOCUMENTS if known else TEXTS)
    assert [(p.document, p.text) for p in case.context] == [item[1:] for item in items]
    restored = (count + 1, RESTORED.document, RESTORED.text)
    if count > 1:  # One passage cannot show what separates two.
        assert sent_with(case, [*case.context, RESTORED])[0].content == message([*items, restored])
        assert sent_with(case, case.context[1:])[0].content == message(items[1:])
    assert sent_with(case, [RESTORED])[0].content == message([(1, *restored[1:])])


def test_a_restored_passage_borrows_no_page_or_file_name():
    documents = [d | {"metadata": {"source": f"/srv/docs/{d['metadata']['source']}"}} for d in DOCUMENTS[:2]]
    packed = f"File: hours.md, page 4\n{TEXTS[0]}\n\nFile: cafe.md, page 9\n{TEXTS[1]}\n\n{QUERY}"
    case = load([{"role": "user", "content": packed}], documents)
    assert sent_with(case, case.context) == case.messages
    assert sent_with(case, [RESTORED])[0].content == f"File: sundays.md, page \n{RESTORED.text}\n\n{QUERY}"
    assert [passage.label for passage in case.context] == [None, None]


def test_documents_printed_by_python_are_read_as_their_text():
    printed = ", ".join(f"Document(metadata={d['metadata']!r}, page_content={d['page_content']!r})" for d in DOCUMENTS)
    case = load([{"role": "user", "content": f"Context: [{printed}]\n{QUERY}"}])
    assert [passage.text for passage in case.context] == TEXTS
    last = printed[printed.rindex("Document(") :]
    assert sent_with(case, case.context[2:])[0].content == f"Context: [{last}]\n{QUERY}"


def agent():
    earlier = [{"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Hi."}]
    first, second = f"[1] {TEXTS[0]}\n[2] {TEXTS[1]}", f"[1] {TEXTS[2]}\n[2] {TEXTS[0]}"
    return [
        {"role": "system", "content": "Be brief."},
        *earlier,
        USER,
        *search("a", "hours", first),
        *search("b", "tours", second),
    ]


def test_an_agents_variants_change_only_its_tool_results(tmp_path):
    case = load(agent())
    assert (case.query, case.rewrites, case.prompt.system, len(case.history)) == (
        QUERY,
        ("hours", "tours"),
        "Be brief.",
        2,
    )
    assert sent_with(case, case.context) == case.messages
    changed = sent_with(case, [*case.context[1:3], RESTORED])
    assert [m for m in changed if m.role != "tool"] == [m for m in case.messages if m.role != "tool"]
    assert [m.content for m in changed if m.role == "tool"] == [
        f"[2] {TEXTS[1]}",
        f"[1] {TEXTS[2]}\n[3] {RESTORED.text}",
    ]
    for name in ("cases.yaml", "cases.jsonl"):
        write_cases([case], tmp_path / name)
        assert load_cases(tmp_path / name) == [case]


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.permutations(range(5)), st.integers(0, 5))
def test_passages_keep_their_order_across_tool_results(order, count):
    case = load(agent())
    passages = [(*case.context, RESTORED)[index] for index in order[:count]]
    passages = [passage.model_copy(update={"text": f"<{n}>"}) for n, passage in enumerate(passages)]
    text = "".join(message.content for message in sent_with(case, passages))
    assert [piece[0] for piece in text.split("<")[1:]] == [str(n) for n in range(count)]


def test_a_tool_result_is_context_even_with_no_retriever_step():
    found = json.dumps({"results": [{"id": "h", "text": TEXTS[0], "score": 0.8}]})
    case = load([USER, *search("a", "hours", found), *search("b", "today", "Today is Monday.")], None)
    assert [(p.text, p.score) for p in case.context] == [(TEXTS[0], 0.8), ("Today is Monday.", None)]
    assert sent_with(case, case.context) == case.messages


def test_a_search_that_found_nothing_has_a_place_for_passages():
    case = load([USER, *search("a", "hours", "")], [])
    assert (case.context, sent_with(case, ())) == ((), case.messages)
    assert RESTORED.text in sent_with(case, [RESTORED])[-1].content


def test_a_search_traced_as_a_plain_function_is_found():
    case = load(PACKED, None, more=[{"type": "SPAN", "input": {"args": [QUERY]}, "output": TEXTS}])
    assert ([p.text for p in case.context], [p.rank for p in case.retrieved]) == (TEXTS[:1], [2, 3])


@pytest.mark.parametrize(
    "roles",
    [("developer", "user"), ("system", "system", "user"), ("system", "user", "user"), ("user", "assistant", "user")],
)
def test_passages_in_a_message_of_their_own_replay_as_sent(roles):
    texts = ["Answer from the sources, and never guess.", TEXTS[0], QUERY][-len(roles) :]
    case = load([{"role": role, "content": text} for role, text in zip(roles, texts, strict=True)])
    assert (case.query, sent_with(case, case.context)) == (QUERY, case.messages)
    assert TEXTS[0] not in "".join(message.content for message in sent_with(case, ()))


def test_two_chunks_of_one_text_keep_their_ids():
    documents = [{"id": name, "content": TEXTS[0]} for name in "ab"]
    case = load([{"role": "user", "content": f"{TEXTS[0]}\n\n{TEXTS[0]}\n\n{QUERY}"}], documents)
    assert [passage.id for passage in case.context] == ["a", "b"]


def test_the_users_question_is_the_query_when_the_model_saw_only_its_rewrite():
    turns = [{"role": "user", "content": "Is there a museum?"}, {"role": "assistant", "content": "Yes."}]
    case = load(root={"input": {"question": "When is it open?", "chat_history": turns}})
    assert (case.query, case.rewrites, len(case.history)) == ("When is it open?", (QUERY,), 2)
    assert sent_with(case, case.context) == case.messages


@pytest.mark.parametrize(
    "asked",
    [
        {"args": ["user-7", QUERY]},
        {"body": {"msg": QUERY, "lang": "en"}},
        {"messages": [["user", QUERY]]},
        [USER],
        None,
    ],
)
def test_the_question_is_found_among_any_arguments(asked):
    assert load(root={"input": asked}).query == QUERY


@pytest.mark.parametrize(
    ("returned", "answer"),
    [
        ([ANSWER, ["hours.md"]], ANSWER),
        (["hours.md", f"{ANSWER} [1]"], f"{ANSWER} [1]"),
        ({"msg": ANSWER, "file": "hours.md"}, ANSWER),
        ({"status": "ok"}, ANSWER),
        ("StopEvent(result=AgentOutput(response=ChatMessage(text='It opens...", ANSWER),
        ({"messages": [USER], "steps": 3}, ANSWER),
        ({"answer": "I cannot say.", "sources": TEXTS}, "I cannot say."),
        (["It opens", " at ten", " on weekdays."], ANSWER),
        ("<generator object stream at 0x7f01>", ANSWER),
        ("<starlette.responses.StreamingResponse object at 0x7f01>", ANSWER),
        ({"messages": [USER, {"type": "ai", "content": [{"type": "text", "text": ANSWER}]}]}, ANSWER),
    ],
)
def test_the_answer_is_what_the_user_saw(returned, answer):
    assert load(root={"output": returned}).answer == answer


@pytest.mark.parametrize(
    "output", ['{"answer": "Ten."}', '{"text": "Ten.", "cites": [1]}', "[1] says ten.", '["Ten."]']
)
def test_a_reply_in_json_is_kept_whole(output):
    assert load(call={"output": {"role": "assistant", "content": output}}).answer == output


@pytest.mark.parametrize("returned", [ANSWER, None])
def test_calls_that_rewrite_or_grade_are_not_the_answer(returned):
    def call(time, prompt, reply):
        return {"type": "GENERATION", "startTime": time, "input": prompt, "output": reply}

    graders = [call("2", f"Relevant, yes or no? {text}", "yes") for text in TEXTS]
    checker = call("9", f"Is {ANSWER} grounded in {' '.join(TEXTS)}?", "The answer is grounded in the first source.")
    case = load(
        root={"output": returned}, more=[call("1", f"Rewrite: {QUERY}", "museum opening hours"), *graders, checker]
    )
    assert (case.answer, [p.text for p in case.context], case.messages[0].content) == (
        ANSWER,
        TEXTS[:1],
        PACKED[0]["content"],
    )


def test_an_answer_refined_over_several_calls_has_all_their_passages():
    (case,) = load_cases(FORMATS / "llamaindex-refine.jsonl")
    assert ([p.document for p in case.context], case.retrieved) == (["/d/f0.txt", "/d/f1.txt"], ())
    assert "2 model calls" in case.replay_gaps[-1]
    assert "file_path: /d/f1.txt\n\nBicycles" in sent_with(case, case.context)[-1].content


@pytest.mark.parametrize(
    "name",
    "langsmith-returns-tuple.json langsmith-context-in-instructions.json openinference-reasoning-item.jsonl "  # noqa: SIM905
    "openllmetry.jsonl langfuse-openai-wrapper.json".split(),
)
def test_traces_that_were_once_misread(name):
    (case,) = load_cases(FORMATS / name)
    assert (case.answer, case.raw_answer) == ("The ferry leaves at 07:40, except on Sundays.", None)
    assert (len(case.context), case.messages[0].role, sent_with(case, case.context)) == (2, "system", case.messages)


def test_settings_that_langfuse_fills_in_are_not_sent():
    (case,) = load_cases(FORMATS / "langfuse-reasoning-model.json")
    assert case.model.model_dump() == {"name": "o4-mini", "reasoning_effort": "low"}


@pytest.mark.parametrize(
    ("model", "recorded", "expected"),
    [
        (
            "llama3.1:8b",
            {"options": {"num_ctx": 8192, "num_predict": -1}, "think": False},
            {"num_ctx": 8192, "thinking_budget": 0},
        ),
        (
            "claude-opus-4-6",
            {"thinking": {"type": "adaptive"}, "output_config": {"effort": "low"}},
            {"thinking_budget": -1, "output_effort": "low"},
        ),
        (
            "models/gemini-3-pro",
            {"generationConfig": {"thinkingConfig": {"thinkingLevel": "LOW"}}},
            {"reasoning_effort": "low"},
        ),
        (
            "gpt-5",
            {"text": {"verbosity": "low", "format": {"type": "json_object"}}},
            {"verbosity": "low", "response_format": '{"type": "json_object"}'},
        ),
        (
            "gpt-4o",
            {"temperature": "0", "top_p": 1, "stop": "END", "stream": True},
            {"temperature": 0, "top_p": 1, "stop": ("END",)},
        ),
    ],
)
def test_each_providers_settings_are_kept(model, recorded, expected):
    case = load(call={"model": model, "modelParameters": recorded})
    assert case.model.model_dump(exclude={"name"}) == expected
    assert not any("cannot send" in gap for gap in case.replay_gaps)


def test_what_a_replay_lacks_is_named_without_its_value():
    image = {"type": "image_url", "image_url": {"url": "https://example.com/map.png"}}
    sent = [{"role": "user", "content": [{"type": "text", "text": PACKED[0]["content"]}, image]}]
    recorded = {"logit_bias": {"7": 1}, "api_key": "hunter22", "tools": [{"type": "web_search"}]}
    case = load(sent, call={"modelParameters": recorded})
    gaps = " ".join(case.replay_gaps)
    assert all(word in gaps for word in ("an image", "logit_bias", "web_search", "temperature"))
    assert "hunter22" not in case.model_dump_json()


def test_metadata_ratings_and_a_comment_are_kept():
    scores = [
        {"name": "user-feedback", "value": 0, "comment": "It opens at nine.", "source": "API"},
        {"name": "faithfulness", "value": 0.5, "comment": "Half is supported.", "source": "EVAL"},
    ]
    about = {"metadata": {"tenant": "north", "plan": {"tier": 2}}, "tags": ["beta"], "scores": scores}
    case = load(root=about)
    assert case.tags == {
        "tenant": "north",
        "plan_tier": "2",
        "beta": "true",
        "user_feedback": "0",
        "rating": "thumbs_down",
    }
    assert (case.feedback, case.feedback_from, case.scores) == ("It opens at nine.", "user", {"faithfulness": 0.5})


def test_langsmith_feedback_and_filters():
    runs = json.loads((FORMATS / "langsmith-returns-tuple.json").read_text())
    runs[0]["feedback_stats"] = {"thumbs": {"n": 1, "avg": 0.0, "values": {}, "comments": ["Not on Saturdays."]}}
    runs[1]["inputs"]["filter"] = {"route": "holm", "year": {"$gte": 2026}}
    (case,) = load_cases(runs)
    assert (case.tags["rating"], case.feedback) == ("thumbs_down", "Not on Saturdays.")
    assert case.filters == {"route": "holm", "year": '{"$gte": 2026}'}


def test_cases_are_picked_by_rating_and_by_words_of_the_question():
    down = trace(root={"id": "down", "metadata": {"feedback": "thumbs_down"}})
    other = trace(root={"id": "up", "input": "Is there a café?", "metadata": {"rating": "thumbs_up"}})
    (case,) = load_cases([down, other], LoadOptions(tags={"rating": "thumbs_down"}))
    assert (case.id, case.feedback) == ("down", None)
    assert [case.id for case in load_cases([down, other], LoadOptions(question="CAFÉ there"))] == ["up"]
    with pytest.raises(InputError, match="The nearest is 'When is the museum open"):
        load_cases([down, other], LoadOptions(question="museum shop"))


def test_a_text_under_any_name_is_found_and_unrecorded_results_are_no_empty_context():
    assert load(documents=[{"key": "a", "inhalt": TEXTS[0]}]).context[0].text == TEXTS[0]
    unrecorded = trace()
    del unrecorded["observations"][0]["output"]
    with pytest.raises(InputError, match="results were not recorded"):
        load_cases(unrecorded)


def test_a_whole_prompt_is_not_the_question():
    assert load(root={"input": {"prompt": PACKED[0]["content"]}}).query == QUERY


def test_an_agents_trace_is_diagnosed_through_its_tool_result(cli, monkeypatch):
    given = simulated.case({"id": "battery", "text": simulated.NEIGHBOUR})
    texts = [passage["text"] for passage in given["context"]]
    sent = [{"role": "user", "content": given["query"]}, *search("a", "warranty", json.dumps(texts))]
    about = {"input": given["query"], "metadata": {"rating": "thumbs_down"}}
    about["scores"] = [{"name": "expected_response", "expectation": {"value": given["reference"]}}]
    spans = trace(sent, given["context"], about, {"output": given["answer"]})
    Path("traces.jsonl").write_text(json.dumps(spans) + "\n" + json.dumps(trace(root={"id": "other"})))
    monkeypatch.setenv("OPENAI_API_KEY", "unused")
    with Server(lambda r: simulated.WRONG if simulated.NEIGHBOUR in r["prompt"] else simulated.RIGHT) as server:
        settings = ["judge.kind=tests.doubles:WordJudge", f"generator.api_base={server.url}"]
        status, output = cli("diagnose", "traces.jsonl", "--tag", "rating=thumbs_down", "--out", "run", *settings)
    (result,) = json.loads(Path("run/results.json").read_text())["cases"]
    assert (status, result["hypotheses"][0]["passages"]) == (0, ["battery"]), output
    with_passages = [request["messages"] for request in server.requests if len(request["messages"]) > 1]
    assert {tuple(message["role"] for message in each[-3:]) for each in with_passages} == {
        ("user", "assistant", "tool")
    }


@pytest.mark.parametrize("count", [1, 2])
def test_an_offset_is_no_label_and_is_lent_to_no_other_passage(count):
    parts = [
        f"file: {d['metadata']['source']}\nstart: {n}70\n\nSource {n}:\n{d['page_content']}"
        for n, d in enumerate(DOCUMENTS, 1)
    ]
    case = load([{"role": "user", "content": "\n\n".join([*parts[:count], QUERY])}])
    assert [passage.label for passage in case.context] == ["1", "2"][:count]
    assert case.prompt.passage == "file: {document}\nstart: \n\nSource {label}:\n{text}"


def test_pages_of_langfuses_api_with_their_scores():
    observations = [observation | {"traceId": "t"} for observation in trace()["observations"]]
    score = {
        "name": "thumbs",
        "value": False,
        "dataType": "BOOLEAN",
        "source": "API",
        "subject": {"kind": "trace", "id": "t"},
    }
    (case,) = load_cases([{"data": [record], "meta": {}} for record in (score, *observations)])
    assert (case.answer, case.tags["rating"]) == (ANSWER, "thumbs_down")


def test_an_answer_joined_from_several_replies_has_all_their_passages():
    other = "The café closes at two in the afternoon."
    second = {"type": "GENERATION", "startTime": "6", "input": f"{TEXTS[1]}\n\n{QUERY}", "output": other}
    case = load(root={"output": f"{ANSWER}\n---\n{other}"}, more=[second])
    assert [passage.text for passage in case.context] == TEXTS[:2]


def test_the_root_is_found_through_a_model_step_that_wraps_the_call():
    search, call = (step | {"traceId": "t"} for step in trace()["observations"])
    root = {"traceId": "t", "id": "root", "type": "SPAN", "input": "And when?", "output": "Ten."}
    wrapper = {"traceId": "t", "id": "predict", "parentObservationId": "root", "type": "GENERATION"}
    (case,) = load_cases([root, search, wrapper, call | {"parentObservationId": "predict"}])
    assert (case.query, case.answer) == ("And when?", "Ten.")
