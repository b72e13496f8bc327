from libc.stdint cimport int64_t

from ..grid cimport Cell, CellList
from ..runtime.queue cimport Queue
from ..runtime.team cimport Team
from .board cimport Board


cdef class Source:
    cdef Board board  # the only one, or what all have in common
    cdef readonly int64_t count
    cdef readonly object owner  # of the memory that the board points to
    cdef Queue room

    cdef int select(self, int64_t index, Board* board, Queue* room, Team team) except -1 nogil


cdef CellList list_of(object cells, Cell* room) except *
