"""Random boards. A seed gives the same board on every platform and in every release."""

import os

import numpy as np

from ..board import Board
from ..board.arguments import board_shape, probability, whole_number
from ..board.arrays import BLANK, PIECE_CELLS, Grid, Integers, Shape, coloured_indices, filled
from ..errors import InputError
from .rng import Rng

DEFAULT_DENSITY = 0.7


def random_board(
    shape: int | Shape,
    density: float = DEFAULT_DENSITY,
    *,
    yellow: float = 0.5,
    solvable: bool = False,
    seed: int | None = None,
) -> Board:
    """Colour each cell with probability `density`, and the top left always.

    `yellow` is the share of yellow among the coloured cells. `solvable` colours what
    one random right-and-down walk needs to join the corners. Without it, a higher
    density under the same seed only adds cells.

    >>> print(random_board((2, 6), seed=1))
    Y.RYR.
    .YR.RR
    """
    shape = board_shape(shape)
    density, yellow = probability("density", density), probability("yellow", yellow)
    rng = seeded_rng(seed)
    start_colour = rng.colour(yellow)
    grid = random_grid(rng, shape, density, yellow)
    grid[0, 0] = start_colour
    if solvable:
        rng.connect_corners(grid, yellow)
    return Board._adopt(grid)


def counted_board(
    side: int, count: int, *, solvable: bool = False, seed: int | None = None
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


def seeded_rng(seed: int | None) -> Rng:
    if seed is None:
        return Rng(int.from_bytes(os.urandom(8)))
    return Rng(whole_number("seed", seed, least=0))


def random_grid(rng: Rng, shape: Shape, density: float, yellow: float = 0.5) -> Grid:
    grid = np.empty(shape, np.int8)
    cells = grid.reshape(-1)
    for first in range(0, cells.size, PIECE_CELLS):
        rng.fill(cells[first : first + PIECE_CELLS], density, yellow)
    return grid
