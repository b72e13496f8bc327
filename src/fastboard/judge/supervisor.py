"""A small process that runs one command at a time under limits, and ends all that it started.

It reads an Order and prints an Outcome, each as a line of JSON. It is a process of its own so that
every orphan it finds belongs to the one command, and it imports next to nothing of the package
because a child's peak memory starts from the size of its parent, some 14 MB.
"""

import contextlib
import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import time
import types
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import psutil

if __name__ == "__main__":  # the package without its __init__, which would bring in NumPy
    sys.modules["fastboard"] = types.ModuleType("fastboard")
    sys.modules["fastboard"].__path__ = [os.path.dirname(os.path.dirname(__file__))]

from fastboard.judge import _linux, namespaces
from fastboard.judge.descendants import hold_descendants

CONFINED = "--confined"  # its one option

_WATCH_SECONDS = 0.05
# On Windows, psutil lets a plain OSError through for some processes that are ending.
_PROCESS_ERRORS = psutil.Error, OSError
_Child: TypeAlias = "subprocess.Popen[bytes] | _ConfinedChild"


class Access(NamedTuple):
    """Files, and folders with all below them."""

    readable: Sequence[str] = ()
    listable: Sequence[str] = ()
    writable: Sequence[str] = ()


class Order(NamedTuple):
    command: list[str]
    environment: dict[str, str]  # added to ours, or all that a confined command gets
    access: Access  # all that a confined command gets
    folder: str
    stdin: str
    stdout: str
    stderr: str
    watched: str  # the folder whose growth `disk` limits
    seconds: float
    memory: int  # these three in bytes
    stack: int
    disk: int


class Outcome(NamedTuple):
    status: int | None  # None if it had to be stopped
    seconds: float
    memory: int
    disk: int


class _ConfinedChild:
    def __init__(self, order: Order, streams: Sequence[int]) -> None:
        self.returncode: int | None = None
        self.pid = _linux.spawn_confined(
            order.command, order.environment, order.folder, streams, *order.access
        )

    def wait(self) -> None:
        if self.returncode is None:
            self.returncode = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])


def _start_unconfined(
    command: list[str], order: Order, streams: Sequence[int], **options: Any
) -> _Child:
    stdin, stdout, stderr = streams
    environment = os.environ | order.environment if order.environment else None
    return subprocess.Popen(
        command,
        cwd=order.folder,
        env=environment,
        stdin=stdin,
        stdout=stdout,
        stderr=stderr,
        **options,
    )


def _located(program: str, folder: str) -> str:
    """The file that a shell in `folder` would run."""
    path = os.path.join(folder, program) if os.path.dirname(program) else program
    if found := shutil.which(path):
        return os.path.abspath(found)
    cause = errno.EACCES if os.path.dirname(path) and os.path.exists(path) else errno.ENOENT
    raise OSError(cause, os.strerror(cause))


if sys.platform == "win32":
    import ctypes

    _JOB_PROCESS_LIST = 3
    _NO_CRASH_DIALOGUES = 0x8003

    class _System:
        def __init__(self) -> None:
            self.kernel = ctypes.WinDLL("kernel32")
            self.kernel.SetErrorMode(_NO_CRASH_DIALOGUES)
            self.job = hold_descendants()

        def start(self, order: Order, streams: Sequence[int]) -> _Child:
            """Left to itself, Windows would look beside our own Python before it tried PATH."""
            program, *arguments = order.command
            if not os.path.dirname(program):
                program = _located(program, order.folder)
            return _start_unconfined([program, *arguments], order, streams)

        def wait(self, child: _Child, seconds: float) -> int:
            with contextlib.suppress(subprocess.TimeoutExpired):
                child.wait(seconds)
            counters = (ctypes.c_size_t * 9)()  # PROCESS_MEMORY_COUNTERS
            handle = ctypes.c_void_p(child._handle)  # type: ignore[attr-defined]
            self.kernel.K32GetProcessMemoryInfo(handle, counters, ctypes.sizeof(counters))
            return int(counters[1])

        def end(self, child: _Child) -> None:
            child.kill()

        def descendants(self) -> list[psutil.Process]:
            words = (ctypes.c_size_t * 4096)()  # two 32-bit counts, then the process ids
            self.kernel.QueryInformationJobObject(
                self.job, _JOB_PROCESS_LIST, words, ctypes.sizeof(words), None
            )
            found = []
            for pid in set(words[1 : 1 + (words[0] >> 32)]) - {os.getpid()}:
                with contextlib.suppress(*_PROCESS_ERRORS):
                    found.append(psutil.Process(pid))
            return found

else:
    import resource
    import select

    _RSS_UNIT = 1 if sys.platform == "darwin" else 1024

    def _set_limit(kind: int, most: int) -> None:
        resource.setrlimit(kind, (_allowed(kind, most), resource.getrlimit(kind)[1]))

    def _allowed(kind: int, most: int) -> int:
        hard = resource.getrlimit(kind)[1]
        return most if hard == resource.RLIM_INFINITY else min(most, hard)

    class _System:
        def __init__(self) -> None:
            hold_descendants()
            self.alarm, bell = os.pipe()
            os.set_blocking(bell, False)
            signal.set_wakeup_fd(bell, warn_on_full_buffer=False)
            signal.signal(signal.SIGCHLD, lambda *_: None)
            signal.signal(signal.SIGTERM, lambda *_: sys.exit())
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGCHLD])

        def start(self, order: Order, streams: Sequence[int]) -> _Child:
            """It inherits our limits: setting them in the child would need a slow, full fork."""
            command = order.command
            _set_limit(resource.RLIMIT_FSIZE, order.disk + 1)
            _set_limit(resource.RLIMIT_CORE, 0)
            try:
                _set_limit(resource.RLIMIT_STACK, order.stack)
            except ValueError:
                # macOS refuses a process that was linked with its own size of stack, as Python is.
                kilobytes = _allowed(resource.RLIMIT_STACK, order.stack) // 1024
                script = f'ulimit -S -s {kilobytes} 2>/dev/null; exec "$@"'
                program = _located(command[0], order.folder)
                command = ["/bin/sh", "-c", script, "sh", program, *command[1:]]
            if CONFINED in sys.argv:
                return _ConfinedChild(order, streams)
            return _start_unconfined(command, order, streams, start_new_session=True)

        def wait(self, child: _Child, seconds: float) -> int:
            """Wait at most so long for the child to end. Gives its peak memory, if known."""
            ready = select.select([self.alarm, sys.stdin], [], [], seconds)[0]
            if sys.stdin in ready:  # closed, since no order comes during a run
                sys.exit()
            if ready:
                os.read(self.alarm, 4096)
            ended, status, usage = os.wait4(child.pid, os.WNOHANG)
            if not ended:
                return 0
            child.returncode = os.waitstatus_to_exitcode(status)
            return usage.ru_maxrss * _RSS_UNIT

        def end(self, child: _Child) -> None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)

        def descendants(self) -> list[psutil.Process]:
            if sys.platform == "linux":
                try:  # far quicker than psutil's walk over every process, and nearly always enough
                    os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
                except ChildProcessError:
                    return []
            return psutil.Process().children(recursive=True)


def folder_bytes(folder: str) -> int:
    """Links are not followed."""
    total, folders = 0, [folder]
    while folders:
        with contextlib.suppress(OSError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                elif not entry.is_symlink():
                    total += os.stat(entry).st_size  # the entry's own figure lags on Windows
    return total


def _carry_out(order: Order, system: _System) -> Outcome:
    """All three streams are files, so a program that ignores or floods one blocks nothing."""
    with (
        open(order.stdin, "rb", 0) as stdin,
        open(order.stdout, "wb", 0) as stdout,
        open(order.stderr, "wb", 0) as stderr,
    ):
        disk_before = folder_bytes(order.watched)
        started = time.perf_counter()
        child = system.start(order, [stdin.fileno(), stdout.fileno(), stderr.fileno()])
    memory, seconds = 0, 0.0
    try:
        while seconds <= order.seconds and memory <= order.memory:
            memory = max(memory, system.wait(child, min(order.seconds - seconds, _WATCH_SECONDS)))
            seconds = time.perf_counter() - started
            if child.returncode is not None:
                break
            if seconds >= _WATCH_SECONDS:
                memory = max(memory, sum(map(_resident_bytes, system.descendants())))
                if folder_bytes(order.watched) - disk_before > order.disk:
                    break
        status = child.returncode
    finally:
        _end_all(child, system)
    return Outcome(status, seconds, memory, folder_bytes(order.watched) - disk_before)


def _resident_bytes(process: psutil.Process) -> int:
    try:
        return process.memory_info().rss
    except _PROCESS_ERRORS:
        return 0


def _end_all(child: _Child, system: _System) -> None:
    system.end(child)
    child.wait()
    beyond_us: set[psutil.Process] = set()
    while strays := set(system.descendants()) - beyond_us:
        for process in strays:
            try:
                process.kill()
            except _PROCESS_ERRORS:
                beyond_us.add(process)
        psutil.wait_procs(strays - beyond_us, timeout=0.05)


def _serve() -> None:
    in_namespaces = CONFINED in sys.argv and namespaces.enter()
    system = _System()
    for line in sys.stdin:
        order = Order(*json.loads(line))
        reply: Outcome | dict[str, object]
        try:
            with namespaces.writable(order.watched) if in_namespaces else contextlib.nullcontext():
                reply = _carry_out(order, system)
        except OSError as error:
            reply = {"errno": error.errno, "cause": error.strerror}
        with contextlib.suppress(BrokenPipeError):
            os.write(sys.stdout.fileno(), json.dumps(reply).encode() + b"\n")


if __name__ == "__main__":
    _serve()
