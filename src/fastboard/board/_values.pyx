"""The check of an int8 board, at the speed of reading it."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int8_t, uint8_t

cdef enum:
    CHECKED_AT_ONCE = 1 << 22


def first_invalid(const int8_t[::1] cells):
    """The index of the first value other than -1, 0 and 1, or None."""
    cdef Py_ssize_t done = 0, count, index
    cdef uint8_t highest
    while done < cells.shape[0]:
        count = min(cells.shape[0] - done, <Py_ssize_t>CHECKED_AT_ONCE)
        with nogil:
            highest = highest_code(&cells[done], count)
        if highest > 2:
            for index in range(done, done + count):
                if not -1 <= cells[index] <= 1:
                    return index
        done += count
        PyErr_CheckSignals()
    return None


cdef uint8_t highest_code(const int8_t* cells, Py_ssize_t count) noexcept nogil:
    """Adding 1 makes the valid bytes 0 to 2. With no early exit, the loop vectorises."""
    cdef uint8_t highest = 0
    cdef Py_ssize_t index
    for index in range(count):
        highest = max(highest, <uint8_t>(cells[index] + 1))
    return highest
