"""Board after board on one thread, with no Python between them."""

cimport cython
from libc.stdint cimport int64_t

from ..boards.board cimport Board
from ..boards.reading cimport check_rest
from ..boards.sources cimport Source
from ..kernels.workspace cimport Workspace
from ..runtime.queue cimport Queue, length, push, release
from .batch cimport Job, Searcher
from .query cimport Query
from .search cimport Search, search


@cython.final
cdef class BoardsJob(Job):
    """The least cost on each board of some sources. It needs `costs` before it is run."""

    cdef Queue entries  # a source and its query for each
    cdef list owners
    cdef public int64_t[::1] costs

    def __cinit__(self):
        self.owners = []

    def __dealloc__(self):
        release(&self.entries)

    def add(self, Source source not None, Query query not None, int64_t bytes_held=0):
        self.owners += source, query
        push(&self.entries, <int64_t><void*>source)
        push(&self.entries, <int64_t><void*>query)
        self.count += source.count
        self.bytes_held += bytes_held

    cdef int run(self, Searcher searcher) except -1 nogil:
        cdef int64_t* entries = self.entries.head
        cdef int64_t* costs = &self.costs[0]
        cdef int64_t index
        cdef void* source
        for index in range(0, length(&self.entries), 2):
            source = <void*>entries[index]
            solve_each(searcher, <Source>source, <Query><void*>entries[index + 1], costs)
            costs += (<Source>source).count
        return 0


cdef int solve_each(Searcher searcher, Source source, Query query, int64_t* costs) except -1 nogil:
    cdef Board board
    cdef Search by_colour[2]
    cdef int64_t index
    cdef void* space
    for index in range(source.count):
        source.select(index, &board, &searcher.room, searcher.team)
        space = searcher.space_for(&board)
        costs[index] = search(<Workspace>space, &board, &query.request, by_colour)
        check_rest(&board, searcher.team)
    return 0
