"""Random boards, drawn and solved in one go."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import partial
from typing import SupportsFloat, SupportsIndex

import numpy as np

from .._core.kernels import KernelName, kernel_named
from .._core.runtime.team import Team
from .._core.searches.solver import Solver
from ..board.arguments import CellsLike, ShapeLike, board_shape, cost_limit, thread_ceiling
from ..board.arrays import Integers
from ..generate.boards import DEFAULT_DENSITY, checked_recipe
from ..generate.seeds import Seed
from ..generate.sweep import checked_seeds, checked_sweep
from ..progress import progress_bar
from ._seeded import SeededBoards

_BYTES_A_CELL = 2.25  # of a board and its search
_BYTES_SURE_TO_FIT = 2**30


def solve_random(
    shape: ShapeLike,
    density: SupportsFloat = DEFAULT_DENSITY,
    *,
    seeds: Iterable[Seed],
    yellow: SupportsFloat = 0.5,
    solvable: bool = False,
    coloured: CellsLike = (),
    start: CellsLike = (0, 0),
    goal: CellsLike = (-1, -1),
    limit: SupportsIndex | None = None,
    kernel: KernelName | None = None,
    threads: SupportsIndex | None = None,
    progress: bool = False,
) -> Integers:
    """The cost on a random board for each of `seeds`, as an int64 array.

    Entry i is `solve(random_board(shape, density, ..., seed=seeds[i]), start, goal, limit=limit)`.
    Each thread draws and solves its own boards, so this is the quickest way to sweep, and its
    memory does not grow with the boards' number. A `range` of seeds takes no Python work at all.

    `shape`, `density`, `yellow`, `solvable` and `coloured` are as in `random_board`.
    So is each of `seeds`: a whole number, a sequence of them, a SeedSequence or a Generator.
    `start`, `goal`, `limit`, `kernel` and `threads` are as in `solve`. A single start is added to
    `coloured`, and a list of starts is left as drawn. With `solvable`, the ends must include the
    two corners that it joins.
    `progress=True` shows a bar on standard error.

    >>> solve_random(100, 0.5, seeds=range(5)).tolist()
    [-1, -1, 109, 107, -1]
    """
    drawer = kernel_named(kernel, suits_tiles=True).drawer
    shape = board_shape(shape)
    coloured, ends = checked_sweep(shape, solvable, coloured, start, goal)
    recipe = checked_recipe(shape, density, yellow, solvable, coloured, drawer)
    last_cost, team = cost_limit(limit), Team(thread_ceiling(threads))
    checked = checked_seeds(seeds)
    if isinstance(checked, range):
        numbers, costs = checked, np.empty(len(checked), np.int64)
    else:  # each cost takes the place of its seed's state
        numbers, costs = None, checked
    with progress_bar(progress, len(costs)) as on_solved, team:
        if len(costs):
            make_solver = partial(Solver, team, kernel, True)
            boards = SeededBoards(recipe, ends, last_cost, team, make_solver, on_solved)
            at_once = _boards_that_fit(math.prod(recipe.shape), min(team.threads, len(costs)))
            boards.solve(costs, numbers, at_once)
    return costs


def _boards_that_fit(cells: int, wanted: int) -> int:
    """How many to hold at once. If that is fewer than the threads, the threads share them."""
    if wanted * cells * _BYTES_A_CELL <= _BYTES_SURE_TO_FIT:
        return wanted
    import psutil  # kept out of every program's start

    room = psutil.virtual_memory().available / 2
    return max(1, min(wanted, int(room / (cells * _BYTES_A_CELL))))
