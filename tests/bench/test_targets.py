"""The project's own benchmarks still run. Their figures are not judged here."""

import subprocess
import sys

import pytest
from support import ROOT, linux_only


@linux_only
def test_the_targets_run_on_small_boards():
    pytest.importorskip("scipy", reason="SciPy is optional")
    groups = ["cost_map", "walled", "iterator", "files", "generation"]
    words = [sys.executable, "-m", "benchmarks.targets", "--shrink", "32", *groups]
    done = subprocess.run(words, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    assert {line.split()[1] for line in done.stdout.splitlines()[4:]} == set(groups)
