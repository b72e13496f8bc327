"""The two views of a board that the methods share: single steps, and moves between colours."""

from collections.abc import Iterator

import numpy as np

from ..board import BoardLike, checked_grid
from ..board.arguments import CellLike, endpoints_on
from ..board.arrays import BLANK, UNREACHABLE, Cell, coloured_indices, count_coloured
from ..errors import InputError

STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
JUMPS = ((2, 0), (0, 2), (-2, 0), (0, -2), (1, 1), (1, -1), (-1, 1), (-1, -1))


class Puzzle:
    def __init__(self, board: BoardLike, start: CellLike, goal: CellLike, limit: int) -> None:
        grid = checked_grid(board)
        self.rows, self.columns = grid.shape
        self.start, self.goal = endpoints_on(grid.shape, start, goal)
        if (count := count_coloured(grid)) > limit:
            raise InputError(
                f"this method's limit is {limit:,} coloured cells, and the board has {count:,}"
            )
        indices = np.concatenate(list(coloured_indices(grid))).tolist()
        # Blank cells are left out.
        self.colours: dict[Cell, int] = {
            divmod(index, self.columns): grid.item(index) for index in indices
        }

    def steps(self, cell: Cell, held: int) -> Iterator[tuple[Cell, int, int]]:
        """(next cell, colour stood on there, price), for one standing on `cell` in `held`."""
        for down, across in STEPS:
            row, column = target = cell[0] + down, cell[1] + across
            colour = self.colours.get(target, BLANK)
            if colour != BLANK:
                yield target, colour, int(colour != held)
            elif cell in self.colours and 0 <= row < self.rows and 0 <= column < self.columns:
                yield target, held, 2  # painting in the colour underfoot is never worse

    def moves(self, cell: Cell) -> Iterator[tuple[Cell, int]]:
        """(next coloured cell, price), from a coloured cell.

        A jump needs no test for a blank between: over a colour, walking is never dearer.
        """
        for offsets, spell in (STEPS, 0), (JUMPS, 2):
            for down, across in offsets:
                target = cell[0] + down, cell[1] + across
                if target in self.colours:
                    yield target, spell + (self.colours[target] != self.colours[cell])

    def goal_cost(self, costs: dict[Cell, int]) -> int:
        """The answer, given the least cost of each coloured cell that can be reached."""
        if self.goal in self.colours:
            return costs.get(self.goal, UNREACHABLE)
        neighbours = [(self.goal[0] + down, self.goal[1] + across) for down, across in STEPS]
        return min((costs[cell] + 2 for cell in neighbours if cell in costs), default=UNREACHABLE)
