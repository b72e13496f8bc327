from libc.stdint cimport int8_t, int64_t

from ..grid cimport Area, Cell
from ..runtime.team cimport Team
from .board cimport LARGEST_SINGLE_BLOCK, Board

cdef enum:
    ROOM_FOR_A_BLOCK = LARGEST_SINGLE_BLOCK + 256

# A block's cells, a byte each. They may be bad.
cdef struct Bytes:
    const int8_t* first
    int64_t stride
    const int8_t* end  # of all the memory that may be read


cdef int colour_at(const Board* board, Cell cell) except -2 nogil
cdef Bytes read_cells(const Board* board, Area area, int8_t* room) noexcept nogil
cdef int note_check(const Board* board, Cell place, bint is_valid) except -1 nogil
cdef int check_rest(const Board* board, Team team) except -1 nogil
