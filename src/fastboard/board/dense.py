"""The checked, immutable board."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Self

import numpy as np

from ..errors import BoardError, InputError
from .arguments import BoardLike, CellLike, ShapeLike, board_shape, cell_on, check_size, computed
from .arrays import BLANK, RED, YELLOW, Array, Grid, Shape, copied, filled, pieces
from .cell_table import TableLike, both_colours, cell_table
from .convert import is_grid, to_grid
from .limits import bounded
from .unstored import UnstoredBoard

LETTERS = {RED: "R", YELLOW: "Y", BLANK: "."}
_MOST_CELLS_AS_TEXT = 128 * 128


class Board:
    """A rectangle of blank (-1), red (0) and yellow (1) cells.

    `grid` is any 2-D array-like of those values. The board holds its own copy, checked
    once, so later questions cost only what they search.

    >>> board = Board([[0, 0, -1], [-1, 1, 1]])
    >>> print(board)
    RR.
    .YY
    """

    __module__ = "fastboard.board"  # the name that pickles hold
    __slots__ = ("__weakref__", "_grid")
    _grid: Grid
    _repr_png_: ClassVar[Callable[[Board], bytes]]  # Jupyter's hook, which picture/ supplies

    def __new__(cls, grid: BoardLike) -> Self:
        return cls._adopt(private_grid(grid))

    @classmethod
    def _adopt(cls, grid: Grid) -> Self:
        """Wrap a valid grid that nothing else will write to, with no check and no copy."""
        board = super().__new__(cls)
        grid.flags.writeable = False
        board._grid = grid
        return board

    @classmethod
    def from_cells(cls, shape: ShapeLike, cells: TableLike) -> Self:
        """Build a board from (row, column, colour) `cells`; `shape` is a side or a pair.

        >>> print(Board.from_cells(2, [(0, 0, RED), (-1, -1, YELLOW)]))
        R.
        .Y
        """
        shape = board_shape(shape)
        table = cell_table(cells, shape)
        grid = filled(shape, BLANK)
        for piece, _ in pieces(table.shape):
            rows, columns, colours = table[piece].T
            grid[rows, columns] = colours
        for piece, _ in pieces(table.shape):
            rows, columns, colours = table[piece].T
            clashes = np.flatnonzero(grid[rows, columns] != colours)
            if len(clashes):
                raise both_colours(rows[clashes[0]], columns[clashes[0]])
        return cls._adopt(grid)

    @classmethod
    def from_rows(cls, rows: Iterable[str]) -> Self:
        """Build a board from `rows` of R, Y and dots, or from one string of such lines.

        >>> Board.from_rows(["RR.", ".YY"]).shape
        (2, 3)
        """
        values = {letter: value for value, letter in LETTERS.items()}
        table = []
        lines = rows.split() if isinstance(rows, str) else list(bounded("rows", computed(rows)))
        if lines and isinstance(lines[0], str):
            check_size(len(lines), len(lines[0].rstrip("\r\n")))
        for row, text in enumerate(lines):
            if not isinstance(text, str):
                raise BoardError(f"row {row} is not text; Board(grid) takes rows of numbers")
            letters = text.rstrip("\r\n")
            for column, letter in enumerate(letters):
                if letter not in values:
                    raise BoardError(f"cell ({row}, {column}) is {letter!r}, not 'R', 'Y' or '.'")
            table.append([values[letter] for letter in letters])
        return cls(table)

    @property
    def grid(self) -> Grid:
        """The cells, as a read-only int8 array."""
        return self._grid.view()  # a view of a read-only array cannot be made writeable

    @property
    def shape(self) -> Shape:
        rows, columns = self._grid.shape
        return rows, columns

    def colour_at(self, cell: CellLike) -> int:
        """The value of one (row, column) `cell`: -1 (blank), 0 (red) or 1 (yellow)."""
        return int(self._grid[cell_on(self._grid.shape, cell, "cell")])

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        if copy is False and dtype is not None and np.dtype(dtype) != np.int8:
            raise InputError(f"a Board holds int8, so {np.dtype(dtype)} needs a copy")
        return np.array(self._grid, dtype) if copy else np.asarray(self.grid, dtype)

    # Older NumPy stacks a list of boards only if each is a sequence.
    def __len__(self) -> int:
        return len(self._grid)

    def __getitem__(self, index: Any) -> Any:
        return self._grid[index]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self.shape == other.shape and all(
            np.array_equal(self._grid[piece], other._grid[piece]) for piece in pieces(self.shape)
        )

    def __hash__(self) -> int:
        return hash((self.shape, zlib.crc32(self._grid.data)))

    def __reduce__(self) -> tuple[type[Self], tuple[Grid]]:
        return type(self), (self._grid,)

    def __sizeof__(self) -> int:  # what Dask plans its memory by
        return super().__sizeof__() + self._grid.nbytes

    def __repr__(self) -> str:
        return "<Board {}×{}>".format(*self.shape)

    def __str__(self) -> str:
        if self._grid.size > _MOST_CELLS_AS_TEXT:
            return repr(self)
        return "\n".join("".join(LETTERS[value] for value in row) for row in self._grid.tolist())


def checked_grid(board: BoardLike) -> Grid:
    """The checked cells of a board argument, which may be the caller's own memory."""
    if isinstance(board, Board):
        return board._grid
    return board._filled_in() if isinstance(board, UnstoredBoard) else to_grid(board)


def private_grid(board: BoardLike) -> Grid:
    """The checked cells of a board argument, in memory that the caller cannot change."""
    if isinstance(board, (Board, UnstoredBoard, list, tuple)):
        return checked_grid(board)
    array = computed(board)
    # Copied before it is checked, since the caller may change it in between.
    return to_grid(copied(array) if is_grid(array) else array)
