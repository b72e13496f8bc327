"""The types of the arrays that go in and out of the core."""

from typing import Any, TypeAlias

import numpy as np

Cell: TypeAlias = tuple[int, int]
Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Grid: TypeAlias = np.ndarray[Any, np.dtype[np.int8]]
Integers: TypeAlias = np.ndarray[Any, np.dtype[np.int64]]
Costs: TypeAlias = np.ndarray[Any, np.dtype[np.int32] | np.dtype[np.int64]]
# One cell, or a (k, 2) array of several.
Ends: TypeAlias = Cell | Integers
