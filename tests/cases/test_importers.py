"""The files in files/ were written by Ragas, DeepEval, promptfoo, LangChain and OpenInference themselves."""

import csv
import json
from pathlib import Path
from types import SimpleNamespace

import openpyxl
import pandas as pd
import pytest

from harness import api
from harness.cases.load import load_cases
from harness.cases.rows import LoadOptions
from harness.records.errors import InputError
from harness.records.prompt import render

FILES = Path(__file__).parent / "files"
TIMES = "The ferry to Holm leaves at 07:40, except on Sundays."
FARES = 'Tickets cost €12; children\'s fares are "half price".\nPay on board.'
TABLE = [
    ["Case ID", " Question", "Contexts", "Response", "Faithfulness", "Topic"],
    ["7", "Où?", "['a' 'b']", "Là.", "0,5", "x"],
]


def texts(passages):
    return [passage.text for passage in passages]


@pytest.mark.parametrize("path", sorted([*FILES.glob("ragas*"), *FILES.glob("deepeval*")]), ids=lambda path: path.name)
def test_files_written_by_ragas_and_deepeval(path):
    first, second = load_cases(path)
    assert (first.query, first.answer) == ("When does the ferry to Holm leave?", "It leaves at 07:40 every day.")
    assert (texts(first.context), first.gold) == ([TIMES, FARES], first.context[:1])
    assert (second.reference, len(second.context)) == ("Yes, bicycles travel free.", 1)


def test_scores_that_came_with_a_file_are_kept():
    assert [case.scores for case in load_cases(FILES / "ragas.parquet")] == [{"faithfulness": 0.5}, {}]
    assert load_cases(FILES / "deepeval-run.json")[0].scores == {"exact_match": 0}


def test_promptfoo_results_split_and_replay():
    (case,) = load_cases(FILES / "promptfoo.json", LoadOptions(separator="\n\n"))
    assert texts(case.context) == [TIMES, "Bicycles travel free on the lower deck."]
    assert render(case.prompt, case.query, case.context) == case.messages
    assert (case.model.name, case.model.temperature, case.scores) == ("openai/gpt-4o-mini", 0.2, {"contains": 0})


def test_promptfoo_output_objects_and_runs_without_context():
    output = {"answer": "Noon [1].", "documents": [{"id": "d", "content": "At noon."}], "citations": ["d"]}
    result = {"vars": {"question": "When?"}, "prompt": {"raw": "When?"}, "provider": {"id": "file://app.py"}}
    (case,) = load_cases({"results": {"results": [result | {"response": {"output": output}}]}})
    assert (case.answer, case.citations, case.model, case.context[0].id) == ("Noon [1].", {"1": "d"}, None, "d")
    with pytest.raises(InputError, match="result 1: not RAG"):
        load_cases({"results": {"results": [result | {"response": {"output": "Noon."}}]}})


def test_ragchecker_null_and_shared_ids():
    context = [{"doc_id": None, "text": "a"}, {"doc_id": "d", "text": "b"}, {"doc_id": "d", "text": "c"}]
    row = {"query_id": None, "query": "q", "gt_answer": "r", "response": "x", "retrieved_context": context}
    (case,) = load_cases({"results": [row | {"metrics": {"f1": 0.5}}]})
    assert ([p.id for p in case.context], case.reference, case.scores) == (["p1", "d", "d-2"], "r", {"f1": 0.5})


def test_older_ragas_columns_and_conversations():
    (old,) = load_cases({"question": ["q"], "contexts": ["one"], "answer": ["a"], "ground_truths": [["r", "s"]]})
    assert (texts(old.context), old.reference) == (["one"], "r\ns")
    turns = [{"content": text, "type": "ai" if n % 2 else "human"} for n, text in enumerate("abcd")]
    (chat,) = load_cases(
        {"user_input": turns, "retrieved_contexts": ["x"], "retrieved_context_ids": [4], "reference_contexts": []}
    )
    assert (chat.query, chat.answer, len(chat.history), chat.context[0].id, chat.gold) == ("c", "d", 2, "4", None)


def test_columns_that_other_tools_also_have_do_not_mislead():
    row = {"input": "q", "actual_output": "a", "contexts": ["x"], "run_type": "nightly", "trace_id": "t", "type": "faq"}
    assert load_cases(row)[0].tags == {"run_type": "nightly", "trace_id": "t", "type": "faq"}


def test_deepeval_keeps_a_table_whole():
    (case,) = load_cases({"input": "q", "actual_output": "a", "retrieval_context": "| a | b |\n|---|---|"})
    assert len(case.context) == 1


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"input": "q", "actual_output": "a", "context": ["x"]}, "ideal context"),
        ({"faithfulness": 0.5, "context_recall": 1.0}, "a Ragas result"),
        ({"question": "q", "contexts": [], "refrence": "r"}, "did you mean 'reference'"),
        ({"question": "q", "contexts": [], "answer": "a", "response": "b"}, "--column answer=NAME"),
        ({"question": "q", "contexts": "['a', 'b"}, "contexts: starts like a list"),
        ({"question": "q", "contexts": ["a"], "retrieved_context_ids": [1, 2]}, "1 passages but 2 ids"),
        ({"testCases": [3]}, "looks like a DeepEval file"),
    ],
)
def test_what_cannot_be_read_safely_is_refused(row, message):
    with pytest.raises(InputError, match=message):
        load_cases(row)


def test_a_ledger_joins_the_case_beside_it(tmp_path):
    claims = [
        {"id": 1, "claim": "At noon.", "verdict": "supported", "supporting_spans": ["policy#p12:l2-l2"]},
        {"id": 2, "claim": "Daily", "verdict": "unsupported", "supporting_spans": []},
    ]
    ledger = {"case_id": "c", "user_input": "When?", "response": "At noon. Every day.", "claims": claims}
    (tmp_path / "a.json").write_text(json.dumps(ledger))
    with pytest.raises(InputError, match="needs its context"):
        load_cases(tmp_path)
    context = [{"id": "policy#p12", "text": "Hours\nAt noon."}]
    (tmp_path / "b.json").write_text(json.dumps({"id": "c", "query": "When?", "context": context}))
    (case,) = load_cases(tmp_path)
    first, second = case.review.claims
    assert (first.span, first.evidence[0].span, second.verdict) == ((0, 8), (6, 14), "not_found")
    assert load_cases(ledger | {"context": context}) == [case]


def check_table(path):
    (case,) = load_cases(path)
    assert (case.id, case.query, texts(case.context), case.answer) == ("7", "Où?", ["a", "b"], "Là.")
    assert (case.scores, case.tags) == ({"faithfulness": 0.5}, {"topic": "x"})


@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16")])
def test_csv_as_spreadsheets_save_it(tmp_path, delimiter, encoding):
    with (tmp_path / "t.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([["Review, week 3"], [], TABLE[0], [""] * 6, TABLE[1], []])
    check_table(tmp_path / "t.csv")


def test_a_workbook_with_a_cover_sheet_and_a_percentage(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in (["Review"], TABLE[0], [7, *TABLE[1][1:4], 0.5, "x"]):
        sheet.append(row)
    sheet["E3"].number_format = "0%"
    book.save(tmp_path / "t.xlsx")
    check_table(tmp_path / "t.xlsx")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"question,contexts\nq,a,b\n", "row 2: 3 cells under 2 headings"),
        (b'question,contexts\nq,"a\nr,b\n', "row 2: not valid CSV"),
        (b"question,contexts\nq,a\n\nr,\n", "row 4: context: is missing.*'contexts'"),
        (b"question,contexts,contexts\nq,a,b\n", "two columns are named"),
        (b"question,contexts\nq,caf\x81\n", "not text in Unicode or Windows-1252"),
        (b"frage,quellen\nq,a\n", "--column query=NAME"),
    ],
)
def test_a_bad_table_names_the_row(tmp_path, data, message):
    (tmp_path / "t.csv").write_bytes(data)
    with pytest.raises(InputError, match=message):
        load_cases(tmp_path / "t.csv")


def test_mapped_columns_long_cells_and_no_keys_in_tags(tmp_path):
    (tmp_path / "t.csv").write_text(f"Frage,Quellen,prompt,API key\nq,{'x' * 200_000},v2,sk-1\n")
    (case,) = api.load(tmp_path / "t.csv", columns={"query": "frage", "context": "Quellen", "prompt": ""})
    assert (len(case.context[0].text), case.prompt, case.tags) == (200_000, None, {"prompt": "v2"})


def test_frames_documents_and_nodes():
    frame = pd.read_parquet(FILES / "ragas.parquet")
    assert texts(load_cases(frame)[0].context) == [TIMES, FARES]
    document = SimpleNamespace(id="d", page_content="a", metadata={"title": "T", "status": "published", "page": 3})
    node = SimpleNamespace(node_id="n", metadata={"status": "superseded"}, get_content=lambda: "b")
    scored = SimpleNamespace(node=node, get_content=node.get_content)
    stored = {"node": {"id_": "m", "text": "c", "metadata": {}}, "score": 0.3}
    (case,) = load_cases({"query": "q", "context": [document, scored, stored]})
    assert [(p.id, p.text, p.title, p.status) for p in case.context] == [
        ("d", "a", "T", None),
        ("n", "b", None, "superseded"),
        ("m", "c", None, None),
    ]


@pytest.mark.parametrize(
    ("typed", "score"), [("0,82", 0.82), ("82%", 0.82), ("(0.02)", -0.02), ("0.02-", -0.02), ("−0.02", -0.02)]
)
def test_a_score_is_read_as_a_spreadsheet_writes_it(tmp_path, typed, score):
    (path := tmp_path / "rows.csv").write_text(
        f"query;passage;passage_score;answer;recall\nQ?;Noon.;{typed};A.;{typed}\n"
    )
    (case,) = load_cases(path)
    assert (case.context[0].score, case.scores) == (score, {"recall": score})


def test_a_table_of_passages_with_none_is_refused(tmp_path):
    (path := tmp_path / "rows.csv").write_text("query,passage,passage_rank,answer\nWhen?,,1,At noon.\n")
    with pytest.raises(InputError, match="row 2: the column of passages is empty"):
        load_cases(path)
