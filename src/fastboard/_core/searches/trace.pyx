"""From a search to cheapest routes with the fewest steps.

Cheapest routes are the walks over tight moves. Those that lead to cheaper cells always end at a
start, but those that lead to dearer ones go everywhere. So where it must go that way, a first pass
proves which cells lie on a cheapest route, and a second traces the fewest steps among them.
"""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t

from ..boards.board cimport places_of, whole_area
from ..boards.reading cimport colour_at
from ..boards.sources cimport Source
from ..grid cimport (
    BLANK, SPELL_COST, UNREACHABLE, Area, Cell, CellList, common_area, neighbour, opposite,
    residue_of, size_of,
)
from ..kernels.pool cimport Block, block_in, count_slots
from ..kernels.request cimport Keeps, Request
from ..kernels.workspace cimport (
    BACKWARD, FORWARD, STOPPED, Bounds, Front, Workspace, usual_bounds,
)
from .fronts cimport advance, is_inside_fence
from .notebook cimport Notebook
from .notes cimport BY_BLANK, CHEAPER, DEARER, NO_SIDE, PROVEN, SOURCE, TARGET, UNPROVEN, Pass
from .query cimport Query
from .search cimport Search, search
from .tight cimport TightSearch

import numpy as np

cdef enum:
    FIRST_MARGIN = 64
    BLOCKS_FOR_ONE_FENCED = 4  # so the tries within a fence add a small share to a search


@cython.final
cdef class RouteSearch:
    """A search that keeps what tracing needs: to the cheapest goal, or to each of the goals.

    The last levels of a search may cover the whole board, when it is nearly all one colour.
    But a route of few steps stays near its ends, and a search within a fence finds the same one.
    """

    cdef Workspace space
    cdef Source source
    cdef Query query
    cdef Request request
    cdef Search by_colour[2]
    cdef int64_t cost
    cdef object goal_costs  # by colour; None for the cheapest goal alone

    def __init__(
        self,
        Workspace space not None,
        Source source not None,
        Query query not None,
        bint to_each_goal=False,
        RouteSearch unfenced=None,
        int64_t margin=0,
    ):
        cdef int64_t[:, ::1] costs
        self.space, self.source, self.query, self.request = space, source, query, query.request
        self.request.keeps = Keeps.RESIDUES
        if to_each_goal:
            costs = self.goal_costs = np.empty((2, self.request.goals.count), np.int64)
            self.request.goal_costs = &costs[0, 0]
        if unfenced is not None:
            self.request.fence, self.request.limit = unfenced.fence(margin), np.max(unfenced.costs)
        with nogil:
            self.cost = search(space, &source.board, &self.request, self.by_colour)

    @property
    def costs(self):
        """The least cost, or an array of each goal's."""
        if self.goal_costs is None:
            return self.cost
        return self.goal_costs.view(np.uint64).min(axis=0).view(np.int64)

    def first_margin(self):
        """Some more steps than the longest of the routes must have."""
        cdef Area starts = box_of(self.request.starts)
        cdef int64_t steps = 0, index
        cdef const int64_t* costs = self.request.goal_costs
        cdef CellList goals = self.request.goals
        if costs == NULL:
            return FIRST_MARGIN + gap_between(starts, box_of(goals))
        for index in range(goals.count):
            if max(costs[index], costs[goals.count + index]) != UNREACHABLE:
                steps = max(steps, gap_between(starts, box_of(CellList(&goals.cells[index], 1))))
        return FIRST_MARGIN + steps

    cdef Area fence(self, int64_t margin) noexcept:
        """It holds every route of so many steps."""
        cdef Area near_starts = widened(box_of(self.request.starts), margin)
        cdef Area near_goals = widened(box_of(self.request.goals), margin)
        return common_area(common_area(near_starts, near_goals), whole_area(&self.source.board))

    def fenced(self, int64_t margin):
        """The same search, ready to trace, for routes of so many steps."""
        cdef RouteSearch near = RouteSearch(
            <Workspace>self.space.scout_space(),
            self.source,
            self.query,
            self.goal_costs is not None,
            self,
            margin,
        )
        near.finish(INT64_MAX)
        return near

    def finishes_within(self, int64_t margin):
        """Get ready to trace, unless that takes far more blocks than a fence would have."""
        cdef int64_t blocks = size_of(places_of(&self.source.board.layout, self.fence(margin)))
        return self.finish(BLOCKS_FOR_ONE_FENCED * blocks)

    cdef bint finish(self, int64_t most_blocks) except -1:
        cdef bint is_finished = True
        cdef int64_t cost
        cdef int colour
        for colour in range(2):
            won = self.won_by(colour)
            cost = won if self.goal_costs is None else won.max()
            if cost != UNREACHABLE:
                with nogil:
                    is_finished &= settle_cheapest_routes(
                        <Workspace>self.by_colour[colour].space,
                        &self.by_colour[colour],
                        cost,
                        most_blocks,
                    )
        return is_finished

    cdef object won_by(self, int colour):
        """The costs, but UNREACHABLE where the other colour's starts do better."""
        if self.goal_costs is None:
            return self.cost if self.by_colour[colour].cost == self.cost else UNREACHABLE
        return np.where(self.goal_costs[colour] == self.costs, self.goal_costs[colour], -1)

    def walks(self):
        """To the cheapest goal: a Route's fields, for each colour of start that has the cost."""
        return [
            walk_back(<Workspace>self.by_colour[colour].space, &self.by_colour[colour], colour)
            for colour in range(2)
            if self.won_by(colour) != UNREACHABLE
        ]

    def trees(self):
        """For each colour of start that serves some goals: their indices, and a RouteTree."""
        trees = []
        for colour in range(2):
            costs = self.won_by(colour)
            if len(served := np.flatnonzero(costs != UNREACHABLE)):
                trees.append((served, RouteTree(<Workspace>self.by_colour[colour].space, costs)))
        return trees


cdef Area box_of(CellList cells) noexcept:
    cdef Area box = Area(INT64_MAX, INT64_MAX, 0, 0)
    cdef Cell cell
    for cell in cells.cells[:cells.count]:
        box.top, box.bottom = min(box.top, cell.row), max(box.bottom, cell.row + 1)
        box.left, box.right = min(box.left, cell.column), max(box.right, cell.column + 1)
    return box


cdef Area widened(Area area, int64_t margin) noexcept:
    return Area(area.top - margin, area.left - margin, area.bottom + margin, area.right + margin)


cdef int64_t gap_between(Area one, Area other) noexcept:
    return (
        max(0, one.top - other.bottom, other.top - one.bottom)
        + max(0, one.left - other.right, other.left - one.right)
    )


cdef bint settle_cheapest_routes(
    Workspace space, Search* found, int64_t cost, int64_t most_blocks
) except -1 nogil:
    """Go on until each cheapest route is all settled, with a coloured cell in both fronts.

    The joint cost becomes UNREACHABLE if the forward front has every route to itself.
    False if a front would need more blocks; it can then be called again.
    """
    cdef Front* forward = &space.fronts[FORWARD]
    cdef Front* backward = &space.fronts[BACKWARD]
    if forward.blocks > most_blocks:
        return False
    if forward.level <= cost and not advance_to(space, forward, forward.level, most_blocks):
        return False
    if forward.level >= found.joint_cost:
        found.joint_cost = UNREACHABLE
        return True
    return advance_to(space, backward, backward.level, most_blocks) and advance_to(
        space, forward, found.joint_cost + 2 - backward.level, most_blocks
    )


cdef bint advance_to(Workspace space, Front* front, int64_t level, int64_t blocks) except -1 nogil:
    cdef Bounds bounds = usual_bounds()
    bounds.last_level, bounds.most_blocks = level, blocks
    bounds.notes_meetings, bounds.meetings = False, INT64_MAX
    return advance(space, front, bounds) != STOPPED


cdef tuple walk_back(Workspace space, const Search* found, int colour):
    cdef TightSearch tight = TightSearch(Notebook(space, PROVEN, found.joint_cost))
    with nogil:
        if found.joint_cost != UNREACHABLE:
            prove_backward_half(tight, space)
        trace_back(tight, &space.request, colour, found.cost)
    return tight.book.walk(tight.target_found, False, NO_SIDE)


cdef int prove_backward_half(TightSearch tight, Workspace space) except -1 nogil:
    """From where the fronts overlap, towards the goals."""
    cdef int64_t slot
    cdef const Block* block
    for slot in range(count_slots(&space.pools[FORWARD])):
        block = block_in(&space.pools[FORWARD], slot)
        if block.twin != NULL:
            tight.add_overlap(block.place)
    return tight.run(Pass(DEARER, UNPROVEN))


cdef int trace_back(
    TightSearch tight, const Request* request, int colour, int64_t cost
) except -1 nogil:
    """From the goals that have this cost to the nearest start of this colour."""
    cdef int64_t index
    for index in range(request.starts.count):
        if colour_at(&tight.book.space.board, request.starts.cells[index]) == colour:
            tight.book.note(request.starts.cells[index])[0] |= TARGET
    for index in range(request.goals.count):
        add_goal(tight, request.goals.cells[index], cost, PROVEN)
    if not tight.run(Pass(CHEAPER, PROVEN)):
        raise RuntimeError("the board changed during the search")
    return 0


cdef int add_goal(TightSearch tight, Cell goal, int64_t cost, int kind) except -1 nogil:
    """For the pass over cells of this kind. A goal that costs more adds nothing."""
    cdef int side, residue, new
    if not is_inside_fence(tight.book.space, goal):
        return 0
    if colour_at(&tight.book.space.board, goal) != BLANK:
        residue = residue_of(cost)
        new = SOURCE if kind == PROVEN else PROVEN + residue
        return tight.add_source(goal, kind + residue, new, steps=0)
    residue = residue_of(cost - SPELL_COST)
    for side in range(4):
        new = BY_BLANK + <int>opposite(side) if kind == PROVEN else PROVEN + residue
        tight.add_source(neighbour(goal, side), kind + residue, new, steps=1)
    return 0


@cython.final
cdef class RouteTree:
    """Routes to the goals that have a cost, after a search from starts of one colour."""

    cdef Notebook book

    def __init__(self, Workspace space not None, const int64_t[::1] costs not None):
        cdef CellList starts = space.request.starts, goals = space.request.goals
        cdef int64_t index
        self.book = Notebook(space, UNPROVEN, UNREACHABLE)
        cdef TightSearch tight = TightSearch(self.book)
        cdef Front* forward = &space.fronts[FORWARD]
        cdef int colour = (forward.colour + forward.level) & 1  # of level 0
        with nogil:
            for index in range(goals.count):
                if costs[index] != UNREACHABLE:
                    add_goal(tight, goals.cells[index], costs[index], UNPROVEN)
            tight.run(Pass(CHEAPER, UNPROVEN))
            for index in range(starts.count):
                if colour_at(&space.board, starts.cells[index]) == colour:
                    tight.add_source(starts.cells[index], PROVEN, SOURCE, steps=0)
            tight.run(Pass(DEARER, PROVEN))

    def walk_to(self, int64_t row, int64_t column):
        """A Route's fields, for a goal that has a cost. Threads may call this at once."""
        cdef Cell goal = Cell(row, column)
        if self.book.is_traced(goal):
            return self.book.walk(goal, True, NO_SIDE)
        walks = [
            self.book.walk(neighbour(goal, side), True, opposite(side))
            for side in range(4)
            if self.book.is_traced(neighbour(goal, side))
        ]
        if not walks:
            raise RuntimeError("the board changed during the search")
        return min(walks, key=lambda walk: (walk[0], len(walk[1])))
