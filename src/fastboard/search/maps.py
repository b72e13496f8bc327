"""The cost of every cell, and the start that it comes from."""

from __future__ import annotations

import math
from typing import Any, SupportsIndex

import numpy as np

from .._core.boards.sources import Source
from .._core.kernels import KernelName
from .._core.kernels.workspace import Workspace
from .._core.runtime.memory import check_room
from .._core.searches.map_search import fill_map
from .._core.searches.nearest import label_nearest
from .._core.searches.query import Query
from ..board import Board, BoardLike, SparseBoard, checked_grid
from ..board.arguments import CellsLike, cell_list, checked_ends, computed, cost_limit
from ..board.arrays import (
    MOST_CELLS,
    NO_LIMIT,
    SPELL_COST,
    UNREACHABLE,
    Array,
    Costs,
    Ends,
    filled,
    pieces,
)
from ..board.unstored import UnstoredBoard
from ..board.window import Window, WindowLike
from ..errors import BoardError, InputError
from .prepared import Prepared

# A cell adds at most 1.5 to a cost, so int32 holds every cost on a board this large.
MOST_CELLS_FOR_INT32 = 2**30


def cost_map(
    board: BoardLike,
    start: CellsLike = (0, 0),
    *,
    limit: SupportsIndex | None = None,
    window: WindowLike | None = None,
    out: Costs | None = None,
    check_all: bool = True,
    kernel: KernelName | None = None,
    threads: SupportsIndex | None = None,
) -> Costs:
    """The answer of `solve` for every cell of `board` as the goal.

    The result's type is int32 for a board of up to 2**30 cells, and int64 above.

    `start` is a cell or a list of cells, and each cell gets its least cost from any.
    `limit` is the greatest cost of interest: cells above it get -1, and are not searched.
    `window` is two opposite corners, both included: (row, column, row, column), or two cells.
    Negative numbers count from the end, in the first corner only where the second's do too.
    The result is then that part of the whole map, so routes may leave it. With a `limit` too,
    time and memory do not follow the board's size.
    `out` is a writable int32 or int64 array of the result's shape, which is filled and returned.
    `check_all`, `kernel` and `threads` are as in `solve`.

    >>> cost_map([[0, -1, 1, 1]]).tolist()
    [[0, 2, 3, 3]]
    >>> cost_map([[0, -1, 1, 1]], limit=2, window=[(0, 1), (0, 2)]).tolist()
    [[2, -1]]
    """
    last_cost = cost_limit(limit)
    if window is None and isinstance(board, UnstoredBoard) and math.prod(board.shape) > MOST_CELLS:
        raise BoardError(
            "a map of a {}×{} board is past the limit of 2^32 cells; ".format(*board.shape)
            + "ask for a part of it with window="
        )
    if out is not None and not isinstance(board, Board | UnstoredBoard):
        board = computed(board)  # once, as its memory is compared with that of `out`
    if window is None and isinstance(board, SparseBoard):
        board = Board(board)
    with Prepared(board, kernel, threads, check_all=check_all) as prepared:
        shape = prepared.source.shape
        starts = checked_ends(start, shape, "start")
        part = Window((0, 0), shape) if window is None else Window.checked(shape, window)
        if math.prod(part.shape) > MOST_CELLS:
            raise InputError("a {}×{} window is past the limit of 2^32 cells".format(*part.shape))
        if out is None:
            return map_of_starts(prepared.space, prepared.source, starts, last_cost, part)
        _check_out(out, part.shape, board, last_cost, math.prod(shape))
        if check_all:  # so that a bad board leaves `out` as it was
            prepared.source.check_rest(prepared.team)
        if out.flags.c_contiguous and out.flags.aligned and out.dtype.isnative:
            fill_map(
                prepared.space, prepared.source, Query(starts, None, last_cost), out, part.corner
            )
        else:
            costs = map_of_starts(prepared.space, prepared.source, starts, last_cost, part)
            for piece in pieces(part.shape):
                out[piece] = costs[piece]
        return out


def nearest_start(
    board: BoardLike,
    starts: CellsLike,
    *,
    limit: SupportsIndex | None = None,
    kernel: KernelName | None = None,
    threads: SupportsIndex | None = None,
) -> Costs:
    """For every cell of `board`, the index in `starts` of the start with the least cost to it.

    The result is an int32 array. Ties go to the first in the list, and a cell that no start
    reaches within `limit` is -1. `kernel` and `threads` are as in `solve`.

    >>> nearest_start([[0, 1, 0, -1, -1, -1]], [(0, 2), (0, 0)]).tolist()
    [[1, 0, 0, 0, -1, -1]]
    """
    last_cost = cost_limit(limit)
    grid = checked_grid(board)
    with Prepared(grid, kernel, threads, check_all=False) as prepared:
        cells = cell_list(starts, prepared.source.shape, "starts")
        costs = map_of_starts(prepared.space, prepared.source, cells, last_cost)
        labels = costs if costs.dtype == np.int32 else filled(costs.shape, UNREACHABLE, np.int32)
        label_nearest(grid, costs, cells, labels, prepared.team)
        return labels


def integer_type(cells: int) -> type:
    return np.int32 if cells <= MOST_CELLS_FOR_INT32 else np.int64


def map_of_starts(
    space: Workspace,
    source: Source,
    starts: Ends,
    limit: int = NO_LIMIT,
    window: Window | None = None,
) -> Costs:
    corner, shape = window or ((0, 0), source.shape)
    costs: Costs = np.empty(shape, integer_type(math.prod(source.shape)))
    check_room(costs.nbytes)  # its pages are not touched yet
    fill_map(space, source, Query(starts, None, limit), costs, corner)
    return costs


def _check_out(out: Array, shape: tuple[int, int], board: Any, limit: int, cells: int) -> None:
    if not isinstance(out, np.ndarray) or hasattr(out, "mask"):
        raise TypeError(f"out must be a NumPy array with no mask, not a {type(out).__name__}")
    if out.dtype.kind != "i" or out.itemsize not in (4, 8):
        raise TypeError(f"out must be an array of int32 or int64, not of {out.dtype}")
    if out.shape != shape:
        raise InputError(f"out has shape {out.shape}, but the result has shape {shape}")
    if not out.flags.writeable:
        raise InputError("out is read-only")
    if isinstance(board, SparseBoard):
        limit = min(limit, (SPELL_COST + 1) * len(board.cells))
    if out.itemsize == 4 and cells > MOST_CELLS_FOR_INT32 and limit > np.iinfo(np.int32).max:
        raise InputError("out must be int64, since a cost on this board may not fit in int32")
    parts = board if isinstance(board, list | tuple) else [board]  # a list's rows may be arrays
    if any(isinstance(part, np.ndarray) and np.shares_memory(out, part) for part in parts):
        raise InputError("out shares memory with the board")
