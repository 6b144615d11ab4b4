"""Gates and sweeps from the command line, on pipelines that are really run."""

import json
from pathlib import Path

import pytest

import harness
from tests.server import Raw, Server

SETTINGS = ("judge.kind=tests.doubles:WordJudge", "variants=none", "sampling.max_answers=6")
OPENINGS = ("", "Note: ", "Well, ")
REFUSAL = "Sorry, the sources do not say."


def fact(number, months=24):
    return f"The warranty on the model K{number} drill is {months} months."


def suite(count, lacking=0, reference=True):
    """The context of the first few cases lacks their fact."""
    return [
        {
            "id": f"k{number}",
            "query": f"How long is the warranty on the model K{number} drill?",
            "context": ["Parking is free behind the depot.", *[fact(number)] * (number >= lacking)],
            **({"reference": fact(number)} if reference else {}),
        }
        for number in range(count)
    ]


@pytest.fixture
def gate(cli):
    """Sweeps two pipelines, each a function of a case's number and the repeat, and gates the second."""

    def run(cases, before, after, *settings):
        for name, answer in (("before", before), ("after", after)):

            def script(request, answer=answer):
                number = int(request["query"].split("K")[1].split()[0])
                return Raw(200, {"answer": answer(number, request["seed"])})

            with Server(script) as server:
                harness.sweep(cases, *SETTINGS, f"generator.url={server.url}", *settings, out=name)
        status, printed = cli("gate", "after", "--baseline", "before", "--markdown", "gate.md")
        return status, " ".join(printed.split())

    return run


def test_four_cases_of_a_model_that_samples_go_wrong(gate):
    status, printed = gate(
        suite(8),
        lambda number, seed: OPENINGS[seed % 3] + fact(number),
        lambda number, seed: OPENINGS[seed % 3] + fact(number, 6 if number < 4 else 24),
        "sampling.repeats=3",
    )
    assert (status, "The system samples" in printed, "Newly failing cases (4)" in printed) == (1, True, True)
    assert "| k3 | 0 of 3 → 3 of 3 faulty |" in Path("gate.md").read_text("utf-8")


def test_a_reworded_pipeline_mends_one_case_and_breaks_five(gate):
    status, printed = gate(
        suite(12),
        lambda number, seed: fact(number, 6 if number == 11 else 24),
        lambda number, seed: "Note: " + fact(number, 6 if number < 5 else 24),
    )
    assert (status, "got the same answers" in printed, "Newly failing cases (5)" in printed) == (1, True, True)


def test_one_slip_of_a_pipeline_that_seldom_strays_is_undecided(gate):
    status, printed = gate(
        suite(8), lambda number, seed: fact(number), lambda number, seed: fact(number, 24 if number or seed else 6)
    )
    assert (status, "cannot decide" in printed, "sampling.repeats=" in printed) == (0, True, True)


def test_a_prompt_that_declines_where_it_used_to_invent_passes_and_wins(gate):
    status, printed = gate(
        suite(10, lacking=6),
        lambda number, seed: fact(number, 6 if number < 6 else 24),
        lambda number, seed: REFUSAL if number < 6 else fact(number),
    )
    assert (status, "Better than the baseline" in printed, "counts against retrieval" in printed) == (0, True, True)
    assert harness.compare("before", "after").winner == "after"


def test_four_new_refusals_in_eight_fail_with_no_reference(gate):
    status, printed = gate(
        suite(8, reference=False),
        lambda number, seed: fact(number),
        lambda number, seed: REFUSAL if number < 4 else fact(number),
    )
    assert (status, printed.startswith("Failed 1 of"), "abstention." in printed) == (1, True, True)


@pytest.mark.parametrize("reference", [False, True])
def test_a_scored_refusal_is_a_fault_only_where_the_context_holds_the_answer(cli, reference):
    cases = [case | {"answer": REFUSAL} for case in suite(2, lacking=1, reference=reference)]
    Path("cases.json").write_text(json.dumps(cases))
    assert cli("score", "cases.json", SETTINGS[0], "--out", "run")[0] == 0
    assert harness.open_run("run").to_pandas()["success"].tolist() == [1, 0]
    assert {fault.case for each in harness.gate("run").gates for fault in each.faults} == {"k1"}
