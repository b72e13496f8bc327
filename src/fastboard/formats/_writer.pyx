"""Writes the cell lines of contest text."""

from libc.stdint cimport int8_t, int64_t, uint32_t

cdef enum:
    LONGEST_LINE = 24  # two numbers of ten digits, a colour and three gaps


def cell_lines(const int8_t[:, ::1] grid, const int64_t[::1] indices):
    """One line 'x y c' for each flat index of a coloured cell, in the order given."""
    cdef bytearray text = bytearray(indices.shape[0] * LONGEST_LINE)
    cdef char* start = text
    cdef char* at = start
    cdef Py_ssize_t entry
    cdef int64_t row, column
    with nogil:
        for entry in range(indices.shape[0]):
            row, column = indices[entry] // grid.shape[1], indices[entry] % grid.shape[1]
            at = write_number(at, <uint32_t>(row + 1), c" ")
            at = write_number(at, <uint32_t>(column + 1), c" ")
            at = write_number(at, grid[row, column] & 1, c"\n")
    return start[:at - start]


cdef inline char* write_number(char* at, uint32_t number, char gap) noexcept nogil:
    cdef uint32_t rest = number
    cdef char* end = at + 1
    while rest >= 10:
        rest //= 10
        end += 1
    end[0] = gap
    cdef char* digit = end
    while digit != at:
        digit -= 1
        digit[0] = c"0" + number % 10
        number //= 10
    return end + 1
