from libc.stdint cimport int64_t

from ..boards.board cimport Board
from ..runtime.queue cimport Queue
from ..runtime.team cimport Team


cdef class Searcher:
    cdef readonly Team team
    cdef object named  # the kernel, or None
    cdef list spaces
    cdef void* spaces_by_choice[3]
    cdef Queue room  # for the job in hand

    cdef void* space_for(self, const Board* board) except NULL nogil


cdef class Job:
    cdef readonly int64_t count  # of its searches
    cdef int64_t bytes_held      # that only this job keeps alive
    cdef int64_t is_done

    cdef int run(self, Searcher searcher) except -1 nogil
