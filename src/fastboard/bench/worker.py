"""A contender in a process of its own, where a hang, a crash or a stray write harms no other."""

import contextlib
import multiprocessing
import os
import pickle
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import cloudpickle
import psutil

from .contender import Contender
from .memory import Memory
from .runner import HEARTBEAT_SECONDS, Runner

_LONGEST_NOTE = 300


class Failure(Exception):
    def __init__(self, status: str, note: str) -> None:
        super().__init__(note)
        self.status, self.note = status, note


class Run(NamedTuple):
    """Round the boards in order, perhaps several times."""

    seconds: list[float]
    answers: list[object]
    memory: Memory  # as it stood after the process's first search


class Worker:
    def __init__(self, contender: Contender, boards: Sequence[Any], *, fresh: bool = False) -> None:
        """A fork is quick and takes any function. A `fresh` process inherits no memory."""
        forks = sys.platform == "linux" and not fresh
        context: Any = multiprocessing.get_context("fork" if forks else "spawn")
        self._started = False
        with contextlib.ExitStack() as stack:
            work = (contender, boards) if forks else stack.enter_context(_sent(contender, boards))
            self._pipe, theirs = context.Pipe()
            stack.enter_context(self._pipe)
            self._process = context.Process(target=_serve, args=(theirs, work))
            with theirs:
                self._process.start()
            self._resources = stack.pop_all()

    def run(self, time_limit: float, *, warm_up: bool = False) -> Run:
        """`time_limit` is for each board. A warm-up is brief, and may stop after the first."""
        too_slow = Failure("timeout", f"took over {time_limit:.3g} s on one board")
        try:
            if not self._started:  # its start and its imports are not on the clock
                if fault := self._pipe.recv():
                    raise Failure("error", fault)
                self._started = True
            self._pipe.send(warm_up)
            reply = None
            while reply is None:
                if not self._pipe.poll(time_limit + HEARTBEAT_SECONDS):
                    raise too_slow
                reply = self._pipe.recv()
        except (EOFError, OSError):
            self._process.join(1)
            raise Failure("error", ending(self._process.exitcode)) from None
        if isinstance(reply, str):
            raise Failure("error", reply)
        seconds, answers, memory = reply
        if max(seconds) > time_limit:
            raise too_slow
        return Run(seconds, answers, Memory(*memory))

    def close(self) -> None:
        _end_family(self._process.pid)
        self._process.kill()
        self._process.join()
        self._resources.close()


def ending(status: int | None) -> str:
    if status is not None and status < 0:
        return f"ended by signal {-status} ({signal.strsignal(-status)})"
    return f"ended with exit status {status}"


@contextlib.contextmanager
def _sent(contender: Contender, boards: Sequence[Any]) -> Iterator[Path]:
    """Through a file, since a pipe would hold the boards in memory twice."""
    with tempfile.TemporaryDirectory(prefix="fastboard-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "work.pickle")
        with path.open("wb") as file:
            try:
                cloudpickle.dump((contender, boards), file)
            except Exception as error:
                raise Failure("error", f"cannot be sent to a new process: {error}") from None
        yield path


def _end_family(pid: int) -> None:
    """Kill a worker and whatever it started."""
    with contextlib.suppress(psutil.Error, OSError):
        if sys.platform == "win32":
            worker = psutil.Process(pid)
            for process in *worker.children(recursive=True), worker:
                process.kill()
        else:
            os.killpg(pid, signal.SIGKILL)


def _serve(pipe: Any, work: tuple[Contender, Sequence[Any]] | Path) -> None:
    """Sends None once started and as a sign of life, text for an error, or a run's values."""
    _detach()
    try:
        if isinstance(work, Path):
            with work.open("rb") as file:
                work = tuple(pickle.load(file))
        runner = Runner(*work, lambda: pipe.send(None))
        pipe.send(None)
        while True:
            pipe.send(runner.run(warm_up=pipe.recv()))
    except Failure as failure:
        pipe.send(failure.note)
    except BaseException as error:
        pipe.send(f"{type(error).__name__}: {error}".removesuffix(": ")[:_LONGEST_NOTE])


def _detach() -> None:
    """Leave the terminal to the parent, and do not outlive it."""
    if sys.platform != "win32":
        os.setsid()
    nowhere = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    sys.stdout = sys.stderr = nowhere
    for stream in 1, 2:
        os.dup2(nowhere.fileno(), stream)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            _end_family(os.getpid())

    threading.Thread(target=watch, daemon=True).start()
