"""Checks of the small arguments: numbers, shapes and cells."""

import contextlib
import itertools
import math
import numbers
import operator
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any, Protocol, SupportsFloat, SupportsIndex, TypeAlias

import numpy as np

from ..errors import BoardError, InputError
from ..language import _
from .arrays import LONGEST_SPARSE_SIDE, MOST_CELLS, NO_LIMIT, Array, Cell, Ends, Integers, Shape
from .limits import bounded, check_count, check_nesting, nested_shape, promised_length

_FEW_CELLS = 16  # they are checked one by one sooner than NumPy could begin


class HasArray(Protocol):
    """A NumPy array, a Board, a DataFrame, or anything else that NumPy can ask for its array."""

    def __array__(self) -> Any: ...


# Any 2-D array-like of -1, 0 and 1. A Board is one, and so is a SparseBoard.
BoardLike: TypeAlias = HasArray | Sequence[HasArray | Sequence[SupportsFloat]] | memoryview
# A (row, column) pair.
CellLike: TypeAlias = Sequence[SupportsIndex] | HasArray
# A side, or a pair of rows and columns.
ShapeLike: TypeAlias = SupportsIndex | CellLike
# One cell, or any array-like of shape (k, 2).
CellsLike: TypeAlias = CellLike | Iterable[CellLike]
# Cells along the last of any number of axes.
CellArrayLike: TypeAlias = CellsLike | Iterable[CellsLike] | Iterable[Iterable[CellsLike]]


def computed(value: Any) -> Any:
    """An array-like as an array, and anything else as it is.

    Iterating a DataFrame would give its labels, and each look at a lazy array computes it again.
    """
    if type(value) in (list, tuple, int):
        return value
    if hasattr(value, "__dask_graph__"):  # its own conversion would drop a mask
        value = value.compute()
    hooks = "__array__", "__array_interface__", "__array_struct__"
    if isinstance(value, memoryview) or any(hasattr(value, hook) for hook in hooks):
        return np.asanyarray(value)
    return value


def whole_number(name: str, value: Any, least: int | None = None) -> int:
    if type(value) is int:
        number = value
    elif isinstance(value, bool | np.bool_) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {reprlib.repr(value)}")
    else:
        number = operator.index(value)
    if least is not None and number < least:
        raise InputError(f"{name} must be at least {least}, not {number}")
    return number


def thread_ceiling(threads: SupportsIndex | None) -> int | None:
    return None if threads is None else whole_number("threads", threads, least=1)


def cost_limit(limit: SupportsIndex | None) -> int:
    return NO_LIMIT if limit is None else min(whole_number("limit", limit, least=0), NO_LIMIT)


def probability(name: str, value: object) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number from 0 to 1, not {reprlib.repr(value)}")
    if value < 0 or not value <= 1:  # NaN too
        raise InputError(f"{name} must be from 0 to 1, not {value}")
    return float(value)


def check_size(rows: int, columns: int) -> None:
    """The limits of a board that holds every cell."""
    _check_not_empty(rows, columns)
    if rows * columns > MOST_CELLS:
        message = _("a {rows}×{columns} board is past the limit of 2^32 cells for a full grid")
        raise BoardError(message.format(rows=rows, columns=columns))


def check_sides(rows: int, columns: int) -> None:
    """The limits of a sparse board."""
    _check_not_empty(rows, columns)
    if max(rows, columns) > LONGEST_SPARSE_SIDE:
        message = _("a {rows}×{columns} board is past the limit of 2^31 - 1 cells a side")
        raise BoardError(message.format(rows=rows, columns=columns))


def _check_not_empty(rows: int, columns: int) -> None:
    if rows < 1 or columns < 1:
        message = _("the board is empty: its shape is {rows}×{columns}")
        raise BoardError(message.format(rows=rows, columns=columns))


def board_shape(shape: Any, check_limits: Callable[[int, int], None] = check_size) -> Shape:
    """A side or a (rows, columns) pair, as a pair within the limits."""
    given = computed(shape)
    sides = tuple(itertools.islice(given, 3)) if nested_shape("shape", given) else (given, given)
    if len(sides) != 2:
        message = _("a board has two dimensions, but this shape is {shape}")
        raise BoardError(message.format(shape=reprlib.repr(given)))
    rows, columns = (whole_number("a board's side", side) for side in sides)
    check_limits(rows, columns)
    return rows, columns


def cell_on(shape: tuple[int, ...], cell: Any, name: str) -> Cell:
    """The cell with negative numbers counted from the end."""
    try:
        if type(cell) not in (tuple, list):
            cell = computed(cell)
            if isinstance(cell, Set | Mapping):  # their order says nothing
                raise TypeError
        row, column = cell
        if type(row) is not int or type(column) is not int:
            row, column = whole_number(name, row), whole_number(name, column)
    except (TypeError, ValueError):
        message = f"{name} must be a (row, column) pair of whole numbers, not {reprlib.repr(cell)}"
        if isinstance(cell, np.ndarray) and cell.dtype.kind == "f":
            message += "; the array holds floats, as a table with a missing value does"
        raise TypeError(message) from None
    rows, columns = shape
    if not (-rows <= row < rows and -columns <= column < columns):
        raise IndexError(f"{name} ({row}, {column}) is off the {rows}×{columns} board")
    return row % rows, column % columns


def endpoints_on(shape: tuple[int, ...], start: CellLike, goal: CellLike) -> tuple[Cell, Cell]:
    return cell_on(shape, start, "start"), cell_on(shape, goal, "goal")


def cell_list(cells: Any, shape: tuple[int, ...], name: str) -> Integers:
    """One cell or several, as a new (k, 2) array with no negative numbers."""
    cells = listed(cells, name)
    if is_one_cell(cells):
        return np.array([cell_on(shape, cells, name)], np.int64)
    if not len(cells):
        raise InputError(f"{name} is an empty list; give at least one cell")
    table = None if type(cells) is list and len(cells) <= _FEW_CELLS else _integer_pairs(cells)
    if table is None or table.ndim != 2:
        if _are_columns(cells):
            raise _not_pairs(name)
        checked = [cell_on(shape, cell, _entry(name, at)) for at, cell in enumerate(cells)]
        return np.array(checked, np.int64)
    if (index := _first_off_board(table, shape)) is not None:
        cell_on(shape, table[index], _entry(name, *index))
    return _from_top_left(table, shape)


def checked_ends(cells: Any, shape: tuple[int, ...], name: str) -> Ends:
    """One cell as a pair, which is quicker to pass, or several as a table."""
    if type(cells) in (tuple, list) and len(cells) == 2 and type(cells[0]) is int:
        return cell_on(shape, cells, name)
    table = cell_list(cells, shape, name)
    return table if len(table) > 1 else (int(table[0, 0]), int(table[0, 1]))


def cell_array(cells: Any, shape: tuple[int, ...], name: str) -> Integers:
    """Cells along the last axis, as a new (..., 2) array. An error names the entry's index."""
    return _cells_under((), cells, shape, name)


def _cells_under(place: tuple[int, ...], cells: Any, shape: tuple[int, ...], name: str) -> Integers:
    check_nesting(name, len(place))
    cells = listed(cells, name)
    table = _integer_pairs(cells)
    if table is not None:
        if (index := _first_off_board(table, shape)) is not None:
            cell_on(shape, table[index], _entry(name, *place, *index))
        return _from_top_left(table, shape)
    if is_one_cell(cells) or (place and not len(cells)):
        return np.array(cell_on(shape, cells, _entry(name, *place)), np.int64)
    parts = [_cells_under((*place, at), part, shape, name) for at, part in enumerate(cells)]
    for at, part in enumerate(parts):
        if part.shape != parts[0].shape:
            raise InputError(
                f"{_entry(name, *place, at)} has shape {part.shape}, "
                f"but {_entry(name, *place, 0)} has shape {parts[0].shape}"
            )
    return np.array(parts) if parts else np.empty((0, 2), np.int64)


def _entry(name: str, *index: int) -> str:
    return f"{name}{list(index)}" if index else name


def listed(cells: Any, name: str) -> Any:
    """An array-like as an array, and any other collection of cells as a list, within the limits."""
    cells = computed(cells)
    if are_index_arrays(cells, 2):
        raise _not_pairs(name)
    if np.iterable(cells) and not isinstance(cells, np.ndarray | Sequence):
        items = list(bounded(name, cells))
        if not (isinstance(cells, Set | Mapping) and is_one_cell(items)):
            cells = items
    check_count(name, math.prod(nested_shape(name, cells)[:-1]), unit="cells")
    return cells


def are_index_arrays(value: Any, count: int) -> bool:
    """Whether this is a tuple of `count` arrays, which NumPy would read as one for each axis."""
    is_tuple = isinstance(value, tuple) and len(value) == count
    return is_tuple and all(getattr(part, "ndim", 0) for part in value)


def _are_columns(cells: Any) -> bool:
    """Whether this is a mask, or a list of the rows and of the columns."""
    if isinstance(cells, np.ndarray):
        return bool(cells.dtype == bool and cells.shape[-1] != 2)
    return len(cells) == 2 and all(
        isinstance(part, np.ndarray) and part.size != 2 for part in cells
    )


def _not_pairs(name: str) -> TypeError:
    return TypeError(
        f"{name} must be a cell or a list of (row, column) pairs, not a mask or a pair of index "
        "arrays; for a mask's cells give np.argwhere(mask), and for two cells a list, [a, b]"
    )


def is_one_cell(cells: Any) -> bool:
    """Whether what `listed` gave is meant as one cell, and not as a collection, perhaps empty."""
    if not isinstance(cells, np.ndarray | Sequence) or not _is_collection(cells):
        return True
    return promised_length(cells) > 0 and not _is_collection(cells[0])


def _is_collection(value: Any) -> bool:
    return np.iterable(value) and not isinstance(value, str) and getattr(value, "ndim", 1) > 0


def _integer_pairs(cells: Any) -> Array | None:
    """The quick way: an integer array of shape (..., 2), if that is plainly what the cells are."""
    if isinstance(cells, list | tuple) and set(map(type, cells)) <= {list, tuple}:
        with contextlib.suppress(ValueError):  # ragged
            cells = np.array(cells, object)  # NumPy's own choice of type would turn True into 1
    if not isinstance(cells, np.ndarray) or cells.shape[-1:] != (2,):
        return None
    if np.any(getattr(cells, "mask", False)):
        return None
    if cells.size == 0 or (cells.dtype == object and set(map(type, cells.flat)) == {int}):
        with contextlib.suppress(OverflowError):
            cells = cells.astype(np.int64)
    # A copy, so that the cells that are checked are the cells that are used.
    return np.array(cells) if cells.dtype.kind in "iu" else None


def _first_off_board(table: Array, shape: tuple[int, ...]) -> tuple[int, ...] | None:
    rows, columns = shape
    row, column = table[..., 0], table[..., 1]
    outside = (row < -rows) | (row >= rows) | (column < -columns) | (column >= columns)
    if not outside.any():
        return None
    return tuple(map(int, np.unravel_index(outside.argmax(), outside.shape)))


def _from_top_left(table: Array, shape: tuple[int, ...]) -> Integers:
    cells = np.ascontiguousarray(table, np.int64)
    if cells.size and cells.min() < 0:
        cells += (cells < 0) * np.array(shape, np.int64)
    return cells
