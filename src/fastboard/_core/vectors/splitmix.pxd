from libc.stdint cimport int8_t, uint64_t

cdef extern from "vectors/splitmix.h" nogil:
    const uint64_t GOLDEN_64, FIRST_MIXER, SECOND_MIXER
    enum:
        CELLS_A_DRAWING
    ctypedef struct Odds:
        uint64_t coloured, yellow
    ctypedef struct Lines:
        uint64_t state, step
        int8_t* cells
        size_t count, lines, stride
    uint64_t mix(uint64_t value)
    int8_t cell_at(uint64_t state, Odds odds, uint64_t index)
