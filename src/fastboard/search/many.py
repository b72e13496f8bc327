"""Many boards at once, shared among threads."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sized
from typing import Any, NamedTuple, SupportsIndex

import numpy as np

from .._core.boards.reading import BadCell
from .._core.boards.sources import ArraySource, Source
from .._core.kernels import KernelName, check_kernel
from .._core.policy import cells_of, job_sizes, job_slices
from .._core.runtime.team import Team
from .._core.searches.batch import run_jobs
from .._core.searches.boards_job import BoardsJob
from .._core.searches.query import Query
from ..board import Board, BoardLike, SparseBoard, checked_grid, private_grid
from ..board.arguments import CellsLike, checked_ends, computed, cost_limit, listed, thread_ceiling
from ..board.arrays import PIECE_CELLS, Array, Integers
from ..board.convert import checked_source, is_read_in_place
from ..board.limits import MOST_STREAMED_FROM_ITERATOR, bounded
from ..board.unstored import UnstoredBoard
from ..errors import BoardError
from ..progress import progress_bar
from .prepared import source_of

_LAZY_CELLS_AT_ONCE = 2**27
_BYTES_A_LISTED_CELL = 44  # of a sparse board and its links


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
    if isinstance(boards, Board | UnstoredBoard | str | bytes) or not np.iterable(boards):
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

    def query_for(self, shape: tuple[int, ...]) -> Query:
        starts, goals = (
            checked_ends(self.start, shape, "start"),
            checked_ends(self.goal, shape, "goal"),
        )
        return Query(starts, goals, self.limit)

    def put_to(self, jobs: Iterator[BoardsJob]) -> Integers:
        costs = [np.empty(0, np.int64)]

        def with_room_for_costs(job: BoardsJob) -> BoardsJob:
            costs.append(np.empty(job.count, np.int64))
            job.costs = costs[-1]
            return job

        with Team(self.threads) as team:
            run_jobs(map(with_room_for_costs, jobs), team, self.kernel, self.on_solved)
        return np.concatenate(costs)


def _solve_all(boards: Iterable[Any], question: _Question) -> Integers:
    if isinstance(boards, np.ndarray):
        if (
            boards.ndim == 3
            and boards.size
            and (is_read_in_place(boards[0]) or boards[0].size <= PIECE_CELLS)
        ):
            # After an error, the slower way below finds the first board at fault.
            with contextlib.suppress(BadCell, BoardError, IndexError):
                return question.put_to(_jobs_of_stack(boards, question))
    elif hasattr(boards, "__array__") and getattr(boards, "ndim", None) == 3:
        boards = _computed_in_slabs(boards)
    try:
        return question.put_to(_jobs_of_each(boards, question))
    except BadCell:
        raise BoardError("a board was given a bad cell while it was being solved") from None


def _computed_in_slabs(lazy: Any) -> Iterator[Array]:
    count, rows, columns = lazy.shape
    step = max(1, _LAZY_CELLS_AT_ONCE // max(1, rows * columns))
    for first in range(0, count, step):
        yield from computed(lazy[first : first + step])


def _jobs_of_stack(stack: Array, question: _Question) -> Iterator[BoardsJob]:
    shape = stack.shape[1:]
    query, is_in_place = question.query_for(shape), is_read_in_place(stack[0])
    for part in job_slices(len(stack), stack[0].size):
        job = BoardsJob()
        if is_in_place:
            job.add(ArraySource(stack[part]), query)
        else:
            grids = checked_grid(stack[part].reshape(-1, shape[1])).reshape(-1, *shape)
            job.add(ArraySource(grids, True), query, grids.nbytes)
        yield job


def _jobs_of_each(boards: Iterable[Any], question: _Question) -> Iterator[BoardsJob]:
    is_listed = isinstance(boards, list | tuple | np.ndarray)
    shape: tuple[int, ...] = ()
    sizes, job = job_sizes(), BoardsJob()
    cells_left = next(sizes)
    for index, board in enumerate(boards):
        try:
            source, bytes_held = _checked_source(board, question.kernel, is_listed)
            if source.shape != shape:
                shape, query = source.shape, question.query_for(source.shape)
                cells = cells_of(shape[0] * shape[1])
        except (BoardError, IndexError) as error:
            raise type(error)(f"board {index}: {error}") from None
        job.add(source, query, bytes_held)
        cells_left -= cells
        if cells_left <= 0:
            yield job
            job, cells_left = BoardsJob(), next(sizes)
    if job.count:
        yield job


def _checked_source(board: Any, kernel: str | None, is_listed: bool) -> tuple[Source, int]:
    """With the bytes that only the source may be keeping alive."""
    if is_read_in_place(board):
        if is_listed:
            return checked_source(board), 0
        if board.size <= PIECE_CELLS:  # an iterator may fill the same array for its next board
            return checked_source(board.copy()), board.nbytes
    if isinstance(board, SparseBoard) and kernel is None:
        return source_of(board, kernel), _BYTES_A_LISTED_CELL * len(board.cells)
    if isinstance(board, UnstoredBoard) and not isinstance(board, SparseBoard):
        return source_of(board, kernel), 0
    grid = private_grid(board)
    return ArraySource(grid, True), 0 if is_listed and isinstance(board, Board) else grid.nbytes
