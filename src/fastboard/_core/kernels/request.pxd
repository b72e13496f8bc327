# What a search is asked. It is built once, and never written to after that.

from libc.stdint cimport int64_t
from libc.string cimport memset

from ..grid cimport Area, CellList, CostMap
from .landmarks cimport LowerBounds, Span

cdef extern from *:
    const int64_t NO_LIMIT "(INT64_C(1) << 60)"  # above every cost

# What a search keeps, beyond whether its fronts have met.
cdef enum Keeps:
    NOTHING
    RESIDUES  # each coloured cell's cost modulo 8: all that tracing a route needs
    COSTS     # of a window, in `map`
    SPANS     # each tile's least and greatest cost, in `spans`

# From any of the starts to the cheapest of the goals.
cdef struct Request:
    CellList starts
    CellList goals
    int64_t limit  # the greatest cost of interest
    Area fence     # the search stays in the blocks that these cells lie in
    # For the cost of each goal, from the red starts and then from the yellow; or NULL.
    # The goals must then be in row order.
    int64_t* goal_costs
    Keeps keeps
    CostMap map
    bint map_is_new  # then it holds nothing yet, not even UNREACHABLE
    Span* spans
    LowerBounds lower_bounds


cdef inline Request request_between(CellList starts, CellList goals, int64_t limit) noexcept nogil:
    """The plainest request, for its maker to add to."""
    cdef Request request
    memset(&request, 0, sizeof(Request))
    request.starts, request.goals, request.limit = starts, goals, limit
    request.fence = Area(0, 0, NO_LIMIT, NO_LIMIT)
    return request
