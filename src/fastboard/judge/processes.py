"""Starting a program, and ending it with everything that it started."""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from typing import Any

import psutil

_PR_SET_CHILD_SUBREAPER = 36


@contextlib.contextmanager
def running(command: Sequence[str], **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
    """Run the command with no shell. On leaving, none of its processes is alive."""
    earlier = _descendants()
    _adopt_orphans(True)
    process = None
    try:
        process = subprocess.Popen(command, start_new_session=True, **options)
        yield process
    finally:
        if process is not None:
            _end(process)
        while strays := _descendants() - earlier:
            _kill(strays)
        _adopt_orphans(False)


def _end(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        with contextlib.suppress(psutil.NoSuchProcess):
            _kill(set(psutil.Process(process.pid).children(recursive=True)))
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _kill(processes: set[psutil.Process]) -> None:
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(processes, timeout=0.05)


def _adopt_orphans(adopt: bool) -> None:
    """So that a child that leaves its group and outlives its parent can still be found."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(adopt), 0, 0, 0)


def _descendants() -> set[psutil.Process]:
    if sys.platform == "linux":
        try:  # far quicker than psutil's walk over every process, and nearly always enough
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        except ChildProcessError:
            return set()
    return set(psutil.Process().children(recursive=True))
