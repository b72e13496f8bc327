"""What a study asks of every board, in terms that suit every size."""

from typing import Any, Literal, NamedTuple, Self, TypeAlias, get_args

import numpy as np

from .._core.searches.query import Query
from ..board.arguments import CellLike, cell_on, cost_limit, listed, probability
from ..board.arrays import Cell, Ends, Shape
from ..board.limits import check_count
from ..errors import InputError
from ..generate.parameters import Parameters
from ..search.seed_jobs import coloured_and_ends

EndName: TypeAlias = Literal["top", "bottom", "left", "right", "edge", "centre"]
EndLike: TypeAlias = EndName | CellLike
END_NAMES: tuple[str, ...] = get_args(EndName)

_SIDES = "top", "bottom", "left", "right"
_LONGEST_NAMED_SIDE = 2**22  # its cells are listed, and every search reads the list
_ANY_BOARD = 2**32, 2**32


class Question(NamedTuple):
    start: Cell | str
    goal: Cell | str
    limit: int | None
    yellow: float
    solvable: bool

    @classmethod
    def checked(cls, start: Any, goal: Any, limit: Any, yellow: Any, solvable: bool) -> Self:
        return cls(
            _checked_end("start", start),
            _checked_end("goal", goal),
            None if limit is None else cost_limit(limit),
            probability("yellow", yellow),
            bool(solvable),
        )

    def options(self, shape: Shape) -> dict[str, Any]:
        """The keywords with which `solve_random` asks it."""
        ends = {"start": _cells_of(self.start, shape), "goal": _cells_of(self.goal, shape)}
        return self._asdict() | ends

    def for_the_core(self, shape: Shape, density: float) -> tuple[Parameters, Query]:
        """It raises if the question does not suit the shape."""
        start, goal = _cells_of(self.start, shape), _cells_of(self.goal, shape)
        coloured, ends = coloured_and_ends(shape, self.solvable, (), start, goal)
        parameters = Parameters.checked(shape, density, self.yellow, self.solvable, coloured)
        return parameters, Query(*ends, cost_limit(self.limit))


def _checked_end(name: str, end: Any) -> Cell | str:
    if isinstance(end, str):
        if end not in END_NAMES:
            raise InputError(f"{name} must be a cell or one of {', '.join(END_NAMES)}, not {end!r}")
        return str(end)
    cell = listed(end, name)
    cell_on(_ANY_BOARD, cell, name)
    row, column = cell
    return int(row), int(column)  # a negative one counts from the end of each size


def _cells_of(end: Cell | str, shape: Shape) -> Ends:
    """The centre is one cell, and so coloured as a start. A side is a list, and left as drawn."""
    if not isinstance(end, str):
        return end
    rows, columns = shape
    if end == "centre":
        return rows // 2, columns // 2
    if end == "edge":
        return np.vstack([_cells_of(side, shape) for side in _SIDES])
    is_row = end in ("top", "bottom")
    length = columns if is_row else rows
    check_count(f"the {end} of a {rows}×{columns} board", length, _LONGEST_NAMED_SIDE, "cells")
    cells = np.full((length, 2), 0 if end in ("top", "left") else -1, np.int64)
    cells[:, 1 if is_row else 0] = np.arange(length)
    return cells
