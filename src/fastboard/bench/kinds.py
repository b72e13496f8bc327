"""The kinds of board in a race. Each board is a plain int8 array, which a solver must check."""

from typing import NamedTuple, Self

import numpy as np

from ..board.arrays import Grid, Shape
from ..families import FAMILIES
from ..generate.boards import random_board
from .rows import Row

MIX = (1.0, 0.7, 0.5, 0.35)
RANDOM, GIVEN = "random", "given"
_CELLS_A_RUN = 2**18
_MOST_BOARDS = 32


class BoardKind(NamedTuple):
    shape: Shape
    family: str = RANDOM
    density: float | None = None  # of a random board
    name: str | None = None  # of a board that the user gave

    @classmethod
    def of(cls, row: Row) -> Self:
        return cls((row["rows"], row["columns"]), row["family"], row["density"], row["board"])

    def board(self, seed: int) -> Grid:
        if self.density is None:
            return np.array(FAMILIES[self.family](self.shape[0], seed=seed))
        return np.array(random_board(self.shape, self.density, solvable=True, seed=seed))

    @property
    def cells(self) -> int:
        return self.shape[0] * self.shape[1]

    @property
    def is_square(self) -> bool:
        return self.shape[0] == self.shape[1]

    @property
    def usual_count(self) -> int:
        """A small size has many boards, or the processor would learn one's branches."""
        return max(1, min(_MOST_BOARDS, _CELLS_A_RUN // self.cells))

    def __str__(self) -> str:
        pattern = self.family if self.density is None else f"density {self.density:g}"
        return "{}×{}, {}".format(*self.shape, self.name or pattern)
