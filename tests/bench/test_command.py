import importlib.util
import json
import signal
import subprocess
import sys
import time

import psutil
import pytest
from PIL import Image
from rich.cells import cell_len
from support import assert_refused, command_line, linux_only, run

import fastboard

QUICK = "bench", "--size", 12, "--density", 0.5, "--repeat", 1, "--boards", 2
SOLVERS = """import os, fastboard
print("imported")
def right(grid):
    print("chatter")
    os.write(1, b"more chatter")
    return fastboard.solve(grid)
def hostile(grid):
    raise ValueError("\\x1b[2J" + "long " * 999)
"""


@pytest.fixture(autouse=True)
def in_a_folder_with_solvers(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(SOLVERS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONSAFEPATH", "1")  # as for the installed command
    monkeypatch.setenv("PYTHONUTF8", "1")


def rows_of(done):
    return {row["solver"]: row for row in map(json.loads, done.stdout.splitlines())}


def run_without(module, *words):
    code = f"import sys, fastboard.cli; sys.modules[{module!r}] = None; fastboard.cli.main()"
    words = sys.executable, "-c", code, *map(str, words)
    return subprocess.run(words, capture_output=True, encoding="utf-8")


def test_small_boards_have_the_reference_and_every_kernel():
    scipy = ["scipy"] if importlib.util.find_spec("scipy") else []
    assert set(rows_of(run(*QUICK, "--json"))) == {*scipy, "reference", *fastboard.kernels()}


def test_without_scipy_one_line_says_how_to_get_it():
    done = run_without("scipy", *QUICK)
    assert (done.returncode, done.stdout.count("pip install scipy")) == (0, 1)
    assert_refused(run_without("scipy", *QUICK, "--against", "scipy"), "pip install scipy")
    assert_refused(run_without("matplotlib", *QUICK, "-o", "a.png"), "pip install matplotlib")


def test_a_function_in_the_current_folder_cannot_spoil_the_json():
    done = run(*QUICK, "--against", "mine:right", "--against", "heap", "--json")
    rows = rows_of(done)
    assert done.returncode == 0
    assert rows["mine:right"]["status"] == rows["heap"]["status"] == "ok"


def test_files_of_one_name_in_two_folders_are_two_contenders(tmp_path):
    for folder, error in ("ann", 0), ("bo", 1):
        (tmp_path / folder).mkdir()
        code = f"import fastboard\ndef f(grid): return fastboard.solve(grid) + {error}"
        (tmp_path / folder / "my-solver.py").write_text(code)
    words = "ann/my-solver.py:f", "bo/my-solver.py:f"
    rows = rows_of(run(*QUICK, "--against", words[0], "--against", words[1], "--json"))
    assert [rows[word]["status"] for word in words] == ["ok", "wrong"]


def test_a_program_may_use_the_contests_files_and_leaves_the_users_alone(tmp_path):
    (tmp_path / "chess.py").write_text("""import fastboard
print(fastboard.solve(fastboard.load("chess.in")), file=open("chess.out", "w"))
open("chess.in", "w")
""")
    for name in "chess.in", "chess.out":
        (tmp_path / name).write_text("kept")
    assert run(*QUICK, "--boards", 1, "--", sys.executable, "chess.py").returncode == 0
    assert (tmp_path / "chess.in").read_text() == (tmp_path / "chess.out").read_text() == "kept"


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("import sys, fastboard as f; print(f.solve(f.load(sys.stdin.buffer)), end=' \\n')", "ok"),
        ("print(-1)", "wrong"),
        ("while True: print(1)", "wrong"),
        ("raise SystemExit(3)", "error"),
    ],
)
def test_a_program_is_set_beside_fastboard_solve(code, status):
    done = run(*QUICK, "--boards", 1, "--json", "--", sys.executable, "-c", code)
    ours, theirs = rows_of(done).values()
    assert (ours["solver"], ours["status"], ours["speed_up"]) == ("fastboard solve", "ok", 1)
    assert (theirs["status"], theirs["baseline"]) == (status, "fastboard solve")
    assert (theirs["speed_up"] is None) == (status != "ok") == done.returncode


def test_the_report_fits_80_columns_and_holds_no_control_code(tmp_path):
    (tmp_path / f"{'棋盘' * 30}.py").write_text(SOLVERS)
    words = *QUICK, "--family", "stepping-stones", "--against", f"{'棋盘' * 30}:hostile"
    run(*words, "-o", "before.json")
    done = run(*words, "--against", "mine:right", "--seed", 1, "--compare", "before.json")
    assert done.returncode == 1
    assert max(map(cell_len, done.stdout.splitlines())) <= 80
    for fragment in "ValueError: \\x1b[2J", ":hostile", "time ratio", "too few runs", "no ratio":
        assert fragment in done.stdout
    assert "the boards differ" in done.stderr


def test_the_results_and_the_chart_are_saved(tmp_path):
    pytest.importorskip("matplotlib", reason="matplotlib is optional")
    done = run(*QUICK, "--against", "mine:hostile", "--json", "-o", "a.json", "-o", "a.PNG")
    assert fastboard.bench.load("a.json").rows == list(rows_of(done).values())
    with Image.open("a.PNG") as image:
        assert image.format == "PNG"


@pytest.mark.parametrize(
    ("words", "fragment"),
    [
        ("--density 2", "from 0 to 1"),
        ("--size 70000", "limit"),
        ("--family maize", "maze"),
        ("--time-limit nan", "time limit"),
        ("--against scipi", "scipy"),
        ("--against nowhere:solve", "nowhere"),
        ("--against os:sep", "not a function"),
        ("--against dfs --task cost_map", "only the cost"),
        ("-o results.csv", ".json"),
        ("-o missing/a.json", "missing/a.json: No such"),
        ("--against reads:main", "EOFError"),
        ("chess.cpp", "build it"),
        ("--compare missing.json", "missing.json"),
        ("--compare mine.py", "not a results file"),
        ("-- ./missing", "cannot start"),
    ],
)
def test_bad_options_are_refused_before_any_timing(tmp_path, words, fragment):
    (tmp_path / "reads.py").write_text("main = input()")
    done = run("bench", "--size", 8, "--repeat", 10**9, *words.split(), stdin="1 1\n")
    assert_refused(done, fragment)


@linux_only
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGKILL", 0)])
def test_no_process_outlives_the_command(tmp_path, monkeypatch, number):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    started = tmp_path / "started"
    words = command_line(*QUICK, "--", "sh", "-c", f"touch {started}; sleep 3600")
    with subprocess.Popen(
        words,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not started.exists():
            assert process.poll() is None
            time.sleep(0.02)
        family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(number)
        assert process.stderr.read() == b""
    assert len(family) >= 3
    for _ in range(1000):
        if not any(map(is_alive, family)):
            return
        time.sleep(0.02)
    pytest.fail("a process is still running")


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
