"""Random boards, drawn and solved in one go."""

from __future__ import annotations

from collections.abc import Iterable
from typing import SupportsFloat, SupportsIndex

import numpy as np

from .._core.kernels import KernelName, check_kernel
from .._core.runtime.team import Team
from .._core.searches.batch import run_jobs
from .._core.searches.query import Query
from ..board.arguments import CellsLike, ShapeLike, board_shape, cost_limit, thread_ceiling
from ..board.arrays import Integers
from ..generate.parameters import DEFAULT_DENSITY, Parameters, check_unstored_size
from ..generate.seeds import Seed
from ..progress import progress_bar
from .seed_jobs import board_jobs, checked_seeds, coloured_and_ends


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

    Entry i is `solve(RandomBoard(shape, density, ..., seed=seeds[i]), start, goal, limit=limit)`.
    Each thread draws and solves its own boards, and stores none, so this is the quickest way to
    sweep. A `range` of seeds takes no Python work for each board.

    `shape`, `density`, `yellow`, `solvable` and `coloured` are as in `random_board`.
    So is each of `seeds`: a whole number, a sequence of them, a SeedSequence or a Generator.
    `start`, `goal`, `limit`, `kernel` and `threads` are as in `solve`. A single start is added to
    `coloured`, and a list of starts is left as drawn. With `solvable`, the ends must include the
    two corners that it joins.
    `progress=True` shows a bar on standard error.

    >>> solve_random(100, 0.5, seeds=range(5)).tolist()
    [-1, -1, 109, 107, -1]
    """
    check_kernel(kernel)
    shape = board_shape(shape, check_unstored_size)
    coloured, ends = coloured_and_ends(shape, solvable, coloured, start, goal)
    parameters = Parameters.checked(shape, density, yellow, solvable, coloured)
    query, team = Query(*ends, cost_limit(limit)), Team(thread_ceiling(threads))
    checked = checked_seeds(seeds)
    # Each cost takes the place of its seed's state, if that is stored.
    costs = np.empty(len(checked), np.int64) if isinstance(checked, range) else checked
    with progress_bar(progress, len(costs)) as on_solved, team:
        run_jobs(board_jobs(parameters, query, checked, costs), team, kernel, on_solved)
    return costs
