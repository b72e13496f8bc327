"""Nothing outlives `check` or `grade`, and the user's files stay as they were."""

import glob
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from judge.classes import GRADE
from support import SAMPLE, check_python, command_line, linux_only, not_under_qemu, run

from fastboard._core.runtime.cores import usable_cores
from fastboard.judge.case import Case
from fastboard.judge.launch import Launch
from fastboard.judge.program import Program
from fastboard.judge.runner import Runner
from fastboard.judge.verdict import Limits

FORKS = """
import os, sys, time
if os.fork() == 0:
    os.setsid()
    if os.fork():
        os._exit(0)
    open("forked", "w").close()
    time.sleep(60)
time.sleep(60)
"""


def started(process, pid_file):
    while process.poll() is None and not (pid_file.exists() and pid_file.read_text()):
        time.sleep(0.02)


def assert_all_gone(pid_file, temporary_folder):
    pids = pid_file.read_text().split()
    assert pids and not any(psutil.pid_exists(int(pid)) for pid in pids)
    assert not list(temporary_folder.iterdir())


@not_under_qemu
@pytest.mark.parametrize(
    ("ending", "seconds", "report"),
    [("print(0)", 60, "1 of 1 accepted"), ("time.sleep(60)", 0.5, "still running after 0.5 s")],
)
def test_children_are_ended(tmp_path, temporary_folder, one, ending, seconds, report):
    code = f"""
import subprocess, sys, time
sleeper = [sys.executable, "-c", "import time; time.sleep(60)"]
with open({str(tmp_path / "pid")!r}, "a") as file:
    print(subprocess.Popen(sleeper, start_new_session=True).pid, file=file)
{ending}
"""
    assert report in check_python(code, "--tests", one, "--time-limit", seconds).stdout
    assert_all_gone(tmp_path / "pid", temporary_folder)


@linux_only
@not_under_qemu
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("words", [("check", "class/a.py"), (*GRADE, "class")])
def test_a_signal_ends_the_programs(tmp_path, temporary_folder, words, stop):
    stop = getattr(signal, stop)
    (tmp_path / "class").mkdir()
    for name in "abc":
        (tmp_path / "class" / f"{name}.py").write_text(FORKS)
    with subprocess.Popen(
        command_line(*words, "--time-limit", 600),
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not glob.glob(f"{temporary_folder}/*/*/run/forked"):
            time.sleep(0.02)
        descendants = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(stop)
        assert process.wait(50) == 128 + stop
        assert b"Traceback" not in process.stderr.read()
    assert descendants and not any(each.is_running() for each in descendants)
    assert not list(temporary_folder.iterdir())


@linux_only
def test_under_nohup_a_hangup_changes_nothing(tmp_path, one):
    script = f"echo $$ > {tmp_path}/pid; until [ -e {tmp_path}/go ]; do sleep 0.1; done; echo 0"
    words = command_line("check", "--time-limit", 60, "--tests", one, "--", "sh", "-c", script)
    with subprocess.Popen(["nohup", *words], stdout=subprocess.PIPE) as process:
        started(process, tmp_path / "pid")
        process.send_signal(signal.SIGHUP)
        (tmp_path / "go").touch()
        assert b"1 of 1 accepted" in process.stdout.read()
    assert process.returncode == 0


@pytest.mark.parametrize("words", [["mine.py"], ["--", sys.executable, "mine.py"]])
def test_the_users_files_are_neither_used_nor_changed(tmp_path, words):
    files = {
        "mine.py": "from helper import *\nopen('debug.txt', 'w')\n"
        "print(ANSWERS[open('chess.in').read(1)], file=open('chess.out', 'w'))",
        "helper.py": "ANSWERS = {'5': 8}",
        "a.in": SAMPLE,
        "chess.in": "1 1\n1 1 0\n",
        "chess.out": "mine",
        "debug.txt": "mine too",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert run("check", "--time-limit", 60, "--tests", "a.in", *words, cwd=tmp_path).returncode == 0
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


@linux_only
@pytest.mark.parametrize(
    "words",
    [["./chess"], ["bin/chess"], ["../chess"], ["sh", "-c", "bin/chess"], ["env", "../chess"]],
)
def test_relative_paths_still_lead_to_the_program(build, tmp_path, one, words):
    (tmp_path / "home" / "bin").mkdir(parents=True)
    for path in "chess", "home/chess", "home/bin/chess":
        shutil.copy(build("queue"), tmp_path / path)
    done = run("check", "--time-limit", 60, "--tests", one, *words, cwd=tmp_path / "home")
    assert done.returncode == 0


@linux_only
@pytest.mark.skipif(usable_cores() < 2, reason="needs two cores")
def test_a_command_never_runs_beside_itself(tmp_path):
    for number in range(8):
        (tmp_path / f"{number}.in").write_text("1 1\n1 1 0\n")
    script = f"mkdir {tmp_path}/lock && sleep 0.05 && rmdir {tmp_path}/lock && echo 0"
    assert run("check", "--time-limit", 60, "--tests", tmp_path, "sh", "-c", script).returncode == 0


@linux_only
@pytest.mark.skipif(usable_cores() < 2, reason="needs two cores")
def test_a_time_limit_is_confirmed_with_no_other_run_beside_it(tmp_path):
    busy, case = tmp_path / "busy", Case.drawn("any", "R")
    late_in_company = f"if [ -e {busy} ]; then touch {busy}-met; sleep 60; fi; echo 0"
    company = f"touch {busy}; until [ -e {busy}-met ]; do sleep 0.1; done; sleep 5; rm {busy}"
    with Runner() as runner, ThreadPoolExecutor() as pool:
        other = pool.submit(Program(runner, Launch(["sh", "-c", company]), Limits(60)).run, case)
        while not (busy.exists() or other.done()):
            time.sleep(0.02)
        program = Program(runner, Launch(["sh", "-c", late_in_company]), Limits(1))
        assert program.judge(case).passed
    assert (tmp_path / "busy-met").exists()
