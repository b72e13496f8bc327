"""From any array-like to a checked, C-ordered int8 grid."""

import numbers
import reprlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._core.boards.reading import BadCell
from .._core.boards.sources import ArraySource
from .._core.runtime.team import Team
from ..errors import BoardError
from ..language import _
from .arguments import check_size, computed
from .arrays import BLANK, MOST_CELLS, RED, YELLOW, Array, Grid, pieces
from .limits import promised_length

_VALUES = {BLANK, RED, YELLOW}
_INT8 = np.dtype(np.int8)


def to_grid(board: Any) -> Grid:
    """A C-ordered int8 array is checked in place; anything else is converted."""
    board = computed(board)
    if isinstance(board, Sequence) and not isinstance(board, str | bytes):
        return _from_rows(board)
    array = np.asanyarray(board)
    if array.ndim != 2:
        raise _not_a_board(board, array)
    check_size(*array.shape)
    if is_grid(array):
        checked_source(array)
        return np.asarray(array)
    if array.dtype == object:
        return _from_rows(_unmasked(array).tolist())
    grid = np.empty(array.shape, np.int8)
    _narrow(array, grid, first_row=0)
    return grid


def is_read_in_place(board: object) -> bool:
    return (
        isinstance(board, np.ndarray)
        and board.dtype.kind in "iu"
        and board.ndim == 2
        and 0 < board.size <= MOST_CELLS
        and not hasattr(board, "mask")
    )


def is_grid(board: Any) -> bool:
    return bool(is_read_in_place(board) and board.dtype == _INT8 and board.flags.c_contiguous)


def checked_source(array: Array) -> ArraySource:
    """Of an array that is read in place, with all its cells checked now."""
    source = ArraySource(array)
    try:
        source.check_rest(Team(1))
    except BadCell:
        check_area(array, 0, 0, *array.shape)  # if it has been mended since, it is good
    return source


def check_area(array: Array, top: int, left: int, bottom: int, right: int) -> None:
    """Name its first bad cell. The bottom row and the right column are the first ones outside."""
    area = np.asarray(array)[top:bottom, left:right]
    for rows, columns in pieces(area.shape):
        piece = area[rows, columns]
        if piece.min() < BLANK or piece.max() > YELLOW:  # which is far quicker
            _checked_values(piece, top + rows.start, left + columns.start)


def _checked_values(piece: Array, top: int, left: int) -> Array:
    """They are compared in their own type, so none is wrapped or rounded."""
    values = np.array(piece, order="C")  # what is checked is what is kept
    valid = (values == RED) | (values == YELLOW) | getattr(piece, "mask", False)
    if values.dtype.kind != "u":
        valid |= values == BLANK
    if not valid.all():
        row, column = map(int, np.argwhere(~valid)[0])
        raise _bad_value(top + row, left + column, values[row, column]) from None
    return values


def _narrow(array: Array, grid: Grid, first_row: int) -> None:
    if array.dtype.kind not in "iuf":
        raise _bad_value(first_row, 0, np.asarray(array)[0, 0])
    for rows, columns in pieces(array.shape):
        piece = array[rows, columns].copy() if hasattr(array, "mask") else array[rows, columns]
        values = _checked_values(piece, first_row + rows.start, columns.start)
        with np.errstate(invalid="ignore"):  # a masked cell may hold NaN
            grid[rows, columns] = values
        if hasattr(piece, "mask"):
            np.copyto(grid[rows, columns], BLANK, where=piece.mask)


def _from_rows(given: Sequence[Any]) -> Grid:
    """NumPy alone would turn True into 1, and would not say which row is ragged."""
    rows = []
    for index, row in enumerate(map(computed, given)):
        rows.append(row)
        if isinstance(row, str | bytes):
            raise BoardError(f"row {index} is text; Board.from_rows reads rows such as 'RR.'")
        if not (isinstance(row, Sequence) or np.ndim(row) == 1):
            raise BoardError(f"a board has two dimensions, but row {index} is {reprlib.repr(row)}")
        if index == 0:
            check_size(promised_length(given), promised_length(row))
        elif len(row) != len(rows[0]):
            raise BoardError(f"row {index} has {len(row)} cells, but row 0 has {len(rows[0])}")
    shape = len(rows), len(rows[0]) if rows else 0
    check_size(*shape)
    grid = np.empty(shape, np.int8)
    for index, row in enumerate(rows):
        if isinstance(row, np.ndarray) and row.dtype != object:
            _narrow(row[None], grid[index, None], index)
            continue
        if not (set(map(type, row)) <= {int, float} and set(row) <= _VALUES):
            for column, value in enumerate(row):
                is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
                if not (is_number and value in _VALUES):
                    raise _bad_value(index, column, value)
        grid[index] = row
    return grid


def _unmasked(array: Array) -> Array:
    return np.where(getattr(array, "mask", False), BLANK, array)


def _not_a_board(board: object, array: Array) -> BoardError:
    if isinstance(board, str | bytes) or hasattr(board, "__fspath__"):
        return BoardError("a board is a 2-D array; use load for a file and loads for text")
    found = f"has shape {array.shape}" if array.ndim else f"is {reprlib.repr(board)}"
    return BoardError(f"a board has two dimensions, but this one {found}")


def _bad_value(row: int, column: int, value: object) -> BoardError:
    shown = str(value) if isinstance(value, np.generic) else reprlib.repr(value)
    if isinstance(value, bool | np.bool_):
        shown = _("the boolean {value}").format(value=value)
    elif isinstance(value, str):
        shown = f"the text {reprlib.repr(str(value))}"
    message = _("cell ({row}, {column}) is {value}; a cell is -1 (blank), 0 (red) or 1 (yellow)")
    return BoardError(message.format(row=row, column=column, value=shown))
