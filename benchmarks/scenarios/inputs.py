"""The boards and the calls that several scenarios use."""

from typing import Any

import numpy as np

from fastboard.bench.kinds import MIX, RANDOM, BoardKind
from fastboard.board.arrays import BLANK, Array, Grid
from fastboard.judge.suites import suite_cases

from ..work import Call

SIDE, LARGE_SIDE = 2048, 8192
THREADS = {"one thread": 1, "two threads": 2}


def calling(search: str, *arguments: Any, **options: Any) -> Call:
    return lambda package, board: getattr(package, search)(board, *arguments, **options)


def on_threads(search: str) -> dict[str, Call]:
    return {name: calling(search, threads=count) for name, count in THREADS.items()}


def on_each(search: str, **options: Any) -> Call:
    """For an input that is a list of boards."""
    return lambda package, boards: [getattr(package, search)(each, **options) for each in boards]


def as_board(package: Any, grid: Grid) -> Any:
    return package.Board(grid)


def random_grid(side: int, density: float, seed: int = 0) -> Grid:
    return BoardKind((side, side), RANDOM, density).board(seed)


def one_at_each_density(side: int) -> list[Grid]:
    return [random_grid(side, density) for density in MIX]


def coloured_cells(grid: Grid, count: int, seed: int, margin: int = 0) -> Array:
    """A blank start would be answered with no search."""
    tries = np.random.default_rng(seed).integers(margin, len(grid) - margin, (20 * count + 50, 2))
    return tries[grid[tuple(tries.T)] != BLANK][:count]


def contest_trails() -> list[Grid]:
    cases = (case for seed in range(3) for case in suite_cases(seed))
    return [np.array(case.board) for case in cases if case.side == 100 and case.answer >= 0][:20]
