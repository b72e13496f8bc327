"""A contender in a process of its own, where a hang, a crash or a stray write harms no other."""

import contextlib
import enum
import os
import pickle
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from typing import IO, Any

import cloudpickle
import psutil

from . import service
from .contender import CannotCopy, Contender, Failure
from .journal import Journal
from .resident import Descendants, MemoryUse
from .stopwatch import TimedCall
from .user_code import pickled_with_state

_LONGEST_START_SECONDS = 300
_FIRST_CALL_GRACE_SECONDS = 10  # for a compiler, or an import within the function
_POLL_SECONDS = 0.1  # Windows does not let Ctrl-C break a wait
_SAMPLE_SECONDS = 0.002
_MAIN = (
    "import sys; sys.path[:] = sys.argv[1:]; del sys.argv[1:]; "
    f"import {service.__name__} as service; service.serve_on_standard_streams()"
)


class Start(enum.Enum):
    """How a contender reaches its process. All but FORK make a new interpreter."""

    IMPORT = enum.auto()  # its modules are imported there; an object's include the main script
    COPY = enum.auto()  # the user's modules are copied there, with their present state
    FORK = enum.auto()  # takes any function, and shares the boards' memory; only on Linux


class Worker:
    """The process starts at once, and nothing waits for it until the first order."""

    def __init__(self, contender: Contender, start: Start, boards: Sequence[Any] = ()) -> None:
        """Only a fork is given its `boards` here."""
        if service.is_importing_script:
            raise Failure("error", 'the script must call run under `if __name__ == "__main__":`')
        self._greeting = None if start is Start.FORK else _greeting(contender, start)
        file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._journal = Journal(file)
        if start is Start.FORK:
            self._process, self._orders, replies = _fork(contender, boards, file)
        else:
            self._process, self._orders, replies = _new_interpreter(file)
        self._replies: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
        self._pid, self._grace = 0, _FIRST_CALL_GRACE_SECONDS
        threading.Thread(target=self._listen, args=(replies,), daemon=True).start()

    def wait_until_ready(self) -> None:
        """Its start and its imports are not on the clock."""
        if not self._pid:
            if self._greeting:
                self._send(self._greeting)
            self._pid = self._reply(_LONGEST_START_SECONDS)  # on Windows we may hold a launcher

    def load(self, boards: Sequence[Any]) -> None:
        self._order("load", boards, time_limit=_LONGEST_START_SECONDS)

    def ask(self, board: Any, time_limit: float) -> object:
        return self._order("ask", board, time_limit=self._with_grace(time_limit))

    def weigh(self, time_limit: float) -> tuple[MemoryUse, object]:
        """The memory for the first board, with that of the processes it starts, and the answer."""
        self.wait_until_ready()
        descendants = Descendants(self._pid)
        self._send(("weigh", ()))
        own, answer = self._reply(self._with_grace(time_limit), descendants.sample)
        return descendants.added_to(own), answer

    def run(
        self, time_limit: float, *, warm_up: bool = False
    ) -> tuple[list[TimedCall], Failure | None]:
        """The calls made, and the failure of the last, if any. `time_limit` is for each."""
        self.wait_until_ready()
        self._journal.clear()
        time_limit, failure = self._with_grace(time_limit), None
        try:
            self._order("run", warm_up, time_limit=time_limit)
        except Failure as error:
            self._end()
            failure = error
        calls: list[TimedCall] = []
        for call in map(TimedCall._make, self._journal.entries()):
            if call.seconds is None:
                calls.append(call)
            else:
                calls[-1] = call
        slowest = max(calls, key=lambda call: call.seconds or 0, default=None)
        if slowest and (slowest.seconds or 0) > time_limit:
            return [*calls, slowest], Failure.too_slow(time_limit)
        return calls, failure

    def close(self) -> None:
        self._end()
        self._journal.close()
        with contextlib.suppress(OSError):
            self._orders.close()

    def _end(self) -> None:
        service.end_descendants(self._process)
        with contextlib.suppress(psutil.Error):
            self._process.kill()
        self._process.wait()

    def _with_grace(self, time_limit: float) -> float:
        grace, self._grace = self._grace, 0
        return time_limit + grace

    def _order(self, method: str, *arguments: object, time_limit: float) -> Any:
        self.wait_until_ready()
        self._send((method, arguments))
        return self._reply(time_limit)

    def _send(self, message: object) -> None:
        with contextlib.suppress(OSError):  # the wait for a reply finds out how it ended
            pickle.dump(message, self._orders, pickle.HIGHEST_PROTOCOL)
            self._orders.flush()

    def _reply(self, time_limit: float, sample: Callable[[], None] | None = None) -> Any:
        """The time starts again whenever the journal grows."""
        last_sign, written = time.monotonic(), 0
        pause = _SAMPLE_SECONDS if sample else _POLL_SECONDS
        while time.monotonic() < last_sign + time_limit:
            try:
                kind, value = self._replies.get(timeout=pause)
            except queue.Empty:
                with contextlib.suppress(psutil.TimeoutExpired):
                    raise Failure("error", ending(self._process.wait(0))) from None
                if self._journal.end != written:
                    last_sign, written = time.monotonic(), self._journal.end
                if sample:
                    sample()
                continue
            if kind == service.DONE:
                return value
            raise CannotCopy(value) if kind == service.CANNOT_COPY else Failure("error", value)
        raise Failure.too_slow(time_limit)

    def _listen(self, pipe: IO[bytes]) -> None:
        with pipe, contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self._replies.put(pickle.load(pipe))


def ending(status: int | None) -> str:
    if status is not None and status < 0:
        return f"ended by signal {-status} ({signal.strsignal(-status)})"
    return f"ended with exit status {status}"


def _greeting(contender: Contender, start: Start) -> tuple[bytes, str | None]:
    try:
        pickled = (pickled_with_state if start is Start.COPY else cloudpickle.dumps)(contender)
    except Exception as error:
        raise CannotCopy(f"cannot be sent to a new process: {error}") from None
    needs_script = start is Start.IMPORT and contender.was_given_as_object
    return pickled, getattr(sys.modules["__main__"], "__file__", None) if needs_script else None


def _new_interpreter(journal: IO[bytes]) -> tuple[psutil.Process, IO[bytes], IO[bytes]]:
    """In a group of its own, so that Ctrl-C reaches only us."""
    process = psutil.Popen(
        [sys.executable, "-P", "-c", _MAIN, *map(str, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=journal,  # the only third file that every system hands on
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    return process, process.stdin, process.stdout


def _fork(
    contender: Contender, boards: Sequence[Any], journal: IO[bytes]
) -> tuple[psutil.Process, IO[bytes], IO[bytes]]:
    their_orders, orders = os.pipe()
    replies, their_replies = os.pipe()
    forked: queue.SimpleQueue[int | OSError] = queue.SimpleQueue()

    def fork() -> None:
        assert sys.platform == "linux"
        try:
            if pid := os.fork():
                return forked.put(pid)
        except OSError as error:
            return forked.put(error)
        os.setsid()
        os.close(orders)
        os.close(replies)
        service.serve(their_orders, their_replies, journal.fileno(), lambda _: (contender, boards))

    # A thread that has run OpenMP would wait, in the fork, for a team that is gone. And under
    # qemu, a fork can start threads only if it was made by the newest.
    threading.Thread(target=fork).start()
    pid = forked.get()
    os.close(their_orders)
    os.close(their_replies)
    if isinstance(pid, OSError):
        raise pid
    return psutil.Process(pid), os.fdopen(orders, "wb"), os.fdopen(replies, "rb")
