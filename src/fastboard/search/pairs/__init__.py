"""Many pairs of cells on one board."""

from __future__ import annotations

import itertools
import math
from typing import SupportsIndex

import numpy as np

from ..._core.kernels import KernelName
from ..._core.searches.pair_jobs import Pairs
from ...board import Board, BoardLike, SparseBoard
from ...board.arguments import CellArrayLike, cell_array, cost_limit
from ...board.arrays import MOST_CELLS, Integers
from ...board.limits import check_count
from ...errors import InputError
from ..prepared import Prepared

_MOST_PAIRS_OF_ONE_JOB = 128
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
    last_cost = cost_limit(limit)
    if _is_nearly_dense(board):
        board = Board(board)
    with Prepared(board, kernel, threads, check_all=check_all) as prepared:
        starts = cell_array(starts, prepared.source.shape, "starts")
        goals = cell_array(goals, prepared.source.shape, "goals")
        try:
            pairs = np.broadcast(starts[..., 0], goals[..., 0])
        except ValueError:
            raise InputError(
                f"starts of shape {starts.shape} and goals of shape {goals.shape} do not broadcast"
            ) from None
        check_count("the broadcast of starts and goals", pairs.size, unit="pairs")
        costs = np.empty(pairs.shape, np.int64)
        if pairs.size > _MOST_PAIRS_OF_ONE_JOB or not _solve_if_short(
            prepared, starts, goals, last_cost, costs
        ):
            _solve_together(prepared, starts, goals, last_cost, costs)
        return costs


def _is_nearly_dense(board: BoardLike) -> bool:
    if not isinstance(board, SparseBoard):
        return False
    return math.prod(board.shape) <= min(_MOST_CELLS_A_COLOURED_ONE * len(board.cells), MOST_CELLS)


def _listed(ends: Integers, costs: Integers) -> Integers:
    """An end for each pair."""
    listed = np.empty((*costs.shape, 2), np.int64)
    listed[...] = ends
    return listed.reshape(-1, 2)


def _solve_if_short(
    prepared: Prepared, starts: Integers, goals: Integers, limit: int, costs: Integers
) -> bool:
    """Searches that make only one job take less time than a plan for them would."""
    ends = _listed(starts, costs), _listed(goals, costs)
    pairs = Pairs(prepared.source, *ends, limit, costs.reshape(-1))
    jobs = list(itertools.islice(pairs.jobs(), 2))
    if len(jobs) < 2:
        prepared.run(jobs)
    return len(jobs) < 2


def _solve_together(
    prepared: Prepared, starts: Integers, goals: Integers, limit: int, costs: Integers
) -> None:
    from .hubs import FEWEST_PARTNERS  # these are kept out of every program's start
    from .matrix import fill_matrix, matrix_view
    from .rule import costs_of_list

    matrix = matrix_view(costs, starts, goals)
    if matrix is not None and max(matrix.shape) >= FEWEST_PARTNERS:
        fill_matrix(prepared, starts.reshape(-1, 2), goals.reshape(-1, 2), limit, matrix)
    else:
        ends = _listed(starts, costs), _listed(goals, costs)
        costs.reshape(-1)[:] = costs_of_list(prepared, *ends, limit)
