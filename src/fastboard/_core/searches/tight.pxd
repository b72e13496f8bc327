from libc.stdint cimport int64_t

from ..grid cimport Cell
from ..runtime.queue cimport Queue
from .notebook cimport Notebook
from .notes cimport MOVES, Pass


cdef class TightSearch:
    cdef Notebook book
    cdef int64_t offsets[MOVES]  # among a block's notes
    cdef Queue queues[3]  # of entries, by steps from the sources, modulo 3
    cdef Queue by_blanks  # cells whose jumps have yet to be tried
    cdef Cell target_found

    cdef int add_source(self, Cell cell, int expected, int new, int steps) except -1 nogil
    cdef int add_overlap(self, Cell place) except -1 nogil
    cdef bint run(self, Pass pass_) except -1 nogil
