"""The board that holds only its coloured cells.

Cells are sorted as keys: one int64 with the row, the column and the colour, from the top bit down.
"""

from __future__ import annotations

import bisect
import zlib
from typing import Any, Self, TypeAlias

import numpy as np

from .._core.boards.sources import ListedSource
from .arguments import BoardLike, CellLike, ShapeLike, board_shape, cell_on, check_sides, check_size
from .arrays import BLANK, Array, Cell, Grid, Integers, Shape, coloured_indices, filled, pieces
from .cell_table import TableLike, both_colours, cell_table
from .convert import to_grid
from .unstored import UnstoredBoard

Cells: TypeAlias = np.ndarray[Any, np.dtype[np.int32]]


class SparseBoard(UnstoredBoard):
    """A board in memory that follows its coloured cells, with sides up to 2**31 - 1.

    `shape` is a side or a pair, and `cells` lists (row, column, colour) rows in any order.

    >>> SparseBoard(10**9, [(-1, -1, 1), (0, 0, 0)]).cells.tolist()
    [[0, 0, 0], [999999999, 999999999, 1]]
    """

    __module__ = "fastboard.board"  # the name that pickles hold
    __slots__ = ("__weakref__", "_cells", "_shape")
    _cells: Cells
    _shape: Shape

    def __new__(cls, shape: ShapeLike, cells: TableLike) -> Self:
        shape = board_shape(shape, check_sides)
        keys = _keys(*cell_table(cells, shape).T)
        clashes = sort_keys(keys)
        if len(clashes):
            raise both_colours(*key_cell(int(clashes[0])))
        return cls._from_keys(shape, keys)

    @classmethod
    def _from_keys(cls, shape: Shape, keys: Integers) -> Self:
        """From sorted keys on the board, which may repeat but give no cell both colours."""
        is_new = np.ones(len(keys), bool)
        np.not_equal(keys[1:], keys[:-1], out=is_new[1:])
        if not is_new.all():
            keys = keys[is_new]
        cells = np.empty((len(keys), 3), np.int32)
        for part, _ in pieces(cells.shape):
            cells[part, 0], cells[part, 1] = key_cell(keys[part])
            cells[part, 2] = keys[part] & 1
        cells.flags.writeable = False
        board = super().__new__(cls)
        board._shape, board._cells = shape, cells
        return board

    @classmethod
    def from_board(cls, board: BoardLike) -> Self:
        """The coloured cells of any `board`.

        >>> SparseBoard.from_board([[0, -1, 1]]).cells.tolist()
        [[0, 0, 0], [0, 2, 1]]
        """
        if isinstance(board, SparseBoard):
            return cls(board.shape, board.cells)
        grid = to_grid(board)
        shape = board_shape(grid.shape, check_sides)
        keys = []
        for indices in coloured_indices(grid):
            rows, columns = np.divmod(indices, shape[1])
            # One bit, as the caller may have changed the cell since it was checked.
            keys.append(_keys(rows, columns, grid[rows, columns] & 1))
        return cls._from_keys(shape, np.concatenate(keys))

    @property
    def shape(self) -> Shape:
        return self._shape

    @property
    def cells(self) -> Cells:
        """A read-only (n, 3) int32 array of row, column and colour: in row order, no repeats."""
        return self._cells.view()  # a view of a read-only array cannot be made writeable

    def colour_at(self, cell: CellLike) -> int:
        """The value of one `cell`, by binary search: -1 (blank), 0 (red) or 1 (yellow)."""
        wanted = list(cell_on(self._shape, cell, "cell"))
        index = bisect.bisect_left(self._cells, wanted, key=np.ndarray.tolist)
        found = self._cells[index : index + 1].ravel().tolist()
        return int(found[2]) if found[:2] == wanted else BLANK

    def _source(self) -> ListedSource:
        return ListedSource(self._shape, self._cells)

    def _filled_in(self) -> Grid:
        check_size(*self._shape)
        grid = filled(self._shape, BLANK)
        for piece in pieces(self._cells.shape):
            rows, columns, colours = self._cells[piece].T
            grid[rows, columns] = colours
        return grid

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SparseBoard):
            return NotImplemented
        return self._shape == other._shape and np.array_equal(self._cells, other._cells)

    def __hash__(self) -> int:
        return hash((self._shape, zlib.crc32(self._cells.data)))

    def __reduce__(self) -> tuple[type[Self], tuple[Shape, Cells]]:
        return type(self), (self._shape, self._cells)

    def __sizeof__(self) -> int:  # what Dask plans its memory by
        return super().__sizeof__() + self._cells.nbytes

    def __repr__(self) -> str:
        return "<SparseBoard {}×{}, {} coloured>".format(*self._shape, len(self._cells))


def sort_keys(keys: Integers) -> Integers:
    """Sort in place, and give one key of each cell that has both colours."""
    if (keys[1:] < keys[:-1]).any():
        keys.sort()
    return np.compress((keys[1:] ^ keys[:-1]) == 1, keys[1:])


def key_cell(key: Any) -> Cell:
    """The row and column of a key, or of an array of them."""
    return key >> 32, (key & 0xFFFFFFFF) >> 1


def _keys(rows: Integers, columns: Integers, colours: Array) -> Integers:
    keys: Integers = (rows << 32) | (columns << 1) | colours
    return keys
