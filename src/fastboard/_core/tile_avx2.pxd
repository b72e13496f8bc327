from libc.stdint cimport int8_t, int32_t, uint8_t, uint32_t, uint64_t


cdef extern from "tile_avx2.h" nogil:
    ctypedef struct Cells:
        pass
    ctypedef uint64_t Rim

    Rim to_above(Rim rim)
    Rim to_below(Rim rim)
    Rim to_left(Rim rim)
    Rim to_right(Rim rim)
    Rim rim_of(Cells set)
    Cells cells_of(Rim rim)

    Cells either(Cells a, Cells b)
    Cells both(Cells a, Cells b)
    Cells without(Cells a, Cells b)
    bint overlap(Cells a, Cells b)
    bint is_subset(Cells part, Cells whole)
    Cells one_cell(int row, int column)
    Cells top_left(int rows, int columns)
    Cells beside(Cells set)
    Cells run_right(Cells set, Cells open)

    void read_colours(const int8_t* cells, Py_ssize_t stride, Cells* colours)
    int lowest_bit(uint32_t bits)
    uint32_t occupied_half_rows(Cells set)
    void lower_eight_costs(int32_t* costs, uint8_t bits, int32_t cost)
