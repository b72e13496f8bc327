# The reachability check: noticing that goals are walled in, when no front from them would show it.
#
# A search far smaller than the forward front floods out from the goals. It minds neither costs
# nor parity. If it dies out before it meets a start, there is no route to them.

from libc.stdint cimport int64_t

from ..boards.board cimport Board
from ..boards.reading cimport colour_at
from ..grid cimport BLANK, RED, SIDES_AND_ITSELF, UNREACHABLE, Cell, neighbour
from ..kernels.request cimport NO_LIMIT, Request, request_between
from ..kernels.workspace cimport (
    BACKWARD, EXHAUSTED, FORWARD, Bounds, Workspace, usual_bounds,
)
from .fronts cimport advance, seed

cdef enum:
    FEWEST_BLOCKS = 3
    BLOCKS_FOR_ONE_MORE = 64  # of the forward front, for each further block of the check's


cdef inline bint are_walled_in(
    Workspace scout, const Board* board, const Request* asked, int colour, int64_t forward_blocks
) except -1 nogil:
    """Whether the goals that have no cost yet are shown to be cut off from this colour's starts."""
    cdef Request request = request_between(asked.goals, asked.starts, NO_LIMIT)
    cdef const int64_t* costs = asked.goal_costs
    cdef int64_t index, count = asked.goals.count
    cdef int side
    cdef Cell cell
    request.fence = asked.fence
    scout.begin(board, &request)
    for index in range(count):
        if costs != NULL and max(costs[index], costs[count + index]) != UNREACHABLE:
            continue
        for side in range(SIDES_AND_ITSELF):  # a coloured neighbour leads to the goal
            cell = neighbour(asked.goals.cells[index], side)
            if colour_at(board, cell) != BLANK:
                seed(scout, FORWARD, cell, RED, False)
    for index in range(asked.starts.count):
        if colour_at(board, asked.starts.cells[index]) == colour:
            seed(scout, BACKWARD, asked.starts.cells[index], colour, True)
    cdef Bounds bounds = usual_bounds()
    bounds.most_blocks = scout.fronts[FORWARD].blocks + FEWEST_BLOCKS
    bounds.most_blocks += forward_blocks // BLOCKS_FOR_ONE_MORE
    return advance(scout, &scout.fronts[FORWARD], bounds) == EXHAUSTED
