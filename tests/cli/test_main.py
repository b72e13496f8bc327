"""What holds for every command: the exit status, signals, progress and help."""

import os
import signal
import subprocess
import sys

import click
import pytest
from support import SAMPLE, command_line, linux_only, run

from fastboard.cli import _COMMANDS, _expanded, _fastboard


def in_a_shell(words, redirection, folder):
    (folder / "a.in").write_text(SAMPLE)
    line = ["sh", "-c", f'exec "$@" {redirection}', "sh", *command_line(*words.split())]
    return subprocess.run(line, cwd=folder, capture_output=True, text=True)


def patched(patch, *words):
    return [sys.executable, "-c", f"{patch}\nfrom fastboard.cli import main; main()", *words]


@linux_only
@pytest.mark.parametrize(
    ("words", "redirection", "status"),
    [
        ("solve a.in", ">&-", 2),
        ("solve a.in", ">/dev/full", 2),
        ("slove a.in", "", 2),
        ("bench --size 2 --density 1 --repeat 1 --boards 1 --against heap", ">&-", 2),
        ("show a.in", ">&-", 2),
        ("generate --size 2", ">&-", 2),
        ("sweep --size 2 --seeds 2", ">/dev/full", 2),
        ("--help", ">/dev/full", 2),
        ("check --time-limit 60 --tests a.in echo 8", ">/dev/full", 2),
        ("solve gone.in", "2>/dev/full", 2),
        ("solve gone.in", "2>&-", 2),
        ("solve", "<&-", 2),
        ("solve --start 1,3 a.in", ">/dev/null 2>/dev/full", 0),
        ("generate --size 2 -o b.in", ">&- 2>&-", 0),
        ("check --time-limit 60 --tests a.in echo 8", "<&- >/dev/null 2>&-", 0),
    ],
)
def test_a_bad_stream_leaves_the_status_true(tmp_path, words, redirection, status):
    done = in_a_shell(words, redirection, tmp_path)
    assert (done.returncode, done.stdout) == (status, "")
    assert len(done.stderr.splitlines()) <= 1


@pytest.mark.parametrize(
    ("words", "status"),
    [
        (["solve", "a.in", "gone.in"], 2),
        (["show", "a.in"], 0),
        (["check", "--time-limit", 60, "--tests", ".", sys.executable, "-c", "print(8)"], 1),
    ],
)
def test_a_reader_that_leaves_does_not_change_the_status(tmp_path, words, status):
    (tmp_path / "a.in").write_text(SAMPLE)
    (tmp_path / "b.in").write_text("1 1\n1 1 0\n")
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        assert subprocess.run(command_line(*words), stdout=pipe, cwd=tmp_path).returncode == status


@linux_only
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP", "SIGQUIT", "SIGALRM", "SIGUSR1"])
def test_a_signal_removes_the_draft(tmp_path, stop):
    patch = f"""
import os, signal
signal.signal(signal.{stop}, signal.SIG_DFL)
os.replace = lambda draft, _: os.path.getsize(draft) and signal.raise_signal(signal.{stop})
"""
    done = subprocess.run(patched(patch, "generate", "--size", "9", "-o", "a.in"), cwd=tmp_path)
    assert done.returncode == 128 + getattr(signal, stop)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", ["solve", "show"])
def test_our_own_error_is_not_called_bad_input(command):
    patch = "import fastboard.formats as formats; formats.read_text = lambda *_, **__: int('bug')"
    done = subprocess.run(patched(patch, command), input=SAMPLE, capture_output=True, text=True)
    assert done.returncode == 70
    assert "Traceback" in done.stderr and "a bug in fastboard" in done.stderr


@linux_only
def test_long_work_shows_progress_on_a_terminal(tmp_path):
    (tmp_path / "a.in").write_text(SAMPLE)
    script = f"until [ -e {tmp_path}/go ]; do sleep 0.1; done; echo 8"
    words = command_line("check", "--time-limit", 60, "--tests", tmp_path, "sh", "-c", script)
    screen, terminal = os.openpty()
    environment = os.environ | {"TERM": "xterm"}
    with (
        open(screen, "rb", 0) as screen,
        subprocess.Popen(
            words, stdout=subprocess.PIPE, stderr=terminal, env=environment
        ) as process,
    ):
        os.close(terminal)
        shown = b""
        while b"running a.in" not in shown:
            shown += screen.read(1000)
        (tmp_path / "go").touch()
        assert process.stdout.read() == b"a.in: accepted\n1 of 1 accepted\n"


def test_wildcards_for_windows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "b.in", "a.in", "[a].in":
        (tmp_path / name).touch()
    words = _expanded(["solve", "?.in", "[a].in", "*.npy", "--", "*.in"])
    assert words == ["solve", "a.in", "b.in", "[a].in", "*.npy", "--", "*.in"]


def test_help_has_a_whole_summary_and_an_example_for_each_command():
    text = " ".join(run("--help").stdout.split())
    for name in _COMMANDS:
        command = _fastboard.get_command(None, name)
        assert f"fastboard {name} " in command.get_help(click.Context(command))
        summary = command.help.partition("\n\n")[0]
        assert f"{name} {' '.join(summary.split())}" in text
        assert f"fastboard {name} " in text


@pytest.mark.parametrize("size", ["0", "²"])
def test_a_terminal_with_no_size_gets_the_usual_output(size):
    environment = os.environ | {"COLUMNS": size, "LINES": size}
    shown = run("show", stdin=SAMPLE, env=environment).stdout
    assert "S>0" in shown and shown == run("show", stdin=SAMPLE).stdout
