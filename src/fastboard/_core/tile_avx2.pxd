from libc.stdint cimport int8_t, uint8_t, uint64_t

cdef enum:
    SIDE = 16


cdef extern from "tile_avx2.h" nogil:
    ctypedef struct Cells:
        pass
    ctypedef uint64_t Rim
    const Rim WHOLE_RIM

    Rim to_above(Rim rim)
    Rim to_below(Rim rim)
    Rim to_left(Rim rim)
    Rim to_right(Rim rim)
    uint64_t senders_sides(Rim received)
    Rim rim_of(Cells set)
    Cells cells_of(Rim rim)

    Cells either(Cells a, Cells b)
    Cells both(Cells a, Cells b)
    Cells without(Cells a, Cells b)
    bint overlap(Cells a, Cells b)
    bint is_subset(Cells part, Cells whole)
    Cells one_cell(int row, int column)
    Cells beside(Cells set)
    Cells spread(Cells set, Cells open)

    bint read_colours(const int8_t* cells, Py_ssize_t stride, Cells* colours)
    Rim rim_facing(const int8_t* above, const int8_t* below, int colour)
    void lower_bytes(uint8_t* bytes, const Cells* set, uint8_t value)
    int lowest_bit(uint64_t bits)
