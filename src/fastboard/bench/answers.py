"""What a contender returned, in a form that can be sent between processes and compared.

A plain answer has nothing left to compute, so a lazy result does all its work in becoming one.
"""

import contextlib
import numbers
import reprlib
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ..board.arrays import PIECE_CELLS, UNREACHABLE, Array
from ..board.limits import MOST_STREAMED_FROM_ITERATOR, bounded


class ArrayAnswer(NamedTuple):
    """It stands for an array, which may be too large to send after every call."""

    shape: tuple[int, ...]
    checksum: int

    def __str__(self) -> str:
        return f"an array of shape {self.shape}"


class Walk(NamedTuple):
    """The cells of a route, yet to be costed."""

    cells: Array
    claimed_cost: object = None


def plain_answer(result: Any) -> object:
    """A cost, a route's cost or an array of numbers. Anything else is text, which is wrong."""
    if type(result) is int and result.bit_length() <= 64:  # the usual answer, and it is timed
        return result
    result = getattr(result, "cost", result)
    if isinstance(result, list):
        with contextlib.suppress(ValueError):  # ragged
            result = np.array(result)
    if isinstance(result, np.ndarray) and result.dtype.kind in "iuf":
        return np.asarray(result) if result.ndim else result.item()
    if isinstance(result, numbers.Real) and not isinstance(result, bool):
        if not isinstance(result, numbers.Integral):
            return float(result)
        return int(result) if int(result).bit_length() <= 64 else "a number past 64 bits"
    return reprlib.repr(result)


def route_answer(result: Any) -> object:
    """A Walk, if the result is or has cells, and otherwise a cost."""
    if result is None:
        return UNREACHABLE
    claimed_cost = getattr(result, "cost", None)
    claimed_cost = None if claimed_cost is None else plain_answer(claimed_cost)
    cells = getattr(result, "cells", result)
    if isinstance(cells, tuple | Iterator):
        cells = list(bounded("the route", cells, MOST_STREAMED_FROM_ITERATOR))
    cells = plain_answer(cells)
    if isinstance(cells, np.ndarray) and cells.size and cells.shape[1:] == (2,):
        return Walk(cells.copy(), claimed_cost)  # the solver may use its array again
    return plain_answer(result)


def condensed(answer: object) -> object:
    if not isinstance(answer, np.ndarray):
        return answer
    checksum = 0
    for part in np.array_split(answer.ravel(), 1 + answer.size // PIECE_CELLS):
        values = part.astype(np.float64)
        values += 0.0  # turns -0.0, whose bytes differ, into 0.0
        checksum = zlib.crc32(values.data, checksum)
    return ArrayAnswer(answer.shape, checksum)
