"""Threads that last for one call. With no pool, nothing is left to break at a fork."""

import os
import threading
from collections.abc import Callable, Sequence


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_together(jobs: Sequence[Callable[[], object]], cancel: Callable[[], object]) -> None:
    """Run the jobs at once, the first in this thread, and raise the first failure.

    A failure, Ctrl-C included, calls `cancel`, which must end the other jobs soon.
    No job may wait for another: one that gets no thread runs here afterwards.
    """
    failures: list[BaseException] = []

    def attempt(job: Callable[[], object]) -> None:
        try:
            job()
        except BaseException as failure:
            failures.append(failure)
            cancel()

    helpers: list[threading.Thread] = []
    own_jobs = [jobs[0]]
    try:
        for job in jobs[1:]:
            helper = threading.Thread(target=attempt, args=(job,), name="fastboard")
            try:
                helper.start()
                helpers.append(helper)
            except RuntimeError:  # the system has no thread to give
                own_jobs.append(job)
        for job in own_jobs:
            attempt(job)
        for helper in helpers:
            helper.join()
    except BaseException:
        cancel()
        for helper in helpers:
            helper.join()
        raise
    if failures:
        try:
            # Ctrl-C is never hidden behind a job's own failure.
            raise min(failures, key=lambda failure: isinstance(failure, Exception))
        finally:
            failures.clear()  # or a cycle through the traceback keeps the search's memory
