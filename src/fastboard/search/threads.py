"""Threads that last for one call. With no pool, nothing is left to break at a fork."""

import _thread
import contextlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeAlias, TypeVar

from ..board.arguments import whole_number
from .cores import usable_cores

__all__ = ["Together", "check_threads", "run_together", "stream", "usable_cores"]

_Result = TypeVar("_Result")
_Task = TypeVar("_Task")
Together: TypeAlias = Callable[[Sequence[Callable[[], Any]], Callable[[], object]], list[Any]]


def check_threads(threads: int | None) -> int | None:
    return None if threads is None else whole_number("threads", threads, least=1)


def stream(
    tasks: Iterator[_Task],
    workers: Sequence[Callable[[_Task], object]],
    cancel: Callable[[], object],
) -> None:
    """Each worker gets a thread. The first is this one, which also draws the tasks."""
    if len(workers) == 1:
        for task in tasks:
            workers[0](task)
        return
    waiting: SimpleQueue[_Task | None] = SimpleQueue()
    stopped = False

    def follow(work: Callable[[_Task], object]) -> None:
        while not stopped and (task := waiting.get()) is not None:
            work(task)
        waiting.put(None)

    def lead() -> None:
        for task in tasks:
            waiting.put(task)
            if stopped:
                return
            if waiting.qsize() >= 2 * len(workers) - 1:  # the others have enough in hand
                with contextlib.suppress(Empty):
                    if (next_task := waiting.get_nowait()) is not None:
                        workers[0](next_task)
        waiting.put(None)
        follow(workers[0])

    def stop() -> None:
        nonlocal stopped
        stopped = True
        waiting.put(None)
        cancel()

    jobs: list[Callable[[], None]] = [partial(follow, work) for work in workers[1:]]
    run_together([lead, *jobs], stop)


def run_together(
    jobs: Sequence[Callable[[], _Result]], cancel: Callable[[], object]
) -> list[_Result]:
    """Run the jobs at once, the first in this thread. Results come in no set order.

    A failure, Ctrl-C included, calls `cancel`, which must end the other jobs soon.
    No job may wait for another: one that gets no thread runs here afterwards.
    """
    results: list[_Result] = []
    failures: list[BaseException] = []
    unclaimed = list(jobs[1:])
    busy: list[None] = []  # an entry for each other thread that may hold a job
    ended: SimpleQueue[None] = SimpleQueue()

    def attempt(job: Callable[[], _Result]) -> None:
        try:
            results.append(job())
        except BaseException as failure:
            failures.append(failure)
            cancel()

    def claim_one() -> None:
        with contextlib.suppress(IndexError):
            attempt(unclaimed.pop())

    def help_out() -> None:
        busy.append(None)
        claim_one()
        busy.pop()
        ended.put(None)

    def wait() -> None:
        """It takes no lock, which Ctrl-C could leave held."""
        unclaimed.clear()
        while busy:
            with contextlib.suppress(Empty):  # not every system lets Ctrl-C break an endless wait
                ended.get(timeout=0.1)

    try:
        for _ in jobs[1:]:
            # threading.Thread.start would wait for the thread, a twentieth of a fast solve.
            with contextlib.suppress(RuntimeError):  # the system has no thread to give
                _thread.start_new_thread(help_out, ())
        attempt(jobs[0])
        while unclaimed and not failures:
            claim_one()
        wait()
    except BaseException:
        cancel()
        wait()
        raise
    if failures:
        try:
            # Ctrl-C is never hidden behind a job's own failure.
            raise min(failures, key=lambda failure: isinstance(failure, Exception))
        finally:
            failures.clear()  # or a cycle through the traceback keeps the search's memory
    return results
