"""The search for least costs. It pauses each time that it has grown by some factor.

So starts of two colours take turns, and the cheaper bounds the other. A pause is also the time to
see whether the goals are walled in.
"""

from libc.stdint cimport INT64_MAX, uint64_t
from libc.string cimport memset

from ..boards.sources cimport Source
from ..grid cimport (
    RED, SPELL_COST, UNREACHABLE, YELLOW, Cell, CellList, distance, first_from, precedes,
)
from ..kernels.request cimport Keeps
from ..kernels.workspace cimport (
    BACKWARD, FORWARD, MET, STOPPED, Bounds, Front, count_work, usual_bounds,
)
from ..runtime.queue cimport length
from .blank_goal cimport needless_colour
from .fronts cimport BESIDE_GOALS, GOALS_WAIT, advance, seed_goals, seed_starts, start_colours
from .query cimport Query
from .reachability cimport are_walled_in
from .two_ended cimport advance_apart, advance_in_turns, can_keep_apart

cdef enum:
    FIRST_PAUSE = 32  # blocks
    GROWTH_BETWEEN_PAUSES = 4


def least_cost(Workspace space not None, Source source not None, Query query not None):
    cdef Search by_colour[2]
    cdef int64_t cost
    with nogil:
        cost = search(space, &source.board, &query.request, by_colour)
    return cost


cdef int64_t search(
    Workspace space, const Board* board, const Request* request, Search* by_colour
) except -2 nogil:
    """Returns the least cost, unless the request is for each goal's."""
    cdef int colours = start_colours(board, request), colour
    cdef int needless = needless_colour(space, board, request) if colours else 0
    cdef int64_t pause = FIRST_PAUSE, largest
    cdef Search* one
    memset(by_colour, 0, 2 * sizeof(Search))
    for colour in range(2):
        one = &by_colour[colour]
        one.cost = one.joint_cost = UNREACHABLE
        if request.goal_costs != NULL:
            one.goal_costs = request.goal_costs + colour * request.goals.count
            memset(one.goal_costs, 0xFF, request.goals.count * sizeof(int64_t))  # UNREACHABLE
        if colours & (1 << colour):
            one.space = <void*>space if by_colour[RED].space == NULL else space.second_space()
            begin(<Workspace>one.space, one, board, request, colour, needless)
    while by_colour[RED].stage != Stage.FINISHED or by_colour[YELLOW].stage != Stage.FINISHED:
        largest = pause
        for colour in range(2):
            one = &by_colour[colour]
            if one.stage != Stage.FINISHED:
                resume(<Workspace>one.space, one, &by_colour[1 - colour], pause)
            if one.stage != Stage.FINISHED:
                check_reach(space, <Workspace>one.space, one, colour)
                largest = max(largest, (<Workspace>one.space).fronts[FORWARD].blocks)
        pause = GROWTH_BETWEEN_PAUSES * largest
    return cheaper(by_colour[RED].cost, by_colour[YELLOW].cost)


cdef inline int64_t cheaper(int64_t cost, int64_t other) noexcept nogil:
    """Read as unsigned, UNREACHABLE is above every cost."""
    return <int64_t>min(<uint64_t>cost, <uint64_t>other)


cdef int begin(
    Workspace space,
    Search* one,
    const Board* board,
    const Request* request,
    int colour,
    int needless,
) except -1 nogil:
    space.begin(board, request)
    seed_starts(space, colour)
    cdef int seeding = seed_goals(space, needless)
    one.last_spell = SPELL_COST if seeding == BESIDE_GOALS else 0
    one.meetings_wanted = 1 if one.goal_costs == NULL else count_distinct(request.goals)
    if request.keeps == Keeps.SPANS:  # it is to cover all that it can reach
        one.meetings_wanted = INT64_MAX
    if not (space.fronts[FORWARD].blocks and space.fronts[BACKWARD].blocks):
        one.stage = Stage.FINISHED
    elif seeding == GOALS_WAIT:
        one.stage = Stage.ONE_ENDED
    else:
        one.stage = Stage.APART if can_keep_apart(space) else Stage.IN_TURNS
    return 0


cdef int resume(Workspace space, Search* one, const Search* other, int64_t pause) except -1 nogil:
    """Until it finishes, or a front has entered so many blocks."""
    cdef Front* forward = &space.fronts[FORWARD]
    cdef Front* backward = &space.fronts[BACKWARD]
    cdef int64_t limit = useful_limit(&space.request, one, other)
    cdef int outcome = STOPPED
    if limit < one.last_spell or (one.stage == Stage.ONE_ENDED and limit < forward.level):
        one.stage = Stage.FINISHED
    if one.stage == Stage.APART:
        outcome = advance_apart(
            space, limit - one.last_spell, INT64_MAX if other.stage == Stage.FINISHED else pause
        )
        if outcome == STOPPED and space.fronts_touch:
            one.stage = Stage.IN_TURNS
    if one.stage == Stage.IN_TURNS:
        outcome = advance_in_turns(space, limit - one.last_spell, pause)
        if outcome == MET:
            # With the levels adding up to s, a shared cell proves a route of at most s, and
            # a route of at most s - 1 forces a shared cell. So at the first one the cost is
            # s or s - 1, and parity tells which. docs/kernels.md has the proof.
            one.joint_cost = forward.level + backward.level - (forward.colour != backward.colour)
            one.cost = one.joint_cost + one.last_spell
    elif one.stage == Stage.ONE_ENDED:
        outcome = advance_to_goals(space, one, limit, pause)
    if one.cost > limit:
        one.cost = one.joint_cost = UNREACHABLE
    if outcome != STOPPED:
        one.stage = Stage.FINISHED
    return 0


cdef int advance_to_goals(
    Workspace space, Search* one, int64_t limit, int64_t pause
) except -1 nogil:
    cdef Bounds bounds = usual_bounds()
    bounds.last_level, bounds.most_blocks, bounds.meetings = limit, pause, one.meetings_wanted
    cdef int outcome = advance(space, &space.fronts[FORWARD], bounds)
    if one.goal_costs != NULL:
        read_meetings(space, one)
    elif outcome == MET:
        one.cost = space.fronts[FORWARD].level
    return outcome


cdef int64_t useful_limit(
    const Request* request, const Search* one, const Search* other
) noexcept nogil:
    """The greatest cost at which it could still gain. A route may win a tie by its steps."""
    cdef int64_t least_gain = request.keeps != Keeps.RESIDUES, limit = -1, index
    if request.keeps == Keeps.SPANS:
        return request.limit
    if one.goal_costs == NULL:
        if one.others_are_walled_in:
            return -1
        return request.limit if other.cost == UNREACHABLE else other.cost - least_gain
    for index in range(request.goals.count):
        if one.goal_costs[index] != UNREACHABLE:
            continue
        if other.goal_costs[index] != UNREACHABLE:
            limit = max(limit, other.goal_costs[index] - least_gain)
        elif not one.others_are_walled_in:
            return request.limit
    return limit


cdef int check_reach(Workspace root, Workspace space, Search* one, int colour) except -1 nogil:
    """A backward front that keeps pace would show by itself that the goals are walled in."""
    cdef int64_t blocks = space.fronts[FORWARD].blocks
    if one.others_are_walled_in or blocks < GROWTH_BETWEEN_PAUSES * space.fronts[BACKWARD].blocks:
        return 0
    if space.request.keeps != Keeps.SPANS and space.request.lower_bounds.tiles == NULL:
        one.others_are_walled_in = are_walled_in(
            <Workspace>root.scout_space(), &space.board, &space.request, colour, blocks
        )
    return 0


cdef int64_t count_distinct(CellList goals) noexcept nogil:
    cdef int64_t index, count = 1
    for index in range(1, goals.count):
        count += precedes(goals.cells[index - 1], goals.cells[index])
    return count


cdef int read_meetings(Workspace space, Search* one) except -1 nogil:
    """Give a cost to each goal that has been met since the last pause."""
    cdef CellList goals = space.request.goals
    cdef const int64_t* meetings = space.meetings.head
    cdef int64_t columns = space.board.columns, entry, index
    cdef Cell cell
    for entry in range(one.meetings_read, length(&space.meetings), 2):
        cell = Cell(meetings[entry] // columns, meetings[entry] % columns)
        index = first_from(goals, cell)
        while index < goals.count and distance(cell, goals.cells[index]) == 0:
            one.goal_costs[index] = meetings[entry + 1]
            index += 1
        count_work(space, &space.fronts[FORWARD], 1)
    one.meetings_read = length(&space.meetings)
    return 0
