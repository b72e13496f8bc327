"""The inside of a worker. Orders come down one pipe, and replies go up another.

An order names a method of the Stopwatch. A reply is a kind and a value.
"""

import contextlib
import multiprocessing.spawn
import os
import pickle
import queue
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from typing import IO, Any, NoReturn

import psutil

from ..judge.descendants import hold_descendants
from .contender import Contender, Failure
from .journal import Journal
from .stopwatch import Stopwatch
from .user_code import described

DONE, FAULT, CANNOT_COPY = "done", "fault", "cannot copy"
is_importing_script = False


def serve_on_standard_streams() -> NoReturn:
    """For a new interpreter, whose first order holds the contender."""

    def unpickled(next_order: Callable[[], Any]) -> tuple[Contender, Sequence[Any]]:
        global is_importing_script
        pickled, script = next_order()
        if script:
            is_importing_script = True
            multiprocessing.spawn.import_main_path(script)
            is_importing_script = False
        return pickle.loads(pickled), ()

    serve(os.dup(0), os.dup(1), os.dup(2), unpickled)


def serve(
    orders: int,
    replies: int,
    journal: int,
    work: Callable[[Callable[[], Any]], tuple[Contender, Sequence[Any]]],
) -> NoReturn:
    """The first three are descriptors. The first reply is the process's id."""
    pipe, stopwatch = os.fdopen(replies, "wb"), None

    def reply(kind: str, value: object) -> None:
        pipe.write(pickle.dumps((kind, value), pickle.HIGHEST_PROTOCOL))
        pipe.flush()

    try:
        _silence_streams()
        hold_descendants()
        waiting: queue.SimpleQueue[Any] = queue.SimpleQueue()
        listened = os.fdopen(orders, "rb"), waiting
        threading.Thread(target=_listen, args=listened, daemon=True).start()
        stopwatch = Stopwatch(*work(waiting.get), Journal(os.fdopen(journal, "r+b", 0)))
        reply(DONE, os.getpid())
        while True:
            method, arguments = waiting.get()
            reply(DONE, getattr(stopwatch, method)(*arguments))
    except BaseException as error:
        # A pool pickles a function by its name, which a copy does not have.
        kind = CANNOT_COPY if not stopwatch or isinstance(error, pickle.PicklingError) else FAULT
        reply(kind, error.note if isinstance(error, Failure) else described(error))
        threading.Event().wait()  # to be ended with all that it has started
    finally:
        os._exit(1)


def end_descendants(worker: psutil.Process) -> None:
    """Kill a worker's group, and those that have left it. On Windows its job does this."""
    if sys.platform != "win32":
        strays = []
        with contextlib.suppress(psutil.Error):
            strays = worker.children(recursive=True)
        for stray in strays:
            with contextlib.suppress(psutil.Error):
                stray.kill()
        with contextlib.suppress(OSError):  # last, as it holds all that a pool has just replaced
            os.killpg(worker.pid, signal.SIGKILL)


def _listen(orders: IO[bytes], waiting: "queue.SimpleQueue[Any]") -> None:
    """The pipe closes when the parent dies, and the worker must not outlive it."""
    try:
        while True:
            waiting.put(pickle.load(orders))
    finally:
        end_descendants(psutil.Process())
        os._exit(1)


def _silence_streams() -> None:
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    sys.stdin = open(os.devnull, encoding="utf-8")  # noqa: SIM115
    for number, stream in enumerate([sys.stdin, sys.stdout, sys.stderr]):
        os.dup2(stream.fileno(), number)
