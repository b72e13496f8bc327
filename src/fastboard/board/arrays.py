"""The values a board holds, and array work cut into pieces that Ctrl-C can come between."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from .._core.aliases import Array as Array
from .._core.aliases import Cell as Cell
from .._core.aliases import Costs as Costs
from .._core.aliases import Ends as Ends
from .._core.aliases import Grid as Grid
from .._core.aliases import Integers as Integers

BLANK, RED, YELLOW, UNREACHABLE = -1, 0, 1, -1
SPELL_COST = 2
MOST_CELLS = 2**32
LONGEST_SPARSE_SIDE = 2**31 - 1
PIECE_CELLS = 2**20
NO_LIMIT = 2**60  # above every cost

Shape: TypeAlias = tuple[int, int]


def pieces(shape: tuple[int, ...], size: int = PIECE_CELLS) -> Iterator[tuple[slice, slice]]:
    """Slices of at most `size` cells that cover a 2-D array in row order."""
    rows, columns = shape
    height, width = max(1, size // columns), min(columns, size)
    for top in range(0, rows, height):
        for left in range(0, columns, width):
            yield slice(top, top + height), slice(left, left + width)


def filled(shape: tuple[int, ...], value: int, dtype: type = np.int8) -> Array:
    array: Array = np.empty(shape, dtype)
    for piece in pieces(shape):
        array[piece] = value
    return array


def copied(grid: Grid) -> Grid:
    copy = np.empty(grid.shape, np.int8)
    for piece in pieces(grid.shape):
        copy[piece] = grid[piece]
    return copy


def count_coloured(grid: Grid) -> int:
    return sum(int(np.count_nonzero(grid[piece] != BLANK)) for piece in pieces(grid.shape))


def coloured_indices(grid: Grid) -> Iterator[Integers]:
    """The flat indices of the coloured cells, in row order, a piece at a time."""
    cells = grid.reshape(-1)
    for first in range(0, cells.size, PIECE_CELLS):
        indices = np.flatnonzero(cells[first : first + PIECE_CELLS] != BLANK)
        yield indices.astype(np.int64, copy=False) + first
