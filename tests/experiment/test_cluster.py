import importlib.util
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from harness.experiment.store import open_run
from tests.experiment.sampling_work import expected

ROOT = Path(__file__).parents[2]
# With a process namespace too, nothing of the cluster can outlive the test.
ISOLATED = ["unshare", "-rnpf", "--mount-proc", "--kill-child", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


def test_a_cluster_keeps_the_budget_and_loses_nothing_with_a_worker(tmp_path):
    if not importlib.util.find_spec("ray"):
        pytest.skip("Ray is not installed.")
    if not shutil.which("unshare") or subprocess.run([*ISOLATED, "true"], capture_output=True).returncode:
        pytest.skip("There is no loopback-only namespace to run Ray in.")
    done = subprocess.run(
        [*ISOLATED, sys.executable, "-m", "tests.experiment.two_nodes", tmp_path],
        cwd=ROOT,
        env={**os.environ, "RAY_USAGE_STATS_ENABLED": "0", "PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    report = json.loads((tmp_path / "report.json").read_text())
    assert "max_calls=30" in report.pop("stopped")
    # Only five checks of the pipeline, and the killed worker's calls under way, are asked again.
    assert 125 <= report.pop("asked") <= 129
    assert report == {"at_cap": 30, "killed": 1, "workers": 3, "nodes": 2, "complete": True}
    assert [result.notes for result in open_run(tmp_path / "run").cases] == expected(60)
