"""Cheapest routes, cell by cell."""

from __future__ import annotations

from collections.abc import Callable
from typing import SupportsIndex

import numpy as np

from .._core.kernels import KernelName
from .._core.searches.batch import Call, Job, Searcher
from .._core.searches.query import Query
from .._core.searches.trace import RouteSearch, RouteTree
from ..board import BoardLike
from ..board.arguments import CellsLike, cell_array, checked_ends, cost_limit
from ..board.arrays import UNREACHABLE, Integers
from ..errors import InputError
from .prepared import Prepared
from .result import Route

_ROUTES_A_JOB = 16
_Routes = list[Route | None]


def route(
    board: BoardLike,
    start: CellsLike = (0, 0),
    goal: CellsLike = (-1, -1),
    *,
    limit: SupportsIndex | None = None,
    check_all: bool = True,
    kernel: KernelName | None = None,
    threads: SupportsIndex | None = None,
) -> Route | None:
    """Of the cheapest walks, one with the fewest steps; None if no walk is within `limit`.

    `board`, `start`, `goal`, `limit`, `check_all`, `kernel` and `threads` are as in `solve`.
    With lists of cells, the route's ends say which won.

    >>> found = route([[0, -1, 1]])
    >>> found.cost, found.step_costs.tolist(), found.spells.tolist()
    (3, [2, 1], [[0, 1]])
    """
    last_cost = cost_limit(limit)
    with Prepared(board, kernel, threads, check_all=check_all) as prepared:
        shape = prepared.source.shape
        starts, goals = checked_ends(start, shape, "start"), checked_ends(goal, shape, "goal")
        search = RouteSearch(prepared.space, prepared.source, Query(starts, goals, last_cost))
        return None if search.costs == UNREACHABLE else traced(search, trace_cheapest)[0]


def routes(
    board: BoardLike,
    start: CellsLike,
    goals: CellsLike,
    *,
    limit: SupportsIndex | None = None,
    check_all: bool = True,
    kernel: KernelName | None = None,
    threads: SupportsIndex | None = None,
) -> list[Route | None]:
    """For each of the cells in `goals`, what `route` gives or a walk that ties with it.

    All come from one search. `start` is a cell or a list of cells, and each route begins at the
    start that is best for its goal.
    `board`, `limit`, `check_all`, `kernel` and `threads` are as in `solve`.

    >>> [found and found.cost for found in routes([[0, 1, -1, -1]], (0, 0), [(0, 2), (0, 3)])]
    [3, None]
    """
    last_cost = cost_limit(limit)
    with Prepared(board, kernel, threads, check_all=check_all) as prepared:
        starts = checked_ends(start, prepared.source.shape, "start")
        ends = cell_array(goals, prepared.source.shape, "goals")
        if ends.ndim > 2:
            raise InputError(f"goals must be a list of cells, not of shape {ends.shape}")
        ends = ends.reshape(-1, 2)
        if not len(ends):
            return []
        order = np.lexsort(ends.T[::-1])  # a search needs row order
        ends = ends[order]
        search = RouteSearch(prepared.space, prepared.source, Query(starts, ends, last_cost), True)
        found = traced(search, lambda ready: trace_each(ready, ends, prepared.run))
        return [found[index] for index in order.argsort().tolist()]


def traced(search: RouteSearch, trace: Callable[[RouteSearch], _Routes]) -> _Routes:
    """While the search is far larger than its ends are apart, short routes are sought near them."""
    margin = search.first_margin()
    while not search.finishes_within(margin):
        near = search.fenced(margin)
        if np.array_equal(near.costs, search.costs):
            found = trace(near)
            if all(each is None or len(each.step_costs) <= margin for each in found):
                return found
        margin *= 2
    return trace(search)


def trace_cheapest(search: RouteSearch) -> _Routes:
    return [min((Route._adopt(*walk) for walk in search.walks()), key=_steps)]


def trace_each(search: RouteSearch, goals: Integers, run: Callable[[list[Job]], None]) -> _Routes:
    found: _Routes = [None] * len(goals)

    def walk(_searcher: Searcher, tree: RouteTree, indices: Integers) -> None:
        for index, goal in zip(indices.tolist(), goals[indices].tolist(), strict=True):
            walked = Route._adopt(*tree.walk_to(*goal))
            found[index] = min(found[index] or walked, walked, key=_steps)

    for served, tree in search.trees():
        firsts = range(0, len(served), _ROUTES_A_JOB)
        run([Call(walk, tree, served[first : first + _ROUTES_A_JOB]) for first in firsts])
    return found


def _steps(walk: Route) -> int:
    return len(walk.step_costs)
