"""One search for each cell that has many partners. Between coloured cells, costs are symmetric."""

import itertools

import numpy as np

from ..._core.boards.sources import Source
from ..._core.searches.batch import Call, Searcher
from ..._core.searches.pair_jobs import costs_of_each
from ..._core.searches.query import Query
from ...board.arrays import BLANK, SPELL_COST, UNREACHABLE, Array, Integers
from ..maps import map_of_starts
from .pair_table import PairTable

FEWEST_PARTNERS = 4
_SIDES = np.array([(-1, 0), (0, -1), (0, 1), (1, 0)], np.int64)


def outwardness(cells: Integers) -> Array:
    distances: Array = np.hypot(*(cells - cells.mean(axis=0)).T)
    return distances


def search_from_hubs(table: PairTable, fewest_partners: int) -> None:
    """A pair goes to the end that has more partners.

    A tie goes to the outer end. So in a matrix the inner cells keep only near partners,
    and their searches stop early.
    """
    which = table.waiting()
    starts, goals = table.ends[which].T
    counts = np.bincount(np.concatenate([starts, goals]), minlength=len(table.cells))
    distances = outwardness(table.cells)
    weights = counts + distances / (distances.max() + 1)
    hubs = np.where(weights[goals] > weights[starts], goals, starts)
    partners = starts + goals - hubs
    chosen = np.flatnonzero(np.bincount(hubs)[hubs] >= fewest_partners)
    chosen = chosen[np.argsort(hubs[chosen] * len(table.cells) + partners[chosen])]
    edges = np.flatnonzero(np.diff(hubs[chosen], prepend=-1, append=-1)).tolist()

    def search_from_one(searcher: Searcher, part: Integers) -> None:
        hub, others = table.cells[hubs[part[0]]], table.cells[partners[part]]
        table.costs[which[part]] = costs_from_hub(
            searcher, table.prepared.source, hub, others, table.limit
        )

    table.prepared.run(
        Call(search_from_one, chosen[first:stop]) for first, stop in itertools.pairwise(edges)
    )


def costs_from_hub(
    searcher: Searcher,
    source: Source,
    hub: Integers,
    partners: Integers,
    limit: int,
    *,
    by_map: bool = False,
) -> Array:
    """But for a map, the partners are in row order.

    A blank hub must be the goal, which is one spell from its cheapest neighbour.
    """
    space, starts = searcher.workspace(source), hub[None]
    is_blank = source.colours(starts)[0] == BLANK
    if is_blank:
        if limit < SPELL_COST:
            return np.full(len(partners), UNREACHABLE)
        starts, limit = starts + _SIDES, limit - SPELL_COST
    costs: Array
    if by_map:
        costs = map_of_starts(space, source, starts, limit)[partners[:, 0], partners[:, 1]]
    else:
        costs = costs_of_each(space, source, Query(starts, partners, limit))
    if is_blank:
        costs[costs != UNREACHABLE] += SPELL_COST
    return costs
