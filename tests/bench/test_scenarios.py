"""The project's own benchmarks still run. Their figures are not judged here."""

import subprocess
import sys

import pytest
from support import ROOT, linux_only, run_python

pytestmark = linux_only


def test_every_scenario_races_another_package_on_small_boards():
    """The other package is this one, imported again."""
    pytest.importorskip("scipy", reason="SciPy is optional")
    code = """
import fastboard, pathlib
from benchmarks.__main__ import SCENARIOS, print_table
print(*SCENARIOS)
print_table(SCENARIOS, pathlib.Path(fastboard.__file__).parent.parent, 32)"""
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, encoding="utf-8")
    names, *lines = printed.splitlines()
    assert {line.split()[1] for line in lines[4:]} == set(names.split())
    assert [line for line in lines if "FAILED" in line or "left out" in line] == []


def test_what_the_other_build_lacks_is_left_out_and_another_answer_fails(tmp_path):
    (tmp_path / "fastboard").mkdir()
    (tmp_path / "fastboard" / "__init__.py").write_text("def kernels(): return ['other']")
    code = f"""
import pathlib
from benchmarks.__main__ import SCENARIOS, print_table
from benchmarks.work import Weighing, Work
last, red = (lambda package, _: package.kernels()[-1]), (lambda package, _: package.RED)
def beside(part):
    rivals = dict(loop=lambda *_: part)
    return Work("", [0], dict(call=lambda package, _: [package.RED, 5]), read=list, rivals=rivals)
SCENARIOS["mine"] = lambda shrink: [
    Work("", [0], dict(call=last)), Weighing("", 0, dict(call=last)),
    Work("", [0], dict(call=red)), beside([0]), beside([5]),
]
print(print_table(["mine"], pathlib.Path({str(tmp_path)!r}), 32))
"""
    *lines, all_ended = run_python(code, cwd=ROOT).splitlines()[4:]
    verdicts = [line.split(" | ")[5] for line in lines]
    assert verdicts == ["FAILED", "FAILED", "left out", "left out", "FAILED"]
    assert all("call in the other build disagrees" in line for line in lines[:2])
    assert "no attribute 'RED'" in lines[2]
    assert all_ended == "False"
