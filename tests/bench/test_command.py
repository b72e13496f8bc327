import contextlib
import csv
import datetime
import importlib.util
import json
import shlex
import signal
import subprocess
import sys
import time

import numpy as np
import psutil
import pytest
from PIL import Image
from rich.cells import cell_len
from support import assert_refused, call, command_line, linux_only, run

import fastboard
from fastboard.bench.contender import Failure
from fastboard.bench.driver import Workload
from fastboard.bench.machine import cores
from fastboard.bench.program_driver import ProgramDriver, typed_launch

SMALL = "bench", "--size", 12, "--density", 0.5, "--repeat", 1, "--boards", 2
QUICK = *SMALL, "--kernel", "flat"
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
    assert set(rows_of(run(*SMALL, "--json"))) == {*scipy, "reference", *fastboard.kernels()}


def test_the_kernels_can_race_alone():
    done = call(*QUICK, "--against", "none", "--json")
    assert (list(rows_of(done)), done.stderr) == (["flat"], "")


def test_more_threads_than_cores_are_not_passed_off_as_used():
    assert "cores can be used here" in call(*QUICK, "--against", "none", "--threads", 9999).stderr


def test_the_cores_are_counted_whatever_the_default_for_threads(monkeypatch, tmp_path):
    count = cores()
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    assert call(*QUICK, "--against", "none", "--threads", count, "-o", "a.json").stderr == ""
    assert fastboard.bench.load("a.json").machine["cores"] == count


@pytest.mark.parametrize(("factor", "status"), [(1e-4, 1), (1e4, 0)])
def test_the_gate_sets_the_exit_status(tmp_path, factor, status):
    """The saved times are scaled, so that no noise can change the verdict."""
    words = *QUICK, "--against", "mine:right", "--repeat", 9
    assert call(*words, "-o", "base.json").returncode == 0
    rows = fastboard.bench.load("base.json").rows
    fastboard.bench.save(
        [row | {"samples": [row["seconds"] * factor] * 9} for row in rows], "b.json"
    )
    done = call(*words, "--compare", "b.json", "--fail-if-slower", 1.2)
    assert (done.returncode, done.stderr.count("times as long")) == (status, status)


@linux_only
def test_two_programs_race_each_other(tmp_path):
    (tmp_path / "old").write_text(f'#!/bin/sh\nexec "{sys.executable}" -m fastboard solve')
    (tmp_path / "new").write_text("#!/bin/sh\necho 0")
    for name in "old", "new":
        (tmp_path / name).chmod(0o755)
    words = "--against", "./old", "--against", "./new", "--baseline", "./old", "--json"
    rows = rows_of(call(*SMALL, "--boards", 1, *words))
    statuses = {name: row["status"] for name, row in rows.items()}
    assert statuses == {"./old": "ok", "./new": "wrong", "fastboard solve": "ok"}
    assert rows["fastboard solve"]["baseline"] == "./old"


def test_a_programs_memory_is_limited_by_what_this_process_may_use(monkeypatch):
    monkeypatch.setattr("fastboard.bench.program_driver.free_memory", lambda: 100 << 20)
    code = "import time; held = b'x' * (200 << 20); time.sleep(30)"
    driver = ProgramDriver(typed_launch([sys.executable, "-S", "-c", code]), is_users=True)
    with contextlib.closing(driver), pytest.raises(Failure, match="out of memory"):
        driver.warm_up(Workload("solve", [np.zeros((4, 4), np.int8)], 60))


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


def test_a_program_may_use_the_contests_files_and_leaves_the_users_alone(tmp_path):
    (tmp_path / "chess.py").write_text("""import fastboard
print(fastboard.solve(fastboard.load("chess.in")), file=open("chess.out", "w"))
open("chess.in", "w")
""")
    for name in "chess.in", "chess.out":
        (tmp_path / name).write_text("kept")
    assert run(*SMALL, "--boards", 1, "--", sys.executable, "chess.py").returncode == 0
    assert (tmp_path / "chess.in").read_text() == (tmp_path / "chess.out").read_text() == "kept"


def test_a_program_is_set_beside_fastboard_solve_and_judged_as_check_would(tmp_path):
    """It leaves an empty chess.out and, where `check` allows one, needs a deep stack."""
    (tmp_path / "chess.py").write_text("""import fastboard, os, sys
open("chess.out", "w")
if sys.platform == "linux" and "UNDER_QEMU" not in os.environ:  # qemu ignores a new limit
    import resource
    assert resource.getrlimit(resource.RLIMIT_STACK)[0] >= 256 << 20
print(fastboard.solve(fastboard.load(sys.stdin.buffer)), end=" \\n")
""")
    done = run(*SMALL, "--boards", 1, "--json", "--", sys.executable, "chess.py")
    ours, theirs = rows_of(done).values()
    assert (ours["solver"], ours["status"], ours["speed_up"]) == ("fastboard solve", "ok", 1)
    assert (theirs["note"], theirs["baseline"], done.returncode) == (None, "fastboard solve", 0)


@pytest.mark.parametrize(
    ("code", "status", "note"),
    [
        ("print(0)", "wrong", "gave 0 for 2; the board is 2×2"),
        ("pass", "wrong", "printed nothing"),
        ("while True: print('1' * 9999)", "wrong", "printed too much"),
        ("raise SystemExit('why')", "error", "exit status 1 (why)"),
    ],
)
def test_a_program_that_fails_its_trial(code, status, note):
    driver = ProgramDriver(typed_launch([sys.executable, "-S", "-c", code]), is_users=True)
    with contextlib.closing(driver), pytest.raises(Failure) as raised:
        driver.warm_up(Workload("solve", [np.zeros((4, 4), np.int8)], 60))
    assert raised.value.status == status
    assert note in raised.value.note
    assert raised.value.board is not None


def test_the_report_fits_80_columns_and_holds_no_control_code(tmp_path):
    (tmp_path / f"{'棋盘' * 30}.py").write_text(SOLVERS)
    words = *QUICK, "--family", "stepping-stones", "--against", f"{'棋盘' * 30}:hostile"
    run(*words, "-o", "before.json")
    done = run(*words, "--against", "mine:right", "--seed", 1, "--compare", "before.json")
    assert done.returncode == 1
    lines = [line for line in done.stdout.splitlines() if "saved as" not in line]  # a whole path
    assert max(map(cell_len, lines)) <= 80
    for fragment in "ValueError: \\x1b[2J", "hostile", "time ratio", "inconclusive", "no ratio":
        assert fragment in done.stdout
    assert "the boards differ" in done.stderr


def test_the_results_are_saved_with_the_date_and_the_command(tmp_path):
    (tmp_path / "a.in").write_text("2 1\r\n1 1 0\r\n", "utf-8-sig")
    words = *QUICK, "--board", "a.in", "--against", "mine:hostile", "--json", "-o", "a b.json"
    done = run(*words)
    rows = fastboard.bench.load("a b.json").rows
    assert rows == list(map(json.loads, done.stdout.splitlines()))
    assert [(row["board"], row["rows"]) for row in rows[1::2]] == [("a.in", 2), (None, 12)]
    saved = json.loads((tmp_path / "a b.json").read_bytes())
    assert shlex.split(saved["command"]) == ["fastboard", *map(str, words)]
    assert datetime.datetime.fromisoformat(saved["date"]).tzinfo


@linux_only
@pytest.mark.parametrize("number", [signal.SIGINT, getattr(signal, "SIGKILL", 0)])
def test_finished_rows_outlast_an_interrupt_or_a_crash(tmp_path, number):
    pytest.importorskip("matplotlib", reason="matplotlib is optional")
    (tmp_path / "stops.py").write_text(f"""import fastboard, os, time
def f(grid):
    if len(grid) == 13:
        os.kill(os.getppid(), {int(number)})
        time.sleep(3600)
    return fastboard.solve(grid)
""")
    outputs = "-o", "a.json", "-o", "a.csv", "-o", "a.png"
    done = run(*QUICK, "--size", 13, "--against", "stops:f", *outputs)
    assert (done.returncode, done.stderr) == (130 if number == signal.SIGINT else -number, "")
    assert "12×12" in done.stdout and "stops:f" in done.stdout
    assert [row["size"] for row in fastboard.bench.load("a.json").rows] == [12, 12]
    with open("a.csv", encoding="utf-8-sig", newline="") as file:
        assert [row["solver"] for row in csv.DictReader(file)] == ["stops:f", "flat"]
    with Image.open("a.png") as image:
        assert image.format == "PNG"


@linux_only
@pytest.mark.parametrize("number", [signal.SIGTERM, getattr(signal, "SIGKILL", 0)])
def test_a_part_never_replaces_an_earlier_file(tmp_path, number):
    (tmp_path / "stops.py").write_text(f"""import fastboard, os, time
def f(grid):
    if len(grid) == 13 and os.path.exists("stop"):
        os.kill(os.getppid(), {int(number)})
        time.sleep(3600)
    return fastboard.solve(grid)
""")
    words = *QUICK, "--size", 13, "--against", "stops:f", "-o", "a.json"
    run(*words)
    whole = (tmp_path / "a.json").read_bytes()
    (tmp_path / "stop").touch()
    done = run(*words, "--compare", "a.json")
    assert ("a.partial.json" in done.stderr) == (number == signal.SIGTERM)
    assert (tmp_path / "a.json").read_bytes() == whole
    assert [row["size"] for row in fastboard.bench.load("a.partial.json").rows] == [12, 12]
    (tmp_path / "stop").unlink()
    run(*words)
    assert (tmp_path / "a.json").read_bytes() != whole
    assert not (tmp_path / "a.partial.json").exists()


@linux_only
def test_a_full_disk_loses_neither_the_table_nor_the_other_files(tmp_path):
    (tmp_path / "full.json").symlink_to("/dev/full")
    done = run(*QUICK, "--against", "heap", "-o", "a.json", "-o", "full.json", "-o", "b.json")
    assert (done.returncode, "full.json: No space" in done.stderr) == (2, True)
    assert "Every answer was right." in done.stdout
    assert len(fastboard.bench.load("a.json").rows) == len(fastboard.bench.load("b.json").rows) == 2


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
        ("-o results.txt", ".csv"),
        ("--size 3y4", "RxC"),
        ("--kernel fast", "flat"),
        ("--board missing.in", "missing.in: No such"),
        ("--board mine.py", "mine.py: "),
        ("--board a.csv -o a.csv", "would replace"),
        ("--against gone.py:f", "gone.py"),
        ("--against mine:absent", "absent"),
        ("-o missing/a.json", "missing/a.json: No such"),
        ("--against reads:main", "EOFError: EOF when reading a line (reads.py, line 1)"),
        ("chess.cpp", "build it"),
        ("--compare missing.json", "missing.json"),
        ("--compare mine.py", "not a results file"),
        ("-- ./missing", "cannot start"),
        ("--against ./missing", "cannot start"),
        ("--baseline nobody", "not in the race"),
        ("--boards 1000000000000", "free memory"),
        ("--fail-if-slower 1.2", "needs --compare"),
        ("--compare a.json --fail-if-slower 0.2", "1 or more"),
        ("--compare a.json --fail-if-slower nan", "1 or more"),
    ],
)
def test_bad_options_are_refused_before_any_timing(tmp_path, words, fragment):
    (tmp_path / "reads.py").write_text("main = input()")
    done = call("bench", "--size", 8, "--repeat", 10**9, *words.split(), stdin="1 1\n")
    assert_refused(done, fragment)


@linux_only
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGKILL", 0)])
def test_no_process_outlives_the_command(tmp_path, monkeypatch, number):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    started = tmp_path / "started"
    words = command_line(
        *QUICK, "--against", "heap", "--", "sh", "-c", f"touch {started}; sleep 3600"
    )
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
