"""Arguments that list what to try, as the sizes and densities of a study or a race do."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from .board.arguments import board_shape, check_size, computed, whole_number
from .board.arrays import Shape
from .board.limits import bounded, check_count
from .errors import InputError

_NAME = "a list of choices"
_Value = TypeVar("_Value")


def each_checked(values: Any, check: Callable[[Any], _Value]) -> list[_Value]:
    """None, one value or several, as a checked list without repeats."""
    if values is None:
        return []
    values = computed(values)
    if isinstance(values, np.ndarray):
        check_count(_NAME, values.size)
        values = values.ravel().tolist()
    several = values if np.iterable(values) and not isinstance(values, str) else [values]
    return list(dict.fromkeys(map(check, bounded(_NAME, several))))


def shape_of_size(size: Any, check_limits: Callable[[int, int], None] = check_size) -> Shape:
    """A side, a pair of sides, or either as text.

    >>> shape_of_size("100x4000")
    (100, 4000)
    """
    if isinstance(size, str):
        try:
            first, *rest = map(int, re.split("[xX×]", size, maxsplit=1))
        except ValueError:
            message = f"the size {size!r} is not N or RxC, such as 512 or 100x4000"
            raise InputError(message) from None
        size = (first, *rest) if rest else first
    sides = size if isinstance(size, tuple | list) else (size, size)
    return board_shape([whole_number("size", side, 1) for side in sides], check_limits)
