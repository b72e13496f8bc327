"""Every start to every goal, with no bookkeeping for each pair."""

import math

import numpy as np

from ..._core.searches.batch import Call, Searcher
from ...board.arrays import BLANK, UNREACHABLE, Integers
from ..prepared import Prepared
from .hubs import costs_from_hub, outwardness

_CELLS_A_PARTNER_FOR_A_MAP = 64  # with partners this dense, a whole map is quicker than a search


def matrix_view(costs: Integers, starts: Integers, goals: Integers) -> Integers | None:
    """The result with a row for each start, if the starts' axes and the goals' lie apart."""
    start_axes, goal_axes = (
        [axis for axis in range(-ends.ndim, -1) if ends.shape[axis] > 1] for ends in (starts, goals)
    )
    if max(start_axes, default=-math.inf) < min(goal_axes, default=math.inf):
        return costs.reshape(starts.size // 2, -1)
    if max(goal_axes) < min(start_axes):
        return costs.reshape(goals.size // 2, -1).T
    return None


def fill_matrix(
    prepared: Prepared, starts: Integers, goals: Integers, limit: int, costs: Integers
) -> None:
    """The shorter list gives the hubs, and the longer their partners."""
    if len(starts) <= len(goals):
        hubs, partners, rows = starts, goals, costs
    else:
        hubs, partners, rows = goals, starts, costs.T
    _search_from_each(prepared, hubs, partners, limit, rows, hubs_are_starts=hubs is starts)
    costs[prepared.source.colours(starts) == BLANK] = UNREACHABLE


def _search_from_each(
    prepared: Prepared,
    hubs: Integers,
    partners: Integers,
    limit: int,
    rows: Integers,
    hubs_are_starts: bool,
) -> None:
    source = prepared.source
    by_map = len(partners) * _CELLS_A_PARTNER_FOR_A_MAP >= math.prod(source.shape)
    hub_is_blank = source.colours(hubs) == BLANK
    order = slice(None) if by_map else np.lexsort(partners.T[::-1])  # a search needs row order
    ordered = partners[order]

    def fill_row(searcher: Searcher, hub: int) -> None:
        rows[hub, order] = costs_from_hub(
            searcher, source, hubs[hub], ordered, limit, by_map=by_map
        )

    # Between coloured cells costs are symmetric, so each such pair is left to its outer cell.
    # Then the inner cells have only near partners, and their searches stop early.
    def fill_row_and_column(searcher: Searcher, hub: int) -> None:
        wanted = np.arange(len(hubs))[order]
        wanted = wanted[hub_is_blank[wanted] | (ranks[wanted] <= ranks[hub])]
        rows[hub, wanted] = rows[wanted, hub] = costs_from_hub(
            searcher, source, hubs[hub], hubs[wanted], limit
        )

    fill = fill_row
    if not by_map and np.array_equal(hubs, partners):
        fill, ranks = fill_row_and_column, outwardness(hubs).argsort().argsort()
    asked = np.flatnonzero(~hub_is_blank).tolist() if hubs_are_starts else range(len(hubs))
    prepared.run(Call(fill, hub) for hub in asked)
