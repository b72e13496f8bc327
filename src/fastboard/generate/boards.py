"""Random boards. A seed gives the same board on every platform and in every release."""

from __future__ import annotations

from typing import SupportsFloat, SupportsIndex

import numpy as np

from ..board import Board
from ..board.arguments import CellsLike, ShapeLike, board_shape, thread_ceiling
from ..board.arrays import BLANK, Grid, Integers, Shape, coloured_indices, filled
from ..errors import InputError
from .parameters import DEFAULT_DENSITY, Parameters
from .rng import Rng
from .seeds import Seed, seeded_rng, state_of


def random_board(
    shape: ShapeLike,
    density: SupportsFloat = DEFAULT_DENSITY,
    *,
    yellow: SupportsFloat = 0.5,
    solvable: bool = False,
    coloured: CellsLike = (),
    seed: Seed = None,
    threads: SupportsIndex | None = None,
) -> Board:
    """A board in which each cell is coloured with probability `density`, and the top left always.

    `shape` is a side, or a pair of rows and columns.
    `yellow` is the share of yellow among the coloured cells.
    `solvable` colours what one random right-and-down walk needs to join the corners. Without it,
    a higher density under the same seed only adds cells.
    `coloured` lists cells that must be coloured, such as a start. No other cell changes.
    `seed` is a whole number from 0, a sequence of them, or a NumPy `SeedSequence` or `Generator`.
    A seed's board is the same on every platform and in every release. None gives a new board.
    `threads` is the most threads to use, and does not change the board.
    `RandomBoard` has the same cells, and does not store them.

    >>> print(random_board((2, 6), seed=1))
    Y.RYR.
    .YR.RR
    """
    parameters = Parameters.checked(board_shape(shape), density, yellow, solvable, coloured)
    ceiling = thread_ceiling(threads)
    return Board._adopt(parameters.grid(state_of(seed), ceiling))


def counted_board(
    side: int, count: int, *, solvable: bool = False, seed: Seed = None
) -> tuple[Board, Integers]:
    """A square board with exactly `count` coloured cells, and their flat indices shuffled."""
    shape = board_shape(side)
    if not 1 <= count <= side * side:
        raise InputError(f"a board of side {side} holds 1 to {side * side} cells, not {count}")
    if solvable and count < side:
        raise InputError(f"a solvable board of side {side} needs {side} cells or more, not {count}")
    rng = seeded_rng(seed)
    grid = filled(shape, BLANK)
    grid[0, 0] = rng.colour(0.5)
    placed = 1 + (rng.connect_corners(grid, 0.5) if solvable else 0)
    rng.scatter(grid.reshape(-1), count - placed, grid.size - placed)
    order = np.concatenate(list(coloured_indices(grid)))
    rng.shuffle(order)
    return Board._adopt(grid), order


def random_grid(rng: Rng, shape: Shape, density: float, yellow: float = 0.5) -> Grid:
    grid = np.empty(shape, np.int8)
    rng.fill(grid.reshape(-1), density, yellow)
    return grid
