# The tile operations, as Cython sees them. plain.h says what each means.

from libc.stddef cimport ptrdiff_t
from libc.stdint cimport int8_t, uint8_t, uint16_t, uint64_t

from .splitmix cimport Lines, Odds

cdef extern from "vectors/contract.h" nogil:
    enum:
        SIDE
        TILE_CELLS
        RIMS_A_WORD
    ctypedef struct Cells:
        pass
    ctypedef uint64_t Rim

    uint16_t side_at(const Rim* rim, size_t side)
    Rim on_side(Rim cells, size_t side)

    Cells either(Cells a, Cells b)
    Cells both(Cells a, Cells b)
    Cells without(Cells a, Cells b)
    Cells toggled(Cells a, Cells b)
    bint overlap(Cells a, Cells b)
    bint is_subset(Cells part, Cells whole)
    Cells beside(Cells cells)
    Cells spread(Cells cells, Cells open_cells)
    Rim rim_of(Cells cells)
    Cells cells_of(Rim rim)
    uint64_t sides_held(const Rim* rims)
    bint read_colours(const int8_t* cells, ptrdiff_t stride, Cells* colours)
    void bytes_of(const Cells* planes, uint8_t* cell_bytes)
    void draw_cells(const Lines* lines, Odds odds)
