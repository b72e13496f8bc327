"""The least cost."""

from __future__ import annotations

from typing import SupportsIndex

from .._core.kernels import KernelName
from .._core.searches.query import Query
from .._core.searches.search import least_cost
from ..board import BoardLike
from ..board.arguments import CellsLike, checked_ends, cost_limit
from ..progress import new_bar
from .prepared import Prepared

_BAR = "{l_bar}{bar}| [{elapsed}<{remaining}]"


def solve(
    board: BoardLike,
    start: CellsLike = (0, 0),
    goal: CellsLike = (-1, -1),
    *,
    limit: SupportsIndex | None = None,
    check_all: bool = True,
    kernel: KernelName | None = None,
    threads: SupportsIndex | None = None,
    progress: bool = False,
) -> int:
    """The least cost of a walk from `start` to `goal`, or -1 if there is none.

    `board` is any 2-D array of -1 (blank), 0 (red) and 1 (yellow), or a Board of any kind.
    `start` and `goal` are (row, column) pairs, counted from 0, or from the end if negative.
    Either may be a list of cells: then the cost is the least from any to any.
    No walk begins on a blank cell, so a blank start gives -1.
    `limit` is the greatest cost of interest. The search stops there, and a dearer goal gives -1.
    `check_all=False` checks only the cells that the search reads, so that an array of integers
    that you edit between short questions costs no more than a Board.
    `kernel` is one of `kernels()`, and `threads` is the most threads to use. By default both are
    chosen for speed. Neither changes the answer.
    `progress=True` shows on standard error how far the search has come.

    The time is at most linear in the cells, and the memory follows the length of the front.

    >>> solve([[0, -1, 1]])
    3
    >>> solve([[0, -1, 1]], limit=2)
    -1
    >>> solve([[0, -1, 1, 1]], [(0, 0), (0, 2)])
    0
    """
    last_cost = cost_limit(limit)
    with Prepared(board, kernel, threads, check_all=check_all) as prepared:
        shape = prepared.source.shape
        starts, goals = checked_ends(start, shape, "start"), checked_ends(goal, shape, "goal")
        query = Query(starts, goals, last_cost)
        if progress:
            return _least_cost_shown(prepared, query)
        return least_cost(prepared.space, prepared.source, query)


def _least_cost_shown(prepared: Prepared, query: Query) -> int:
    with new_bar(total=1, bar_format=_BAR, smoothing=0) as bar:
        prepared.team.on_check = lambda: bar.update(max(0, prepared.space.share_done - bar.n))
        cost = least_cost(prepared.space, prepared.source, query)
        bar.n = 1
    return cost
