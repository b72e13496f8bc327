from libc.stdint cimport int8_t, int64_t, uint64_t

from ..grid cimport Area, Cell, CellList
from ..runtime.queue cimport Queue
from ..runtime.team cimport Team
from ..vectors.splitmix cimport Lines, Odds

ctypedef void (*DrawCells)(const Lines* lines, Odds odds) noexcept nogil

# A cell that the trail colours.
cdef struct Painted:
    int64_t row
    int64_t column_and_colour

cdef struct Generator:
    int64_t rows, columns
    Odds odds
    bint solvable
    CellList coloured  # in row order

    # What depends on the seed.
    int start_colour
    uint64_t state  # before the first cell's draw
    const Painted* trail
    int64_t trail_length


cdef void set_seed(Generator* generator, uint64_t state) noexcept nogil
cdef int list_trail(Generator* generator, Queue* room, Team team) except -1 nogil
cdef int colour_of(const Generator* generator, Cell cell) noexcept nogil
cdef int64_t draw_block(const Generator* generator, Area area, int8_t* cells) noexcept nogil
cdef int draw_window(
    const Generator* generator, Area area, int8_t* cells, Team team
) except -1 nogil
cdef int draw_board(const Generator* generator, int8_t* cells, Team team) except -1 nogil
cdef int draw_run(
    uint64_t state, Odds odds, int8_t* cells, int64_t count, Team team
) except -1 nogil
