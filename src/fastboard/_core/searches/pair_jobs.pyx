"""Pair after pair on one board and one thread, with no Python between them; and hubs."""

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport INT32_MAX, int32_t, int64_t

from ..boards.board cimport count_blocks
from ..boards.reading cimport colour_at
from ..boards.sources cimport Source
from ..grid cimport BLANK, RED, UNREACHABLE, YELLOW, Cell, CellList
from ..kernels.landmarks cimport LANDMARKS, LowerBounds, Span, Spans, greatest_lead
from ..kernels.request cimport Keeps, Request, request_between
from ..kernels.workspace cimport BACKWARD, FORWARD, Workspace
from ..policy cimport (
    CELLS_OF_A_FIRST_JOB, CELLS_TO_BEGIN_A_SEARCH, cells_between, cells_of_next_job,
)
from ..runtime.atomics cimport add_relaxed
from .batch cimport Job, Searcher
from .query cimport Query
from .search cimport Search, search

import numpy as np

MOST_LANDMARKS = LANDMARKS
TILE_SIDE = 16


def costs_of_each(
    Workspace space not None,
    Source source not None,
    Query query not None,
    int32_t[:, ::1] spans=None,
):
    """For goals in row order, from one search.

    With `spans` it covers all that it can reach, and widens each tile's least and greatest cost.
    """
    cdef Request request = query.request
    cdef Search by_colour[2]
    found = np.empty((2, request.goals.count), np.int64)
    cdef int64_t[:, ::1] costs = found
    request.goal_costs = &costs[0, 0]
    if spans is not None:
        request.keeps, request.spans = Keeps.SPANS, <Span*>&spans[0, 0]
    with nogil:
        search(space, &source.board, &request, by_colour)
    return np.minimum(*found.view(np.uint64)).view(np.int64)  # as unsigned, UNREACHABLE is highest


@cython.final
cdef class Pairs:
    """Starts and goals on one board, their costs, and what finding those has taken.

    Landmarks must reach every cell. They are each tile's spans, a table of costs from each
    landmark, and the rows of that table for each pair's start and goal.
    """

    cdef Source source
    cdef const int64_t[:, ::1] starts, goals
    cdef int64_t limit
    cdef bint has_landmarks
    cdef const int32_t[:, :, ::1] spans
    cdef const int32_t[:, ::1] cell_costs
    cdef const int64_t[:, ::1] end_rows
    cdef int64_t[::1] costs
    cdef readonly int64_t work
    cdef int64_t blocks

    def __init__(self, Source source not None, starts, goals, int64_t limit, costs, landmarks=None):
        self.source, self.starts, self.goals = source, starts, goals
        self.limit, self.costs, self.has_landmarks = limit, costs, landmarks is not None
        if self.has_landmarks:
            self.spans, self.cell_costs, self.end_rows = landmarks

    @property
    def boards_covered(self):
        """How many times over."""
        return <double>self.blocks / count_blocks(&self.source.board)

    def jobs(self):
        cdef int64_t first = 0, stop = 0, size = CELLS_OF_A_FIRST_JOB, cells
        cdef int64_t thickness = min(self.source.board.rows, self.source.board.columns)
        while stop < self.starts.shape[0]:
            first, cells = stop, 0
            while stop < self.starts.shape[0] and cells < size:
                cells += cells_between(self.start(stop)[0], self.goal(stop)[0], thickness)
                cells, stop = cells + CELLS_TO_BEGIN_A_SEARCH, stop + 1
            yield PairsJob(self, first, stop - first)
            size = cells_of_next_job(size)

    cdef inline const Cell* start(self, int64_t index) noexcept nogil:
        return <const Cell*>&self.starts[index, 0]

    cdef inline const Cell* goal(self, int64_t index) noexcept nogil:
        return <const Cell*>&self.goals[index, 0]

    cdef int solve(self, Workspace space, int64_t index) except -1 nogil:
        """With landmarks, under a guess at the cost that grows until it holds."""
        cdef Request request = request_between(
            CellList(self.start(index), 1), CellList(self.goal(index), 1), self.limit
        )
        if not self.has_landmarks:
            self.costs[index] = self.count_search(space, &request)
            return 0
        cdef const int32_t* start = &self.cell_costs[self.end_rows[index, 0], 0]
        cdef const int32_t* goal = &self.cell_costs[self.end_rows[index, 1], 0]
        cdef int32_t beyond = greatest_lead(start, goal), behind = greatest_lead(goal, start)
        # A landmark beyond the goal narrows a search more than one behind the start. Between
        # coloured cells the cost is the same both ways.
        if behind > beyond:
            if colour_at(&self.source.board, self.goal(index)[0]) != BLANK:
                goal = start
                request.starts, request.goals = request.goals, request.starts
        cdef int64_t least = max(beyond, behind), cost = UNREACHABLE
        cdef int64_t slack = <int64_t>(0.004 * least + 0.2 * sqrt(least) + 4)
        while cost == UNREACHABLE:
            if slack // 2 > INT32_MAX:
                raise RuntimeError("the board changed during the search")
            request.limit = least + slack
            request.lower_bounds = LowerBounds(<Spans*>&self.spans[0, 0, 0], goal, request.limit)
            cost, slack = self.count_search(space, &request), 2 * slack
        self.costs[index] = cost
        return 0

    cdef int64_t count_search(self, Workspace space, const Request* request) except -2 nogil:
        cdef Search by_colour[2]
        cdef int64_t cost = search(space, &self.source.board, request, by_colour)
        if by_colour[RED].space != NULL or by_colour[YELLOW].space != NULL:
            # They are read only when every job is done.
            add_relaxed(&self.work, space.fronts[FORWARD].work + space.fronts[BACKWARD].work)
            add_relaxed(&self.blocks, space.fronts[FORWARD].blocks + space.fronts[BACKWARD].blocks)
        return cost


@cython.final
@cython.internal
cdef class PairsJob(Job):
    cdef Pairs pairs
    cdef int64_t first

    def __init__(self, Pairs pairs, int64_t first, int64_t count):
        self.pairs, self.first, self.count = pairs, first, count

    cdef int run(self, Searcher searcher) except -1 nogil:
        cdef void* space = searcher.space_for(&self.pairs.source.board)
        cdef int64_t index
        for index in range(self.first, self.first + self.count):
            self.pairs.solve(<Workspace>space, index)
        return 0
