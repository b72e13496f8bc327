"""Coloured cells given as (row, column, colour) rows."""

import contextlib
import reprlib
from collections.abc import Iterable, Sequence
from typing import Any, SupportsFloat, TypeAlias

import numpy as np

from ..errors import BoardError
from .arguments import HasArray, are_index_arrays, computed
from .arrays import RED, YELLOW, Array, Integers, Shape, pieces
from .limits import bounded, nested_shape

# Any array-like of shape (n, 3), or an iterable of such rows.
TableLike: TypeAlias = Iterable[HasArray | Sequence[SupportsFloat]] | HasArray


def cell_table(cells: Any, shape: Shape) -> Integers:
    """The rows, checked, as a new (n, 3) array with no negative numbers."""
    table = _numbers(computed(cells))
    checked = np.empty(table.shape, np.int64)
    lowest, highest = np.array([-shape[0], -shape[1], RED]), np.array([*shape, YELLOW + 1])
    for piece in pieces(table.shape):
        part = table[piece].copy()  # so that what is checked is what is kept
        with np.errstate(invalid="ignore"):
            valid = (lowest <= part) & (part < highest)
            if part.dtype.kind not in "iu":
                valid &= part % 1 == 0
        if not valid.all():
            index, field = np.argwhere(~valid)[0]
            name = ("row", "column", "colour")[field]
            allowed = "0 (red) or 1 (yellow)" if field == 2 else "on the {}×{} board".format(*shape)
            raise BoardError(
                f"cells[{piece[0].start + index}] has {name} {part[index, field]}, "
                f"which is not {allowed}"
            )
        checked[piece] = part
        np.add(checked[piece], highest, out=checked[piece], where=checked[piece] < 0)
    return checked


def both_colours(row: int, column: int) -> BoardError:
    return BoardError(f"cell ({row}, {column}) is listed as both red and yellow")


def _numbers(cells: Any) -> Array:
    """An (n, 3) array of numbers. NumPy's own choice of type would turn True into 1."""
    if are_index_arrays(cells, 3):
        raise TypeError(
            "cells must be (row, column, colour) rows, not a tuple of three arrays; for a table's "
            "columns give np.column_stack(columns), and for three cells a list, [a, b, c]"
        )
    rows = bounded("cells", cells)
    if not isinstance(rows, np.ndarray | range):
        rows = [computed(row) for row in rows]
    shape = nested_shape("cells", rows)
    if shape[:1] == (0,):
        return np.empty((0, 3), np.int64)
    if shape[1:] != (3,) or (table := _as_table(rows)).shape != shape:
        raise BoardError("each of the cells must be three numbers: row, column and colour")
    mask = np.asarray(getattr(table, "mask", False))
    if mask.any():
        index = np.argwhere(mask)[0, 0]
        raise BoardError(f"cells[{index}] holds a masked value, which is not a number")
    table = np.asarray(table)
    if table.dtype == object and set(map(type, table.flat)) == {int}:
        with contextlib.suppress(OverflowError):
            table = table.astype(np.int64)
    if table.dtype.kind not in "iuf":
        for (index, _), value in np.ndenumerate(table):
            if isinstance(value, bool) or not isinstance(value, int | float | np.number):
                shown = reprlib.repr(value)
                raise BoardError(f"cells[{index}] holds {shown}, which is not a number")
    return table


def _as_table(rows: Any) -> Array:
    if isinstance(rows, np.ndarray):
        return rows
    # NumPy would drop a row's mask. As a list, the row has None there.
    return np.array([row.tolist() if hasattr(row, "mask") else row for row in rows], object)
