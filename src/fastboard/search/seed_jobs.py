"""The checked ends and seeds of many random boards, and the jobs that solve them."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Iterator

import numpy as np

from .._core.policy import job_slices
from .._core.searches.boards_job import BoardsJob
from .._core.searches.query import Query
from ..board.arguments import CellsLike, cell_array, checked_ends, computed, is_one_cell, listed
from ..board.arrays import Cell, Ends, Integers, Shape
from ..board.limits import MOST_STREAMED_FROM_ITERATOR, bounded
from ..errors import InputError
from ..generate.parameters import Parameters
from ..generate.seeds import Seed, state_of

_TOP_LEFT = 0, 0


def coloured_and_ends(
    shape: Shape, solvable: bool, coloured: CellsLike, start: CellsLike, goal: CellsLike
) -> tuple[CellsLike, tuple[Ends, Ends]]:
    """The cells to colour, and the ends. A single start is coloured, as the usual one is."""
    start = listed(start, "start")
    starts, goals = checked_ends(start, shape, "start"), checked_ends(goal, shape, "goal")
    if is_one_cell(start) and starts != _TOP_LEFT:
        coloured = np.vstack([_table(coloured, shape), starts])
    if solvable:
        coloured = _table(coloured, shape)
        _check_trail_joins(starts, goals, coloured, shape)
    return coloured, (starts, goals)


def _table(coloured: CellsLike, shape: Shape) -> Integers:
    return cell_array(coloured, shape, "coloured").reshape(-1, 2)


def _check_trail_joins(starts: Ends, goals: Ends, coloured: Integers, shape: Shape) -> None:
    """`solvable` promises a walk between the corners only, and may leave the last one blank."""
    last = shape[0] - 1, shape[1] - 1
    if _includes(starts, _TOP_LEFT) and _includes(goals, last):
        return
    if not (_includes(starts, last) and _includes(coloured, last) and _includes(goals, _TOP_LEFT)):
        raise InputError(
            "solvable=True joins only the top left to the bottom right, so start and goal must "
            "include those corners; for other ends, leave it out and drop the boards with no route"
        )


def _includes(cells: Ends, cell: Cell) -> bool:
    return bool((np.reshape(cells, (-1, 2)) == cell).all(axis=1).any())


def checked_seeds(seeds: Iterable[Seed]) -> range | Integers:
    """A range of 64-bit seeds as it is. Any others as a new array of their states."""
    if isinstance(seeds, str | bytes) or not np.iterable(seeds):
        raise TypeError(
            "seeds must hold a seed for each board, as range(100) and a SeedSequence's "
            f"spawn(100) do, not {reprlib.repr(seeds)}"
        )
    seeds = bounded("seeds", computed(seeds), MOST_STREAMED_FROM_ITERATOR)
    if isinstance(seeds, range) and _fits_in_64_bits(seeds):
        return seeds
    states = (state_of(seed, f"seeds[{index}]") for index, seed in enumerate(seeds))
    return np.fromiter(states, np.uint64).view(np.int64)


def _fits_in_64_bits(seeds: range) -> bool:
    """A negative seed is refused here, at once."""
    if seeds and min(seeds[0], seeds[-1]) < 0:
        first_bad = max(0, seeds.start // -seeds.step + 1) if seeds.step < 0 else 0
        raise InputError(f"seeds[{first_bad}] must be at least 0, not {seeds[first_bad]}")
    return not seeds or max(seeds[0], seeds[-1]) < 2**64


def board_jobs(
    parameters: Parameters, query: Query, seeds: range | Integers, costs: Integers
) -> Iterator[BoardsJob]:
    """The jobs that fill in `costs`, for what `checked_seeds` gave."""
    rows, columns = parameters.shape
    for part in job_slices(len(costs), rows * columns):
        job = BoardsJob()
        job.add(parameters.source(seeds[part]), query)
        job.costs = costs[part]
        yield job
