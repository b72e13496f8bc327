"""The right answers, from oracle.c."""

import ctypes
import functools
import os
import shlex
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

_NEVER = np.iinfo(np.int64).max


@functools.cache
def _library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_suffix(".c"), f"{folder}/oracle.so"
        compiler = shlex.split(os.environ.get("CC", "cc"))
        subprocess.run([*compiler, "-O2", "-shared", "-fPIC", source, "-o", built], check=True)
        library = ctypes.CDLL(built)
    grid, table = (np.ctypeslib.ndpointer(kind, flags="C") for kind in (np.int8, np.int64))
    number = ctypes.c_int64
    library.search.argtypes = grid, number, number, table, number, table
    library.label.argtypes = grid, number, number, table, table
    return library


class Truth:
    """The least costs from any of some starts, and the fewest steps at those costs."""

    def __init__(self, grid: np.ndarray, starts: ArrayLike) -> None:
        flat = np.ravel_multi_index(tuple(np.reshape(starts, (-1, 2)).T), grid.shape)
        keys = np.full((*grid.shape, 2), _NEVER)
        _library().search(grid, *grid.shape, flat, len(flat), keys)
        self._keys = np.minimum(keys[..., 0], keys[..., 1])
        self.costs = np.where(self._keys == _NEVER, -1, self._keys >> 32).astype(np.int32)

    def at(self, cells: ArrayLike) -> np.ndarray:
        return self.costs[tuple(np.transpose(cells))]

    def best(self, goals: ArrayLike) -> tuple[int, int]:
        """The cost and steps to the best of the goals; -1 and 0 if there is no walk."""
        key = int(self._keys[tuple(np.transpose(goals))].min())
        return (-1, 0) if key == _NEVER else divmod(key, 2**32)


def components(grid: np.ndarray) -> np.ndarray:
    labels = np.full(grid.shape, -1, np.int64)
    _library().label(grid, *grid.shape, labels, np.empty_like(labels))
    return np.where(grid < 0, -1, labels)
