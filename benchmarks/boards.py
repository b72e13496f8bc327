"""The boards that are timed: solvable, and plain int8 arrays that must be checked."""

import numpy as np

from fastboard import random_board
from fastboard.board.arrays import Grid, Shape

MIX = (1.0, 0.7, 0.5, 0.35)


def solvable(shape: int | Shape, density: float, seed: int) -> Grid:
    return np.array(random_board(shape, density, solvable=True, seed=seed))
