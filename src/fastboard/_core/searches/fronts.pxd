from ..boards.board cimport Board
from ..grid cimport Cell
from ..kernels.request cimport Request
from ..kernels.workspace cimport Bounds, Front, Workspace

# What came of seeding the goals.
cdef enum:
    GOALS_WAIT     # as settled cells, for the forward front to meet them
    FROM_GOALS     # the backward front may set out from them
    BESIDE_GOALS   # or from their neighbours, one spell short of them, as they are blank


cdef int start_colours(const Board* board, const Request* request) except -1 nogil
cdef int seed_starts(Workspace space, int colour) except -1 nogil
cdef int seed_goals(Workspace space, int needless_colour) except -1 nogil
cdef int seed(Workspace space, int end, Cell cell, int colour, bint only_waits) except -1 nogil
cdef bint is_inside_fence(Workspace space, Cell cell) noexcept nogil
cdef bint is_one_ended(const Request* request) noexcept nogil
cdef int advance(Workspace space, Front* front, Bounds bounds) except -1 nogil
