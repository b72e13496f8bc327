"""Writes the cell lines of contest text."""

from libc.stdint cimport int8_t, int32_t, int64_t, uint32_t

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
            at = write_line(at, row, column, grid[row, column])
    return start[:at - start]


def table_lines(const int32_t[:, ::1] cells):
    """One line 'x y c' for each row of a SparseBoard's cells."""
    cdef bytearray text = bytearray(cells.shape[0] * LONGEST_LINE)
    cdef char* start = text
    cdef char* at = start
    cdef Py_ssize_t entry
    with nogil:
        for entry in range(cells.shape[0]):
            at = write_line(at, cells[entry, 0], cells[entry, 1], cells[entry, 2])
    return start[:at - start]


cdef inline char* write_line(char* at, int64_t row, int64_t column, int colour) noexcept nogil:
    at = write_number(at, <uint32_t>(row + 1), c" ")
    at = write_number(at, <uint32_t>(column + 1), c" ")
    return write_number(at, colour & 1, c"\n")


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
