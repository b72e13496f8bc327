"""A study: one question about random boards of several sizes and densities."""

from __future__ import annotations

import contextlib
import reprlib
from collections.abc import Iterable
from concurrent.futures import Executor
from typing import SupportsFloat, SupportsIndex, TypeAlias

from ..board.arguments import ShapeLike, thread_ceiling
from ..board.arrays import Array
from ..formats.output import PathLike
from ..generate.parameters import DEFAULT_DENSITY
from .bar import progress_shown
from .checkpoint import checkpoint
from .cost_table import CostTable, Listener, Solved
from .question import EndLike, Question
from .solving import solve_here, solve_on

__all__ = ["complete", "sweep"]

SizesLike: TypeAlias = ShapeLike | str | Iterable[ShapeLike | str]
DensitiesLike: TypeAlias = SupportsFloat | Iterable[SupportsFloat]


def sweep(
    sizes: SizesLike,
    densities: DensitiesLike = DEFAULT_DENSITY,
    *,
    seeds: range,
    path: PathLike | None = None,
    yellow: SupportsFloat = 0.5,
    solvable: bool = False,
    start: EndLike = (0, 0),
    goal: EndLike = (-1, -1),
    limit: SupportsIndex | None = None,
    executor: Executor | None = None,
    threads: SupportsIndex | None = None,
    progress: bool = False,
) -> Array:
    """The cost on a random board for every combination of `sizes`, `densities` and `seeds`.

    The result is a structured array, sorted by its fields: rows, columns, density, seed and cost.
    A cost is what `solve_random` gives for that seed, but NaN where there is no route.

    A size is a side, text such as "100x4000", or a pair within a list. `seeds` is a range.
    `path` is a CSV file that gets the rows as they are solved. If it exists, only what it lacks is
    solved, so the same call goes on after any interruption.
    `start` and `goal` are each a cell, or "top", "bottom", "left", "right", "edge" or "centre".
    `yellow`, `solvable` and `limit` are as in `solve_random`.
    `executor` is any concurrent.futures.Executor, to do the solving in place of this process.
    `threads` is the most threads to use. With an executor it is for each task, and by default 1.
    `progress=True` shows the boards done and the time left on standard error.

    >>> sweep(100, 0.5, seeds=range(1, 3)).tolist()
    [(100, 100, 0.5, 1, nan), (100, 100, 0.5, 2, 109.0)]
    """
    if not (executor is None or isinstance(executor, Executor)):
        raise TypeError(
            "executor must be a concurrent.futures.Executor, such as a Dask client's "
            f"get_executor(), not {reprlib.repr(executor)}"
        )
    question = Question.checked(start, goal, limit, yellow, solvable)
    table = CostTable(sizes, densities, seeds, question)
    complete(table, path, executor, thread_ceiling(threads), progress)
    return table.rows()


def complete(
    table: CostTable,
    path: PathLike | None,
    executor: Executor | None,
    threads: int | None,
    progress: bool,
    *more_listeners: Listener,
) -> None:
    """Fill in the table, from the file as far as that goes."""
    with contextlib.ExitStack() as stack:
        listeners = [table.record, *more_listeners]
        if path is not None:
            listeners.append(stack.enter_context(checkpoint(path, table)))
        if progress:
            listeners.append(stack.enter_context(progress_shown(table)))

        def report(news: list[Solved]) -> None:
            for listener in listeners:
                listener(news)

        if executor is None:
            solve_here(table, threads, report)
        else:
            solve_on(executor, table, threads or 1, report)
