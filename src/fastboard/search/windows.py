"""Short searches on large boards: look at the part near the endpoints first.

A search that settles no cell on a cut edge of its window ran exactly as it would have
on the whole board, so its answer stands. Otherwise a wider window follows.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .._core import driver
from .._core.kernel import Kernel
from ..board.arrays import BLANK, RED, UNREACHABLE, YELLOW, Cell, Grid

SMALLEST_WINDOWED_BOARD = 2**17  # a smaller one is packed about as soon as a window is found
_FIRST_MARGIN = 24
_GOAL_MARGIN = 48
_GROWTH = 4
_LARGEST_SHARE = 1 / 8  # bounds the work lost in windows that prove too small
_SMALLEST_PROBED_WINDOW = 2**21


class Window(NamedTuple):
    cells: Grid
    top: int
    left: int

    def local(self, cell: Cell) -> Cell:
        return cell[0] - self.top, cell[1] - self.left


def windows(kernel: Kernel, grid: Grid, start: Cell, goal: Cell) -> Iterator[Window]:
    """Yield windows to search with `kernel`, until one search has stayed inside its window.

    The last window's answer is the board's. With no window at all, there is no route.
    """
    margin = _FIRST_MARGIN + span(start, goal)
    while True:
        window = Window(grid, 0, 0)
        if grid.size >= SMALLEST_WINDOWED_BOARD:
            nearby = _around(grid, start, goal, margin)
            if nearby.cells.size <= grid.size * _LARGEST_SHARE:
                window = nearby
        if window.cells.size >= _SMALLEST_PROBED_WINDOW and _is_walled_in(
            kernel, grid, start, goal
        ):
            return
        yield window
        if window.cells is grid or not _escaped(kernel, grid, window):
            return
        margin *= _GROWTH


def needless_colour(kernel: Kernel, grid: Grid, start: Cell, goal: Cell) -> int:
    """A colour of a blank goal's neighbours that no cheapest route needs, or else BLANK.

    A search from the goal's end needs neighbours of one colour. A route last enters a window
    through a coloured cell of its two outer rings, so a colour that is never the cheaper from
    those cells can be left out. On random boards one usually is.
    """
    if grid[goal] != BLANK or span(start, goal) <= 4 * _GOAL_MARGIN:
        return BLANK
    window = _around(grid, goal, goal, _GOAL_MARGIN)
    row, column = window.local(goal)
    height, width = window.cells.shape
    beside = (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)
    neighbours = [cell for cell in beside if 0 <= cell[0] < height and 0 <= cell[1] < width]
    starts = [[cell for cell in neighbours if window.cells[cell] == c] for c in (RED, YELLOW)]
    if not all(starts):
        return BLANK
    costs = np.full((2, height, width), UNREACHABLE, np.int32)
    for colour in RED, YELLOW:
        driver.sweep(kernel, window.cells, np.array(starts[colour], np.int64), costs[colour])
    entries = window.cells != BLANK
    inner = _around(window.cells, (row, column), (row, column), _GOAL_MARGIN - 2)
    entries[inner.top :, inner.left :][: len(inner.cells), : inner.cells.shape[1]] = False
    red, yellow = costs.view(np.uint32)[:, entries]  # as unsigned, UNREACHABLE is the highest
    return YELLOW if (red <= yellow).all() else RED if (yellow <= red).all() else BLANK


def span(start: Cell, goal: Cell) -> int:
    return max(abs(start[0] - goal[0]), abs(start[1] - goal[1]))


def _around(grid: Grid, first: Cell, second: Cell, margin: int) -> Window:
    top, left = (max(0, min(pair) - margin) for pair in zip(first, second, strict=True))
    bottom, right = (max(pair) + margin + 1 for pair in zip(first, second, strict=True))
    return Window(grid[top:bottom, left:right], top, left)


def _escaped(kernel: Kernel, grid: Grid, window: Window) -> bool:
    height, width = window.cells.shape
    rows, columns = range(height), range(width)
    return (
        (window.top > 0 and kernel.settled_any(rows[:1], columns))
        or (window.left > 0 and kernel.settled_any(rows, columns[:1]))
        or (window.top + height < grid.shape[0] and kernel.settled_any(rows[-1:], columns))
        or (window.left + width < grid.shape[1] and kernel.settled_any(rows, columns[-1:]))
    )


def _is_walled_in(kernel: Kernel, grid: Grid, start: Cell, goal: Cell) -> bool:
    """Whether a small region round one endpoint is closed, and lacks the other."""
    if span(start, goal) <= _FIRST_MARGIN:
        return False
    for cell in start, goal:
        window = _around(grid, cell, cell, _FIRST_MARGIN)
        cells = window.cells.copy()
        # Painting a blank goal can only open more ways.
        cells[window.local(cell)] = 0 if grid[cell] == BLANK else grid[cell]
        driver.sweep(kernel, cells, np.array([window.local(cell)], np.int64))
        if not _escaped(kernel, grid, window):
            return True
    return False
