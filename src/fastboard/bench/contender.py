"""What takes part in a race, and the form in which its answers are compared."""

import contextlib
import functools
import numbers
import reprlib
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..board.arrays import PIECE_CELLS

LONGEST_QUOTED_SIDE = 32  # a larger map is compared by its checksum


class SmallMap(NamedTuple):
    shape: tuple[int, ...]
    values: bytes

    def __str__(self) -> str:
        return f"an array of shape {self.shape}"


# A run repeats its answers, and pickle sends one object only once.
_small_map = functools.lru_cache(SmallMap)


def difference(answer: object, right: object) -> str:
    if isinstance(answer, SmallMap) and isinstance(right, SmallMap) and answer.shape == right.shape:
        given, wanted = (np.frombuffer(each.values).reshape(each.shape) for each in (answer, right))
        for row, column in np.argwhere(given != wanted)[:1].tolist():
            return f"{given[row, column]:g} for {wanted[row, column]:g} at cell ({row}, {column})"
    if "checksum" in str(answer) and "checksum" in str(right):
        return f"another map (a size of {LONGEST_QUOTED_SIDE} or less names the cell)"
    return f"{answer} for {right}"


def answer_of(result: Any) -> object:
    """A cost, a route's cost, a small map or a checksum. Anything else is text, which is wrong."""
    result = getattr(result, "cost", result)
    if isinstance(result, list):
        with contextlib.suppress(ValueError):  # ragged
            result = np.array(result)
    if isinstance(result, np.ndarray) and result.dtype.kind in "iuf":
        if result.ndim == 0:
            return result.item()
        if result.ndim == 2 and max(result.shape) <= LONGEST_QUOTED_SIDE:
            return _small_map(result.shape, result.astype(np.float64).tobytes())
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
