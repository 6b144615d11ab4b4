"""Tables under other names than ours. Those in files/formats imitate published files."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.cases.load import load_cases
from harness.cases.rows import LoadOptions
from harness.cases.sources import IMPORTERS
from harness.cases.write import write_cases
from harness.config.text import read_text
from harness.records.errors import InputError

FORMATS = Path(__file__).parent / "files" / "formats"
PASSAGE = "The pool opens at 7 am on weekdays and at 9 am at weekends, and closes at dusk all year."
ROW = {"question": "When does it open?", "contexts": [PASSAGE]}


def table(tmp_path, text, **options):
    (tmp_path / "t.csv").write_text(text, encoding="utf-8")
    return load_cases(tmp_path / "t.csv", LoadOptions(**options))


@pytest.mark.parametrize(
    ("name", "passages", "scores"),
    [
        ("azure-evaluate.json", 1, {"groundedness": 5}),
        ("azure-evaluate-target.json", 2, {"groundedness": 5}),
        ("azure-chat-evaluator.jsonl", 1, {}),
        ("bedrock-input.jsonl", 2, {}),
        ("bedrock-output.jsonl", 2, {"faithfulness": 1}),
        ("haystack-report.csv", 2, {"context_relevance": 1, "faithfulness": 1, "sas": 0.8}),
        ("sheet-assistant-response.csv", 1, {}),
        ("sheet-expected-response.csv", 1, {"relevance": 1}),
    ],
)
def test_other_tools_files(name, passages, scores):
    case = load_cases(FORMATS / name)[0]
    assert (case.query, case.reference, case.answer[:16]) == (
        "When does the pool open?",
        "At 7 am.",
        "It opens at 7 am",
    )
    assert (len(case.context), case.scores) == (passages, scores)


def test_each_format_has_one_importer():
    records = [json.loads(path.read_text().splitlines()[0]) for path in FORMATS.parent.rglob("*.jsonl")]
    assert max(sum(importer.recognises(record) for importer in IMPORTERS) for record in records) == 1


def test_one_row_a_passage(tmp_path):
    cases = load_cases(FORMATS / "row-per-passage.csv")
    assert [(c.id, [p.label for p in c.context]) for c in cases] == [("q1", ["1", "2"]), ("q1-2", ["1"]), ("q2", ["2"])]
    first, second = table(tmp_path, "question,answer,chunk,rank\nWhen?,At 7.,a,1\n,,b,2\nWhen?,At 8.,c,1\n")
    assert ([(p.text, p.rank) for p in first.context], second.answer) == ([("a", 1), ("b", 2)], "At 8.")


def test_a_bedrock_conversation_is_a_case_a_turn():
    (turn,) = json.loads((FORMATS / "bedrock-input.jsonl").read_text())["conversationTurns"]
    assert [len(case.history) for case in load_cases({"conversationTurns": [turn, turn]})] == [0, 2]


def test_an_empty_context_has_no_passages():
    assert load_cases({"question": "q", "answer": "a", "context": ""})[0].context == ()


def test_a_question_with_no_context_is_for_the_retriever(tmp_path):
    (case,) = load_cases({"id": "a", "query": "q", "gold": ["limits.md#4"]})
    assert (case.retrieve, case.gold[0].text) == (True, "limits.md#4")
    write_cases([case], tmp_path / "a.yaml")
    assert load_cases(tmp_path / "a.yaml") == [case]
    assert table(tmp_path, "question,ground_truth\nq,r\n")[0].retrieve
    with pytest.raises(InputError, match="context: is missing"):
        load_cases({"query": "q", "answer": "a"})


def test_an_unknown_file_gets_one_message_whose_options_read_it():
    row = {"req": {"msg": "When does it open?"}, "found": [{"body": PASSAGE}], "bot_text": "At 7 am.", "ms": 3}
    with pytest.raises(InputError) as raised:
        load_cases([row] * 50)
    assert str(raised.value).endswith("Try: --column query=req.msg --column context=found --column answer=bot_text")
    assert "\n" not in str(raised.value)
    (case,) = load_cases(row, LoadOptions(columns={"query": "req.msg", "context": "found", "answer": "bot_text"}))
    assert (case.query, case.context[0].text, case.answer) == ("When does it open?", PASSAGE, "At 7 am.")


def test_a_fault_that_every_row_has_is_given_once():
    with pytest.raises(InputError, match=r"\A[^\n]*latency: unknown key[^\n]*\nThe rows after it"):
        load_cases([{"query": "q", "context": [], "latency": 1}] * 50)


def test_a_column_reaches_into_lists_cells_and_dotted_keys(tmp_path):
    row = {
        "in.put": {"turns": [{"text": "Hi"}, {"text": "When?"}]},
        "out": json.dumps({"hits": [{"t": "a"}, {"t": "b"}]}),
    }
    columns = {"query": "in.put.turns[-1].text", "context": "out.hits.t"}
    (case,) = load_cases(row, LoadOptions(columns=columns))
    assert (case.query, [passage.text for passage in case.context]) == ("When?", ["a", "b"])
    with pytest.raises(InputError, match=r"answer=out\.txt: no row has a value"):
        load_cases(row, LoadOptions(columns=columns | {"answer": "out.txt"}))


@pytest.mark.parametrize(
    ("name", "text"), [("answer_gpt4", "At 7 am."), ("sme_truth", "At 7 am."), ("notes", "x " * 200)]
)
def test_a_column_that_is_left_out_is_named(caplog, name, text):
    load_cases([ROW | {name: text}] * 3)
    assert caplog.text.count(repr(name)) == 1


def test_a_rating_is_a_tag_and_a_note_is_feedback(tmp_path):
    rows = ["thumbs_down", "2", "👎", "Not helpful", "it should be 9 am"]
    *rated, noted = table(tmp_path, "question,context,feedback\n" + "".join(f"q,c,{row}\n" for row in rows))
    assert [(case.tags, case.feedback) for case in rated] == [({"feedback": row}, None) for row in rows[:-1]]
    assert (noted.feedback, noted.feedback_from, noted.tags) == (rows[-1], "reviewer", {})
    (case,) = load_cases(ROW | {"user_feedback": "it should be 9 am", "metadata": {"team": "a"}})
    assert (case.feedback_from, case.tags) == ("user", {"team": "a"})


def test_excels_default_csv():
    first, second = load_cases(FORMATS / "excel-windows.csv")
    assert (first.query, second.query) == ("When does the café open?", "What does a crème brûlée cost?")


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text(st.characters(exclude_categories=["C"]), max_size=30), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_unicode_is_never_taken_for_another_encoding(tmp_path_factory, text, encoding):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_bytes(f"q,{text}".encode(encoding))
    assert read_text(path) == f"q,{text}"


def test_another_encoding_is_named(tmp_path):
    (path := tmp_path / "t.csv").write_bytes("question,context\nКогда открыт бассейн?,В семь утра.\n".encode("cp1251"))
    assert load_cases(path, LoadOptions(encoding="cp1251"))[0].query == "Когда открыт бассейн?"
    for encoding in (None, "klingon"):
        with pytest.raises(InputError, match="--encoding"):
            load_cases(path, LoadOptions(encoding=encoding))


def test_a_database_is_called_one(tmp_path):
    with closing(sqlite3.connect(tmp_path / "phoenix.db")) as database:
        database.execute("create table spans (id)")
    with pytest.raises(InputError, match="is a SQLite database"):
        load_cases(tmp_path / "phoenix.db")


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        ("One_x000D_\nTwo", "General", "One\nTwo"),
        (2134, "00000", "02134"),
        (21341234, "00000\\-0000", "02134-1234"),
        (12.5, '"$"#,##0.00', "$12.50"),
        (1212.5, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', "$1,212.50"),
        (12.5, "#,##0.00\\ [$€-407]", "12.50 €"),
        (1.1, "0.00", "1.10"),
        (0.4567, "0.00", "0.4567"),
        (7, "General", "7"),
    ],
)
def test_a_workbooks_cell_reads_as_it_is_shown(tmp_path, value, number_format, shown):
    book = openpyxl.Workbook()
    for row in (["question", "context", "reference"], ["q", "c", value]):
        book.active.append(row)
    book.active["C2"].number_format = number_format
    book.save(tmp_path / "t.xlsx")
    assert load_cases(tmp_path / "t.xlsx")[0].reference == shown


def test_no_cell_is_lost_for_want_of_a_heading(tmp_path):
    with pytest.raises(InputError, match="row 2: 4 cells under 3 headings"):
        table(tmp_path, "question,context,answer,\nq,c,At 7, or 8\n")
    assert table(tmp_path, "question,,context\nq,note,c\n")[0].tags == {"column_2": "note"}
