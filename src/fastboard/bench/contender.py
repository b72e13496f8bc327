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

LONGEST_QUOTED_SIDE = 32


class ArrayAnswer(NamedTuple):
    shape: tuple[int, ...]
    content: bytes | int  # a small map's values, or else a checksum

    def __str__(self) -> str:
        return f"an array of shape {self.shape}"


# A run repeats its answers, and pickle sends one object only once.
_array_answer = functools.lru_cache(ArrayAnswer)


def difference(answer: object, right: object) -> str:
    match answer, right:
        case ArrayAnswer(shape, bytes(values)), ArrayAnswer(other, bytes(wanted)) if shape == other:
            given, expected = (np.frombuffer(each).reshape(shape) for each in (values, wanted))
            for row, column in np.argwhere(given != expected)[:1].tolist():
                cell = row, column
                return f"{given[cell]:g} for {expected[cell]:g} at cell {cell}"
        case ArrayAnswer(shape, _), ArrayAnswer(other, _) if shape == other:
            return f"another map (a size of {LONGEST_QUOTED_SIDE} or less names the cell)"
    return f"{answer} for {right}"


def answer_of(result: Any) -> object:
    """A cost, a route's cost or an ArrayAnswer. Anything else is text, which is wrong."""
    result = getattr(result, "cost", result)
    if isinstance(result, list):
        with contextlib.suppress(ValueError):  # ragged
            result = np.array(result)
    if isinstance(result, np.ndarray) and result.dtype.kind in "iuf":
        if result.ndim == 0:
            return result.item()
        if result.ndim == 2 and max(result.shape) <= LONGEST_QUOTED_SIDE:
            return _array_answer(result.shape, result.astype(np.float64).tobytes())
        checksum = 0
        for part in np.array_split(result.ravel(), 1 + result.size // PIECE_CELLS):
            checksum = zlib.crc32(part.astype(np.float64).data, checksum)
        return _array_answer(result.shape, checksum)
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
