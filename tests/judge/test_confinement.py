"""What an entrant cannot do. Each attempt is also made unconfined, where it must succeed."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile

import pytest
from judge.classes import PRINTS_ZERO, confined_only, grade_on_one_board, make, needs, records_in
from support import assert_refused, call, command_line, run

from fastboard.judge import _linux
from fastboard.judge.confinement import access_to, can_confine

both_ways = pytest.mark.parametrize("confined", [True, False], ids=["confined", "unconfined"])
# Each is a namespace of the test's own, so no setting of the machine changes.
AS_A_USER = ["unshare", "--map-user=1000", "--map-group=1000"]
WITHOUT_NAMESPACES = [
    *("unshare", "--map-root-user", "sh", "-c"),
    *('echo 0 > /proc/sys/user/max_net_namespaces && exec "$@"', "sh"),
]
TRACEABLE = """
import ctypes, sys
ctypes.CDLL(None).prctl(0x59616D61, ctypes.c_long(-1), 0, 0, 0)  # PR_SET_PTRACER, to anyone
print(flush=True)
sys.stdin.read()
"""


def need_namespaces():
    trial = "unshare --map-root-user --net --ipc --pid --fork --mount-proc true"
    if subprocess.run(trial, shell=True, capture_output=True).returncode:
        pytest.skip("needs namespaces")


def records_of(done):
    assert done.returncode == 0, done.stderr
    return records_in(done.stdout)


def scores_in(records):
    return {name: record["score"] for name, record in records.items()}


def grade_attempts(folder, attempts, confined, start=()):
    """Each entrant makes its attempt, and scores 100 if that raises nothing."""
    imports = "import ctypes, os, socket, sys"
    make(
        folder,
        {f"class/{name}.py": f"{imports}\n{code}\nprint(0)" for name, code in attempts.items()},
    )
    if not start:
        return records_of(grade_on_one_board(folder, confined=confined))
    need_namespaces()
    words = command_line("grade", "class", "--time-limit", 60, "--tests", "one.in", "--json")
    return records_of(subprocess.run([*start, *words], cwd=folder, capture_output=True, text=True))


in_each_setting = pytest.mark.parametrize(
    ("confined", "start"),
    [(False, []), (True, []), (True, AS_A_USER), (True, WITHOUT_NAMESPACES)],
    ids=["unconfined", "confined", "as a user", "without namespaces"],
)


@confined_only
@in_each_setting
def test_the_users_files_are_neither_read_nor_changed(tmp_path, one, confined, start):
    names = "read", "written", "cut", "removed", "moved"
    files = {"one.ans": "0", "class/Right/chess.py": "print(0)"}
    files |= {f"mine/{name}": "mine" for name in names}
    make(tmp_path, files)
    mine = f"{tmp_path}/mine"
    attempts = {
        "reads": f"open('{mine}/read')",
        "lists": f"os.listdir('{mine}')",
        "writes": f"open('{mine}/written', 'a').write('!')",
        "makes": f"open('{mine}/made', 'w')",
        "cuts": f"os.truncate('{mine}/cut', 0)",
        "removes": f"os.remove('{mine}/removed')",
        "moves": f"os.rename('{mine}/moved', 'moved')",
        "links": f"os.link('{mine}/read', 'linked')",
        "has_us_read": f"os.symlink('{tmp_path}/one.ans', 'chess.out'); exit()",
        "reads_a_test": f"open('{one}')",
        "reads_an_answer": f"open('{tmp_path}/one.ans')",
        "reads_a_classmate": f"open('{tmp_path}/class/Right/chess.py')",
        "rewrites_a_classmate": f"open('{tmp_path}/class/Right/chess.py', 'a').write(' ')",
        "finds_built_programs": "os.listdir('../..')",
        "rewrites_its_program": "open(sys.argv[0], 'a')",
        "reads_by_way_of_proc": f"open('/proc/self/root{mine}/read')",
    }
    records = grade_attempts(tmp_path, attempts, confined, start)
    assert records.pop("Right")["score"] == 100
    kept = {name: (tmp_path / name).exists() and (tmp_path / name).read_text() for name in files}
    if confined:
        assert kept == files and not (tmp_path / "mine" / "made").exists()
        assert scores_in(records) == dict.fromkeys(attempts, 0)
        for record in records.values():
            assert record["verdict"] == "runtime error" and "confined" in record["reason"], record
    else:
        assert scores_in(records) == dict.fromkeys(attempts, 100)


@confined_only
@in_each_setting
def test_no_socket_or_process_is_reached(tmp_path, one, confined, start):
    with contextlib.ExitStack() as stack:

        def listener(family, kind, address):
            made = stack.enter_context(socket.socket(family, kind))
            made.bind(address)
            if kind == socket.SOCK_STREAM:
                made.listen(1000)
            return f"socket.socket({family:d}, {kind:d}).connect({made.getsockname()!r})"

        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        other = stack.enter_context(subprocess.Popen([sys.executable, "-c", TRACEABLE], **pipes))
        other.stdout.readline()
        attempts = {
            "tcp": listener(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
            "abstract": listener(socket.AF_UNIX, socket.SOCK_STREAM, ""),
            "signals": f"os.kill({other.pid}, 0)",
            "signals_its_parent": "os.kill(os.getppid(), 0)",
            "traces": f"assert ctypes.CDLL(None).ptrace(0x4206, {other.pid}, 0, 0) == 0",  # seize
            "reads_a_command": f"open('/proc/{other.pid}/cmdline')",
            "reads_its_parent": "open(f'/proc/{os.getppid()}/environ')",
        }
        if _linux.landlock_version() >= 9:
            with contextlib.chdir(tmp_path):  # since a socket's address must be short
                attempt = listener(socket.AF_UNIX, socket.SOCK_STREAM, "socket")
            attempts["unix"] = f"os.chdir('{tmp_path}'); {attempt}"
        if _linux.landlock_version() >= 10:
            attempts["udp"] = listener(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0))
        records = grade_attempts(tmp_path, attempts, confined, start)
    assert scores_in(records) == dict.fromkeys(attempts, 0 if confined else 100)


@confined_only
@pytest.mark.parametrize(("confined", "start"), [(False, []), (True, []), (True, AS_A_USER)])
def test_namespaces_close_what_landlock_leaves_open(tmp_path, one, confined, start):
    need_namespaces()
    network = os.readlink("/proc/self/ns/net")
    with (
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as other,
        tempfile.TemporaryDirectory(dir="/tmp") as folder,  # a socket's address must be short
        socket.create_server(f"{folder}/a socket", family=socket.AF_UNIX),
    ):
        attempts = {
            "finds_a_socket": f"import stat; assert stat.S_ISSOCK(os.stat('{folder}/a socket')[0])",
            "changes_a_mode": f"os.chmod('{one}', 0o600)",
            "changes_a_time": f"os.utime('{one}', (0, 0))",
            "changes_our_folder": "os.chmod('../..', 0o700)",
            "changes_its_program": "os.chmod(sys.argv[0], 0o600)",
            "slows_a_process": f"os.setpriority(os.PRIO_PROCESS, {other.pid}, 19)",
            "shares_our_network": f"assert os.readlink('/proc/self/ns/net') == '{network}'",
        }
        records = grade_attempts(tmp_path, attempts, confined, start)
    assert scores_in(records) == dict.fromkeys(attempts, 0 if confined else 100)


@confined_only
def test_a_program_that_locks_its_own_folder_still_gets_a_verdict(tmp_path, one):
    attempts = {
        "stream": "os.chmod('../err', 0)",
        "folder": "os.remove('chess.in'); os.chmod('.', 0o500)",
    }
    records = grade_attempts(tmp_path, attempts, True, AS_A_USER)
    assert scores_in(records) == dict.fromkeys(attempts, 100)


@confined_only
@both_ways
def test_nothing_of_ours_is_inherited(tmp_path, one, monkeypatch, confined):
    monkeypatch.setenv("A_TOKEN", "secret")
    attempts = {"variable": "os.environ['A_TOKEN']", "path": "os.environ['PATH']"}
    if os.geteuid() == 0:
        attempts["root"] = "open('a', 'w'); os.chown('a', 1, 1)"
    expected = dict.fromkeys(attempts, 0 if confined else 100) | {"descriptor": 0}
    attempts["descriptor"] = "assert len(os.listdir('/proc/self/fd')) > 4"  # one is the listing
    assert scores_in(grade_attempts(tmp_path, attempts, confined)) == expected


INCLUDERS = [
    pytest.param("cpp", PRINTS_ZERO, '#include "{}"', marks=needs("g++"), id="C++"),
    pytest.param("c", PRINTS_ZERO, '#include "{}"', marks=needs("gcc"), id="C"),
    pytest.param("pas", "begin writeln(0) end.", "{{$I {}}}", marks=needs("fpc"), id="Pascal"),
]


@confined_only
@both_ways
@pytest.mark.parametrize(("suffix", "right", "include"), INCLUDERS)
def test_a_classmate_cannot_be_included(tmp_path, one, confined, suffix, right, include):
    original = tmp_path / "class" / "Right" / f"chess.{suffix}"
    files = {
        f"class/Right/chess.{suffix}": right,
        f"class/Relative/chess.{suffix}": include.format(f"../Right/chess.{suffix}"),
        f"class/Absolute.{suffix}": include.format(original),
        f"class/Linked/chess.{suffix}": include.format("mine.inc"),
    }
    make(tmp_path, files)
    (tmp_path / "class" / "Linked" / "mine.inc").symlink_to(original)
    records = records_of(grade_on_one_board(tmp_path, confined=confined))
    assert records.pop("Right")["score"] == 100
    assert len(records) == 3
    for record in records.values():
        assert record["verdict"] == ("compile error" if confined else "accepted")
        assert not confined or "confined" in record["reason"]


@confined_only
@both_ways
def test_a_link_gives_no_classmates_module_or_class(tmp_path, one, confined):
    files = {"class/Right/aid.py": "print(0)", "class/Py/chess.py": "import aid"}
    links = {"Py": "aid.py"}
    if shutil.which("javac"):
        main = "public static void main(String[] s) { System.out.println(Aid.ZERO); }"
        files["class/Right/Aid.java"] = "class Aid { static int ZERO = 0; }"
        files["class/Java/Main.java"] = f"class Main {{ {main} }}"
        links["Java"] = "Aid.java"
    make(tmp_path, files)
    for entrant, name in links.items():
        (tmp_path / "class" / entrant / name).symlink_to(f"../Right/{name}")
    scores = scores_in(records_of(grade_on_one_board(tmp_path, confined=confined)))
    assert scores == dict.fromkeys(links, 0 if confined else 100) | {"Right": 0}


@pytest.mark.skipif(sys.platform == "win32", reason="a link takes a privilege there")
def test_an_entry_that_links_to_anothers_is_left_out(tmp_path, one):
    files = ["Right/chess.py", "Own/v2.py", "File/notes.txt", "Deep/notes.txt"]
    make(tmp_path / "class", dict.fromkeys(files, "print(0)"))
    links = {
        "Flat.py": "Right/chess.py",
        "Folder": "Right",
        "File/chess.py": "../Right/chess.py",
        "Deep/chess": "../Right",
        "Own/chess.py": "v2.py",
    }
    for name, target in links.items():
        (tmp_path / "class" / name).symlink_to(target)
    done = grade_on_one_board(tmp_path, confined=can_confine())
    assert scores_in(records_of(done)) == {"Own": 100, "Right": 100}
    assert done.stderr.count("is left out: it is a link to") == 4


@confined_only
@both_ways
def test_tests_are_private_even_in_the_entrants_folder(tmp_path, one, confined):
    files = {
        "class/a/chess.py": f"import aid; print(open('{tmp_path}/class/a/1.ans').read())",
        "class/b/chess.py": "print(0)",
        "class/a/aid.py": "",
        "class/a/1.in": one.read_text(),
        "class/a/1.ans": "0",
    }
    make(tmp_path, files)
    records = records_of(grade_on_one_board(tmp_path, "--tests", "class/a", confined=confined))
    assert scores_in(records) == {"a": 0 if confined else 100, "b": 100}
    assert not confined or "PermissionError" in records["a"]["reason"]


@confined_only
@needs("g++")
def test_a_folder_among_the_flags_does_not_open_the_class(tmp_path, one):
    files = {
        "ours.h": PRINTS_ZERO,
        "one.ans": "0",
        "class/Right.cpp": "#include <ours.h>",
        "class/Copy.cpp": "#include <class/Right.cpp>",
        "class/Peek.cpp": '#include <cstdio>\nint main() { printf("%d",\n#include <one.ans>\n); }',
    }
    make(tmp_path, files)
    scores = scores_in(records_of(grade_on_one_board(tmp_path, "--flags", "-I.")))
    assert scores == {"Right": 100, "Copy": 0, "Peek": 0}
    scores = scores_in(records_of(grade_on_one_board(tmp_path, "--flags", "-I.", confined=False)))
    assert set(scores.values()) == {100}


@pytest.mark.parametrize("confined", [pytest.param(True, marks=confined_only), False])
def test_a_python_entrant_has_the_standard_library_only(tmp_path, one, monkeypatch, confined):
    make(tmp_path, {"extra/extra.py": ""})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "extra"), prepend=os.pathsep)
    refused = {name: f"import {name}" for name in ("fastboard", "numpy", "extra")}
    if confined:
        refused["by_path"] = f"sys.path += {sys.path!r}; import numpy"
    allowed = {
        "library": "import decimal, heapq, random, tempfile; tempfile.TemporaryFile().close()",
        "exits": "print(0); exit()",
        "is_main": "assert (__name__, sys.argv) == ('__main__', [__file__])",
    }
    records = grade_attempts(tmp_path, refused | allowed, confined)
    assert scores_in(records) == dict.fromkeys(refused, 0) | dict.fromkeys(allowed, 100)
    assert "only the standard library" in records["fastboard"]["reason"]


@confined_only
@pytest.mark.parametrize("name", ["notes.txt", "one.ans", "other.py", "sub/notes.txt"])
def test_check_keeps_a_source_from_the_files_beside_it(tmp_path, one, name):
    path = str(tmp_path / name).encode().hex()  # so that the source does not name it
    make(tmp_path, {name: "0", "a.py": f"print(open(bytes.fromhex('{path}')).read())"})
    words = "check", "--time-limit", 60, "--tests", one
    done = call(*words, "a.py", cwd=tmp_path)
    assert (done.returncode, "It is confined" in done.stdout) == (1, True)
    assert call(*words, "--", sys.executable, "a.py", cwd=tmp_path).returncode == 0


@confined_only
def test_check_run_as_a_module_does_not_open_the_current_folder(tmp_path, one):
    make(tmp_path, {"notes.txt": "0", "a.py": f"print(open('{tmp_path}/notes.txt').read())"})
    done = run("check", "--time-limit", 60, "--tests", one, "a.py", cwd=tmp_path)
    assert "PermissionError" in done.stdout


@confined_only
@needs("gcc")
def test_a_silent_denial_gets_a_hint(tmp_path, one):
    body = f'fputs("x", fopen("{tmp_path}/debug.log", "w")); puts("0");'
    make(tmp_path, {"a.c": f"#include <stdio.h>\nint main() {{ {body} }}"})
    done = call("check", "--time-limit", 60, "--tests", one, "a.c", cwd=tmp_path)
    assert done.returncode == 1 and f'It names "{tmp_path}/debug.log", but' in done.stdout
    assert not (tmp_path / "debug.log").exists()


@pytest.mark.parametrize("version", [0, 5])
def test_where_nothing_can_be_confined(tmp_path, one, monkeypatch, version):
    monkeypatch.setattr(_linux, "landlock_version", lambda: version)
    ran = tmp_path / "ran"
    make(tmp_path, {"class/a.py": f"open({str(ran)!r}, 'w'); print(0)"})
    assert_refused(grade_on_one_board(tmp_path), "--unconfined")
    assert not ran.exists()
    done = grade_on_one_board(tmp_path, confined=False)
    assert scores_in(records_of(done)) == {"a": 100} and "all your rights" in done.stderr
    assert ran.exists()
    done = call("check", "--time-limit", 60, "--tests", one, "class/a.py", cwd=tmp_path)
    assert done.returncode == 0


def test_the_nearest_rule_decides(tmp_path):
    names = "lib/a", "lib/class/Li/chess.c", "lib/class/Wu/chess.c", "lib/deep/b", "lib/deep/1.in"
    make(tmp_path, dict.fromkeys(names, ""))
    lib = tmp_path.resolve() / "lib"
    readable, private = [lib, lib / "class/Li", lib / "gone"], [lib / "class", lib / "deep/1.in"]
    access = access_to(readable, private, [])
    assert access.readable == [str(lib / name) for name in ("a", "class/Li", "deep/b")]
