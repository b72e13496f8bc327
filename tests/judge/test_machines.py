"""Other systems and broken installations, each played by a mock."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from judge.classes import GRADE, needs
from support import SAMPLE, assert_refused, call, linux_only, not_under_qemu, run

from fastboard.errors import InputError
from fastboard.judge.build import MachineFault, build
from fastboard.judge.case import Case
from fastboard.judge.compiling import CompileError, Submission
from fastboard.judge.languages import gnu_stack_flags, pascal_stack_flags
from fastboard.judge.launch import Launch
from fastboard.judge.program import Program
from fastboard.judge.runner import Runner
from fastboard.judge.verdict import MEGABYTE, Limits

CASE = Case.drawn("any", "R")
MACOS_LIMITS = """
import resource
get, set = resource.getrlimit, resource.setrlimit

def getrlimit(kind):
    return (8 << 20, 65520 << 10) if kind == resource.RLIMIT_STACK else get(kind)

def setrlimit(kind, limits):
    if kind == resource.RLIMIT_STACK:
        raise ValueError("current limit exceeds maximum limit")
    set(kind, limits)

resource.getrlimit, resource.setrlimit = getrlimit, setrlimit
"""


@pytest.fixture
def first_on_path(tmp_path, monkeypatch):
    def install(name, script):
        (tmp_path / "bin").mkdir(exist_ok=True)
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "bin" / name).chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)

    return install


@pytest.fixture
def at_pythons_start(tmp_path, monkeypatch):
    def install(code):
        (tmp_path / "site").mkdir()
        (tmp_path / "site" / "sitecustomize.py").write_text(code)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=os.pathsep)

    return install


@linux_only
@not_under_qemu
def test_macos_gives_the_largest_stack_that_it_allows(at_pythons_start):
    at_pythons_start(MACOS_LIMITS)
    launch = Launch(["sh", "-c", 'ulimit -s; echo "$1"', "sh", "$one word"])
    with Runner() as runner:
        assert Program(runner, launch, Limits(60, 256)).run(CASE).output == b"65520\n$one word\n"
        assert Program(runner, launch, Limits(60, 32)).run(CASE).output.startswith(b"32768\n")
        with pytest.raises(InputError, match="cannot start gone: No such file"):
            Program(runner, Launch(["gone"]), Limits(60)).run(CASE)


def test_macos_is_asked_for_no_larger_stack_than_its_linker_takes():
    assert gnu_stack_flags("darwin", 256 * MEGABYTE) == ["-Wl,-stack_size,0x10000000"]
    assert gnu_stack_flags("darwin", 1024 * MEGABYTE) == ["-Wl,-stack_size,0x20000000"]


@needs("fpc")
def test_fpc_takes_the_stack_that_windows_is_given(tmp_path):
    (tmp_path / "a.pas").write_text("begin end.")
    (flag,) = pascal_stack_flags("win32", 256 * MEGABYTE)
    subprocess.run(["fpc", flag, "a.pas"], cwd=tmp_path, check=True)


@linux_only
@needs("g++")
def test_only_a_header_that_the_contest_has_is_the_machines_fault(tmp_path, first_on_path):
    (tmp_path / "apple").mkdir()
    (tmp_path / "apple" / "cstdio").write_text('extern "C" int puts(const char *);')
    first_on_path("g++", f'exec {shutil.which("g++")} -nostdinc -I{tmp_path}/apple "$@"')
    source = tmp_path / "a.cpp"
    with Runner() as runner:
        source.write_text("#include <bits/stdc++.h>\nint main() {}")
        with pytest.raises(MachineFault, match=r"needs <bits/stdc\+\+\.h>"):
            build(Submission(runner, source, [], 256))
        for header in "windows.h", "bits/stdc+.h":
            source.write_text(f"#include <{header}>\nint main() {{}}")
            with pytest.raises(CompileError):
                build(Submission(runner, source, [], 256))


@needs("gcc")
def test_a_mistake_beside_a_header_that_is_here_is_the_entrants(tmp_path):
    (tmp_path / "a.c").write_text("#include <unistd.h>\nint read;")
    with Runner() as runner, pytest.raises(CompileError, match=r"unistd\.h"):
        build(Submission(runner, tmp_path / "a.c", [], 256))


@linux_only
@pytest.mark.parametrize("stub", ["javac", "java"])
def test_a_stub_gives_no_score_and_stops_no_one_else(tmp_path, one, first_on_path, stub):
    if stub == "java":
        if not (real := shutil.which("javac")):
            pytest.skip("needs javac")
        first_on_path("javac", f'exec {real} "$@"')
    first_on_path(stub, "echo Unable to locate a Java Runtime. >&2; exit 1")
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "a.java").write_text("class A { public static void main(String[] s) {} }")
    (tmp_path / "class" / "b.py").write_text("oops oops")
    done = call(*GRADE, "class", "--time-limit", 60, "--tests", one, "--json", cwd=tmp_path)
    assert (done.returncode, json.loads(done.stdout)["name"]) == (2, "b")
    assert "a has no score" in done.stderr and "Unable to locate" in done.stderr
    done = call("check", "class/a.java", "--time-limit", 60, cwd=tmp_path)
    assert_refused(done, "cannot be judged", "Unable to locate")


def test_a_process_that_cannot_be_measured_is_still_judged(tmp_path, at_pythons_start):
    asked = tmp_path / "asked"
    at_pythons_start(f"""
import psutil
def memory_info(process):
    open({str(asked)!r}, "w").close()
    raise OSError(0, "The operation completed successfully")
psutil.Process.memory_info = memory_info
""")
    code = f"import os, time\nwhile not os.path.exists({str(asked)!r}): time.sleep(0.02)\nprint(0)"
    with Runner() as runner:
        assert Program(runner, Launch([sys.executable, "-c", code]), Limits(60)).run(CASE).passed


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows looks elsewhere before PATH")
def test_windows_takes_a_program_from_path(tmp_path, monkeypatch):
    (tmp_path / "python.bat").write_text("@echo 0")
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    with Runner() as runner:
        assert Program(runner, Launch(["python"]), Limits(60)).run(CASE).passed


@linux_only
def test_a_python_without_optional_modules_refuses_only_their_formats(tmp_path, at_pythons_start):
    pytest.importorskip("lzma", reason="the archive is written with it")
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("1.in", SAMPLE, zipfile.ZIP_DEFLATED)
        archive.writestr("2.in", SAMPLE, zipfile.ZIP_LZMA)
    missing = "_lzma", "_bz2", "_ctypes", "_ssl", "_sqlite3", "_curses", "_uuid", "readline"
    at_pythons_start(f"import sys; sys.modules.update(dict.fromkeys({missing}))")
    done = run("check", "--time-limit", 60, "--tests", tmp_path / "a.zip", "--", "echo", 8)
    assert done.stdout.splitlines()[:2] == ["1.in: accepted", "2.in: bad test file"], done.stderr
    assert "lzma" in done.stderr
