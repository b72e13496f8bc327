"""The regions that routes join."""

from __future__ import annotations

import numpy as np

from .._core.searches.union_find import label_components
from ..board import BoardLike, checked_grid
from ..board.arrays import Costs
from .maps import integer_type


def components(board: BoardLike) -> Costs:
    """A label for each cell of `board`: two coloured cells share one just if a route joins them.

    Labels count from 0 in the row order of each component's first cell. A blank is -1.
    The type is int32 up to 2**30 cells, and int64 above.

    >>> components([[0, -1, 1, -1, -1, 0]]).tolist()
    [[0, -1, 0, -1, -1, 1]]
    """
    grid = checked_grid(board)
    labels: Costs = np.empty(grid.shape, integer_type(grid.size))
    label_components(grid, labels)
    return labels
