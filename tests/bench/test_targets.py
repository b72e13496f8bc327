"""The project's own benchmarks still run. Their figures are not judged here."""

import subprocess
import sys

import pytest
from support import ROOT, linux_only, run_python


@linux_only
def test_the_targets_run_on_small_boards():
    pytest.importorskip("scipy", reason="SciPy is optional")
    groups = ["cost_map", "walled", "iterator", "files", "generation"]
    words = [sys.executable, "-m", "benchmarks.targets", "--shrink", "32", *groups]
    done = subprocess.run(words, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    assert {line.split()[1] for line in done.stdout.splitlines()[4:]} == set(groups)


def test_an_answer_can_be_sent_back_from_beside_another_package(tmp_path):
    (tmp_path / "fastboard").mkdir()
    (tmp_path / "fastboard" / "__init__.py").write_text("NAME = 'other'")
    code = f"""
import pathlib, pickle
from benchmarks.against import package_in
from fastboard.bench.contender import answer_of
answer = answer_of([1, 2, 3])
other = package_in(pathlib.Path({str(tmp_path)!r}))
print(other.NAME, pickle.loads(pickle.dumps(answer)) == answer)
"""
    assert run_python(code, cwd=ROOT).split() == ["other", "True"]
