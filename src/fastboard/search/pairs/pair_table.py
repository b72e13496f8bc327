"""A list of pairs, and the costs found so far."""

import numpy as np

from ..._core.searches.pair_jobs import Pairs
from ...board.arrays import Array, Integers
from ..prepared import Prepared

WAITING = -2


class PairTable:
    """`cells` are the distinct ends in row order, and each row of `ends` indexes two of them."""

    def __init__(self, prepared: Prepared, starts: Integers, goals: Integers, limit: int) -> None:
        self.prepared, self.limit = prepared, limit
        columns = prepared.source.shape[1]
        places = np.column_stack([ends[:, 0] * columns + ends[:, 1] for ends in (starts, goals)])
        distinct, indices = np.unique(places.reshape(-1), return_inverse=True)
        self.cells = np.column_stack(np.divmod(distinct, columns))
        self.colours = prepared.source.colours(self.cells)
        self.ends = indices.astype(np.int64, copy=False).reshape(-1, 2)
        self.costs = np.full(len(starts), WAITING, np.int64)

    def waiting(self) -> Integers:
        return np.flatnonzero(self.costs == WAITING)

    def search(self, which: Integers, landmarks: tuple[Array, Array] | None = None) -> Pairs:
        """Answer some pairs, each by a search of its own. The result tells what that took."""
        ends, costs = self.ends[which], np.empty(len(which), np.int64)
        starts, goals = self.cells[ends[:, 0]], self.cells[ends[:, 1]]
        bounds = None if landmarks is None else (*landmarks, ends)
        pairs = Pairs(self.prepared.source, starts, goals, self.limit, costs, bounds)
        self.prepared.run(pairs.jobs())
        self.costs[which] = costs
        return pairs
