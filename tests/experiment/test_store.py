import json

import pytest

from harness.experiment.store import open_run, write_results
from harness.records.calibration import JudgeIdentity
from harness.records.case import Case
from harness.records.errors import InputError
from harness.records.result import CaseResult, Run, RunInfo

INFO = RunInfo(
    job="score", command="", started="", seconds=1, version="0", judge=JudgeIdentity(kind="k", model="m"), expected=3
)
RESULTS = [CaseResult(id=name, case=Case(id=name, query='é\t"\n\u2028😀', context=())) for name in "abc"]


def test_results_come_back_the_same_even_if_reformatted(tmp_path):
    write_results(Run(INFO, RESULTS), tmp_path)
    path = tmp_path / "results.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()), indent=2, sort_keys=True))
    write_results(open_run(path), tmp_path)
    run = open_run(tmp_path)
    assert (run.info, list(run.cases), run.cases[-1], list(run.cases[1:])) == (INFO, RESULTS, RESULTS[2], RESULTS[1:])
    assert run.complete


def test_a_write_that_fails_leaves_the_old_file(tmp_path):
    write_results(Run(INFO, RESULTS), tmp_path)
    with pytest.raises(AttributeError):
        write_results(Run(INFO, [RESULTS[0], None]), tmp_path)
    assert len(open_run(tmp_path).cases) == 3
    assert [file.name for file in tmp_path.iterdir()] == ["results.json"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"format": 3, "run": {"new": 1}}', "format 3.*Upgrade"),
        ('{"results": []}', "not the results.json of a run"),
        ('{"format": 1, "run": {"job": "sco', "not valid JSON"),
        ('{"format": 1, "run": {"job": "score"}}', "damaged: run.command"),
        (None, "holds no run"),
    ],
)
def test_what_is_no_run_is_refused_clearly(tmp_path, text, words):
    if text:
        (tmp_path / "results.json").write_text(text)
    with pytest.raises(InputError, match=words):
        open_run(tmp_path)
