"""Many boards at once, shared among threads."""

import contextlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np

from .._core import KERNELS, check_kernel, driver, kernel_for
from .._core.kernel import Kernel
from .._core.threads import run_together, usable_cores
from ..board import Board, BoardLike, checked_grid, private_grid
from ..board.arguments import CellLike, endpoints_on
from ..board.arrays import PIECE_CELLS, Array, Cell, Grid, Integers
from ..board.convert import is_read_in_place
from ..errors import BoardError
from .cost import check_threads, least_cost

_FEWEST_CELLS_PER_THREAD = 2**17
_GROUP_CELLS = 2**23
_ITERATOR_BOARDS_PER_THREAD = 2

_Task = TypeVar("_Task")
# One thread's kernels, whose memory serves board after board.
_Kernels: TypeAlias = dict[type[Kernel], Kernel]


class _Question(NamedTuple):
    grid: Grid
    start: Cell
    goal: Cell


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
    Only a few of an iterator's boards are held at a time.

    >>> solve_many([[[0, 1]], [[0, -1, 1]], [[0, -1, -1]]]).tolist()
    [1, 3, -1]
    """
    threads = check_threads(threads) or usable_cores()
    check_kernel(kernel)
    if isinstance(boards, Board | str | bytes) or not np.iterable(boards):
        raise TypeError(f"solve_many takes several boards, not a {type(boards).__name__}")
    if isinstance(boards, np.ndarray):
        if boards.ndim != 3 and boards.dtype != object:
            raise BoardError(f"an array of boards has three dimensions, not shape {boards.shape}")
        if boards.ndim == 3 and boards.size and boards[0].size <= PIECE_CELLS:
            # After an error, the slower way below finds the first board at fault.
            with contextlib.suppress(BoardError, IndexError):
                return _solve_stack(boards, start, goal, kernel, threads)
    costs: list[int] = []
    for group in _groups(boards, start, goal, threads):
        costs += _solve_group(group, kernel, threads)
        group.clear()
    return np.array(costs, np.int64)


def _solve_stack(
    stack: Array, start: CellLike, goal: CellLike, kernel: str | None, threads: int
) -> Integers:
    shape = stack.shape[1:]
    start, goal = endpoints_on(shape, start, goal)
    kernel_type = kernel_for(kernel, shape)
    costs = np.empty(len(stack), np.int64)
    step = max(1, PIECE_CELLS // 2 // stack[0].size)

    def solve_slice(kernels: _Kernels, first: int) -> None:
        part = slice(first, first + step)
        rows = stack[part].reshape(-1, shape[1])
        cells = (rows if is_read_in_place(rows) else checked_grid(rows)).reshape(-1, *shape)
        if not driver.solve_stack(kernels[kernel_type], cells, start, goal, costs[part]):
            raise BoardError

    _share(range(0, len(stack), step), solve_slice, threads, stack.size)
    return costs


def _groups(
    boards: Iterable[BoardLike], start: CellLike, goal: CellLike, threads: int
) -> Iterator[list[_Question]]:
    """The boards are drawn in the caller's thread, since an iterator may be tied to it."""
    in_memory = isinstance(boards, list | tuple | np.ndarray)
    group: list[_Question] = []
    cells = 0
    for index, board in enumerate(boards):
        try:
            # An iterator may fill the same array again for its next board.
            grid = checked_grid(board) if in_memory else private_grid(board)
            group.append(_Question(grid, *endpoints_on(grid.shape, start, goal)))
        except (BoardError, IndexError) as error:
            raise type(error)(f"board {index}: {error}") from None
        cells += grid.size
        if (cells >= _GROUP_CELLS and len(group) >= threads) or (
            not in_memory and len(group) >= _ITERATOR_BOARDS_PER_THREAD * threads
        ):
            yield group
            group, cells = [], 0
    if group:
        yield group


def _solve_group(group: list[_Question], kernel: str | None, threads: int) -> list[int]:
    costs = [0] * len(group)

    def solve_one(kernels: _Kernels, index: int) -> None:
        grid, start, goal = group[index]
        searcher = kernels[kernel_for(kernel, grid.shape)]
        costs[index] = least_cost(searcher, grid, start, goal, threads if len(group) == 1 else 1)

    _share(range(len(group)), solve_one, threads, sum(question.grid.size for question in group))
    return costs


def _share(
    tasks: Sequence[_Task], do: Callable[[_Kernels, _Task], None], threads: int, cells: int
) -> None:
    """Each thread takes the next task as it comes free."""
    waiting = deque(tasks)
    count = max(1, min(threads, len(tasks), cells // _FEWEST_CELLS_PER_THREAD))
    workers = [{kind: kind() for kind in KERNELS.values()} for _ in range(count)]

    def work(kernels: _Kernels) -> None:
        while True:
            try:
                task = waiting.popleft()
            except IndexError:
                return
            do(kernels, task)

    def cancel() -> None:
        waiting.clear()
        for kernels in workers:
            for kernel in kernels.values():
                kernel.cancel()

    run_together([partial(work, kernels) for kernels in workers], cancel)
