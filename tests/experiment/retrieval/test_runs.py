"""Retrieval through the commands: metrics, sweeps, and a suite's first fix."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import harness
from harness.diagnosis.first_fix import first_fix
from harness.experiment.retrieval.metrics import measure
from harness.records.errors import InputError
from harness.records.retrieval import Remedy, Retrieval
from harness.release.retrieval import recall_at_k
from tests.doubles import WordJudge
from tests.retrievers import CONTEXT, FACT, FILLER, calls, corpus, lay_down, missed, ranked
from tests.simulated import QUERY, REFUSAL, RIGHT

SYSTEM = ("judge.kind=tests.doubles:WordJudge", "generator.function=tests.retrievers:answer", "variants=none")
RETRIEVER = "retriever.function=tests.retrievers:search"
QUESTION = {"id": "drill", "query": QUERY, "reference": RIGHT}


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def metrics(result):
    found = result.retrieval or Retrieval()
    return found.recall, found.precision, found.reciprocal_rank


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"reference": f"{RIGHT} We wish you a pleasant day at the beach."}, (1, 0.25, 0.5)),
        ({"required": [RIGHT, "Ladders are delivered by van."]}, (0.5, 0.25, 0.5)),
        ({"gold": ["terms#2", "shop#0"]}, (1, 0.5, 1)),
        ({"gold": ["Ladders are delivered by van."]}, (0, 0, 0)),
        ({"gold": [RIGHT.replace("24", "36")]}, (0, 0, 0)),
        ({"reference": RIGHT, "context": []}, (0, None, 0)),
        ({"reference": RIGHT, "context": [FACT | {"status": "superseded"}]}, (0, 0, 0)),
        ({"gold": []}, (None, None, None)),
        ({}, (None, None, None)),
    ],
)
def test_score_has_each_metric_where_its_inputs_exist(fields, expected):
    (result,) = harness.score(missed(context=ranked(2)[:4], answer=RIGHT) | fields, SYSTEM[0]).cases
    assert metrics(result) == expected


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.integers(10, 80))
async def test_gold_is_found_however_its_document_is_cut(size):
    words = [f"word{chr(97 + n % 26)}{chr(97 + n // 26)}" for n in range(200)]
    chunks = [" ".join(words[at : at + size]) for at in range(0, 200, size)]
    (case,) = harness.load(missed(context=chunks, gold=[" ".join(words[83:123])]))
    assert (await measure(case, WordJudge())).recall == 1


def test_each_k_is_an_arm_with_its_own_context_and_answer():
    lay_down({QUERY: ranked(4)})
    run = harness.sweep(QUESTION, *SYSTEM, RETRIEVER, "retriever.k=3,5")
    few, more = run.cases
    assert [(r.arm, len(r.case.context), r.answer.text) for r in run.cases] == [("k=3", 3, REFUSAL), ("k=5", 5, RIGHT)]
    assert (metrics(few), metrics(more)) == ((0, 0, 0), (1, 0.2, 0.25))
    assert few.hypotheses[0].stage == "below_cutoff"
    assert run.tables.arms()[["context_recall", "success"]].to_numpy().tolist() == [[0, 0], [1, 1]]


def test_a_named_retriever_replaces_a_recorded_context_and_the_gate_sees_the_loss():
    case = QUESTION | {"context": [FACT], "answer": RIGHT}
    before = harness.sweep(case, *SYSTEM)
    lay_down({})
    after = harness.sweep(case, *SYSTEM, RETRIEVER)
    assert [passage.id for passage in after.cases[0].case.context] == ["shop#0"]
    gates = harness.gate(after, baseline=before).gates
    assert next(gate.status for gate in gates if gate.name == "context_recall") == "failed"


def test_gold_may_name_a_chunk_that_was_not_retrieved():
    lay_down({QUERY: ranked(4)})
    run = harness.sweep({"query": QUERY, "gold": ["terms#2"]}, *SYSTEM, RETRIEVER, "retriever.k=3,4")
    assert [(r.case.gold[0].text, r.retrieval.recall) for r in run.cases] == [(RIGHT, 0), (RIGHT, 1)]


def test_each_file_of_the_same_cases_is_an_arm(cli, tmp_path):
    for name, context in {"small": CONTEXT, "large": [FACT]}.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(QUESTION | {"context": context}))
    assert cli("sweep", "small.json", "large.json", *SYSTEM, "--out", "run")[0] == 0
    for run in (harness.open_run("run"), harness.sweep(["small.json", "large.json"], *SYSTEM)):
        assert [(r.arm, r.answer.text) for r in run.cases] == [("small", REFUSAL), ("large", RIGHT)]
    with pytest.raises(InputError, match=r"small\.json has no context for the question of case 'drill'"):
        harness.sweep(QUESTION | {"query": "Another?"}, *SYSTEM, "retriever.cases=small.json")


def test_bm25_stands_in_for_a_retriever_and_says_so(tmp_path):
    chunks = f"corpus.path={corpus(tmp_path, FACT)}"
    run = harness.diagnose(QUESTION, *SYSTEM, chunks)
    assert run.cases[0].answer.text == RIGHT and "Stand-in retriever" in (run.folder / "report.md").read_text()
    with pytest.raises(InputError, match="filter on tenant, which BM25"):
        harness.diagnose(QUESTION | {"filters": {"tenant": "a"}}, *SYSTEM, chunks)
    with pytest.raises(InputError, match="'drill': context: is missing"):
        harness.sweep(QUESTION, *SYSTEM)


def test_a_failed_retriever_fails_only_the_cases_that_needed_it_for_their_context():
    lay_down({QUERY: OSError("index is locked")})
    recorded = missed(id="recorded", answer=REFUSAL, reference=RIGHT)
    run = harness.diagnose([QUESTION, recorded], *SYSTEM, RETRIEVER)
    assert "The retriever failed for 1 case" in (run.folder / "report.md").read_text()
    bare, whole = run.cases
    assert bare.status == "error" and "index is locked" in bare.error
    assert (whole.status, whole.hypotheses[0].cause) == ("ok", "retrieval_omission")
    assert "index is locked" in whole.hypotheses[0].needs


def test_a_thumbs_down_gets_the_passage_that_the_model_never_saw():
    lay_down({QUERY: ranked(4)})
    (result,) = harness.diagnose(missed(answer=REFUSAL, feedback="bad"), *SYSTEM, RETRIEVER).cases
    found = result.hypotheses[0]
    assert (found.stage, found.provisional, found.missed[0].text) == ("below_cutoff", True, RIGHT)


def test_a_suite_names_its_first_fix_and_the_right_answers_that_it_breaks():
    def right(tool, next_hit):
        query, fact = QUERY.replace("Kestrel drill", tool), RIGHT.replace("Kestrel drill", tool)
        context = [{"id": tool, "text": fact}, *FILLER[:2]]
        case = {"id": tool, "query": query, "context": context, "answer": fact, "reference": fact}
        return case, {query: [*context, next_hit]}

    fragile, one = right("Osprey saw", {"id": "old", "text": "The warranty on the Osprey saw is 6 months."})
    sound, other = right("Heron ladder", FILLER[5])
    lay_down({QUERY: ranked(4)} | one | other)
    cases = [missed(answer=REFUSAL, reference=RIGHT), fragile, sound]
    run = harness.diagnose(cases, *SYSTEM, RETRIEVER, out="run")
    assert run.cases[0].fix.extra_tokens > 0 and run.cases[0].hypotheses[0].confidence == "high"
    assert [r.retrieval.trial and r.retrieval.trial.broke for r in run.cases] == [None, True, False]
    report = (run.folder / "report.md").read_text()
    assert "Raise k to 4. It mends 1 of" in report and "breaks 1 of the 2 right answers" in report
    assert (run.folder / "plots" / "recall-at-k.svg").exists()
    assert all(sum(query == case["query"] for query, *_ in calls) <= 10 for case in cases)
    assert list(harness.diagnose(cases, *SYSTEM, RETRIEVER, out="run", resume=True).cases) == list(run.cases)


def test_the_first_fix_is_the_commonest_kind_taken_as_far_as_any_case_needs():
    remedies = [Remedy(k=6), Remedy(question=True), None, Remedy(k=8), Remedy(drop=("a",)), Remedy(drop=("b",))]
    assert first_fix(remedies) == first_fix(remedies[::-1]) == (Remedy(k=8), 2)
    assert first_fix([None]) is None


def test_recall_at_k_leaves_out_cases_whose_passage_is_unknown():
    measured = [Retrieval(rank=1, depth=3), Retrieval(rank=3, depth=50), Retrieval(depth=3), Retrieval()]
    assert recall_at_k(measured) == [(1, 1 / 3), (2, 1 / 3), (3, 2 / 3)]
