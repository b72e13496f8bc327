"""The rule for a list of pairs: hubs first, then landmarks if they pay, and then plain searches.

One search from a cell costs about as much as three plain ones, so a cell with more partners than
that is a hub. A search with landmarks costs a sixth of a plain one, so they raise that number.
"""

from ...board.arrays import BLANK, NO_LIMIT, UNREACHABLE, Integers
from ..maps import MOST_CELLS_FOR_INT32
from ..prepared import Prepared
from .hubs import FEWEST_PARTNERS, search_from_hubs
from .landmarks import search_with_landmarks
from .pair_table import PairTable

_FEWEST_PAIRS_FOR_LANDMARKS = 200
_GAIN_OF_LANDMARKS = 6


def costs_of_list(prepared: Prepared, starts: Integers, goals: Integers, limit: int) -> Integers:
    table = PairTable(prepared, starts, goals, limit)
    table.costs[table.colours[table.ends[:, 0]] == BLANK] = UNREACHABLE
    rows, columns = prepared.source.shape
    # A landmark's search would go past a limit.
    may_use_landmarks = limit == NO_LIMIT and rows * columns <= MOST_CELLS_FOR_INT32
    if (
        may_use_landmarks
        and prepared.space.has_tiles
        and len(starts) >= _FEWEST_PAIRS_FOR_LANDMARKS
    ):
        search_from_hubs(table, _GAIN_OF_LANDMARKS * FEWEST_PARTNERS)
        search_with_landmarks(table)
    search_from_hubs(table, FEWEST_PARTNERS)
    table.search(table.waiting())
    return table.costs
