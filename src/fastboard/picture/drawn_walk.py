"""A line to draw on a board: a route, or a user's walk as far as it is legal."""

from typing import NamedTuple, Self

import numpy as np

from ..board import Board
from ..board.arguments import CellsLike, cell_list
from ..board.arrays import BLANK, Array, Integers
from ..generate import RandomBoard
from ..search.prepared import colours_at
from ..search.result import IllegalStep, Route


class DrawnWalk(NamedTuple):
    cells: Integers  # up to the first illegal step, whose cell is the last
    step_costs: Integers  # of the legal steps
    is_users: bool = False
    fault: IllegalStep | None = None

    @classmethod
    def walked(cls, board: Board | RandomBoard, walk: CellsLike | Route) -> Self:
        cells = cell_list(walk.cells if isinstance(walk, Route) else walk, board.shape, "walk")
        try:
            return cls(cells, Route.from_cells(board, cells).step_costs, is_users=True)
        except IllegalStep as fault:
            step_costs = np.zeros(0, np.int64)
            if fault.step:
                step_costs = Route.from_cells(board, cells[: fault.step]).step_costs
            return cls(cells[: fault.step + 1], step_costs, is_users=True, fault=fault)

    @property
    def cost(self) -> int:
        return int(self.step_costs.sum())

    @property
    def legal_cells(self) -> Integers:
        return self.cells[: len(self.step_costs) + 1]

    def spells(self, board: Board | RandomBoard) -> tuple[Integers, Array]:
        """The cells painted, and their paints: each is the colour just left."""
        colours = colours_at(board, self.legal_cells)
        painted = colours[1:] == BLANK
        return self.legal_cells[1:][painted], colours[:-1][painted]
