"""A race's boards and limits, all checked before anything is timed."""

import numbers
import os
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ..board import Board, SparseBoard, checked_grid
from ..board.arguments import board_shape, computed, probability
from ..board.arrays import Grid
from ..board.limits import bounded
from ..choices import each_checked, shape_of_size
from ..errors import BoardError, InputError
from ..families import FAMILIES
from ..formats import load
from .kinds import GIVEN, MIX, RANDOM, BoardKind

SIZES = (128, 512, 2048)
_LONGEST_TIME_LIMIT = 86_400


def given_boards(boards: Any) -> dict[BoardKind, Grid]:
    """From files and boards: one, several, or a mapping from their names."""
    if boards is None:
        return {}
    if not isinstance(boards, Mapping):
        is_one = isinstance(boards, str | os.PathLike | Board | SparseBoard)
        several = [boards] if is_one else computed(boards)
        if not np.iterable(several) or _is_one_grid(several := list(bounded("boards", several))):
            several = [boards]
        boards = {
            os.fspath(each) if isinstance(each, str | os.PathLike) else f"board {number}": each
            for number, each in enumerate(several)
        }
    grids = {str(name): _grid_of(str(name), each) for name, each in boards.items()}
    return {
        BoardKind(board_shape(grid.shape), GIVEN, None, name): grid for name, grid in grids.items()
    }


def _is_one_grid(items: list[Any]) -> bool:
    return (
        bool(items) and isinstance(items[0], list | tuple | np.ndarray) and np.ndim(items[0]) == 1
    )


def _grid_of(name: str, board: Any) -> Grid:
    try:
        grid = checked_grid(load(board) if isinstance(board, str | os.PathLike) else board)
    except BoardError as error:
        raise BoardError(f"{name}: {error}") from None
    return np.array(grid, order="C")


def planned_kinds(
    sizes: Any, densities: Any, families: Any, given: list[BoardKind]
) -> list[BoardKind]:
    """The smallest first."""
    shapes = each_checked(sizes, shape_of_size)
    densities = each_checked(densities, lambda density: probability("density", density))
    families = each_checked(families, one_of("family", [RANDOM, *FAMILIES]))
    if given and not shapes and (densities or families):
        raise InputError("a density or a family needs a size too, when a board is given")
    if RANDOM in families or not families:
        densities = densities or MIX
    patterns = [(RANDOM, density) for density in densities]
    patterns += [(family, None) for family in families if family != RANDOM]
    if not (shapes or given):
        shapes = [(side, side) for side in SIZES]
    kinds = [BoardKind(shape, *pattern) for shape in shapes for pattern in patterns]
    for kind in kinds:
        if kind.family != RANDOM and not kind.is_square:
            raise InputError("a {} board is square, so not {}×{}".format(kind.family, *kind.shape))
    return sorted(kinds + given, key=lambda kind: kind.cells)


def time_limit_for(kind: BoardKind, given: float | None) -> float:
    if given is None:
        return 10 + 5e-6 * kind.cells
    if not isinstance(given, numbers.Real) or not 0 < given <= _LONGEST_TIME_LIMIT:
        raise InputError(f"the time limit must be above 0 and at most a day, not {given!r} s")
    return float(given)


def one_of(name: str, choices: list[str]) -> Callable[[Any], str]:
    def check(value: Any) -> str:
        if value not in choices:
            raise InputError(f"no {name} {value!r}; choose from {', '.join(choices)}")
        return str(value)

    return check
