"""`fastboard grade`, on a made-up class."""

import csv
import functools
import json
import os
import shutil
import signal
import subprocess
from pathlib import Path
from unittest import mock

import pytest
from judge.classes import GRADE, make, records_in
from support import ROOT, SAMPLE, assert_refused, call, command_line, linux_only, run

import fastboard
from fastboard._core.runtime.cores import usable_cores
from fastboard.formats.spreadsheet import as_text
from fastboard.judge.entrants import find_entrants
from fastboard.judge.suites import check_cases

SOURCES = Path(__file__).with_name("sources")
needs_gcc = pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")


@functools.cache
def cases_made_once(seed):
    return list(check_cases(seed))


def grade(folder, *options):
    with mock.patch("fastboard.cli.grade.check_cases", cases_made_once):
        return call(*GRADE, "class", *options, cwd=folder)


def names_in(table):
    with table.open(encoding="utf-8-sig", newline="") as file:
        return [row["name"] for row in csv.DictReader(file)]


def test_the_three_layouts(tmp_path):
    names = "a10.cpp a9/chess.PAS b/chess/chess.java c/chess.py c/chess.c d/notes.txt"
    make(tmp_path, dict.fromkeys(names.split(), ""))
    warnings = []
    found = find_entrants(tmp_path, warnings.append)
    assert [(each.name, each.source.name) for each in found] == [
        ("a9", "chess.PAS"),
        ("a10", "a10.cpp"),
        ("b", "chess.java"),
        ("c", "chess.c"),
    ]
    assert ["d is left out" in warnings[0], "several" in warnings[1]] == [True, True]


def test_every_entry_has_a_row_or_a_line(tmp_path):
    left_out = [".Al.c", "Bob.tar.gz", "Bob.txt", "Bob.zip", "__Cy.cpp", "dan"]
    graded = ["Li.Ming.cpp.txt", "Li.cpp", "Li.py.bak"]
    make(tmp_path, dict.fromkeys([*left_out, *graded, ".DS_Store", "._Li.cpp", ".git/a"], ""))
    warnings = []
    assert [each.name for each in find_entrants(tmp_path, warnings.append)] == ["Li", "Li.Ming"]
    assert warnings.pop().startswith("Li has several sources")
    named = [line.partition(" is left out: ")[0] for line in warnings]
    assert sorted(named) == [str(tmp_path / name) for name in left_out]


@needs_gcc
def test_a_class(tmp_path):
    files = {
        "class/=1+1.c": "int main() { oops }",
        "class/crash.py": "1 / 0",
        "class/lucky.py": "print(0 if input() == '1 1' else 8)",
        "class/张三/chess/chess.cpp": (SOURCES / "chess.cpp").read_text(),
        "class/李四/chess.py": "print(0)",
        "tests/1.in": "1 1\n1 1 0\n",
        "tests/2.in": SAMPLE,
    }
    make(tmp_path, files)
    done = grade(tmp_path, "--time-limit", 60, "--tests", "tests", "--json", "-o", "scores.csv")
    assert done.returncode == 0, done.stderr
    records = records_in(done.stdout)
    assert {
        name: (record["score"], [case["verdict"] for case in record["cases"]])
        for name, record in records.items()
    } == {
        "=1+1": (0, ["compile error"] * 2),
        "crash": (0, ["runtime error"] * 2),
        "lucky": (100, ["accepted"] * 2),
        "张三": (100, ["accepted"] * 2),
        "李四": (50, ["accepted", "wrong answer"]),
    }
    assert records["张三"]["counterexample"] is None
    assert fastboard.reference.solve(fastboard.loads(records["lucky"]["counterexample"])) != 8
    case = records["张三"]["cases"][1]
    assert case["name"] == "2.in" and case["seconds"] > 0 and 0 < case["megabytes"] < 256

    data = (tmp_path / "scores.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfname,score,1.in,2.in,")
    rows = list(csv.DictReader(data.decode("utf-8-sig").splitlines(keepends=True)))
    assert [row["name"] for row in rows] == ["'=1+1", "crash", "lucky", "张三", "李四"]
    assert rows[0]["actual"] == "" and rows[0]["reason"].startswith("'=1+1.c:1")
    assert rows[2]["counterexample"] == records["lucky"]["counterexample"]


@needs_gcc
def test_the_table_on_the_suite(tmp_path):
    make(tmp_path, {"class/王五.cpp": (ROOT / "examples" / "wrong.cpp").read_text()})
    lines = grade(tmp_path, "--time-limit", 60).stdout.splitlines()
    name, score, *groups, _, _ = lines[1].split()
    marks = "".join(groups)
    assert (name, len(marks), set(marks)) == ("王五", 20, {".", "W"})
    assert int(score) == 5 * marks.count(".")
    assert "A mark for each test, chess1 to chess20; the heading numbers them." in lines
    assert lines[-2].startswith("王五: wrong answer; expected")
    assert fastboard.solve(fastboard.loads(lines[-1].removeprefix("  input: "))) >= 0


def test_a_misnamed_program_makes_an_entrant_and_other_folders_do_not(tmp_path):
    entrants = "a/board.cpp b/chess.cpp.txt c/day1/chess/chess.pas d/chess.txt e.cpp.txt"
    others = (
        "a/chess.in .git/a.py __MACOSX/a/chess.cpp f/._chess.cpp g/chess.in g/chess.out "
        "paper/chess.pdf tests/1.in tests/make.py h/std.cpp h/1.in h/2.in h/3.in h/4.in h/5.in"
    )
    make(tmp_path, dict.fromkeys(f"{entrants} {others}".split(), ""))
    found = find_entrants(tmp_path, lambda _: None)
    assert found == [(path[0], None, (path,), None) for path in entrants.split()]


def test_the_table_and_the_csv_give_reasons(tmp_path, one):
    files = {
        "class/crash.py": "error = 0\n1 / error",
        "class/names.py": "print(len(open('board.in').read()) * 0)",
        "class/syntax.py": "\n\nprint 'error'",
        "class/甲/棋盘.cpp": "",
    }
    make(tmp_path, files)
    done = grade(tmp_path, "--time-limit", 60, "--tests", one, "-o", "scores.csv")
    with (tmp_path / "scores.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    reasons = [
        "exit status 1: crash.py:2: ZeroDivisionError",
        'It opens "board.in".',
        "syntax.py:3: SyntaxError",
        "found 甲/棋盘.cpp, but no 甲/chess.cpp",
    ]
    assert done.returncode == 0, done.stderr
    for row, reason in zip(rows, reasons, strict=True):
        assert row["score"] == "0" and row["reason"].startswith(reason), row
        assert f"\n  {reason}" in done.stdout
    assert f"The mark and the score are for {Path(one).name}." in done.stdout


def test_an_endless_loop_stops_no_one_else(tmp_path, one):
    make(
        tmp_path, {"class/a.py": "import time\nwhile True: time.sleep(1)", "class/b.py": "print(0)"}
    )
    output = grade(tmp_path, "--time-limit", 1.5, "--tests", one, "--json").stdout
    verdicts = {name: each["cases"][0]["verdict"] for name, each in records_in(output).items()}
    assert verdicts == {"a": "time limit", "b": "accepted"}


def test_a_missing_compiler_gives_no_score_and_stops_no_one_else(tmp_path, one, monkeypatch):
    make(tmp_path, {"class/a.pas": "begin end.", "class/b.py": "print(0)"})
    monkeypatch.setenv("PATH", str(tmp_path))
    done = grade(tmp_path, "--time-limit", 60, "--tests", one, "--json")
    assert (done.returncode, json.loads(done.stdout)["name"]) == (2, "b")
    assert "fpc" in done.stderr


@linux_only
@pytest.mark.skipif(usable_cores() < 2, reason="needs two cores")
@pytest.mark.parametrize(
    ("stop", "options"), [("SIGINT", []), ("SIGINT", ["--json"]), ("SIGKILL", ["--json"])]
)
def test_a_finished_entrant_is_shown_at_once_and_never_lost(tmp_path, one, stop, options):
    make(tmp_path, {"class/a.py": "import time; time.sleep(600)", "class/b.py": "oops oops"})
    words = *GRADE, "class", "--time-limit", 600, "--tests", one, "-o", "s.csv", *options
    with subprocess.Popen(
        command_line(*words), cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as process:
        assert any("compile error" in line for line in process.stdout)
        process.send_signal(getattr(signal, stop))
        rest = process.stdout.read()
    assert process.returncode == (130 if stop == "SIGINT" else -9)
    assert names_in(tmp_path / "s.csv") == ["b"]
    assert ("b.py:1: SyntaxError" in rest) == (not options)


@linux_only
@pytest.mark.skipif(usable_cores() < 2, reason="needs two cores")
def test_a_part_of_the_class_never_replaces_an_earlier_table(tmp_path, one):
    files = {"class/a.py": "import time; time.sleep(600)", "class/b.py": "oops oops"}
    make(tmp_path, files | {"s.csv": "earlier"})
    words = *GRADE, "class", "--time-limit", 600, "--tests", one, "-o", "s.csv"
    with subprocess.Popen(
        command_line(*words), cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as process:
        assert any("compile error" in line for line in process.stdout)
        process.terminate()
    assert (tmp_path / "s.csv").read_text() == "earlier"
    assert names_in(tmp_path / "s.partial.csv") == ["b"]
    make(tmp_path, {"class/a.py": "oops oops"})
    run(*words, cwd=tmp_path)
    assert names_in(tmp_path / "s.csv") == ["a", "b"]
    assert not (tmp_path / "s.partial.csv").exists()


@linux_only
def test_a_table_sent_to_a_stream_is_written_once(tmp_path, one):
    make(tmp_path, {"class/a.py.txt": "", "class/b.py.txt": ""})
    (tmp_path / "s.csv").symlink_to("/dev/stdout")
    done = run(*GRADE, "class", "--tests", one, "-o", "s.csv", cwd=tmp_path)
    assert done.stdout.count("name,score") == 1


def test_json_gives_the_reason_in_english_beside_a_chinese_table(tmp_path, one):
    make(tmp_path, {"class/Ann/chess/chess.cpp.cpp": ""})
    words = "--lang", "zh", *GRADE, "class", "--tests", one, "--json", "-o", "s.csv"
    record = json.loads(run(*words, cwd=tmp_path).stdout)
    assert record["reason"].startswith("found Ann/chess/chess.cpp.cpp, but no Ann/chess.cpp")
    assert "文件名或位置不对" in (tmp_path / "s.csv").read_text("utf-8")


@needs_gcc
def test_an_entrant_uses_its_own_files_and_no_classmates(tmp_path, one):
    files = {
        "class/Ann.py": "import queue; queue.Queue; print(0)",
        "class/queue.py": "oops oops",
        "class/Bo/chess.py": "from helper import ANSWER; print(ANSWER)",
        "class/Bo/helper.py": "ANSWER = 0",
        "class/Cy.c": '#include "stdio.h"\nint main() { puts("0"); }',
        "class/stdio.h": "oops",
    }
    expected = {"Ann": 100, "Bo": 100, "Cy": 100, "queue": 0}
    if shutil.which("fpc"):
        files["class/Di.pas"] = "uses math; begin writeln(max(0, 0)) end."
        files["class/math.pas"] = "oops"
        expected |= {"Di": 100, "math": 0}
    make(tmp_path, files)
    words = *GRADE, ".", "--time-limit", 60, "--tests", one, "--json"
    like_the_script = os.environ | {"PYTHONSAFEPATH": "1"}  # `python -m` imports from its folder
    done = run(*words, cwd=tmp_path / "class", env=like_the_script)
    assert {name: each["score"] for name, each in records_in(done.stdout).items()} == expected


def test_a_spreadsheet_leaves_text_as_it_is():
    changed = "0012 1e5 1-2 3/4 12:30 1.50 50% (1) $5 1,000 Jan5 1月2日 １２ TRUE #N/A -1 @a"
    for text in [*changed.split(), "1" * 18, " 7", "5 pm"]:
        assert as_text(text) == f"'{text}"
    for text in "Ann", "May", "12", "0", "1.in", "GD-0012", "张三2", "":
        assert as_text(text) == text


def test_bad_usage(tmp_path):
    assert_refused(grade(tmp_path), "class")
    (tmp_path / "class").mkdir()
    assert_refused(grade(tmp_path), "NAME.cpp")
    assert_refused(grade(tmp_path, "-o", "scores.xlsx"), ".csv")
    assert_refused(grade(tmp_path, "-o", "gone/scores.csv"), "gone/scores.csv")
