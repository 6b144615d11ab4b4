import json
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.cases.load import load_cases
from harness.records.errors import InputError
from harness.records.prompt import render

FILES = Path(__file__).parent / "files"
QUERY = "When is it open?"
TEXTS = [
    "The museum opens at ten on weekdays, and it's closed on the first Monday of each month.",
    "The café serves lunch until two.\nIt takes cards only.",
    "Guided tours start from the main hall every hour.",
]


def observations(messages, texts=TEXTS, trace="t"):
    documents = [{"id": f"doc-{n}", "content": text} for n, text in enumerate(texts)]
    return [
        {"traceId": trace, "type": "RETRIEVER", "input": {"query": QUERY}, "output": documents},
        {"traceId": trace, "type": "GENERATION", "input": messages, "output": {"role": "assistant", "content": "Ten."}},
    ]


def traced(user, texts=TEXTS):
    (case,) = load_cases(observations([{"role": "user", "content": user}], texts))
    return case


def replayed(case, passages=None):
    return render(case.prompt, case.query, case.context if passages is None else passages, case.history)


@pytest.mark.parametrize(
    "path", sorted([*FILES.glob("openinf*"), *FILES.glob("langsmith*")]), ids=lambda path: path.name
)
def test_traces_written_by_real_instrumentation(path):
    (case,) = load_cases(path)
    assert ([p.id for p in case.context], [p.id for p in case.retrieved]) == (["times", "fares"], ["bikes"])
    assert (case.model.name, case.model.temperature, case.model.max_tokens) == ("openai/gpt-4o-mini", 0.2, 80)
    assert (case.prompt.system, case.prompt.passage) == ("Answer from the sources.", "[{label}] {title}\n{text}")
    assert case.answer == "It leaves at 07:40 every day."
    assert replayed(case) == case.messages


@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize(
    ("template", "separator"),
    [
        ("{text}", "\n\n"),
        ("{text}", " "),
        ("- {text}", "\n"),
        ("[{n}] {text}", "\n"),
        ("{n}. {text}", "\n\n---\n\n"),
        ("Source {n}:\n{text}", "\n\n"),
        ("[doc-{n}] {text}", "\n"),
        ('<doc index="{n}">\n{text}\n</doc>', "\n"),
        ("<doc>{text}</doc>", "\n"),
        ("File: f{n}.pdf\nContent: {text}", "\n\n"),
        ("{text}\n(from f{n}.pdf)", "\n\n"),
    ],
)
def test_a_removed_passage_takes_its_wrapping_with_it(template, separator, count):
    parts = [template.format(n=n, text=text) for n, text in enumerate(TEXTS[:count], 1)]
    case = traced(f"Use these:\n{separator.join(parts)}\n\nQ: {QUERY}")
    assert replayed(case) == case.messages
    assert [p.text for p in case.context] == TEXTS[:count]
    for gone in range(count if count > 1 else 0):
        rest = separator.join(parts[:gone] + parts[gone + 1 :])
        kept = case.context[:gone] + case.context[gone + 1 :]
        assert replayed(case, kept)[0].content == f"Use these:\n{rest}\n\nQ: {QUERY}"


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.text("\n -[]1<>/a:{}", max_size=12), min_size=4, max_size=4), st.permutations(TEXTS))
def test_any_packing_replays_byte_for_byte(gaps, texts):
    case = traced("".join(gap + text for gap, text in zip(gaps, [*texts, QUERY], strict=True)))
    assert replayed(case) == case.messages
    assert [p.text for p in case.context] == list(texts)


@pytest.mark.parametrize(
    "seen",
    [TEXTS[0].replace("'", "’"), TEXTS[0].replace(", ", ",\n"), TEXTS[0][:62], TEXTS[0].replace("it's", "it is")],
)
def test_the_context_is_what_was_seen_when_packing_altered_it(seen):
    texts = [f"Visitors often ask about the opening hours of the building. {TEXTS[0]}", TEXTS[2]]
    seen = texts[0].replace(TEXTS[0], seen).strip()
    case = traced(f"[1] {seen}\n[2] {TEXTS[2]}\n{QUERY}", texts)
    assert [p.text for p in case.context] == [seen, TEXTS[2]]
    assert [p.text for p in case.retrieved] == ([] if seen.endswith("month.") else texts[:1])


def test_context_in_the_system_message_with_history():
    roles = ["system", "user", "assistant", "user"]
    sent = [{"role": r, "content": c} for r, c in zip(roles, [f"Facts: {TEXTS[0]}", "Hi", "Hello", QUERY], strict=True)]
    (case,) = load_cases(observations(sent))
    assert (case.prompt.system, case.prompt.user, len(case.history)) == ("Facts: {context}", "{query}", 2)
    assert replayed(case) == case.messages


def test_a_prompt_that_cannot_be_recovered_is_left_out():
    literal = traced(f"Never print {{context}}. {TEXTS[0]} {QUERY}")
    assert literal.prompt is None and len(literal.messages) == 1


def test_langfuse_bulk_export_with_post_processing_and_a_key():
    search, call = observations(json.dumps([{"role": "user", "content": f"{TEXTS[0]}\n{QUERY}"}]))
    root = {"id": "r", "trace_id": "t", "type": "SPAN", "input": QUERY, "output": '{"answer": "Eleven."}'}
    call |= {
        "parent_observation_id": "r",
        "provided_model_name": "m",
        "model_parameters": '{"top_p": 0.5, "api_key": "k"}',
    }
    (case,) = load_cases([root, search, call])
    assert (case.answer, case.raw_answer, case.model.model_dump()) == ("Eleven.", "Ten.", {"name": "m", "top_p": 0.5})


def test_genai_spans_and_numbered_attributes_past_nine():
    texts = [f"Fact number {n} of twelve." for n in range(12)]
    documents = {f"retrieval.documents.{n}.document.content": texts[n] for n in sorted(range(12), key=str)}
    parts = [{"type": "text", "content": f"{texts[11]}\n{QUERY}"}]
    call = {
        "gen_ai.input.messages": json.dumps([{"role": "user", "parts": parts}]),
        "gen_ai.system_instructions": json.dumps([{"type": "text", "content": "Be brief."}]),
        "gen_ai.output.messages": json.dumps([{"role": "assistant", "parts": [{"type": "text", "content": "Ten."}]}]),
        "gen_ai.provider.name": "anthropic",
        "gen_ai.request.model": "m",
        "gen_ai.request.temperature": 0,
    }
    listed = {"gen_ai.retrieval.documents": json.dumps([{"content": text} for text in texts])}
    for search in (documents, listed):
        spans = [search | {"gen_ai.retrieval.query.text": QUERY}, call]
        (case,) = load_cases([{"trace_id": "t", "attributes": attributes} for attributes in spans])
        assert [p.text for p in case.retrieved] == texts[:11]
        assert (case.query, case.answer, case.prompt.system) == (QUERY, "Ten.", "Be brief.")
        assert (case.model.name, case.model.temperature) == ("anthropic/m", 0)


def test_traces_that_are_not_rag_are_named(caplog):
    chat = observations("Hello", trace="chat")[1:]
    assert len(load_cases(observations(TEXTS[0]) + chat)) == 1
    assert "trace chat): not RAG" in caplog.text
    with pytest.raises(InputError, match="none of the 3 retrieved documents"):
        load_cases(observations("A summary of something."))


def test_a_phoenix_table_of_spans(tmp_path):
    search = {"attributes.input.value": QUERY, "attributes.retrieval.documents": [{"document.content": TEXTS[1]}]}
    call = {"attributes.llm.input_messages": [{"message.role": "user", "message.content": f"{TEXTS[1]} {QUERY}"}]}
    frame = pd.DataFrame([search, call | {"attributes.output.value": "Ten."}]).assign(**{"context.trace_id": "t"})
    frame.to_csv(tmp_path / "spans.csv")
    (case,) = load_cases(frame)
    assert (case.context[0].text, case.answer, case.prompt.user) == (TEXTS[1], "Ten.", "{context} {query}")
    assert load_cases(tmp_path / "spans.csv") == [case]
