import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.cases.load import load_cases
from harness.cases.rows import LoadOptions
from harness.cases.write import write_cases
from harness.records.errors import InputError
from harness.records.prompt import render

BASE = {"query": "When?", "context": ["At noon."], "answer": "At noon."}


def load_text(tmp_path, text, name="c.yaml"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return load_cases(tmp_path / name)


def test_yaml_scalars_stay_as_typed(tmp_path):
    (case,) = load_text(
        tmp_path,
        """
id: 007
query: Is it ${price}?
context:
  - {id: 1.10, text: 12:30, revision: 2026, effective: 2026-09-01, status: Current, access: staff}
  - no
answer: no
reference: true
model: openai/m
required: 1e3
tags: {country: NO, live: true}
review: {claims: [{text: no, verdict: unsupported, span: [0, 2], evidence: [1.10]}]}
""",
    )
    first = case.context[0]
    assert (case.id, case.query, case.answer, case.reference) == ("007", "Is it ${price}?", "no", "true")
    assert (first.id, first.text, first.revision, first.effective) == ("1.10", "12:30", "2026", "2026-09-01")
    assert (first.status, first.access, case.context[1].text) == ("current", ("staff",), "no")
    assert (case.model.name, case.required, case.tags) == ("openai/m", ("1e3",), {"country": "NO", "live": "true"})
    assert (case.review.claims[0].verdict, case.review.claims[0].evidence[0].passage) == ("not_found", "1.10")


def test_anchors_merges_and_several_documents(tmp_path):
    cases = load_text(
        tmp_path, "- &a {query: One?, context: [x]}\n- {<<: *a, query: Two?}\n---\nquery: Three?\ncontext: []"
    )
    assert [(c.id, c.query, len(c.context)) for c in cases] == [
        ("c-1", "One?", 1),
        ("c-2", "Two?", 1),
        ("c-3", "Three?", 0),
    ]


def test_one_id_means_one_text():
    (case,) = load_cases(
        {
            "query": "q",
            "context": ["a", {"id": "p1", "text": "b", "status": "current"}],
            "retrieved": ["c", {"id": "old", "text": "b", "status": "superseded"}],
            "gold": [{"id": "other", "text": "a "}, "c", "p1", "new", {"id": "p1", "text": "an excerpt"}],
        }
    )
    assert [p.id for p in case.context] == ["p1-2", "p1"]
    assert [p.id for p in case.retrieved] == ["r1", "old"]
    assert [(p.id, p.text) for p in case.gold] == [
        ("p1-2", "a"),
        ("r1", "c"),
        ("p1", "b"),
        ("g4", "new"),
        ("p1-3", "an excerpt"),
    ]


def test_generated_case_ids_avoid_given_ones():
    assert [case.id for case in load_cases([BASE, BASE | {"id": "case-1"}])] == ["case-1-2", "case-1"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"refrence": "x"}, "refrence: unknown key. Did you mean 'reference'"),
        ({"context": [{"text": "x", "titel": "t"}]}, r"context\[0\].titel: unknown key. Did you mean 'title'"),
        ({"context": [{"id": "a", "text": "x"}, {"id": "a", "text": "y"}]}, r"context\[1\].id: 'a' is used twice"),
        ({"context": None}, "context: is missing"),
        ({"context": [{"Opening hours": "9 to 5"}]}, "quote the passage"),
        ({"query": " "}, "query: is empty"),
        ({"temperature": 1}, "Did you mean model.temperature"),
        ({"model": {"name": "m", "api_base": "x"}}, "model.api_base: .* cannot name an endpoint"),
        ({"prompt": {"user": "{docs} {query}"}}, r"prompt: has no {context}.*{docs}"),
        ({"prompt": "{context} {question}"}, r"prompt: has no {query}.*{question}"),
        ({"prompt": {"passage": "{label}"}}, "prompt.passage: has no {text}"),
        ({"review": [{"text": "x", "verdict": "supported", "span": [0, 99]}]}, r"claims\[0\].span: .* <= 8"),
        ({"review": [{"text": "x", "verdict": "supported", "evidence": ["p11"]}]}, "Did you mean 'p1'"),
        ({"id": "first"}, "id: 'first' is also the id at .*line 1"),
    ],
)
def test_a_fault_names_file_line_field_and_fix(tmp_path, change, message):
    text = f"{json.dumps(BASE | {'id': 'first'})}\n\n{json.dumps(BASE | change)}\n"
    with pytest.raises(InputError, match=rf"c\.jsonl, line 3.*{message}"):
        load_text(tmp_path, text, "c.jsonl")


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("c.yaml", "query: a\ncontext: []\nquery: b", "line 3: the key 'query' appears twice"),
        ("c.json", '{"query": "a", "query": "b"}', "the key 'query' appears twice"),
        ("c.jsonl", '{"query": "a", "context": []}\n{"query": "b', "line 2, column 11: not valid JSON"),
        ("c.yaml", "query: a: b", "line 1: not valid YAML"),
        ("c.yaml", "a: &a [*a]", "no anchor"),
        ("c.yaml", BOMB, "aliases expand past the limit"),
        ("c.yaml", "[" * 100_000, "nested deeper|nesting depth"),
        ("c.yaml", "- " * 150 + "x", "nested deeper"),
        ("c.json", "[" * 100_000, "nested deeper|not valid JSON"),
        ("c.json", "[" * 200 + "]" * 200, "nested deeper"),
        ("c.json", '{"query": "\\ud800", "context": []}', "query: holds half of a Unicode character"),
        ("c.json", "[1]", "item 1: is not a case"),
        ("c.yaml", "", "holds no cases"),
        ("c.xlsx", "text", "not a readable xlsx"),
        ("c.parquet", "text", "not a readable Parquet"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_file_is_refused(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        load_text(tmp_path, text, name)


def test_a_file_past_the_size_limit_is_not_read(tmp_path, monkeypatch):
    monkeypatch.setattr("harness.config.text.MAX_BYTES", 10)
    with pytest.raises(InputError, match="larger than the limit"):
        load_text(tmp_path, json.dumps(BASE))


def test_a_folder_skips_what_is_not_a_case(tmp_path):
    for name in ("a/case.json", "b/case.json", "conf/config.yaml", "run/calls.jsonl", ".hidden.json", "notes.md"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(json.dumps(BASE))
    assert [case.id for case in load_cases(tmp_path)] == ["case", "case-2"]


def test_selection_by_id_and_tag():
    rows = [BASE | {"id": "one", "tags": {"topic": "time"}}, BASE | {"id": "two"}]
    assert [c.id for c in load_cases([*rows, {"id": "broken"}], LoadOptions(ids=["two"]))] == ["two"]
    assert [c.id for c in load_cases(rows, LoadOptions(tags={"topic": "time"}))] == ["one"]
    with pytest.raises(InputError, match="Did you mean 'two'"):
        load_cases(rows, LoadOptions(ids=["twoo"]))
    with pytest.raises(InputError, match="Did you mean 'time'"):
        load_cases(rows, LoadOptions(tags={"topic": "times"}))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text("ab\n -", min_size=1), st.sampled_from(["\n\n", "-", " - "]))
def test_splitting_keeps_what_the_model_saw(text, separator):
    row = {"query": "q", "context": text, "prompt": {"passage": "<{label}>{text}</>"}}
    (whole,), (split,) = load_cases(row), load_cases(row, LoadOptions(separator=separator))
    assert render(split.prompt, "q", split.context) == render(whole.prompt, "q", whole.context)
    assert len(split.context) == 1 or all(passage.text.strip() for passage in split.context)


TEXT = st.text(min_size=1) | st.sampled_from(["no", "1.10", "null", "~", "a\r\nb", "x \n y\n\n", "\x85", "<<", "p1"])


@settings(max_examples=60, derandomize=True, deadline=None)
@given(TEXT, st.lists(TEXT, max_size=3), st.sampled_from([".jsonl", ".json", ".yaml"]))
def test_written_cases_load_back_unchanged(tmp_path_factory, answer, passages, suffix):
    row = {"query": "q", "context": passages, "gold": passages[:1], "answer": answer, "tags": {answer: answer}}
    cases = load_cases([row | {"model": {"name": "m", "temperature": 1e-7}, "prompt": {}}, BASE])
    path = tmp_path_factory.mktemp("out") / f"cases{suffix}"
    write_cases(cases, path)
    assert load_cases(path) == cases == load_cases(cases)


def test_writing_never_replaces_a_file(tmp_path):
    (tmp_path / "c.jsonl").write_text("mine")
    with pytest.raises(InputError, match="already exists"):
        write_cases(load_cases(BASE), tmp_path / "c.jsonl")
    assert (tmp_path / "c.jsonl").read_text() == "mine"
