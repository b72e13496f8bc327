"""Questions to one board: the least cost, a route, and the cost of every cell."""

from typing import Any

import numpy as np

from .._core import driver, kernel_for
from .._core.kernel import Kernel
from .._core.threads import usable_cores
from .._core.trace import trace_route
from ..board import BoardLike, checked_grid
from ..board.arguments import CellLike, cell_list, endpoints_on, whole_number
from ..board.arrays import (
    BLANK,
    MOST_CELLS,
    RED,
    SPELL_COST,
    UNREACHABLE,
    YELLOW,
    Cell,
    Costs,
    Grid,
    filled,
)
from ..board.convert import is_read_in_place, to_grid
from .result import Route
from .windows import SMALLEST_WINDOWED_BOARD, needless_colour, span, windows

# A second thread pays for its start from about this much ground between the endpoints.
_FEWEST_CELLS_FOR_TWO_THREADS = 2**18
# A cell adds at most 1.5 to a cost, so int32 holds every cost on a board this large.
_MOST_CELLS_FOR_INT32 = 2**30


def solve(
    board: BoardLike,
    start: CellLike = (0, 0),
    goal: CellLike = (-1, -1),
    *,
    kernel: str | None = None,
    threads: int | None = None,
) -> int:
    """The least cost of a walk from `start` to `goal`, or -1 if there is none.

    `kernel` is one of `kernels()`. Up to two threads are used, one from each end.
    Neither changes the answer. Time and memory are at most linear in the cells.

    >>> solve([[0, -1, 1]])
    3
    >>> solve([[0, -1, -1, 0]])
    -1
    """
    threads = check_threads(threads)
    # A kernel checks the cells as it packs them, which saves reading a large board twice.
    unchecked = is_read_in_place(board)
    grid = np.asarray(board) if unchecked else checked_grid(board)
    start, goal = endpoints_on(grid.shape, start, goal)
    searcher = kernel_for(kernel, grid.shape)()
    cost = least_cost(searcher, grid, start, goal, threads)
    if unchecked and searcher.valid_cells != grid.size:
        to_grid(grid)
    return cost


def route(
    board: BoardLike,
    start: CellLike = (0, 0),
    goal: CellLike = (-1, -1),
    *,
    kernel: str | None = None,
    threads: int | None = None,
) -> Route | None:
    """Of the cheapest walks, one with the fewest steps; None if there is no walk.

    >>> found = route([[0, -1, 1]])
    >>> found.cost, found.step_costs.tolist(), found.spells.tolist()
    (3, [2, 1], [[0, 1]])
    """
    check_threads(threads)
    grid = checked_grid(board)
    start, goal = endpoints_on(grid.shape, start, goal)
    searcher = kernel_for(kernel, grid.shape)()
    if grid[start] == BLANK:
        return None
    cost = UNREACHABLE
    for window in windows(searcher, grid, start, goal):
        first, last = window.local(start), window.local(goal)
        cost = driver.solve_for_tracing(searcher, window.cells, first, last)
    if cost == UNREACHABLE:
        return None
    cells, step_costs = trace_route(searcher, first, last, cost)
    cells += (window.top, window.left)
    return Route(cost, cells, step_costs, spells=cells[1:][step_costs == SPELL_COST])


def cost_map(
    board: BoardLike,
    start: Any = (0, 0),
    *,
    limit: int | None = None,
    kernel: str | None = None,
    threads: int | None = None,
) -> Costs:
    """The answer of `solve` for every cell as the goal; -1 also above `limit`.

    `start` is a cell or a list of cells, and each cell gets its least cost from any.
    The type is int32 up to 2**30 cells, and int64 above.

    >>> cost_map([[0, -1, 1, 1]]).tolist()
    [[0, 2, 3, 3]]
    >>> cost_map([[0, -1, 1, 1]], limit=2).tolist()
    [[0, 2, -1, -1]]
    """
    last_level = 2 * MOST_CELLS
    if limit is not None:
        last_level = min(last_level, whole_number("limit", limit, least=0))
    check_threads(threads)
    grid = checked_grid(board)
    starts = cell_list(start, grid.shape, "start")
    searcher = kernel_for(kernel, grid.shape)()
    dtype = np.int32 if grid.size <= _MOST_CELLS_FOR_INT32 else np.int64
    costs: Costs = filled(grid.shape, UNREACHABLE, dtype)
    colours = grid[starts[:, 0], starts[:, 1]]
    for colour in RED, YELLOW:  # parity holds only among starts of one colour
        if (chosen := colours == colour).any():
            driver.sweep(searcher, grid, starts[chosen], costs, limit=last_level)
    return costs


def check_threads(threads: int | None) -> int | None:
    return None if threads is None else whole_number("threads", threads, least=1)


def least_cost(kernel: Kernel, grid: Grid, start: Cell, goal: Cell, threads: int | None) -> int:
    """The search behind `solve`. Its answer means nothing if a cell is invalid."""
    if grid.size < SMALLEST_WINDOWED_BOARD:
        return driver.solve(kernel, grid, start, goal)
    if grid[start] == BLANK:
        return UNREACHABLE
    distance = span(start, goal)
    ground = distance * min(distance, *grid.shape)
    two_threads = ground >= _FEWEST_CELLS_FOR_TWO_THREADS and (threads or usable_cores()) > 1
    needless = needless_colour(kernel, grid, start, goal)
    cost = UNREACHABLE
    for window in windows(kernel, grid, start, goal):
        first, last = window.local(start), window.local(goal)
        cost = driver.solve(kernel, window.cells, first, last, two_threads, needless)
    return cost
