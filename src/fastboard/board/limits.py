"""Limits on collections, so that one that can never fit is refused before it fills the memory."""

import itertools
import operator
import sys
from collections.abc import Iterable, Iterator, Sequence, Sized
from typing import Any, TypeVar

import numpy as np

from ..errors import InputError

MOST_LISTED = 2**32  # cells, pairs, seeds or boards
# An iterator has to be read to be counted, and its items may have to be held meanwhile.
MOST_HELD_FROM_ITERATOR = 2**22
MOST_STREAMED_FROM_ITERATOR = 2**24
DEEPEST_NESTING = 32  # NumPy broadcasts no more axes

_ENDLESS = itertools.count, itertools.cycle, itertools.repeat  # unless they tell their length
_Item = TypeVar("_Item")


def check_count(name: str, count: int, most: int = MOST_LISTED, unit: str = "items") -> None:
    if count > most:
        raise InputError(f"{name} is past the limit of {most:,} {unit}")


def promised_length(items: object) -> int:
    """What a collection or an iterator says of its length before it is read, or 0."""
    try:
        return operator.length_hint(items, sys.maxsize if isinstance(items, _ENDLESS) else 0)
    except OverflowError:
        return sys.maxsize


def bounded(
    name: str, items: Iterable[_Item], most_from_iterator: int = MOST_HELD_FROM_ITERATOR
) -> Iterable[_Item]:
    """A collection as it is, or an iterator that raises as it passes its limit."""
    if isinstance(items, Sized) or hasattr(items, "__array__"):
        check_count(name, promised_length(items))
        return items
    unit = "items from an iterator; give a list or an array, or split the work"
    check_count(name, promised_length(items), most_from_iterator, unit)
    rest = iter(items)

    def refuse_more() -> Iterator[_Item]:
        for _item in rest:
            check_count(name, most_from_iterator + 1, most_from_iterator, unit)
        yield from ()

    return itertools.chain(itertools.islice(rest, most_from_iterator), refuse_more())


def check_nesting(name: str, depth: int) -> None:
    check_count(name, depth, DEEPEST_NESTING, "levels of nesting")


def nested_shape(name: str, value: Any) -> tuple[int, ...]:
    """The shape that NumPy would try, judged by first items. NumPy itself would visit them all."""
    shape: tuple[int, ...] = ()
    while isinstance(value, Sequence) and not isinstance(value, str | bytes | memoryview):
        shape += (promised_length(value),)
        check_nesting(name, len(shape))
        value = value[0] if value else None
    if isinstance(value, np.ndarray | memoryview):
        shape += value.shape or ()
    check_nesting(name, len(shape))
    return shape
