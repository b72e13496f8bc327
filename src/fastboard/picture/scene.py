"""What a picture shows, whether as pixels or as text."""

import itertools
import math
import operator
from typing import Any, NamedTuple, Self, SupportsIndex

import numpy as np

from ..board import Board, BoardLike, checked_grid
from ..board.arguments import CellsLike, cell_list, computed, whole_number
from ..board.arrays import BLANK, MOST_CELLS, UNREACHABLE, Array, Costs, Grid, Integers
from ..board.limits import nested_shape
from ..board.window import Window, WindowLike
from ..errors import BoardError, InputError
from ..generate import RandomBoard
from ..search import Route, cost_map, solve
from ..search.prepared import colours_at
from .drawn_walk import DrawnWalk


class Scene(NamedTuple):
    board: Board | RandomBoard
    grid: Grid  # the cells of the window
    starts: Integers
    goals: Integers
    route: Route | None
    costs: Costs | None  # of the board, or of the window alone
    reach: Array | None  # whether each cell of the window can be reached
    has_no_route: bool  # known only with `reach`, since a cost map may have been cut off by a limit
    walk: DrawnWalk | None
    window: Window
    count_from: int

    @classmethod
    def checked(
        cls,
        board: BoardLike,
        start: CellsLike,
        goal: CellsLike,
        route: Route | None = None,
        costs: Costs | None = None,
        *,
        reach: bool = False,
        walk: CellsLike | Route | None = None,
        window: WindowLike | None = None,
        count_from: SupportsIndex = 0,
    ) -> Self:
        if not isinstance(board, RandomBoard):
            board = Board._adopt(checked_grid(board).view())
        shape = board.shape
        starts, goals = cell_list(start, shape, "start"), cell_list(goal, shape, "goal")
        if route is not None:
            _check_route(board, route)
            starts, goals = route.cells[:1], route.cells[-1:]
        corners = (0, 0, -1, -1) if window is None else window
        part = Window.checked(shape, corners)
        if math.prod(shape if reach else part.shape) > MOST_CELLS:
            raise BoardError(
                "a picture of a {}×{} board is past the limit of 2^32 cells; ".format(*shape)
                + "draw a part of it with window=, and without reach=True"
            )
        if costs is not None:
            costs = _checked_costs(computed(costs), shape, part)
            _check_starts(costs, starts, part if costs.shape != shape else Window((0, 0), shape))
        if whole_number("count_from", count_from) not in (0, 1):
            raise InputError(f"count_from must be 0 or 1, not {count_from}")
        return cls(
            board,
            part.crop(board),
            starts,
            goals,
            route,
            costs,
            reach=cost_map(board, starts, window=corners) >= 0 if reach else None,
            has_no_route=reach and solve(board, starts, goals) == UNREACHABLE,
            walk=None if walk is None else DrawnWalk.walked(board, walk),
            window=part,
            count_from=operator.index(count_from),
        )

    def window_costs(self) -> Array:
        assert self.costs is not None
        return self.costs if self.costs.shape == self.window.shape else self.window.crop(self.costs)

    def trails(self) -> list[DrawnWalk | None]:
        """One for each copy of the board: the user's walk stands beside the answer."""
        answer = None if self.route is None else DrawnWalk(self.route.cells, self.route.step_costs)
        if self.walk is None:
            return [answer]
        return [self.walk, answer] if answer is not None or self.has_no_route else [self.walk]

    def ticks(self, axis: int, cells_apart: float) -> list[tuple[int, str]]:
        """Round row or column numbers at least so far apart, each with its place in the window."""
        steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
        step = next(step for step in steps if step >= cells_apart)
        first = self.window.corner[axis] + self.count_from
        places = range(-first % step, self.window.shape[axis], step)
        return [
            (place, str(first + place)) for place in (0, *(p for p in places if p >= cells_apart))
        ]

    def digits(self, axis: int) -> int:
        """The length of the longest row or column number."""
        return len(str(self.window.corner[axis] + self.window.shape[axis] - 1 + self.count_from))


def _checked_costs(given: Any, shape: tuple[int, ...], window: Window) -> Costs:
    """A masked cell has no cost."""
    if (found := nested_shape("costs", given)) not in (shape, window.shape):
        raise InputError(
            f"costs must be in the board's shape {shape} or the window's, not in shape {found}"
        )
    costs: Costs = np.asarray(given)
    if costs.dtype.kind not in "iu":
        raise InputError(f"costs must be whole numbers, not {costs.dtype}")
    if hasattr(given, "mask"):
        costs = np.where(given.mask, UNREACHABLE, costs.astype(np.int64))
    return costs


def _check_starts(costs: Costs, starts: Integers, covered: Window) -> None:
    """Or the picture would mark a start that the costs are not counted from."""
    if not covered.holds(starts).all():
        return
    if not (costs[tuple((starts - covered.corner).T)] == 0).any() and costs.max() >= 0:
        raise InputError("costs is a map from another start; pass the start that it was made from")


def _check_route(board: Board | RandomBoard, route: Route) -> None:
    if not isinstance(route, Route):
        raise TypeError(f"route must be a Route, not {type(route).__name__}")
    if (route.cells.max(axis=0) >= board.shape).any() or not np.array_equal(
        route.cells[colours_at(board, route.cells) == BLANK], route.spells
    ):
        raise InputError("the route does not fit this board, so it belongs to another")
