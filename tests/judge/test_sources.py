"""`fastboard check SOURCE`, with the real compilers."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support import (
    BLOCKED_SAMPLE,
    JUDGE_FILES,
    SAMPLE,
    assert_refused,
    call,
    needs_judge_data,
    not_under_qemu,
    run,
)

from fastboard.judge.suites import suite_cases

SOURCES = Path(__file__).with_name("sources")
COMPILERS = {".cpp": "g++", ".c": "gcc", ".pas": "fpc", ".java": "javac"}
COMMENTS = {".cpp": "// 棋盘\n", ".pas": "{ 棋盘 }\n", ".py": "# 棋盘\n", ".java": "// 棋盘\n"}


def need_compiler(suffix):
    if suffix in COMPILERS and not shutil.which(COMPILERS[suffix]):
        pytest.skip(f"needs {COMPILERS[suffix]}")


def check(source, *options):
    need_compiler(source.suffix.lower())
    return call("check", source, "--time-limit", 60, *options)


def check_text(text, name, one, *options):
    one.with_name(name).write_text(text)
    return check(one.with_name(name), "--tests", one, *options)


@pytest.mark.parametrize("encoding", ["gbk", "utf-8-sig"])
@pytest.mark.parametrize("suffix", COMMENTS)
def test_each_language_as_a_student_saves_it(tmp_path, suffix, encoding):
    source = tmp_path / f"-我的 程序{suffix.upper()}"
    text = COMMENTS[suffix] + (SOURCES / f"chess{suffix}").read_text()
    source.write_text(text, encoding, newline="\r\n")
    (tmp_path / "1.in").write_text(SAMPLE)
    (tmp_path / "2.in").write_text(BLOCKED_SAMPLE)
    (tmp_path / "3.in").write_text(max(suite_cases(0), key=lambda case: case.answer).text)
    done = check(source, "--tests", tmp_path)
    assert done.stdout.endswith("3 of 3 accepted\n"), done.stdout
    assert len(list(tmp_path.iterdir())) == 4


@needs_judge_data
def test_judge_data():
    done = check(SOURCES / "chess.cpp", "--tests", JUDGE_FILES[0].parent)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.c", "int main() { return oops; }"),
        ("a.cpp", "int main() { auto x = [] {}; return oops; }"),
        ("a.pas", "begin writeln(oops) end."),
        ("a.py", "oops oops"),
        ("a.java", "class A { int x = oops; }"),
    ],
)
def test_a_compile_error_names_the_users_file(one, temporary_folder, name, text):
    done = check_text(text, name, one)
    assert (done.returncode, done.stdout.splitlines()[0]) == (1, "compile error")
    assert name in done.stdout and "oops" in done.stdout
    assert temporary_folder.name not in done.stdout


def test_an_old_program_is_told_its_own_mistake(one):
    done = check_text("int constexpr;\nint main() { return oops; }", "a.cpp", one)
    assert "oops" in done.stdout and "constexpr" not in done.stdout


def test_flags(one):
    text = '#include <cstdio>\nint main() { int constexpr = ANSWER; printf("%d", constexpr); }'
    assert check_text(text, "a.cpp", one, "--flags", "-O2 -DANSWER=0").returncode == 0
    done = check_text(text, "a.cpp", one, "--json", "--flags", "-std=c++14 -DANSWER=0")
    assert json.loads(done.stdout)["verdict"] == "compile error"


def test_a_missing_compiler_is_named(tmp_path):
    done = run("check", SOURCES / "chess.pas", env=os.environ | {"PATH": str(tmp_path)})
    assert_refused(done, "fpc")


@not_under_qemu
@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ('int main() { volatile char a[20 << 20]; a[0] = 0; printf("%d", a[0]); }', "accepted"),
        ('char a[1 << 30]; int main() { printf("%d", a[0]); }', "accepted"),
        ('char a[1 << 29]; int main() { memset(a, 1, sizeof a); puts("0"); }', "memory limit"),
    ],
)
def test_the_contests_stack_and_memory(one, text, verdict):
    done = check_text(f"#include <stdio.h>\n#include <string.h>\n{text}", "a.c", one)
    assert done.stdout.startswith(f"one.in: {verdict}")


@pytest.mark.parametrize(
    ("body", "verdict"),
    [("System.out.println(deep(500000));", "accepted"), ("var a = new int[99 << 20];", "memory")],
)
def test_javas_stack_and_memory(one, body, verdict):
    deep = "static int deep(int n) { return n == 0 ? 0 : deep(n - 1); }"
    text = f"class Any {{ {deep} public static void main(String[] s) {{ {body} }} }}"
    assert check_text(text, "a.java", one).stdout.startswith(f"one.in: {verdict}")


JAVA_MAIN = "public static void main(String[] s) { System.out.println(%s); }"


@pytest.mark.parametrize(
    "files",
    [
        {
            "a.java": "class Aid { public class Inner {} char c = '{'; long big = 1L << 40;"
            " int main(int x) { Solver.main(null); return x; } }"
            f" public class Solver {{ {JAVA_MAIN % 0} }}"
        },
        {"a.java": f"class Aid {{ void main() {{}} }} class Solver {{ {JAVA_MAIN % 0} }}"},
        {"a.java": f"class Aid {{ static class Inner {{ {JAVA_MAIN % 0} }} }}"},
        {
            "a.java": f"class Aid {{ /*{JAVA_MAIN % 1}*/ public static void main(String s) {{}} }}"
            ' class Solver { @SuppressWarnings({"all"}) static public void\nmain(final String... s)'
            " throws Exception { System.out.println(0); } }"
        },
        {
            "Main.java": f"package p; class Solver {{ {JAVA_MAIN % 'Helper.zero()'} }}",
            "Helper.java": "package p; // 棋盘\n"
            f"class Helper {{ static int zero() {{ return 0; }} {JAVA_MAIN % 1} }}",
            "Unused.java": "oops",
        },
    ],
)
def test_the_right_java_class_is_run(tmp_path, one, files):
    for name, text in files.items():
        (tmp_path / name).write_text(text, "gbk")
    done = check(tmp_path / next(iter(files)), "--tests", one)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("options", [[], ["--file-io"]])
def test_java_as_a_command(tmp_path, one, options):
    need_compiler(".java")
    body = 'try (var out = new java.io.PrintWriter("chess.out")) { out.println(0); }'
    text = f"class Main {{ public static void main(String[] s) throws Exception {{ {body} }} }}"
    (tmp_path / "Main.java").write_text(text)
    subprocess.run(["javac", "Main.java"], cwd=tmp_path, check=True)
    words = "--time-limit", 60, "--tests", one, *options, "--", "java", "Main"
    assert call("check", *words, cwd=tmp_path).returncode == 0


def test_an_array_that_ends_too_soon_is_named(tmp_path):
    """The overflow is made certain, and matters only to a search that gets to the edge."""
    text = (SOURCES / "chess.cpp").read_text()
    edge = "if (x == 100 || y == 100) return;\n    if (paid >="
    (tmp_path / "a.cpp").write_text(text.replace("if (paid >=", edge))
    report = check(tmp_path / "a.cpp").stdout
    assert "fails at m=100" in report and "last row and column" in report
