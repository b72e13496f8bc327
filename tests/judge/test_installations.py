"""Confinement takes nothing from a right program, wherever its compiler is installed."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from judge.classes import PRINTS_ZERO, confined_only, grade_on_one_board, make
from support import call, linux_only, not_under_qemu

from fastboard.judge.confinement import can_confine

C_FILES = {
    "aid.h": '#include <stdio.h>\n#include "lib/less.h"',
    "lib/less.h": "int less(int side) { return side - 1; }",
}
C_MAIN = '#include "aid.h"\nint main() { int m; OPEN; scanf("%d", &m); printf("%d", less(m)); }'
C_OPEN = 'freopen("chess.in", "r", stdin); freopen("chess.out", "w", stdout)'
JAVA_MAIN = """import java.io.*;
class Main { public static void main(String[] s) throws Exception {
    OPEN; System.out.println(Aid.less(new java.util.Scanner(System.in).nextInt())); } }"""
# The compiler, the main file, the entrant's other files, and the code that opens the two files.
PROGRAMS = {
    "cpp": ("g++", C_MAIN, C_FILES, C_OPEN),
    "c": ("gcc", C_MAIN, C_FILES, C_OPEN),
    "pas": (
        "fpc",
        "uses Aid, sysutils; var m: longint; "
        "begin OPEN; read(m); writeln(less(m)); close(output) end.",
        {
            "aid.pas": "unit aid; interface function less(m: longint): longint; "
            "implementation {$I less.inc} end.",
            "less.inc": "function less(m: longint): longint; begin less := m - 1 end;",
        },
        "assign(input, 'chess.in'); reset(input); assign(output, 'chess.out'); rewrite(output)",
    ),
    "py": (
        sys.executable,
        "import sys, aid\nOPEN\nprint(aid.less(int(input().split()[0])), flush=True)",
        {"aid.py": "from lib import less", "lib/__init__.py": "def less(m): return m - 1"},
        "sys.stdin, sys.stdout = open('chess.in'), open('chess.out', 'w')",
    ),
    "java": (
        "javac",
        JAVA_MAIN,
        {
            "Aid.java": "class Aid { static int less(int m) { return m - lib.One.ONE; } }",
            "lib/One.java": "package lib; public class One { public static int ONE = 1; }",
        },
        'System.setIn(new FileInputStream("chess.in")); '
        'System.setOut(new PrintStream("chess.out"))',
    ),
}


def real_path_of(program):
    return Path(shutil.which(program) or pytest.skip(f"needs {program}")).resolve()


def make_entrant(folder, suffix, with_files=False):
    compiler, main, others, opening = PROGRAMS[suffix]
    real_path_of(compiler)
    make(folder, others | {f"chess.{suffix}": main.replace("OPEN", opening if with_files else "")})
    return folder / f"chess.{suffix}"


def assert_accepted(source, one, *options):
    done = call("check", source, "--time-limit", 60, "--tests", one, *options)
    assert done.returncode == 0, done.stdout + done.stderr


def assert_full_marks(folder):
    done = grade_on_one_board(folder, confined=can_confine())
    assert json.loads(done.stdout)["verdict"] == "accepted", done.stdout + done.stderr


def wrap(monkeypatch, folder, name, command):
    make(folder, {name: f'#!/bin/sh\nexec {command} "$@"\n'})
    (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)


@pytest.mark.parametrize("with_files", [False, True], ids=["streams", "files"])
@pytest.mark.parametrize("suffix", PROGRAMS)
def test_a_program_of_several_files(tmp_path, one, suffix, with_files):
    source = make_entrant(tmp_path / "class" / "Li", suffix, with_files)
    assert_accepted(source, one, *(["--file-io"] if with_files else []))
    assert_full_marks(tmp_path)


@confined_only
@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="needs root")
def test_root_grades_files_that_only_their_owner_may_read(tmp_path, one):
    if subprocess.run(["unshare", "--mount", "true"], capture_output=True).returncode:
        pytest.skip("needs all of root's capabilities")
    folder = make_entrant(tmp_path / "class" / "Li", "py").parent
    for path in folder, *folder.rglob("*"):
        os.chown(path, 1234, 1234)
        path.chmod(0o700)
    assert_full_marks(tmp_path)


@confined_only
@pytest.mark.parametrize("way", ["on PATH", "by a link", "by a wrapper"])
def test_a_compiler_under_the_home_folder(tmp_path, one, monkeypatch, way):
    """gcc finds its headers from where it lies, so a copy of the driver is an installation."""
    driver, home = real_path_of("gcc"), tmp_path / "home"
    libraries = Path(subprocess.getoutput("gcc -print-libgcc-file-name")).parent
    if not libraries.is_relative_to("/usr/lib/gcc") or not (libraries / "cc1").exists():
        pytest.skip("needs gcc laid out as in Debian 12")
    prefix = home / "gcc"
    copy = prefix / libraries.relative_to("/usr")
    shutil.copytree(libraries, copy, copy_function=os.symlink)
    make(copy, {"include/only_here.h": PRINTS_ZERO})
    make(home, {"notes.h": PRINTS_ZERO, "gcc/notes.h": PRINTS_ZERO, "bin/notes.h": PRINTS_ZERO})
    (prefix / "bin").mkdir()
    shutil.copy(driver, prefix / "bin" / "gcc")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("PATH", str((prefix if way == "on PATH" else home) / "bin"), os.pathsep)
    if way == "by a link":
        (home / "bin" / "gcc").symlink_to(prefix / "bin" / "gcc")
    elif way == "by a wrapper":
        wrap(monkeypatch, home / "bin", "gcc", '"$HOME/gcc/bin/gcc"')
    source = tmp_path / "class" / "a.c"
    make(source.parent, {"a.c": "#include <only_here.h>"})
    assert_accepted(source, one)
    for notes in home.glob("**/notes.h"):
        source.write_text(f'#include "{notes}"')
        assert "Permission denied" in call("check", source, "--tests", one).stdout


@confined_only
def test_a_wrapper_that_needs_more_is_the_machines_fault(tmp_path, one, monkeypatch):
    make(tmp_path, {"version": str(real_path_of("gcc")), "a.c": PRINTS_ZERO})
    wrap(monkeypatch, tmp_path / "shims", "gcc", f"$(cat {tmp_path}/version)")
    done = call("check", tmp_path / "a.c", "--tests", one)
    assert done.returncode == 2 and "real compiler's bin folder" in done.stderr


@linux_only
@pytest.mark.parametrize(
    ("name", "compiler", "default", "code"),
    [
        ("a.cpp", "g++", "-std=gnu++98", "static_assert(__cplusplus == 201703L);"),
        ("a.cpp", "g++", "-std=gnu++2a", "static_assert(__cplusplus == 201703L);"),
        ("a.c", "gcc", "-std=gnu89", "int standard[__STDC_VERSION__ == 201112L ? 1 : -1];"),
    ],
)
def test_the_standard_is_ours(tmp_path, one, monkeypatch, name, compiler, default, code):
    wrap(monkeypatch, tmp_path / "bin", compiler, f"{real_path_of(compiler)} {default}")
    make(tmp_path, {name: f"{code}\n{PRINTS_ZERO}"})
    assert_accepted(tmp_path / name, one)


@pytest.mark.parametrize("flags", ["-Iextra", "-I extra", "-isystem extra", "CPATH"])
def test_headers_that_the_user_points_to(tmp_path, one, monkeypatch, flags):
    real_path_of("gcc")
    make(tmp_path, {"extra/ours.h": PRINTS_ZERO, "Li/a.c": "#include <ours.h>"})
    monkeypatch.chdir(tmp_path)
    if flags == "CPATH":
        monkeypatch.setenv("CPATH", str(tmp_path / "extra"))
    assert_accepted("Li/a.c", one, "--flags", "" if flags == "CPATH" else flags)


@linux_only
@not_under_qemu
def test_a_sanitizer_and_the_streams_by_name(tmp_path, one):
    real_path_of("gcc")
    opening = 'freopen("/dev/stdin", "r", stdin); freopen("/dev/stdout", "w", stdout)'
    make(tmp_path, C_FILES | {"a.c": C_MAIN.replace("OPEN", opening)})
    assert_accepted(tmp_path / "a.c", one, "--flags", "-fsanitize=address,undefined")


def test_check_leaves_python_its_packages(tmp_path, one):
    make(tmp_path, {"a.py": "import fastboard as f; print(f.solve(f.load('chess.in')))"})
    assert_accepted(tmp_path / "a.py", one)
