"""Checks of the small arguments: numbers, shapes and cells."""

import numbers
import operator
import reprlib
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import BoardError
from .arrays import MOST_CELLS, Cell, Integers, Shape

# A (row, column) pair.
CellLike: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
# One cell, or any array-like of shape (k, 2).
CellsLike: TypeAlias = CellLike | Iterable[CellLike] | ArrayLike


def whole_number(name: str, value: Any, least: int | None = None) -> int:
    if isinstance(value, bool | np.bool_) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {reprlib.repr(value)}")
    number = operator.index(value)
    if least is not None and number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    return number


def probability(name: str, value: object) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number from 0 to 1, not {reprlib.repr(value)}")
    if not 0 <= float(value) <= 1:
        raise ValueError(f"{name} must be from 0 to 1, not {value}")
    return float(value)


def board_shape(shape: Any) -> Shape:
    """A side or a (rows, columns) pair, as a pair within the limits."""
    sides = (shape, shape) if np.ndim(shape) == 0 else tuple(shape)
    if len(sides) != 2:
        raise BoardError(f"a board has two dimensions, but this shape is {sides}")
    rows, columns = (whole_number("a board's side", side) for side in sides)
    check_size(rows, columns)
    return rows, columns


def check_size(rows: int, columns: int) -> None:
    if rows < 1 or columns < 1:
        raise BoardError(f"the board is empty: its shape is {rows}×{columns}")
    if rows * columns > MOST_CELLS:
        raise BoardError(f"a {rows}×{columns} board is past the limit of 2^32 cells")


def cell_on(shape: tuple[int, ...], cell: CellLike, name: str) -> Cell:
    """The cell with negative numbers counted from the end."""
    try:
        row, column = cell
        if type(row) is not int or type(column) is not int:
            row, column = whole_number(name, row), whole_number(name, column)
    except (TypeError, ValueError):
        raise TypeError(
            f"{name} must be a (row, column) pair of whole numbers, not {reprlib.repr(cell)}"
        ) from None
    rows, columns = shape
    if not (-rows <= row < rows and -columns <= column < columns):
        raise IndexError(f"{name} ({row}, {column}) is off the {rows}×{columns} board")
    return row % rows, column % columns


def endpoints_on(shape: tuple[int, ...], start: CellLike, goal: CellLike) -> tuple[Cell, Cell]:
    return cell_on(shape, start, "start"), cell_on(shape, goal, "goal")


def cells_on(shape: tuple[int, ...], cells: Any, name: str) -> Integers:
    """One cell or several, as a (k, 2) array with no negative numbers."""
    if isinstance(cells, np.ndarray) and cells.dtype.kind in "iu" and cells.shape[1:] == (2,):
        outside = (cells < np.negative(shape)) | (cells >= np.array(shape))
        if outside.any():
            cell_on(shape, cells[outside.any(axis=1).argmax()], name)
        found = np.array(cells, np.int64, order="C") % np.array(shape, np.int64)
    else:
        items = list(cells) if np.iterable(cells) and not isinstance(cells, str) else [cells]
        if items and not np.iterable(items[0]):
            items = [items[0] if len(items) == 1 else tuple(items)]
        found = np.array([cell_on(shape, item, name) for item in items], np.int64)
    if not len(found):
        raise ValueError(f"{name} is an empty list; give at least one cell")
    return found
