"""A request, as Python makes it."""

cimport cython
from libc.stdint cimport int64_t

from ..boards.sources cimport list_of
from ..grid cimport CellList
from ..kernels.request cimport NO_LIMIT, request_between


@cython.no_gc
cdef class Query:
    """Each end is a tuple for one cell, or an array of shape (k, 2). A map has no goals."""

    def __init__(self, starts, goals=None, int64_t limit=NO_LIMIT):
        self.ends = starts, goals
        self.request = request_between(
            list_of(starts, &self.start),
            CellList(NULL, 0) if goals is None else list_of(goals, &self.goal),
            limit,
        )
