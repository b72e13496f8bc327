"""The bar suits where it is written, and never ends the work."""

import io
import itertools
import os
import subprocess
import sys

import pytest
import tqdm.std
from support import linux_only, run_python

import fastboard
from fastboard.progress import progress_bar

SWEEP = "import fastboard; print(fastboard.solve_random(9, seeds=range(3), progress=True).tolist())"
COSTS = fastboard.solve_random(9, seeds=range(3)).tolist()


def shown_by_a_step_a_second(monkeypatch, stream):
    seconds = 0
    monkeypatch.setattr(tqdm.std, "time", lambda: seconds)
    monkeypatch.setattr(sys, "stderr", stream)
    with progress_bar(True, 35) as advance:
        for seconds in range(1, 36):  # noqa: B007 - the clock reads it
            advance(1)
    return stream.getvalue()


def test_a_log_gets_a_line_now_and_then(monkeypatch):
    *lines, last = shown_by_a_step_a_second(monkeypatch, io.StringIO()).split("\n")
    assert [line.split("| ")[-1].split("/")[0] for line in lines] == ["0", "10", "20", "30", "35"]
    assert last == "" and all(line.isprintable() for line in lines)


@pytest.mark.parametrize(
    "traits", [{"isatty": lambda _: True}, {"__module__": "ipykernel.iostream"}]
)
def test_a_terminal_or_a_notebook_has_one_line_redrawn(monkeypatch, traits):
    shown = shown_by_a_step_a_second(monkeypatch, type("Stream", (io.StringIO,), traits)())
    assert shown.count("\n") == 1 and shown.count("\r") > 35


@linux_only
@pytest.mark.isolated
@pytest.mark.parametrize("redirection", ["", "2>&-", "2>/dev/full"])
def test_the_costs_and_the_exit_status_outlast_standard_error(redirection):
    reader, writer = os.pipe()
    os.close(reader)
    words = ["sh", "-c", f'unset PYTHONUNBUFFERED; "$@" {redirection}', "sh", sys.executable]
    done = subprocess.run([*words, "-c", SWEEP], stdout=subprocess.PIPE, stderr=writer, text=True)
    os.close(writer)
    assert (done.returncode, done.stdout) == (0, f"{COSTS}\n")


def test_a_closed_stream_does_not_end_the_work(monkeypatch):
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    sys.stderr.close()
    assert fastboard.solve_many(itertools.repeat([[0, 1]], 2), progress=True).tolist() == [1, 1]


@pytest.mark.isolated
def test_a_bar_leaves_the_start_method_to_the_program():
    code = f"{SWEEP}; import multiprocessing as m; print(m.get_start_method(allow_none=True))"
    assert run_python(code).split()[-1] == "None"
