"""What every question to a board begins and ends with."""

from collections.abc import Iterable
from types import TracebackType
from typing import Any, Self, SupportsIndex

from .._core.boards.reading import BadCell
from .._core.boards.sources import ArraySource, Source
from .._core.runtime.team import Team
from .._core.searches.batch import Job, Searcher, run_jobs
from ..board import Board, BoardLike, SparseBoard, checked_grid
from ..board.arguments import computed, thread_ceiling
from ..board.arrays import Array, Integers
from ..board.convert import check_area, is_read_in_place
from ..board.unstored import UnstoredBoard


def source_of(board: Any, kernel: str | None, check_all: bool = True) -> Source:
    """Only a kernel of its own reads a sparse board, so for a named one it is filled in."""
    if isinstance(board, Board):
        return ArraySource(board._grid, True)
    if not is_read_in_place(board):
        if isinstance(board, UnstoredBoard):
            if kernel is None or not isinstance(board, SparseBoard):
                return board._source()
        else:
            board = computed(board)
        if not is_read_in_place(board):
            return ArraySource(checked_grid(board), True)
    return ArraySource(board, False, check_all)


def colours_at(board: BoardLike, cells: Integers) -> Array:
    """A cell off the board is blank."""
    with Prepared(board, None, 1, check_all=False) as prepared:
        return prepared.source.colours(cells)


class Prepared:
    """A board's source, a team and a workspace. Leaving checks the cells not yet seen.

    So a plain array is read once, by whichever threads search it.
    """

    __slots__ = ("_check_all", "_kernel", "source", "space", "team")

    def __init__(
        self,
        board: BoardLike,
        kernel: str | None,
        threads: SupportsIndex | None,
        *,
        check_all: bool = True,
    ) -> None:
        self._check_all, self._kernel = check_all, kernel
        self.team = Team(thread_ceiling(threads))
        searcher = Searcher(self.team, kernel)
        self.source = source_of(board, kernel, check_all)
        self.space = searcher.workspace(self.source)

    def run(self, jobs: Iterable[Job]) -> None:
        run_jobs(jobs, self.team, self._kernel)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        try:
            self.source.end_call(self.team, error)
        except BadCell as found:
            # Whichever thread found one, the board's first is named if all are to be checked.
            area = (0, 0, *self.source.shape) if self._check_all else found.args
            check_area(self.source.owner, *area)
            raise RuntimeError("the board changed during the search") from None
        finally:
            error = None  # or a cycle through its traceback would keep the search's memory
