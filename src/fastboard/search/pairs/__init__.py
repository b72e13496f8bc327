"""Many pairs of cells on one board."""

from __future__ import annotations

import math
from typing import SupportsIndex

import numpy as np

from ..._core.kernels import KernelName
from ...board import BoardLike, SparseBoard
from ...board.arguments import CellArrayLike, cell_array, cost_limit
from ...board.arrays import MOST_CELLS, Integers
from ...board.limits import check_count
from ...errors import InputError
from ..cost import cost_between
from ..prepared import Prepared

_MOST_PAIRS_ONE_BY_ONE = 4  # for these, a thread for each front beats a thread for each pair
_MOST_CELLS_A_COLOURED_ONE = 16  # then a sparse board's grid is no larger than its links


def solve_pairs(
    board: BoardLike,
    starts: CellArrayLike,
    goals: CellArrayLike,
    *,
    limit: SupportsIndex | None = None,
    check_all: bool = True,
    kernel: KernelName | None = None,
    threads: SupportsIndex | None = None,
) -> Integers:
    """The answer of `solve` for each start and goal, as an int64 array.

    `starts` and `goals` have cells along their last axis, and the other axes are broadcast as
    NumPy does. `board`, `limit`, `check_all`, `kernel` and `threads` are as in `solve`.

    >>> solve_pairs([[0, -1, 1, 1]], (0, 0), [(0, 1), (0, 3)]).tolist()
    [2, 3]
    >>> cells = np.array([(0, 0), (0, 3)])
    >>> solve_pairs([[0, -1, 1, 1]], cells[:, None], cells[None]).tolist()
    [[0, 3], [3, 0]]
    """
    last_cost, fill_in = cost_limit(limit), _is_nearly_dense(board)
    with Prepared(board, kernel, threads, fill_in=fill_in, check_all=check_all) as prepared:
        starts = cell_array(starts, prepared.packed.shape, "starts")
        goals = cell_array(goals, prepared.packed.shape, "goals")
        try:
            pairs = np.broadcast(starts[..., 0], goals[..., 0])
        except ValueError:
            raise InputError(
                f"starts of shape {starts.shape} and goals of shape {goals.shape} do not broadcast"
            ) from None
        check_count("the broadcast of starts and goals", pairs.size, unit="pairs")
        if pairs.size > _MOST_PAIRS_ONE_BY_ONE:
            return _solve_together(prepared, starts, goals, last_cost, pairs.shape)
        ends = (each.reshape(-1, 2).tolist() for each in np.broadcast_arrays(starts, goals))
        costs = [
            cost_between(prepared, tuple(start), tuple(goal), last_cost)
            for start, goal in zip(*ends, strict=True)
        ]
        return np.array(costs, np.int64).reshape(pairs.shape)


def _is_nearly_dense(board: BoardLike) -> bool:
    if not isinstance(board, SparseBoard):
        return False
    return math.prod(board.shape) <= min(_MOST_CELLS_A_COLOURED_ONE * len(board.cells), MOST_CELLS)


def _solve_together(
    prepared: Prepared, starts: Integers, goals: Integers, limit: int, shape: tuple[int, ...]
) -> Integers:
    from .job import Job  # these are kept out of every program's start
    from .matrix import fill_matrix, matrix_view
    from .plan import answer_all

    costs = np.empty(shape, np.int64)
    if (matrix := matrix_view(costs, starts, goals)) is not None:
        fill_matrix(prepared, starts.reshape(-1, 2), goals.reshape(-1, 2), limit, matrix)
        return costs
    job = Job(prepared, starts, goals, limit)
    answer_all(job)
    return job.costs.reshape(shape)
