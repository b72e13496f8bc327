# Lower bounds on a cost, from the costs of some far cells, by the triangle inequality.

from libc.stdint cimport int32_t, int64_t

cdef enum:
    LANDMARKS = 32  # those not in use hold zeros, which bound nothing
    # A route may cross a blank at another cost than the blank's least, by at most this much.
    BLANK_MARGIN = 2

# Of the costs that one landmark's search gave to one tile.
cdef struct Span:
    int32_t least, greatest

cdef struct Spans:
    int32_t least[LANDMARKS]
    int32_t greatest[LANDMARKS]

# They let a search skip the tiles that no route within `limit` can use.
cdef struct LowerBounds:
    const Spans* tiles  # NULL if there are none
    const int32_t* goal  # its cost from each landmark
    int64_t limit


cdef inline int32_t at_least(
    const int32_t* least, const int32_t* greatest, const int32_t* goal
) noexcept nogil:
    cdef int32_t distance = 0
    cdef int index
    for index in range(LANDMARKS):
        distance = max(distance, max(least[index] - goal[index], goal[index] - greatest[index]))
    return distance


cdef inline int32_t greatest_lead(const int32_t* costs, const int32_t* others) noexcept nogil:
    """By how much further one cell is than another, from the landmark for which that is most."""
    cdef int32_t lead = 0
    cdef int index
    for index in range(LANDMARKS):
        lead = max(lead, costs[index] - others[index])
    return lead


cdef inline int64_t last_useful_level(const LowerBounds* bounds, int64_t tile) noexcept nogil:
    cdef const Spans* spans = &bounds.tiles[tile]
    return bounds.limit + BLANK_MARGIN - at_least(spans.least, spans.greatest, bounds.goal)
