"""However a study is stopped, the same call goes on from its file."""

import contextlib
import os
import signal
import subprocess
import sys
import time

import pytest
from support import assert_refused, call, command_line, linux_only, not_under_qemu

from fastboard import sweep
from fastboard.study import solving

pytestmark = pytest.mark.isolated

# The large boards would take hours, so the small ones' rows cannot be waiting for them.
ENDLESS = "sweep", "--size", 30, "--size", 10**7, "--density", 1, "--seeds", 50


@contextlib.contextmanager
def running(words, path, **options):
    """From when the file has the small boards' rows."""
    with subprocess.Popen(words, start_new_session=True, **options) as process:
        try:
            give_up = time.monotonic() + 300
            while not (path.exists() and path.read_bytes().count(b"\n") == 51):
                assert process.poll() is None and time.monotonic() < give_up
                time.sleep(0.02)
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def assert_goes_on(path):
    right = call("sweep", "--size", 30, "--density", 1, "--seeds", 900).stdout
    assert call("sweep", "--size", 30, "--density", 1, "--seeds", 900, "-o", path).returncode == 0
    assert sorted(path.read_text().splitlines()) == sorted(right.splitlines())
    assert list(path.parent.iterdir()) == [path]


@linux_only
@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_a_signal_during_a_long_board(tmp_path, stop, status):
    path = tmp_path / "a.csv"
    with running(command_line(*ENDLESS, "-o", path), path) as process:
        assert_refused(call(*ENDLESS, "-o", path), "a.csv: another sweep is writing")
        process.send_signal(getattr(signal, stop))
        assert process.wait() == status
    assert_goes_on(path)


@linux_only
@not_under_qemu
def test_a_killed_callers_workers_do_not_keep_the_lock(tmp_path):
    program = """
import concurrent.futures as futures, fastboard, multiprocessing
pool = futures.ProcessPoolExecutor(1, multiprocessing.get_context("fork"))
fastboard.sweep([30, 10**7], 1, seeds=range(50), path="a.csv", executor=pool)
"""
    with running([sys.executable, "-c", program], tmp_path / "a.csv", cwd=tmp_path) as process:
        process.kill()
        process.wait()
        assert_goes_on(tmp_path / "a.csv")


@linux_only
def test_a_full_disk_leaves_whole_lines(tmp_path):
    words = command_line("sweep", "--size", 30, "--density", 1, "--seeds", 900, "-o", "a.csv")
    capped = ["sh", "-c", 'ulimit -f 9; exec "$@"', "sh", *words]
    assert_refused(subprocess.run(capped, cwd=tmp_path, capture_output=True, text=True), "a.csv")
    assert (tmp_path / "a.csv").read_text().endswith("false\n")
    assert_goes_on(tmp_path / "a.csv")


def test_ctrl_c_keeps_the_rows_that_were_not_yet_due(tmp_path, monkeypatch):
    def interrupted(*arguments, run_jobs=solving.run_jobs):
        run_jobs(*arguments)
        raise KeyboardInterrupt

    monkeypatch.setattr(solving, "_SECONDS_BETWEEN_REPORTS", 1000)
    monkeypatch.setattr(solving, "run_jobs", interrupted)
    with pytest.raises(KeyboardInterrupt):
        sweep(30, seeds=range(50), path=tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text().count("\n") == 51
