"""Threads that last for one call. With no pool, nothing is left to break at a fork."""

import _thread
import contextlib
import os
from collections.abc import Callable, Sequence
from typing import TypeVar

_Result = TypeVar("_Result")


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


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

    def attempt(job: Callable[[], _Result]) -> None:
        try:
            results.append(job())
        except BaseException as failure:
            failures.append(failure)
            cancel()

    def claim_one(busy: _thread.LockType) -> None:
        with busy:
            try:
                job = unclaimed.pop()
            except IndexError:
                return
            attempt(job)

    locks = [_thread.allocate_lock() for _ in unclaimed]
    try:
        for lock in locks:
            # threading.Thread.start would wait for the thread, a twentieth of a fast solve.
            with contextlib.suppress(RuntimeError):  # the system has no thread to give
                _thread.start_new_thread(claim_one, (lock,))
        attempt(jobs[0])
        while unclaimed and not failures:
            claim_one(_thread.allocate_lock())
        unclaimed.clear()
        _wait_for(locks)
    except BaseException:
        unclaimed.clear()
        cancel()
        _wait_for(locks)
        raise
    if failures:
        try:
            # Ctrl-C is never hidden behind a job's own failure.
            raise min(failures, key=lambda failure: isinstance(failure, Exception))
        finally:
            failures.clear()  # or a cycle through the traceback keeps the search's memory
    return results


def _wait_for(locks: list[_thread.LockType]) -> None:
    for lock in locks:
        # Not every system lets Ctrl-C break an endless wait.
        while lock.locked():
            if lock.acquire(timeout=0.1):
                lock.release()
