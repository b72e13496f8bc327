"""What every search does with its fronts: seed them, and advance them level by level."""

from libc.stdint cimport int64_t

from ..boards.board cimport count_blocks, place_of
from ..boards.reading cimport colour_at
from ..grid cimport BLANK, RED, YELLOW, lies_in, neighbour
from ..kernels.workspace cimport (
    BACKWARD, FORWARD, LEVEL_DONE, STOPPED, is_crowded, is_full, may_go_on, next_queue,
)
from ..policy cimport is_wide
from ..runtime.queue cimport length
from .epochs cimport advance_wide_front

cdef enum:
    MIXED = 2  # beside the colours and BLANK


cdef int start_colours(const Board* board, const Request* request) except -1 nogil:
    """A bit for each. Parity holds only among starts of one colour, so each has its own search."""
    cdef int colours = 0, colour
    cdef int64_t index
    for index in range(request.starts.count):
        colour = colour_at(board, request.starts.cells[index])
        colours |= 0 if colour == BLANK else 1 << colour
    return colours


cdef int seed_starts(Workspace space, int colour) except -1 nogil:
    cdef int64_t index
    space.fronts[FORWARD].colour = colour
    for index in range(space.request.starts.count):
        if colour_at(&space.board, space.request.starts.cells[index]) == colour:
            seed(space, FORWARD, space.request.starts.cells[index], colour, False)
    return 0


cdef int seed_goals(Workspace space, int needless_colour) except -1 nogil:
    """A blank goal is one spell from its cheapest coloured neighbour."""
    cdef int colour = MIXED, seeding = FROM_GOALS, side
    cdef int64_t index
    cdef Cell goal
    # A cell at a time, one block is searched sooner than a second front could read it.
    if not is_one_ended(&space.request) and (space.has_tiles or count_blocks(&space.board) > 1):
        colour = backward_colour(&space.board, &space.request, needless_colour)
    for index in range(space.request.goals.count):
        goal = space.request.goals.cells[index]
        if colour == MIXED:  # they are never advanced from, so either colour will do
            seed(space, BACKWARD, goal, RED, True)
        elif colour_at(&space.board, goal) != BLANK:
            seed(space, BACKWARD, goal, YELLOW if colour == YELLOW else RED, False)
        elif is_inside_fence(space, goal):
            seeding = BESIDE_GOALS
            for side in range(4):
                if colour != BLANK and colour_at(&space.board, neighbour(goal, side)) == colour:
                    seed(space, BACKWARD, neighbour(goal, side), colour, False)
    return GOALS_WAIT if colour == MIXED else seeding


cdef bint is_one_ended(const Request* request) noexcept nogil:
    return request.goal_costs != NULL or request.lower_bounds.tiles != NULL


cdef int backward_colour(const Board* board, const Request* request, int needless) except -2 nogil:
    """Of the goals, or of their neighbours if all are blank. BLANK if there are none."""
    cdef bint has_colour[2]
    cdef bint has_blank_goal = False, has_coloured_goal = False
    cdef int colour, side
    cdef int64_t index
    has_colour[RED] = has_colour[YELLOW] = False
    for index in range(request.goals.count):
        colour = colour_at(board, request.goals.cells[index])
        if colour != BLANK:
            has_colour[colour] = has_coloured_goal = True
            continue
        has_blank_goal = True
        for side in range(4):
            colour = colour_at(board, neighbour(request.goals.cells[index], side))
            if colour not in (BLANK, needless):
                has_colour[colour] = True
    if (has_blank_goal and has_coloured_goal) or (has_colour[RED] and has_colour[YELLOW]):
        return MIXED
    if has_colour[RED]:
        return RED
    return YELLOW if has_colour[YELLOW] else BLANK


cdef int seed(Workspace space, int end, Cell cell, int colour, bint only_waits) except -1 nogil:
    space.fronts[end].colour = colour
    return space.seed(&space.fronts[end], cell, only_waits) if is_inside_fence(space, cell) else 0


cdef bint is_inside_fence(Workspace space, Cell cell) noexcept nogil:
    return lies_in(space.fence, place_of(&space.board.layout, cell))


cdef int advance(Workspace space, Front* front, Bounds bounds) except -1 nogil:
    """Settle levels up to a bound, and say how the last ended."""
    cdef int outcome = LEVEL_DONE
    cdef bint is_divisible = space.has_tiles and space.board.layout.rows > 1
    is_divisible &= space.team.known_size != 1
    front.bounds = bounds
    while outcome == LEVEL_DONE and may_go_on(front):
        if is_crowded(front):
            space.drop_blocks(front)
        if is_divisible and is_wide(space.team, length(next_queue(front)), front.blocks):
            outcome = advance_wide_front(space, front)
        else:
            outcome = space.settle_levels(front)
        if outcome == STOPPED and is_full(front):
            outcome = LEVEL_DONE  # it goes on when blocks have been dropped
    return outcome
