"""Many boards at once, shared among threads."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sized
from typing import Any, NamedTuple, SupportsIndex

import numpy as np

from .._core.kernels import KernelName, check_kernel
from .._core.kernels.packed import BadCell
from .._core.runtime.team import Team
from .._core.searches.batch import Group, solve_groups
from ..board import Board, BoardLike, SparseBoard, checked_grid, private_grid
from ..board.arguments import CellsLike, checked_ends, computed, cost_limit, listed, thread_ceiling
from ..board.arrays import PIECE_CELLS, Array, Ends, Integers
from ..board.convert import is_read_in_place
from ..board.limits import MOST_STREAMED_FROM_ITERATOR, bounded
from ..errors import BoardError
from ..progress import progress_bar
from .cost import solve

# Groups grow from the first size to the last, so that a short batch too is shared out.
_FIRST_GROUP_CELLS = 2**17
_LAST_GROUP_CELLS = 2**19
_CELLS_TO_HANDLE_A_BOARD = 2**10
_LAZY_CELLS_AT_ONCE = 2**27


def solve_many(
    boards: Iterable[BoardLike],
    start: CellsLike = (0, 0),
    goal: CellsLike = (-1, -1),
    *,
    limit: SupportsIndex | None = None,
    kernel: KernelName | None = None,
    threads: SupportsIndex | None = None,
    progress: bool = False,
) -> Integers:
    """The answer of `solve` for each board, in order, as an int64 array.

    `boards` is a 3-D array, which is fastest, or any iterable of boards of any sizes.
    Of an iterator's boards, at most 128 MiB and two more boards are held at a time.
    For random boards, `solve_random` is quicker.

    `start`, `goal`, `limit`, `kernel` and `threads` are as in `solve`.
    `progress=True` shows a bar on standard error.

    >>> solve_many([[[0, 1]], [[0, -1, 1]], [[0, -1, -1]]]).tolist()
    [1, 3, -1]
    """
    ceiling, last_cost = thread_ceiling(threads), cost_limit(limit)
    check_kernel(kernel)
    if isinstance(boards, Board | SparseBoard | str | bytes) or not np.iterable(boards):
        raise TypeError(f"solve_many takes several boards, not a {type(boards).__name__}")
    if getattr(boards, "ndim", None) == 2:  # iterating a DataFrame would give its labels
        boards = computed(boards)
    if isinstance(boards, np.ndarray) and boards.ndim != 3 and boards.dtype != object:
        raise BoardError(f"an array of boards has three dimensions, not shape {boards.shape}")
    boards = bounded("boards", boards, MOST_STREAMED_FROM_ITERATOR)
    ends = listed(start, "start"), listed(goal, "goal")
    total = len(boards) if progress and isinstance(boards, Sized) else None
    with progress_bar(progress, total) as on_solved:
        question = _Question(*ends, last_cost, kernel, ceiling, on_solved)
        return _solve_all(boards, question)


class _Question(NamedTuple):
    """What is asked of every board, and how."""

    start: CellsLike
    goal: CellsLike
    limit: int
    kernel: str | None
    threads: int | None
    on_solved: Callable[[int], object] | None

    def ends_on(self, shape: tuple[int, ...]) -> tuple[Ends, Ends]:
        return checked_ends(self.start, shape, "start"), checked_ends(self.goal, shape, "goal")

    def put_to_groups(self, groups: Iterator[Group], *, are_checked: bool) -> Integers:
        with Team(self.threads) as team:
            costs = solve_groups(groups, team, self.kernel, are_checked, self.limit, self.on_solved)
        return np.concatenate(costs) if costs else np.empty(0, np.int64)

    def put_to_sparse(self, board: SparseBoard) -> int:
        cost = solve(board, *self.ends_on(board.shape), limit=self.limit, threads=self.threads)
        if self.on_solved:
            self.on_solved(1)
        return cost


def _solve_all(boards: Iterable[Any], question: _Question) -> Integers:
    if isinstance(boards, np.ndarray):
        if boards.ndim == 3 and boards.size and boards[0].size <= PIECE_CELLS:
            # After an error, the slower way below finds the first board at fault.
            with contextlib.suppress(BadCell, BoardError, IndexError):
                return question.put_to_groups(_slices(boards, question), are_checked=False)
    elif hasattr(boards, "__array__") and getattr(boards, "ndim", None) == 3:
        boards = _computed_in_slabs(boards)
    sparse_costs: dict[int, int] = {}
    try:
        costs = question.put_to_groups(_groups(boards, question, sparse_costs), are_checked=True)
    except BadCell:
        raise BoardError("a board was given a bad cell while it was being solved") from None
    places = [index - earlier for earlier, index in enumerate(sparse_costs)]
    return np.insert(costs, places, list(sparse_costs.values())) if places else costs


def _computed_in_slabs(lazy: Any) -> Iterator[Array]:
    count, rows, columns = lazy.shape
    step = max(1, _LAZY_CELLS_AT_ONCE // max(1, rows * columns))
    for first in range(0, count, step):
        yield from computed(lazy[first : first + step])


def _slices(stack: Array, question: _Question) -> Iterator[Group]:
    shape = stack.shape[1:]
    ends = question.ends_on(shape)
    first, cells = 0, _FIRST_GROUP_CELLS
    while first < len(stack):
        group = Group()
        rows = stack[first : first + max(1, cells // stack[0].size)].reshape(-1, shape[1])
        grids = rows if is_read_in_place(rows) else checked_grid(rows)
        group.add(grids.reshape(-1, *shape), ends, is_held=not np.may_share_memory(grids, stack))
        yield group
        first, cells = first + group.count, min(cells + cells // 4, _LAST_GROUP_CELLS)


def _groups(
    boards: Iterable[Any], question: _Question, sparse_costs: dict[int, int]
) -> Iterator[Group]:
    """Sparse boards are solved here, by index, unless a kernel is named."""
    # An iterator may fill the same array again for its next board.
    is_listed = isinstance(boards, list | tuple | np.ndarray)
    grid_of = checked_grid if is_listed else private_grid
    shape: tuple[int, ...] = ()
    cells, enough = 0, _FIRST_GROUP_CELLS
    group = Group(2 * enough)
    for index, board in enumerate(boards):
        try:
            if isinstance(board, SparseBoard) and question.kernel is None:
                sparse_costs[index] = question.put_to_sparse(board)
                continue
            is_plain = is_read_in_place(board)
            grid = board if is_plain else grid_of(board)
            if grid.shape != shape:
                shape, ends = grid.shape, question.ends_on(grid.shape)
            if not is_plain:
                is_callers = is_listed and isinstance(board, Board)
                group.add(grid[None], ends, is_held=not is_callers)
            elif not group.add_copy(grid, ends):  # too large, or it has a bad cell to be named
                group.add(grid_of(grid)[None], ends, is_held=not is_listed)
        except (BoardError, IndexError) as error:
            raise type(error)(f"board {index}: {error}") from None
        cells += grid.size + _CELLS_TO_HANDLE_A_BOARD
        if cells >= enough:
            yield group
            cells, enough = 0, min(enough + enough // 4, _LAST_GROUP_CELLS)
            group = Group(2 * enough)
    if group.count:
        yield group
