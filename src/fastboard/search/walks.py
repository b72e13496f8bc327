"""Cheapest routes, cell by cell."""

from .._core.trace import find_route
from ..board import BoardLike
from ..board.arguments import CellsLike
from ..board.arrays import RED, YELLOW
from .ends import checked_ends, needless_colour, threads_for
from .prepared import Prepared
from .result import Route, route_along
from .threads import check_threads


def route(
    board: BoardLike,
    start: CellsLike = (0, 0),
    goal: CellsLike = (-1, -1),
    *,
    kernel: str | None = None,
    threads: int | None = None,
) -> Route | None:
    """Of the cheapest walks, one with the fewest steps; None if there is no walk.

    The arguments are those of `solve`. With lists of cells, the route's ends say which won.

    >>> found = route([[0, -1, 1]])
    >>> found.cost, found.step_costs.tolist(), found.spells.tolist()
    (3, [2, 1], [[0, 1]])
    """
    threads = check_threads(threads)
    with Prepared(board, kernel) as prepared:
        grid = prepared.grid
        starts = checked_ends(start, grid.shape, "start")
        goals = checked_ends(goal, grid.shape, "goal")
        needless = needless_colour(prepared.kernel, grid, starts, goals)
        together = threads_for(grid, starts, goals, threads)
        walks = [
            find_route(prepared.space, prepared.packed, starts, colour, goals, needless, together)
            for colour in (RED, YELLOW)
        ]
    found = [route_along(*walk) for walk in walks if walk]
    return min(found, key=lambda each: (each.cost, len(each.cells)), default=None)
