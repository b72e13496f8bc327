"""A rectangle of a board, given by two opposite corners."""

import reprlib
from collections.abc import Sequence
from typing import Any, NamedTuple, Self, SupportsIndex, TypeAlias

import numpy as np

from .arguments import CellLike, HasArray, cell_on, computed, is_one_cell, listed
from .arrays import Array, Cell, Integers, Shape
from .limits import nested_shape

# Two opposite corners, as two cells or as their four numbers.
WindowLike: TypeAlias = Sequence[CellLike] | Sequence[SupportsIndex] | HasArray


def begins_outside(first: Any, second: Any) -> bool:
    """A range from a negative number to one that is not has slipped over the top or the left."""
    return any(near < 0 <= far for near, far in zip(first, second, strict=True))


class Window(NamedTuple):
    corner: Cell  # the top left
    shape: Shape

    @classmethod
    def checked(cls, board_shape: tuple[int, ...], corners: WindowLike) -> Self:
        given = computed(corners)
        if nested_shape("window", given) == (4,):
            given = list(given)
            given = given[:2], given[2:]
        if nested_shape("window", given)[:1] != (2,) or is_one_cell(given):
            raise TypeError(
                f"window must be two corners, (row, column, row, column), "
                f"not {reprlib.repr(corners)}"
            )
        first, second = (listed(cell, "window corner") for cell in given)
        cells = [cell_on(board_shape, cell, "window corner") for cell in (first, second)]
        if begins_outside(first, second):
            raise IndexError(
                "window corner ({}, {}) is off the {}×{} board; ".format(*first, *board_shape)
                + "it counts from the end only if the second does too, so clip it with max(0, ...)"
            )
        (top, bottom), (left, right) = map(sorted, zip(*cells, strict=True))
        return cls((top, left), (bottom - top + 1, right - left + 1))

    def crop(self, array: Any) -> Array:
        (top, left), (rows, columns) = self
        part: Array = array[top : top + rows, left : left + columns]
        return part

    def holds(self, cells: Integers, margin: int = 0) -> Array:
        local = cells - self.corner
        return np.asarray(((local >= -margin) & (local - margin < self.shape)).all(axis=1))
