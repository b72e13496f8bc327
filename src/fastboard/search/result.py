"""A walk with its costs, whether a search found it or a user wrote it."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..board import BoardLike
from ..board.arguments import CellsLike, cell_list
from ..board.arrays import BLANK, SPELL_COST, Array, Integers
from ..errors import InputError
from .prepared import Prepared

BLANK_START = "a walk starts on a coloured cell"
NOT_ONE_STEP = "a step goes one cell up, down, left or right"
TWO_SPELLS = "no spell can be cast from a painted cell"
OFF_THE_BOARD = "a walk stays on the board"
_ENDLESS = 2**61, 2**61


class IllegalStep(InputError):
    """`step` counts from 1 and indexes the cell that it arrives at; 0 is the start itself."""

    def __init__(self, message: str, step: int, rule: str) -> None:
        super().__init__(message, step, rule)
        self.step, self.rule = step, rule

    def __str__(self) -> str:
        return str(self.args[0])


@dataclass(frozen=True, eq=False)
class Route:
    """A legal walk.

    `cost` is the sum of `step_costs`.
    `cells` is a (k, 2) array with both endpoints, and `step_costs` has k - 1 entries.
    `spells` is an (s, 2) array of the cells painted, each in the colour just left.
    """

    __module__ = "fastboard.search"  # the name that pickles hold

    cost: int
    cells: Integers
    step_costs: Integers
    spells: Integers

    @classmethod
    def from_cells(cls, board: BoardLike, cells: "CellsLike | Route") -> Self:
        """Cost a walk of your own, which visits `cells` of `board` in turn.

        An illegal one is a ValueError that names its first bad step.

        >>> Route.from_cells([[0, -1, 1]], [(0, 0), (0, 1), (0, 2)]).step_costs.tolist()
        [2, 1]
        """
        with Prepared(board, kernel=None, threads=1) as prepared:
            shape = prepared.source.shape
            # Read as on an endless board, so that a step off this one is named in its turn.
            walk = cell_list(cells.cells if isinstance(cells, Route) else cells, _ENDLESS, "cells")
            was_negative = walk > _ENDLESS[0] // 2
            walk = np.where(was_negative, walk - _ENDLESS + shape, walk)
            colours = prepared.source.colours(walk.clip(-1, shape))
        painted = colours == BLANK
        _check_walk(walk, painted, np.asarray(((walk < 0) | (walk >= shape)).any(axis=1)))
        held = colours.copy()
        np.copyto(held[1:], colours[:-1], where=painted[1:])
        step_costs = (SPELL_COST * painted[1:] + (held[1:] != held[:-1])).astype(np.int64)
        return cls._adopt(int(step_costs.sum()), walk, step_costs, walk[painted])

    @classmethod
    def _adopt(cls, cost: int, cells: Integers, step_costs: Integers, spells: Integers) -> Self:
        """Wrap arrays that nothing else holds, with no copy."""
        route = super().__new__(cls)
        vars(route).update(cost=cost, cells=cells, step_costs=step_costs, spells=spells)
        return route

    def __post_init__(self) -> None:
        self.__setstate__(vars(self))

    def __setstate__(self, fields: dict[str, Any]) -> None:
        """It keeps copies, which can be written to even if a pickle's arrays cannot."""
        for name, value in list(fields.items()):
            vars(self)[name] = value if name == "cost" else np.array(value)

    def __sizeof__(self) -> int:
        arrays = self.cells, self.step_costs, self.spells
        return super().__sizeof__() + sum(array.nbytes for array in arrays)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        return (
            self.cost == other.cost
            and np.array_equal(self.cells, other.cells)
            and np.array_equal(self.step_costs, other.step_costs)
        )

    def __hash__(self) -> int:
        return hash((self.cost, len(self.cells)))  # the arrays' values can be changed


def _check_walk(walk: Integers, blank: Array, outside: Array) -> None:
    if blank[0]:
        state, rule = ("outside", OFF_THE_BOARD) if outside[0] else ("blank", BLANK_START)
        raise IllegalStep(f"the start {tuple(walk[0].tolist())} is {state}, but {rule}", 0, rule)
    leaps = np.abs(np.diff(walk, axis=0)).sum(axis=1) != 1
    illegal = outside[1:] | leaps | (blank[:-1] & blank[1:])
    if not illegal.any():
        return
    step = int(illegal.argmax()) + 1
    if outside[step]:
        rule = OFF_THE_BOARD
    elif leaps[step - 1]:
        rule = NOT_ONE_STEP
    else:
        rule = TWO_SPELLS
    here, there = map(tuple, walk[step - 1 : step + 1].tolist())
    raise IllegalStep(f"step {step}, from {here} to {there}, is illegal: {rule}", step, rule)
