import pandas as pd
import pytest

import harness
from tests.simulated import QUERY, RIGHT, WRONG, case

WORDS = "judge.kind=tests.doubles:WordJudge"


async def truncating(query, passages):
    raw = next((passage["text"] for passage in passages if "Kestrel drill is" in passage["text"]), "Sorry, no idea.")
    return {"answer": raw.replace("24", "6"), "raw_answer": raw}


async def test_a_dataframe_is_scored_inside_a_running_event_loop(tmp_path):
    frame = pd.DataFrame({"user_input": QUERY, "retrieved_contexts": [[RIGHT]] * 2, "response": [RIGHT, WRONG]})
    results = harness.score(frame, WORDS, out=tmp_path / "run")
    assert results.to_pandas()["faithfulness"].tolist() == [1.0, 0.0]
    assert WRONG in results._repr_html_()
    assert list(harness.open_run(results.folder).cases) == list(results.cases)


def test_the_users_own_post_processing_is_under_test(tmp_path):
    results = harness.diagnose(case(), WORDS, "generator.function=tests.test_api:truncating", out=tmp_path / "run")
    (result,) = results.cases
    assert result.hypotheses[0].cause == "output_processing"
    assert not result.stand_in_prompt


def test_one_row_of_a_dataframe_is_a_case_and_a_tilde_is_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    frame = pd.DataFrame({"user_input": QUERY, "retrieved_contexts": [[RIGHT]] * 2, "response": [RIGHT, WRONG]})
    results = harness.score(frame.iloc[1], WORDS, out="~/run")
    assert (results.folder, results.cases[0].case.answer) == (tmp_path / "run", WRONG)


def test_a_misspelt_gold_id_is_not_taken_for_a_passage():
    given = {"query": QUERY, "context": [{"id": "hr-7", "text": RIGHT}]}
    with pytest.raises(harness.InputError, match="Did you mean 'hr-7'"):
        harness.load(given | {"gold": ["hr7"]})
    assert harness.load(given | {"gold": ["Paris."]})[0].gold[0].text == "Paris."
