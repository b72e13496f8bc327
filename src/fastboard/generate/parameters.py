"""All that makes a random board but its seed."""

from typing import NamedTuple, Self, SupportsFloat

import numpy as np

from .._core.boards.sources import RandomSource
from .._core.runtime.memory import check_room
from .._core.runtime.team import Team
from ..board.arguments import CellsLike, cell_array, check_sides, check_size, probability
from ..board.arrays import MOST_CELLS, Grid, Integers, Shape
from ..errors import InputError

DEFAULT_DENSITY = 0.7
_LONGEST_SOLVABLE_SIDE = 2**26  # its trail takes up to 16 bytes for each, and a second or two
_NO_CELLS = np.empty((0, 2), np.int64)


def check_unstored_size(rows: int, columns: int) -> None:
    """The limits of a random board that is not stored. Any that could be stored is within them."""
    if not 0 < rows * columns <= MOST_CELLS or rows < 0:
        check_sides(rows, columns)


class Parameters(NamedTuple):
    shape: Shape
    density: float
    yellow: float
    solvable: bool
    coloured: Integers  # in row order, with no repeats

    @classmethod
    def checked(
        cls,
        shape: Shape,
        density: SupportsFloat,
        yellow: SupportsFloat,
        solvable: bool,
        coloured: CellsLike,
    ) -> Self:
        density, yellow = probability("density", density), probability("yellow", yellow)
        if solvable and max(shape) > _LONGEST_SOLVABLE_SIDE and shape[0] * shape[1] > MOST_CELLS:
            raise InputError(
                "a {}×{} board is past the limit of 2^26 cells a side for solvable=True".format(
                    *shape
                )
            )
        cells = _NO_CELLS
        if not (isinstance(coloured, tuple) and not coloured):  # the usual case is spared the check
            rows, columns = cell_array(coloured, shape, "coloured").reshape(-1, 2).T
            cells = np.column_stack(np.divmod(np.unique(rows * shape[1] + columns), shape[1]))
        return cls(shape, density, yellow, bool(solvable), cells)

    def source(self, seeds: range | Integers) -> RandomSource:
        """`seeds` is a range below 2**64, or an array of the seeds' states."""
        return RandomSource(*self, seeds)

    def source_of_state(self, state: int) -> RandomSource:
        return self.source(np.array([state], np.uint64).view(np.int64))

    def grid(self, state: int, threads: int | None = None) -> Grid:
        check_size(*self.shape)
        check_room(self.shape[0] * self.shape[1])
        grid = np.empty(self.shape, np.int8)
        with Team(threads) as team:
            self.source_of_state(state).fill(grid, team)
        return grid
