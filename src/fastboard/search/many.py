"""Many boards at once, shared among threads."""

import contextlib
import itertools
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from .._core import check_kernel, kernel_named
from .._core.batch import Batcher, make_way
from .._core.packed import BadCell
from ..board import Board, BoardLike, SparseBoard, checked_grid, private_grid
from ..board.arguments import CellLike, computed, endpoints_on
from ..board.arrays import PIECE_CELLS, Array, Cell, Grid, Integers
from ..board.convert import is_read_in_place
from ..errors import BoardError
from .cost import solve
from .threads import check_threads, run_together, stream, usable_cores

# Groups grow from the first size to the last, so that a short batch too is shared out.
_FIRST_GROUP_CELLS = 2**17
_LAST_GROUP_CELLS = 2**21
_LAST_SLICE_CELLS = 2**20  # an array's are cheaper to hand over
_CELLS_TO_HANDLE_A_BOARD = 2**10
_LAZY_CELLS_AT_ONCE = 2**27


class _Group(NamedTuple):
    stacks: list[tuple[Grid, Cell, Cell]]  # the cells have three dimensions
    costs: Integers


def solve_many(
    boards: Iterable[BoardLike],
    start: CellLike = (0, 0),
    goal: CellLike = (-1, -1),
    *,
    kernel: str | None = None,
    threads: int | None = None,
) -> Integers:
    """The answer of `solve` for each board, in order, as an int64 array.

    `boards` is a 3-D array, which is fastest, or any iterable of boards of any sizes.
    Only a few of an iterator's boards, or megabytes of small ones, are held at a time.

    >>> solve_many([[[0, 1]], [[0, -1, 1]], [[0, -1, -1]]]).tolist()
    [1, 3, -1]
    """
    threads = check_threads(threads) or usable_cores()
    check_kernel(kernel)
    start, goal = computed(start), computed(goal)
    if isinstance(boards, Board | SparseBoard | str | bytes) or not np.iterable(boards):
        raise TypeError(f"solve_many takes several boards, not a {type(boards).__name__}")
    if getattr(boards, "ndim", None) == 2:  # iterating a DataFrame would give its labels
        boards = computed(boards)
    if isinstance(boards, np.ndarray):
        if boards.ndim != 3 and boards.dtype != object:
            raise BoardError(f"an array of boards has three dimensions, not shape {boards.shape}")
        if boards.ndim == 3 and boards.size and boards[0].size <= PIECE_CELLS:
            # After an error, the slower way below finds the first board at fault.
            with contextlib.suppress(BadCell, BoardError, IndexError):
                return _solve(_slices(boards, start, goal), kernel, threads, checked=False)
    elif hasattr(boards, "__array__") and getattr(boards, "ndim", None) == 3:
        boards = _computed_in_slabs(boards)
    return _solve(_groups(boards, start, goal, kernel), kernel, threads, checked=True)


def _computed_in_slabs(lazy: Any) -> Iterator[Array]:
    count, rows, columns = lazy.shape
    step = max(1, _LAZY_CELLS_AT_ONCE // max(1, rows * columns))
    for first in range(0, count, step):
        yield from np.asanyarray(lazy[first : first + step])


def _slices(stack: Array, start: CellLike, goal: CellLike) -> Iterator[_Group]:
    shape = stack.shape[1:]
    start, goal = endpoints_on(shape, start, goal)
    first, cells = 0, _FIRST_GROUP_CELLS
    while first < len(stack):
        count = min(len(stack) - first, max(1, cells // stack[0].size))
        rows = stack[first : first + count].reshape(-1, shape[1])
        grids = (rows if is_read_in_place(rows) else checked_grid(rows)).reshape(-1, *shape)
        yield _Group([(grids, start, goal)], np.empty(count, np.int64))
        first, cells = first + count, min(cells + cells // 4, _LAST_SLICE_CELLS)


def _groups(
    boards: Iterable[BoardLike], start: CellLike, goal: CellLike, kernel: str | None
) -> Iterator[_Group]:
    # An iterator may fill the same array again for its next board.
    grid_of = checked_grid if isinstance(boards, list | tuple | np.ndarray) else private_grid
    stacks: list[tuple[Grid, Cell, Cell]] = []
    shape: tuple[int, ...] = ()
    cells, enough = 0, _FIRST_GROUP_CELLS
    for index, board in enumerate(boards):
        make_way()
        try:
            if isinstance(board, SparseBoard) and kernel is None:
                cost = solve(board, *endpoints_on(board.shape, start, goal))
                if stacks:
                    yield _Group(stacks, np.empty(len(stacks), np.int64))
                stacks, cells = [], 0
                yield _Group([], np.array([cost], np.int64))
                continue
            grid = grid_of(board)
            if grid.shape != shape:
                shape, (first, last) = grid.shape, endpoints_on(grid.shape, start, goal)
        except (BoardError, IndexError) as error:
            raise type(error)(f"board {index}: {error}") from None
        stacks.append((grid[None], first, last))
        cells += grid.size + _CELLS_TO_HANDLE_A_BOARD
        if cells >= enough or grid.size >= PIECE_CELLS:
            yield _Group(stacks, np.empty(len(stacks), np.int64))
            stacks, cells, enough = [], 0, min(enough + enough // 4, _LAST_GROUP_CELLS)
    if stacks:
        yield _Group(stacks, np.empty(len(stacks), np.int64))


def _solve(groups: Iterator[_Group], kernel: str | None, threads: int, checked: bool) -> Integers:
    """The groups are drawn in the caller's thread, since an iterator may be tied to it."""
    head = list(itertools.islice(groups, threads))
    if not head:
        return np.empty(0, np.int64)
    together = run_together if 2 * len(head) <= threads else None  # then each front gets a thread
    kernels = [kernel_named(kernel, suits_tiles=suits) for suits in (True, False)]
    batchers = [Batcher(kernels[0], kernels[1], checked, together) for _ in head]
    costs: list[Integers] = []

    def draw() -> Iterator[_Group]:
        while group := head.pop(0) if head else next(groups, None):
            costs.append(group.costs)
            yield group

    def cancel() -> None:
        for batcher in batchers:
            batcher.cancel()

    stream(draw(), [batcher.solve for batcher in batchers], cancel)
    return np.concatenate(costs)
