"""`fastboard check` and `fastboard suite`, run as a user runs them."""

import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile

import psutil
import pytest
from support import SAMPLE, assert_refused, command_line, linux_only, run

SUITE_NAMES = {f"chess{number}.{kind}" for number in range(1, 21) for kind in ("in", "out")}


def check_python(code, *options, **more):
    return run("check", *options, "--", sys.executable, "-c", code, **more)


@pytest.mark.parametrize(
    ("code", "report"),
    [
        ("print(7)", "wrong answer\n"),
        ("print(' 0')", "wrong answer\n"),
        ("print(0); exit(3)", "runtime error: exit status 3"),
        ("import os; os.abort()", "runtime error"),
        ("while True: pass", "time limit"),
        ("while True: print('x' * 9999)", "output limit"),
        ("import sys\nwhile True: sys.stderr.write('x' * 99999)", "output limit"),
        ("pass", "no output: if it calls freopen, use --file-io, or compile with -DONLINE_JUDGE"),
    ],
)
def test_verdicts(code, report):
    done = check_python(code)
    assert done.returncode == 1
    assert done.stdout.startswith(report)
    assert len(done.stdout) < 2000


def test_trailing_white_space_is_ignored(tmp_path):
    (tmp_path / "a.in").write_text(SAMPLE)
    done = check_python(r"print('8 \t\r\n')", "--tests", tmp_path / "a.in")
    assert (done.returncode, done.stdout) == (0, "a.in: accepted\n1 of 1 accepted\n")


def test_output_is_shown_as_plain_text():
    done = check_python(r"import os; os.write(1, b'\x1b[2J[bold]\r\xff\xe2\x80\xae')")
    assert "Actual:   \\x1b[2J[bold]\\r\ufffd\\u202e\n" in done.stdout


def test_the_same_seed_gives_the_same_report(build):
    first, second = (
        run("check", "--seed", 4, build("jumps", "LACKS_A_MOVE", "-DMOVE=6")) for _ in range(2)
    )
    assert first.stdout == second.stdout != ""


FORKS = """
import os, sys, time
if os.fork() == 0:
    os.setsid()
    if os.fork():
        os._exit(0)
    with open(sys.argv[1], "a") as file:
        print(os.getpid(), file=file)
    time.sleep(60)
time.sleep({wait})
"""


@linux_only
@pytest.mark.parametrize("wait", [0.3, 60])
def test_nothing_is_left_behind(tmp_path, wait):
    (tmp_path / "scratch").mkdir()
    environment = {**os.environ, "TMPDIR": str(tmp_path / "scratch")}
    run("check", sys.executable, "-c", FORKS.format(wait=wait), tmp_path / "pid", env=environment)
    assert not psutil.pid_exists(int((tmp_path / "pid").read_text()))
    assert not list((tmp_path / "scratch").iterdir())


@linux_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_check_ends_the_program(tmp_path, stop):
    pid_file = tmp_path / "pid"
    words = "--time-limit", 60, sys.executable, "-c", FORKS.format(wait=60), pid_file
    with subprocess.Popen(command_line("check", *words)) as process:
        while process.poll() is None and not (pid_file.exists() and pid_file.read_text()):
            time.sleep(0.02)
        process.send_signal(stop)
        assert process.wait(30) == 128 + stop
    assert not psutil.pid_exists(int(pid_file.read_text()))


def test_file_io_with_relative_paths(build, tmp_path):
    shutil.copy(build("depth_first", "NONE", "-DFILE_IO"), tmp_path / "chess")
    (tmp_path / "chess.py").write_text("open('chess.out', 'w').write('8')")
    (tmp_path / "a.in").write_text(SAMPLE)
    for words in ["./chess"], [sys.executable, "chess.py"]:
        assert run("check", "--file-io", "--tests", "a.in", *words, cwd=tmp_path).returncode == 0
    assert not (tmp_path / "chess.out").exists()
    assert "nothing is in chess.out" in check_python("print(0)", "--file-io").stdout


def test_commands_that_cannot_start(tmp_path):
    (tmp_path / "my chess.cpp").touch()
    assert_refused(
        run("check", "my chess.cpp", cwd=tmp_path), "g++ -O2 -o './my chess' 'my chess.cpp'"
    )
    assert_refused(run("check", "--", "echo 0; echo 1"), "cannot start", "without quotes")
    assert_refused(run("check", "--time-limit", "nan", "x"), "above 0")


@pytest.mark.parametrize("name", ["tests", "tests.zip"])
def test_a_suite_is_written_once_and_can_be_run(build, tmp_path, name):
    path = tmp_path / name
    assert len(run("suite", path).stdout.splitlines()) == 20
    if path.is_dir():
        files = {file.name: file.read_bytes() for file in path.iterdir()}
    else:
        with zipfile.ZipFile(path) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
    assert set(files) == SUITE_NAMES
    assert not any(b"\r" in data for data in files.values())
    assert_refused(run("suite", path), "already exists")

    done = run("check", "--tests", path, build("queue"))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines()[:20] == [f"chess{n}.in: accepted" for n in range(1, 21)]
    done = run("check", "--tests", path, build("queue", "CLOSES_ON_SIGHT"))
    assert done.returncode == 1
    assert "chess20.in: " in done.stdout and "The case tests: the file chess5.in" in done.stdout


def test_a_suite_writes_nothing_beside_one_of_its_names(tmp_path):
    (tmp_path / "chess20.out").write_text("mine")
    assert_refused(run("suite", tmp_path), "chess20.out")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_stored_files_as_people_save_them(build, tmp_path):
    (tmp_path / "a.in").write_text("输入 #1\n" + SAMPLE, encoding="utf-16")
    (tmp_path / "a.out").write_text("8\r\n", encoding="utf-16")
    (tmp_path / "a.ans").write_text("9\n")
    done = run("check", "--tests", tmp_path, build("queue"))
    assert done.returncode == 0
    assert done.stderr == "fastboard: warning: a.ans says '9', but the answer is 8\n"


def test_a_file_past_the_contests_limits_gets_a_warning(tmp_path):
    (tmp_path / "a.in").write_text("101 1\n1 1 0\n")
    assert "past the contest's" in check_python("print(-1)", "--tests", tmp_path).stderr


def test_bad_stored_files(tmp_path):
    assert_refused(run("check", "--tests", tmp_path, "x"), "no .in files")
    assert_refused(run("check", "--tests", tmp_path / "gone.in", "x"), "gone.in")
    (tmp_path / "a.zip").write_text("not a zip")
    assert_refused(run("check", "--tests", tmp_path / "a.zip", "x"), "cannot read the zip")
    (tmp_path / "a.in").write_text("2 1\n1 1 5")
    assert_refused(run("check", "--tests", tmp_path, "x"), "a.in: line 2")
