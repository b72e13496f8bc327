"""The user's code behaves in a race as it does for its author."""

import contextlib
import functools
import importlib
import os
import shutil
import subprocess
import sys
import threading

import psutil
import pytest
from support import ROOT, UNDER_QEMU, linux_only, not_under_qemu, run_python

import fastboard
from fastboard import bench

QUICK = {"sizes": 12, "densities": 0.5, "repeat": 1, "boards": 1, "kernel": "flat"}


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def outcomes(against, **options):
    *rows, _ = bench.run(**QUICK | options, against=against)
    return [row["note"] or row["status"] for row in rows]


def test_two_versions_in_two_folders_have_their_own_helpers(tmp_path):
    for folder, error in ("old", 0), ("new", 1):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "helper.py").write_text(f"ERROR = {error}")
        code = "import fastboard, helper\ndef f(grid): return fastboard.solve(grid) + helper.ERROR"
        (tmp_path / folder / "my-solver.py").write_text(code)
    old, new = outcomes(["old/my-solver.py:f", "new/my-solver.py:f"])
    assert (old, new[:12]) == ("ok", "gave 1 for 0")
    assert "helper" not in sys.modules


def test_a_file_can_hand_its_own_function_to_a_pool(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "pooled.py").write_text("""import fastboard, functools, multiprocessing
def one(grid): return fastboard.solve(grid)
@functools.cache
def pool(): return multiprocessing.get_context("spawn").Pool(1)
def f(grid): return pool().apply(one, [grid])
""")
    assert outcomes("sub/pooled.py:f") == ["ok"]


@pytest.mark.parametrize("is_kept", [True, False])
def test_a_pools_memory_is_counted(tmp_path, is_kept):
    (tmp_path / "pooled.py").write_text(f"""import fastboard, functools, multiprocessing, numpy
def one(grid):
    global held
    held = numpy.ones(144_000_000 if len(grid) > 64 else 1, "i1")
    return fastboard.solve(grid)
@functools.cache
def pool(): return multiprocessing.Pool(1)
def f(grid):
    if {is_kept}:
        return pool().apply(one, [grid])
    if len(grid) <= 64:
        return fastboard.solve(grid)
    with multiprocessing.Pool(1) as brief:
        cost = brief.apply(one, [grid])
        brief.apply(__import__("time").sleep, [0.3])
        return cost
""")
    row, _ = bench.run(**QUICK | {"sizes": 65}, against="pooled:f", memory=True)
    assert 135 < row["added_megabytes"] < min(300, row["peak_megabytes"])


def test_all_that_a_contender_started_ends_with_it(tmp_path):
    """Its first child has left its group, and that one's own child is an orphan."""
    (tmp_path / "leaves.py").write_text(f"""import fastboard, subprocess, sys
code = "import subprocess, sys; print(subprocess.Popen([sys.executable, '-c', sys.argv[1]]).pid)"
words = [sys.executable, "-c", code, "import time; time.sleep(600)"]
subprocess.run(words, stdout=open("pid", "w"), start_new_session={not UNDER_QEMU})
solve = fastboard.solve
""")  # qemu adopts no orphans
    assert outcomes("leaves:solve") == ["ok"]
    with contextlib.suppress(psutil.NoSuchProcess):
        orphan = psutil.Process(int((tmp_path / "pid").read_text()))
        if orphan.status() != psutil.STATUS_ZOMBIE:
            orphan.wait(60)


@linux_only
def test_a_copy_that_a_pool_cannot_pickle_runs_in_a_fork():
    code = f"""import fastboard, functools, concurrent.futures as futures, multiprocessing
def one(grid): return fastboard.solve(grid)
pools = []
def f(grid):
    pools or pools.append(futures.ProcessPoolExecutor(1, multiprocessing.get_context("fork")))
    return pools[0].submit(one, grid).result()
print(fastboard.bench.run(**{QUICK}, against=dict(f=f))[0]["note"])"""
    assert run_python(code) == "None\n"


def test_a_file_may_have_the_name_of_a_module_in_use(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "queue.py").write_text("from fastboard import solve")
    assert outcomes("sub/queue.py:solve") == ["ok"]


@linux_only
@not_under_qemu
def test_openmp_that_ran_on_import_runs_again(tmp_path):
    (tmp_path / "loop.c").write_text(
        "int count(void) { int n = 0;\n#pragma omp parallel num_threads(2) reduction(+:n)\n"
        "n++;\nreturn n; }"
    )
    words = "gcc", "-shared", "-fPIC", "-fopenmp", "loop.c", "-o", "loop.so"
    if not shutil.which("gcc") or subprocess.run(words).returncode:
        pytest.skip("needs gcc with OpenMP")
    (tmp_path / "looped.py").write_text("""import ctypes, fastboard
count = ctypes.CDLL("./loop.so").count
count()
def f(grid): return fastboard.solve(grid) + count() - 2
""")
    code = f"""import fastboard, looped
against = dict(by_name="looped:f", as_an_object=looped.f)
print(*(row["status"] for row in fastboard.bench.run(**{QUICK}, against=against)))"""
    assert run_python(code).split() == ["ok"] * 3


def test_a_function_has_a_new_interpreter_and_its_modules_present_state(tmp_path, monkeypatch):
    (tmp_path / "tuned.py").write_text("""import fastboard, pathlib, sys
MODE = "default"
def f(grid):
    pathlib.Path("seen").write_text(f"{MODE} {'pytest' in sys.modules}")
    return fastboard.solve(grid)
""")
    monkeypatch.syspath_prepend(tmp_path)
    tuned = importlib.import_module("tuned")
    tuned.MODE = "fast"
    try:
        assert outcomes({"tuned": tuned.f}) == ["ok"]
    finally:
        del sys.modules["tuned"]
    assert (tmp_path / "seen").read_text() == "fast False"


@linux_only
def test_a_closure_that_cannot_be_pickled_still_races():
    lock = threading.Lock()

    def locked(grid):
        with lock:
            return fastboard.solve(grid)

    assert outcomes({"locked": locked}) == ["ok"]


@pytest.mark.parametrize("guard", ["if __name__ == '__main__'", "if True"])
def test_a_scripts_own_functions_race(tmp_path, guard):
    (tmp_path / "script.py").write_text(f"""import fastboard, functools
@functools.cache
def nothing(): return 0
def f(grid): return fastboard.solve(grid) + nothing()
{guard}:
    row = fastboard.bench.run(**{QUICK}, against="__main__:f", memory=True)[0]
    print(row["status"], row["note"])
""")
    printed = subprocess.check_output([sys.executable, "script.py"], text=True)
    if guard == "if True":  # only a fork can do without the script, and its memory tells nothing
        assert printed.startswith("ok" if sys.platform == "linux" else "error")
        assert "must call run under" in printed
    else:
        assert printed == "ok None\n"


def test_no_timed_call_can_be_answered_from_memory():
    def refuses_repeats(seen, grid):
        if len(grid) == 12 and grid.tobytes() in seen:
            os._exit(9)
        seen.add(grid.tobytes())
        return fastboard.solve(grid)

    against = {"forgetful": functools.partial(refuses_repeats, set())}
    options = {"families": ["one-colour", "random"], "boards": 5, "repeat": 3}
    rows = bench.run(**QUICK | options, task=["solve", "route"], against=against)
    assert [(row["status"], row["note"]) for row in rows] == [("ok", None)] * 8


def test_a_board_too_small_to_vary_is_said_to_be():
    (note,) = outcomes("fastboard:solve", sizes=1)
    assert "a cache could have helped" in note


def test_an_exception_names_the_users_line(tmp_path):
    (tmp_path / "s.py").write_text("import numpy\ndef f(grid):\n    return numpy.stack([])")
    (note,) = outcomes("s:f")
    assert note.startswith("ValueError: ")
    assert "(s.py, line 3)" in note


def test_memory_is_the_searchs_and_not_its_compilers(tmp_path):
    (tmp_path / "s.py").write_text("""import fastboard, functools, numpy
@functools.cache
def compiler():
    numpy.ones(150_000_000, numpy.int8)
    return numpy.ones(80_000_000, numpy.int8)
def compiled(grid): return fastboard.solve(grid) * int(compiler()[0])
def greedy(grid):
    return fastboard.solve(grid) * int(numpy.ones(80_000_000 if len(grid) > 64 else 1, "i1")[0])
""")
    against = ["s:compiled", "s:greedy"]
    compiled, greedy, ours = bench.run(**QUICK | {"sizes": 65}, against=against, memory=True)
    assert 75 < greedy["added_megabytes"] < min(120, greedy["peak_megabytes"])
    assert ours["added_megabytes"] < 30
    assert compiled["added_megabytes"] < (30 if sys.platform == "linux" else 100)


def test_the_numba_example_is_right():
    if not importlib.util.find_spec("numba"):
        pytest.skip("Numba is optional")
    assert outcomes(f"{ROOT}/examples/numba_solver.py:solve") == ["ok"]
