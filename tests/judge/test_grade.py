"""`fastboard grade`, on a made-up class."""

import csv
import json
import os
import shutil
from pathlib import Path

import pytest
from support import ROOT, SAMPLE, assert_refused, run

import fastboard
from fastboard.judge.grading import find_entrants

SOURCES = Path(__file__).with_name("sources")
needs_gcc = pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")


def make(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def grade(folder, *options, **more):
    more.setdefault("env", os.environ | {"PYTHONIOENCODING": "utf-8"})
    return run("grade", "class", *options, cwd=folder, **more)


def test_the_three_layouts(tmp_path):
    names = "a10.cpp a9/chess.PAS b/chess/chess.java c/chess.py c/chess.c d/notes.txt .e.c f.txt"
    make(tmp_path, dict.fromkeys(names.split(), ""))
    warnings = []
    found = find_entrants(tmp_path, warnings.append)
    assert [(name, source.name) for name, source, _ in found] == [
        ("a9", "chess.PAS"),
        ("a10", "a10.cpp"),
        ("b", "chess.java"),
        ("c", "chess.c"),
    ]
    assert ["several" in warnings[0], "d is left out" in warnings[1]] == [True, True]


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
    assert (done.returncode, "no sandbox" in done.stderr) == (0, True)
    records = {record["name"]: record for record in map(json.loads, done.stdout.splitlines())}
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
    assert found == [(path[0], None, (path,)) for path in entrants.split()]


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
    for row, reason in zip(rows, reasons, strict=True):
        assert row["score"] == "0" and row["reason"].startswith(reason)
        assert f"\n  {reason}" in done.stdout
    assert done.returncode == 0
    assert f"The mark and the score are for {Path(one).name}." in done.stdout


def test_an_endless_loop_stops_no_one_else(tmp_path, one):
    make(tmp_path, {"class/a.py": "while True: pass", "class/b.py": "print(0)"})
    output = grade(tmp_path, "--time-limit", 1.5, "--tests", one, "--json").stdout
    verdicts = [json.loads(line)["cases"][0]["verdict"] for line in output.splitlines()]
    assert verdicts == ["time limit", "accepted"]


def test_a_missing_compiler_gives_no_score_and_stops_no_one_else(tmp_path, one):
    make(tmp_path, {"class/a.pas": "begin end.", "class/b.py": "print(0)"})
    environment = os.environ | {"PATH": str(tmp_path)}
    done = grade(tmp_path, "--time-limit", 60, "--tests", one, "--json", env=environment)
    assert (done.returncode, json.loads(done.stdout)["name"]) == (2, "b")
    assert "fpc" in done.stderr


def test_bad_usage(tmp_path):
    assert_refused(grade(tmp_path), "class")
    (tmp_path / "class").mkdir()
    assert_refused(grade(tmp_path), "NAME.cpp")
    assert_refused(grade(tmp_path, "-o", "scores.xlsx"), ".csv")
    assert_refused(grade(tmp_path, "-o", "gone/scores.csv"), "gone/scores.csv")
