"""From a seed of any kind to the generator's 64-bit state. Changing this changes users' boards."""

import operator
import os
import reprlib
from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias, Union

import numpy as np

from ..board.arguments import HasArray, computed, whole_number
from ..board.limits import check_count, promised_length
from ..errors import InputError
from .rng import Rng, number_of_state, state_of_number

_LONGEST_SEQUENCE = 2**12
_MOST_BITS = 2**16

# Two are quoted, since importing numpy.random would slow every program's start.
Seed: TypeAlias = Union[
    SupportsIndex,
    Sequence[SupportsIndex],
    HasArray,
    "np.random.SeedSequence",
    "np.random.Generator",
    None,
]


def seeded_rng(seed: Seed) -> Rng:
    return Rng(state_of(seed))


def state_of(seed: Any, name: str = "seed") -> int:
    if type(seed) is int:  # the usual case is spared the rest
        return state_of_number(_number(name, seed))
    if seed is None:
        return int.from_bytes(os.urandom(8))
    seed = computed(seed) if not isinstance(seed, np.generic) else seed
    if isinstance(seed, np.ndarray):
        check_count(name, seed.size, _LONGEST_SEQUENCE, "numbers")
        seed = seed.tolist()
    if hasattr(seed, "__index__"):
        return state_of_number(_number(name, seed))
    if isinstance(seed, Sequence) and not isinstance(seed, str | bytes | bytearray):
        check_count(name, promised_length(seed), _LONGEST_SEQUENCE, "numbers")
        if not len(seed):
            raise InputError(f"{name} is an empty sequence; give at least one whole number")
        parts = [_number(f"{name}[{at}]", part) for at, part in enumerate(seed)]
        return _digest("sequence", parts)
    # NumPy promises that these two streams never change, but not those of a Generator's methods.
    if isinstance(seed, np.random.SeedSequence):
        return _digest("SeedSequence", seed.generate_state(4).tolist())
    if isinstance(seed, np.random.Generator):
        return _digest("Generator", seed.bit_generator.random_raw(2).tolist())
    raise TypeError(
        f"{name} must be a whole number, a sequence of them, a SeedSequence or a Generator, "
        f"not {reprlib.repr(seed)}"
    )


def lasting_seed(seed: Any) -> int | tuple[int, ...]:
    """One of plain numbers that gives the same board, however often it is used."""
    state = state_of(seed)
    if seed is None or isinstance(seed, np.random.SeedSequence | np.random.Generator):
        return number_of_state(state)
    numbers = np.asarray(computed(seed), object).tolist()
    return tuple(map(operator.index, numbers)) if np.ndim(numbers) else operator.index(numbers)


def _number(name: str, value: Any) -> int:
    number = whole_number(name, value)
    check_count(name, number.bit_length(), _MOST_BITS, "bits")
    return whole_number(name, number, least=0)


def _digest(kind: str, numbers: list[int]) -> int:
    import hashlib  # kept out of every program's start

    text = " ".join([kind, *map(hex, numbers)])
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())
