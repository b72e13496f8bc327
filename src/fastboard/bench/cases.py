"""The boards of a race: seeded, solvable, and plain int8 arrays that a solver must check."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import numpy as np

from ..board.arrays import Grid
from ..families import FAMILIES
from ..generate.boards import random_board

MIX = (1.0, 0.7, 0.5, 0.35)
RANDOM = "random"
_CELLS_A_RUN = 2**18
_MOST_BOARDS = 32


class Case(NamedTuple):
    size: int
    family: str = RANDOM
    density: float | None = None  # of a random board

    @classmethod
    def of(cls, row: Mapping[str, Any]) -> Self:
        return cls(row["size"], row["family"], row["density"])

    def board(self, seed: int) -> Grid:
        if self.density is None:
            return np.array(FAMILIES[self.family](self.size, seed=seed))
        return np.array(random_board(self.size, self.density, solvable=True, seed=seed))

    @property
    def usual_count(self) -> int:
        """A small size has many boards, or the processor would learn one's branches."""
        return max(1, min(_MOST_BOARDS, _CELLS_A_RUN // self.size**2))

    def __str__(self) -> str:
        kind = self.family if self.density is None else f"density {self.density:g}"
        return f"{self.size}×{self.size}, {kind}"
