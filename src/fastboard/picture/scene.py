"""What a picture shows, whether as pixels or as text."""

from collections.abc import Callable
from typing import NamedTuple, Self, cast

import numpy as np

from ..board import BoardLike, checked_grid
from ..board.arguments import CellLike, endpoints_on
from ..board.arrays import BLANK, RED, YELLOW, Array, Cell, Costs, Grid, Shape, pieces
from ..search import Route

# Dark, light and near white, so that they differ in grey too.
RED_RGB, YELLOW_RGB, BLANK_RGB = (160, 28, 40), (244, 190, 48), (246, 246, 243)
ROUTE_RGB = (20, 80, 220)
# Lightness rises steadily with cost.
_HEAT_STOPS = ((48, 18, 92), (46, 92, 150), (28, 150, 138), (120, 200, 96), (214, 228, 90))
_FADE = 0.75


class Blocks(NamedTuple):
    """A board in blocks of cells, with one array entry a block."""

    red: Array  # shares, from 0 to 1
    yellow: Array
    reached: Array
    cost: Array  # the mean over the cells reached
    highest_cost: int | None  # None with no cost map

    def colours(self) -> Array:
        """RGB for each block. With a cost map, cells out of reach keep a faded colour."""
        mixed = np.empty((*self.red.shape, 3), np.uint8)
        for channel, blank in enumerate(BLANK_RGB):
            tint = self.red * (RED_RGB[channel] - blank)
            tint += self.yellow * (YELLOW_RGB[channel] - blank)
            if self.highest_cost is not None:
                warmth = heat(self.cost / max(1, self.highest_cost), channel) - blank
                # The square root keeps a thin trail visible in a large block.
                weight = np.sqrt(self.reached)
                tint = tint * (1 - _FADE) * (1 - weight) + warmth * weight
            mixed[..., channel] = np.rint(blank + tint)
        return mixed


class Scene(NamedTuple):
    grid: Grid
    start: Cell
    goal: Cell
    route: Route | None
    costs: Costs | None

    @classmethod
    def checked(
        cls,
        board: BoardLike,
        start: CellLike,
        goal: CellLike,
        route: Route | None,
        costs: Costs | None,
    ) -> Self:
        grid = checked_grid(board)
        start, goal = endpoints_on(grid.shape, start, goal)
        if route is not None:
            if not isinstance(route, Route):
                raise TypeError(f"route must be a Route, not {type(route).__name__}")
            if (route.cells.max(axis=0) >= grid.shape).any() or not np.array_equal(
                route.cells[grid[tuple(route.cells.T)] == BLANK], route.spells
            ):
                raise ValueError("the route does not fit this board, so it belongs to another")
            start, goal = endpoints_on(grid.shape, route.cells[0], route.cells[-1])
        if costs is not None:
            costs = cast(Costs, np.asarray(costs))
            if costs.shape != grid.shape or costs.dtype.kind not in "iu":
                raise ValueError(
                    f"costs must be whole numbers in the board's shape {grid.shape}, "
                    f"not {costs.dtype} in shape {costs.shape}"
                )
        return cls(grid, start, goal, route, costs)

    def blocks(self, block: Shape) -> Blocks:
        heights, widths = (
            np.minimum(step, size - np.arange(0, size, step))
            for size, step in zip(self.grid.shape, block, strict=True)
        )
        areas = np.outer(heights, widths).astype(np.float32)
        red = _block_sums(self.grid, block, lambda cells: cells == RED) / areas
        yellow = _block_sums(self.grid, block, lambda cells: cells == YELLOW) / areas
        if self.costs is None:
            nothing = np.broadcast_to(0.0, areas.shape)
            return Blocks(red, yellow, nothing, nothing, None)
        reached = _block_sums(self.costs, block, lambda costs: costs >= 0)
        total = _block_sums(self.costs, block, lambda costs: np.maximum(costs, 0))
        highest = max(0, *(int(self.costs[piece].max()) for piece in pieces(self.costs.shape)))
        return Blocks(red, yellow, reached / areas, total / np.maximum(reached, 1), highest)


def heat(shares: Array, channel: int) -> Array:
    stops = [stop[channel] for stop in _HEAT_STOPS]
    return np.asarray(np.interp(shares, np.linspace(0, 1, len(stops)), stops), np.float32)


def ink_on(background: tuple[int, ...]) -> tuple[int, int, int]:
    red, green, blue = background
    return (0, 0, 0) if 0.3 * red + 0.59 * green + 0.11 * blue > 130 else (255, 255, 255)


def _block_sums(array: Array, block: Shape, measure: Callable[[Array], Array]) -> Array:
    """A piece at a time, so that no copy of a large board is made."""
    height, width = block
    sums = np.zeros((-(-array.shape[0] // height), -(-array.shape[1] // width)), np.float32)
    for rows, columns in pieces(array.shape):
        part = measure(array[rows, columns]).astype(np.float32)
        for axis, first, step in (1, columns.start, width), (0, rows.start, height):
            edges = np.arange(-(first % step), part.shape[axis], step).clip(0)
            part = np.add.reduceat(part, edges, axis)
        top, left = rows.start // height, columns.start // width
        sums[top : top + part.shape[0], left : left + part.shape[1]] += part
    return sums
