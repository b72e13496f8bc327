"""Two fronts, first apart and then in turns. docs/kernels.md has the rule by which they meet.

Either stage ends as EXHAUSTED if no route is within the limit, and as STOPPED if it may go on.
"""

from ..grid cimport distance
from ..kernels.request cimport Request
from ..kernels.workspace cimport (
    BACKWARD, EXHAUSTED, FORWARD, MET, STOPPED, Bounds, Front, has_met, usual_bounds,
)
from ..policy cimport CELLS_TO_SEARCH, cells_between, threads_for
from ..runtime.atomics cimport store_relaxed
from .fronts cimport advance

cdef enum:
    BLOCKS_OF_A_TURN = 4
    WORK_OF_A_TURN = 64

# Both fronts, advanced at once.
cdef struct Approach:
    void* space
    Bounds bounds


cdef inline bint has_lists(const Request* request) noexcept nogil:
    return request.starts.count > 1 or request.goals.count > 1


cdef bint can_keep_apart(Workspace space) except -1 nogil:
    """Of fronts that have just been seeded."""
    cdef int64_t span = distance(space.fronts[FORWARD].target, space.fronts[BACKWARD].target)
    if has_lists(&space.request):
        span = max(space.board.layout.rows, space.board.layout.columns)
    return not space.fronts_touch and space.claim_regions(span)


cdef int advance_apart(Workspace space, int64_t limit, int64_t pause) except -1 nogil:
    """Until they touch, or one has entered so many blocks."""
    cdef Front* front = &space.fronts[FORWARD]
    cdef Front* other = &space.fronts[BACKWARD]
    cdef Approach both
    cdef int64_t cells = cells_between(
        space.request.starts.cells[0],
        space.request.goals.cells[0],
        min(space.board.rows, space.board.columns),
    )
    if has_lists(&space.request):
        cells = space.board.rows * space.board.columns
    both.space, both.bounds = <void*>space, usual_bounds()
    both.bounds.last_level, both.bounds.keeps_apart = limit, True
    while not (space.has_died_out or front.level + other.level > limit + 1):
        if space.fronts_touch or max(front.blocks, other.blocks) >= pause:
            return STOPPED
        if other.blocks < front.blocks:
            front, other = other, front
        space.is_halted = False
        # Each has had a turn by now, so a walled-in end has started no thread.
        if front.blocks >= BLOCKS_OF_A_TURN and threads_for(space.team, cells, CELLS_TO_SEARCH) > 1:
            both.bounds.most_blocks, space.both_run = pause, True
            space.team.share_out(advance_one_end, &both, sizeof(both), 2, 2)
            space.both_run = False
        else:
            both.bounds.most_blocks = other.blocks + other.blocks // 16 + BLOCKS_OF_A_TURN
            advance_one_end(&both, front.end)
    return EXHAUSTED


cdef int advance_one_end(void* job, int64_t end) except -1 nogil:
    cdef Approach* both = <Approach*>job
    if advance(<Workspace>both.space, &(<Workspace>both.space).fronts[end], both.bounds) != STOPPED:
        store_relaxed(&(<Workspace>both.space).has_died_out, True)  # read only after the job
    store_relaxed(&(<Workspace>both.space).is_halted, True)  # a hint
    return 0


cdef int advance_in_turns(Workspace space, int64_t limit, int64_t pause) except -1 nogil:
    """Until they share a cell, or one has entered so many blocks."""
    cdef Front* front = &space.fronts[FORWARD]
    cdef Front* other = &space.fronts[BACKWARD]
    cdef Bounds bounds = usual_bounds()
    while not has_met(front):
        if other.work < front.work:
            front, other = other, front
        if holds_up(other) and not front.mid_level:
            front, other = other, front
        if not front.mid_level and front.level + other.level > limit:
            return EXHAUSTED
        if front.blocks >= pause:
            return STOPPED
        # Turns last a while, so that a front stays in the cache.
        bounds.most_work = other.work + other.work // 16 + WORK_OF_A_TURN
        bounds.last_level = front.level if holds_up(other) else limit + 1 - other.level
        bounds.most_blocks = pause
        if front.level == 0:
            bounds.most_blocks = min(pause, max(front.blocks, other.blocks) + BLOCKS_OF_A_TURN)
        if advance(space, front, bounds) == EXHAUSTED:
            return EXHAUSTED
    return MET


cdef inline bint holds_up(const Front* front) noexcept nogil:
    """The rule for the cost needs whole levels. But level 0 is whole enough with only its seeds."""
    return front.mid_level and front.level > 0
