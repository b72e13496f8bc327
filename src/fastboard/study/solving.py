"""What a table lacks, solved in this process or on an executor."""

import itertools
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait

import numpy as np

from .._core.policy import cells_of
from .._core.runtime.team import Team
from .._core.searches.batch import Job, run_jobs
from ..board.arrays import UNREACHABLE, Integers
from ..search import solve_random
from ..search.seed_jobs import board_jobs, checked_seeds
from .cost_table import UNSOLVED, CostTable, Listener, Point, Solved
from .question import Question

_SECONDS_BETWEEN_REPORTS = 0.25  # and the time that an executor's task is meant to take
_MOST_SEEDS_A_PIECE = 2**16
_CELLS_OF_A_FIRST_TASK = 2**22
_MOST_GROWTH = 4  # of a task over one that was timed, whose boards may have been quick by luck
_MOST_TASKS_IN_FLIGHT = 256
_REPORTED = -3


def solve_here(table: CostTable, threads: int | None, report: Listener) -> None:
    """The jobs of `solve_random`, whose costs are picked up as the threads store them.

    So no thread waits at the end of a piece, and no row waits for another board's search.
    """
    pieces: list[Solved] = []
    due = time.monotonic() + _SECONDS_BETWEEN_REPORTS

    def jobs() -> Iterator[Job]:
        for point in table.points:
            missing = table.missing_seeds(point)
            for first in range(0, len(missing), _MOST_SEEDS_A_PIECE):
                seeds = missing[first : first + _MOST_SEEDS_A_PIECE]
                costs = np.full(len(seeds), UNSOLVED, np.int64)
                pieces.append(Solved(point, seeds, costs))
                parameters, query = table.question.for_the_core(*point)
                yield from board_jobs(parameters, query, checked_seeds(_as_range(seeds)), costs)

    def report_when_due() -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            report(_take_news(pieces))

    try:
        with Team(threads) as team:
            team.on_check = report_when_due
            run_jobs(jobs(), team)
    finally:
        report(_take_news(pieces))


def _take_news(pieces: list[Solved]) -> list[Solved]:
    news = []
    for point, seeds, costs in pieces:
        new = np.flatnonzero(costs >= UNREACHABLE)
        news.append(Solved(point, seeds[new], costs[new]))
        costs[new] = _REPORTED
    pieces[:] = [piece for piece in pieces if (piece.costs != _REPORTED).any()]
    return news


def solve_on(executor: Executor, table: CostTable, threads: int, report: Listener) -> None:
    """Tasks are sized by the time of earlier ones, since a board's cells say little about it."""
    in_flight: dict[Future[tuple[Integers, float]], tuple[Point, Integers]] = {}
    seeds_a_task = {
        point: _CELLS_OF_A_FIRST_TASK // cells_of(point.cells) for point in table.points
    }

    def pieces() -> Iterator[tuple[Point, Integers]]:
        for point in table.points:
            missing = table.missing_seeds(point)
            while len(missing):
                count = min(max(1, seeds_a_task[point]), _MOST_SEEDS_A_PIECE)
                yield point, missing[:count]
                missing = missing[count:]

    def take_news() -> list[Solved]:
        news = []
        for task in list(filter(_has_succeeded, in_flight)):
            (point, seeds), (costs, seconds) = in_flight.pop(task), task.result()
            growth = 1 / max(seconds / _SECONDS_BETWEEN_REPORTS, 1 / _MOST_GROWTH)
            seeds_a_task[point] = int(len(seeds) * growth)
            news.append(Solved(point, seeds, costs))
        return news

    waiting = pieces()
    try:
        while True:
            for point, seeds in itertools.islice(waiting, _MOST_TASKS_IN_FLIGHT - len(in_flight)):
                work = table.question, point, _as_range(seeds), threads
                task = executor.submit(_timed_costs, *work)
                in_flight[task] = point, seeds
                if task.done():  # some executors work within `submit`
                    break
            if not in_flight:
                return
            for task in wait(in_flight, _SECONDS_BETWEEN_REPORTS, FIRST_COMPLETED).done:
                task.result()  # raises what the worker raised
            report(take_news())
    except BaseException as error:
        # A pool that has broken is failing its tasks, and stumbles over one that is cancelled.
        if not isinstance(error, BrokenExecutor):
            for task in reversed(in_flight):
                task.cancel()
        report(take_news())
        raise


def _has_succeeded(task: Future[tuple[Integers, float]]) -> bool:
    return task.done() and not task.cancelled() and task.exception() is None


def _timed_costs(
    question: Question, point: Point, seeds: range | Integers, threads: int
) -> tuple[Integers, float]:
    began = time.perf_counter()
    costs = solve_random(*point, seeds=seeds, threads=threads, **question.options(point.shape))
    return costs, time.perf_counter() - began


def _as_range(seeds: Integers) -> range | Integers:
    """They are evenly spaced, unless a file held some from among them."""
    step = int(seeds[1] - seeds[0]) if len(seeds) > 1 else 1
    is_even = (np.diff(seeds) == step).all()
    return range(int(seeds[0]), int(seeds[-1]) + 1, step) if is_even else seeds
