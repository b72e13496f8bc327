"""The verdicts and reports of `fastboard check`."""

import json
import math
import os
import sys

import pytest
from support import SAMPLE, assert_refused, call, check_python, linux_only, run

import fastboard
from fastboard.judge.suites import suite_cases


def screen_lines(text):
    return sum(max(1, math.ceil(len(line) / 80)) for line in text.splitlines())


def counting(path):
    """Code that sets `number` to the number of this run."""
    return f"file = open({str(path)!r}, 'a'); file.write('.'); file.flush(); number = file.tell()\n"


@pytest.mark.parametrize(
    ("code", "report"),
    [
        ("print(7)", "wrong answer\n"),
        ("print(0); raise SystemExit(3)", "runtime error: exit status 3"),
        ("import os; os.abort()", "runtime error"),
        ("x = b'a' * (400 << 20); print(0)", "memory limit"),
        ("while True: print('x' * 9999)", "output limit"),
        ("import sys\nwhile True: sys.stderr.write('x' * 99999)", "output limit"),
        ("f = open('debug.txt', 'w')\nwhile True: f.write('x' * 99999)", "output limit"),
        ("for n in range(999): open(str(n), 'w').write('x' * 999999)", "output limit"),
        ("open('chess.ans', 'w').write('0')", "no output: nothing was printed or is in chess.out"),
    ],
)
def test_verdicts(code, report):
    done = check_python(code)
    assert done.returncode == 1
    assert done.stdout.startswith(report)
    assert screen_lines(done.stdout) <= 22


@pytest.mark.parametrize(
    ("code", "options"),
    [
        (r"print('0 \t\r\n')", []),
        ("import mmap; kept = mmap.mmap(-1, 1 << 30); print(0)", []),
        ("x = b'a' * (300 << 20); print(0)", ["--memory-limit", 400]),
        ("print('x' * 2**21); open('chess.out', 'w').write('0')", []),
        ("open('chess.out', 'w').write('0')", ["--file-io"]),
    ],
)
def test_what_is_no_fault(one, code, options):
    done = check_python(code, "--tests", one, *options)
    assert (done.returncode, done.stdout) == (0, "one.in: accepted\n1 of 1 accepted\n")


def test_the_memory_of_a_child_counts(one):
    child = "x = b'a' * (99 << 20); import time; time.sleep(50)"
    code = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    assert "one.in: memory limit" in check_python(code, "--tests", one, "--memory-limit", 64).stdout


def test_file_io_insists_on_the_files():
    assert "nothing is in chess.out" in check_python("print(0)", "--file-io").stdout


def test_a_slow_first_start_is_forgiven(tmp_path, one):
    code = counting(tmp_path / "runs") + "import time; time.sleep(60 * (number == 1)); print(0)"
    assert check_python(code, "--tests", one, "--time-limit", 2).returncode == 0


@pytest.mark.parametrize("wrong_runs", [(1,), (1, 2)])
def test_a_failure_that_does_not_repeat_is_no_counterexample(tmp_path, one, wrong_runs):
    code = counting(tmp_path / "runs") + f"print(int(number in {wrong_runs}))"
    done = check_python(code, "--tests", one, "-o", tmp_path / "failing.txt")
    assert (done.returncode, "\nunsteady: " in done.stdout) == (1, True)
    assert not (tmp_path / "failing.txt").exists()


def test_a_steady_failure_comes_before_an_unsteady_one(tmp_path):
    code = counting(tmp_path / "runs") + "print(99 if number == 1 else 0)"
    record = json.loads(check_python(code, "--json").stdout)
    assert (record["verdict"], record["actual"].strip()) == ("wrong answer", "0")
    assert (
        fastboard.reference.solve(fastboard.loads(record["counterexample"])) == record["expected"]
    )
    assert record["expected"] != 0


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        (r"import os; os.write(1, b'\x1b[2J[bold]\r\xff')", "Actual:   \\x1b[2J[bold]\\r\ufffd\n"),
        (r"import os; os.write(1, b'\xef\xbb\xbf0')", "Actual:   \\ufeff0\n"),
        ("print(' 0')", 'Actual:   " 0"\n'),
        (r"import sys; sys.stderr.write('dbg\n' * 300000); 1/0", "ZeroDivisionError"),
    ],
)
def test_the_cause_is_visible(code, shown):
    assert (
        shown
        in check_python(code, start=run, env=os.environ | {"PYTHONIOENCODING": "utf-8"}).stdout
    )


def test_colour_on_a_terminal():
    environment = os.environ | {"FORCE_COLOR": "1", "TERM": "xterm"}
    environment.pop("NO_COLOR", None)
    assert check_python("print(7)", start=run, env=environment).stdout.startswith(
        "\x1b[1;31mwrong answer"
    )


@pytest.mark.parametrize("case", suite_cases(0)[::3], ids=lambda case: f"{len(case.lines)} cells")
def test_any_report_fits_a_screen_and_keeps_its_input(tmp_path, temporary_folder, case):
    (tmp_path / "a.in").write_text(case.text)
    flood = "print('x' * 2**21)"  # a fault that is never shrunk
    report = check_python(flood, "--tests", tmp_path).stdout.partition("\n\n")[2]
    assert screen_lines(report) <= 22
    saved = [path.read_text() for path in temporary_folder.iterdir()]
    listed = "".join(line[:12].strip() + "\n" for line in report.splitlines())
    assert saved == ([] if case.text in listed else [case.text])


def test_the_same_seed_gives_the_same_report(build):
    wrong = build("queue", "CLOSES_ON_SIGHT")
    first, second = (call("check", "--time-limit", 60, "--seed", 4, wrong) for _ in range(2))
    assert first.stdout == second.stdout
    assert first.stdout.startswith("wrong answer")


def test_a_shrunk_board_is_not_described_as_the_first(build, tmp_path):
    (tmp_path / "a.in").write_text(SAMPLE)
    report = check_python("print(99)", "--tests", tmp_path).stdout
    assert "shrunk from another board (m=5, n=7: the file a.in)" in report
    assert "The case tests" not in report


def test_options_after_a_command_are_its_own(one):
    code = "import sys; print(len(sys.argv) - 2)"
    done = call("check", "--time-limit", 60, "--tests", one, sys.executable, "-c", code, "--json")
    assert done.stdout.startswith("one.in: accepted")


@linux_only
def test_a_script_that_runs_by_itself_is_a_command(tmp_path, one):
    (tmp_path / "a.py").write_text("#!/bin/sh\necho $1\n")
    (tmp_path / "a.py").chmod(0o755)
    assert call("check", "--time-limit", 60, "--tests", one, tmp_path / "a.py", 0).returncode == 0


@pytest.mark.parametrize(
    ("words", "fragment"),
    [
        (["--", "echo 0; echo 1"], "without quotes"),
        (["mine"], "try ."),
        (["a.cpp.txt"], "neither a program nor a source"),
        (["gone.cpp"], "gone.cpp"),
        (["."], "fastboard grade"),
        (["a.cpp", "b.cpp"], "one source file"),
        (["--time-limit", "nan", "x"], "above 0"),
        (["--memory-limit", "0", "x"], "--memory-limit"),
        (["--flags", "-O2", "x"], "source file"),
        (["a.cpp", "--flags", "'"], "quotation"),
        (["a.cpp", "-o", "a.cpp"], "would replace the program"),
        (["-o", "mine", "./mine"], "would replace the program"),
        (["-o", "gone/a.in", "x"], "gone/a.in"),
    ],
)
def test_bad_usage(tmp_path, words, fragment):
    (tmp_path / "mine").touch()
    (tmp_path / "a.cpp.txt").touch()
    assert_refused(call("check", *words, cwd=tmp_path), fragment)
