"""Sharing the cores among runs, and clearing up after all of them."""

import collections
import contextlib
import json
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Self, TypeVar

from .._core.runtime.cores import usable_cores
from . import supervisor
from .supervisor import Order, Outcome

_MOST_CORES = 8  # past this, our own share of each run sets the pace
_LONGEST_WAIT = 0.1  # in seconds: Windows does not let Ctrl-C break an endless one
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class CannotStart(OSError):
    """The system refused to start a command."""


class Runner:
    """A supervisor for each core. After its block, no process, thread or file of it remains."""

    def __init__(self, *, confined: bool = False) -> None:
        """If `confined`, a command gets only the access and the environment in its order."""
        self.confined = confined

    def __enter__(self) -> Self:
        self.cores = min(usable_cores(), _MOST_CORES)
        self._idle: queue.SimpleQueue[_Supervisor] = queue.SimpleQueue()
        self._turn = threading.Lock()
        self._pools: list[ThreadPoolExecutor] = []
        with contextlib.ExitStack() as stack:
            self.root = stack.enter_context(
                tempfile.TemporaryDirectory(prefix="fastboard-", ignore_cleanup_errors=True)
            )
            stack.callback(self._join_threads)
            for _ in range(self.cores):
                self._idle.put(stack.enter_context(contextlib.closing(_Supervisor(self.confined))))
            self._clear_up = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._clear_up.close()

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.root)).absolute()

    def run(self, order: Order, *, alone: bool = False) -> Outcome:
        """Waits for a free core or, to run `alone`, for all of them."""
        with self._turn:
            taken = [self._idle.get() for _ in range(self.cores if alone else 1)]
        try:
            return taken[0].run(order)
        finally:
            for each in taken:
                self._idle.put(each)

    def spread(
        self, work: Callable[[_Item], _Result], items: Iterable[_Item], ahead: int
    ) -> Generator[_Result, None, None]:
        """Like map, with a thread for each core, at most `ahead` items ahead of the reader."""
        pending: collections.deque[Future[_Result]] = collections.deque()
        with self._new_pool() as pool:
            for item in items:
                pending.append(pool.submit(work, item))
                if len(pending) > ahead:
                    yield _result_of(pending.popleft())
            while pending:
                yield _result_of(pending.popleft())

    def as_they_end(
        self, work: Callable[[_Item], _Result], items: Iterable[_Item]
    ) -> Generator[_Result, None, None]:
        """Like `spread`, but no result waits for an earlier one."""
        with self._new_pool() as pool:
            pending = {pool.submit(work, item) for item in items}
            while pending:
                ended, pending = wait(pending, _LONGEST_WAIT, FIRST_COMPLETED)
                yield from (future.result() for future in ended)

    @contextlib.contextmanager
    def _new_pool(self) -> Iterator[ThreadPoolExecutor]:
        """Work that has begun is waited for only once the supervisors have ended its programs."""
        pool = ThreadPoolExecutor(self.cores)
        self._pools.append(pool)
        try:
            yield pool
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _join_threads(self) -> None:
        for pool in self._pools:  # a thread of one may still add another
            pool.shutdown(cancel_futures=True)


def _result_of(future: Future[_Result]) -> _Result:
    while not future.done():
        wait([future], timeout=_LONGEST_WAIT)
    return future.result()


class _Supervisor:
    def __init__(self, confined: bool) -> None:
        # In a group of its own, so that Ctrl-C reaches only us, and we end things in order.
        self._process = subprocess.Popen(
            [
                sys.executable,
                "-P",
                supervisor.__file__,
                *([supervisor.CONFINED] if confined else []),
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdin and self._process.stdout
        self._orders, self._replies = self._process.stdin, self._process.stdout

    def run(self, order: Order) -> Outcome:
        try:
            self._orders.write(json.dumps(order).encode() + b"\n")
            self._orders.flush()
            reply = json.loads(self._replies.readline())
        except (OSError, ValueError):
            raise ChildProcessError("the process that watches the program was ended") from None
        if isinstance(reply, dict):
            raise CannotStart(reply["errno"], reply["cause"])
        return Outcome(*reply)

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._orders.close()
        if sys.platform == "win32":  # there it cannot watch its input during a run
            self._process.kill()
        self._process.wait()
        self._replies.close()
