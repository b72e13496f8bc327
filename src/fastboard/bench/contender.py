"""What takes part in a race, and the form in which its answers are compared."""

import contextlib
import numbers
import reprlib
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..board.arrays import PIECE_CELLS


def answer_of(result: Any) -> object:
    """A cost, a route's cost, or an array's checksum. Anything else is text, which equals none."""
    result = getattr(result, "cost", result)
    if isinstance(result, list):
        with contextlib.suppress(ValueError):  # ragged
            result = np.array(result)
    if isinstance(result, np.ndarray) and result.dtype.kind in "iuf":
        if result.ndim == 0:
            return result.item()
        checksum = 0
        for part in np.array_split(result.ravel(), 1 + result.size // PIECE_CELLS):
            checksum = zlib.crc32(part.astype(np.float64).data, checksum)
        return f"an array of shape {result.shape} with checksum {checksum:08x}"
    if isinstance(result, numbers.Real) and not isinstance(result, bool):
        if not isinstance(result, numbers.Integral):
            return float(result)
        return int(result) if int(result).bit_length() <= 64 else "a number past 64 bits"
    return reprlib.repr(result)


@dataclass(frozen=True)
class Contender:
    """Only `search` is timed."""

    search: Callable[[Any], Any]
    prepare: Callable[[Any], Any] = lambda board: board  # once a board; search gets the result
    read: Callable[[Any, Any], object] = lambda _prepared, result: answer_of(result)
    threads: int | None = None
    renew: Callable[[Any], Any] = lambda prepared: prepared  # before each search, which may write
    is_program: bool = False  # it is given a file of contest text in place of an array
    imports: tuple[str, ...] = ()  # loaded first, so that their memory is not the search's
